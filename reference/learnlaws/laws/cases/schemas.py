"""The values that metrics, statistics and estimators are tested on.

They are small integers and eighths, which floats hold exactly, so that a counterexample is easy to
check. `wide.py` has the values that are tried next.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from random import Random
from typing import TypeAlias, cast

from learnlaws.laws.cases.rows import Cell, Vector


@dataclass(frozen=True)
class Pool:
    """The possible values of a column, simplest first.

    `outliers` may have positive weight. `extremes` would defeat a correct solver or formula, so
    they appear only in rows of weight zero. `thresholds` lie at and around the constants in the
    subject's code. A pool with `entries` contains every vector of those, up to its width.
    """

    values: tuple[Cell, ...]
    outliers: tuple[Cell, ...] = ()
    extremes: tuple[Cell, ...] = ()
    is_wide: bool = False
    thresholds: tuple[float, ...] = ()
    entries: "Pool | None" = None

    @property
    def reals(self) -> tuple[float, ...]:
        """The values, for a pool of numbers."""
        return cast(tuple[float, ...], self.values)

    @property
    def vectors(self) -> tuple[Vector, ...]:
        """The values, for a pool of vectors."""
        return cast(tuple[Vector, ...], self.values)

    @property
    def holds_labels(self) -> bool:
        """True if the values are class labels."""
        return isinstance(self.values[0], int | str)

    def __contains__(self, cell: Cell) -> bool:
        if self.entries and isinstance(cell, tuple):
            return len(cell) <= len(self.vectors[0]) and all(x in self.entries for x in cell)
        return any(cell in c for c in (self.values, self.outliers, self.extremes, self.thresholds))

    def draw(self, random: Random, size: int) -> Sequence[Cell]:
        """Draw a column of `size` values."""
        if self.entries:
            columns = (self.entries.draw(random, size) for _ in self.vectors[0])
            return list(zip(*columns, strict=True))
        if self.is_wide:  # As many distinct values as the rows allow.
            cells = random.sample(self.values, min(size, len(self.values)))
            cells += random.choices(self.values, k=size - len(cells))
            if self.thresholds and size < 100 and random.random() < 0.5:
                cells[::2] = random.choices(self.thresholds, k=len(cells[::2]))
            return random.sample(cells, size)
        # Few distinct values make ties and duplicates common.
        choices = random.sample(self.values, min(len(self.values), random.choice((2, 3, 7, 50))))
        cells = [random.choice(choices) for _ in range(size)]
        if random.random() < 0.85:
            cells[: len(choices)] = choices[:size]
        if self.outliers and random.random() < 0.1:
            cells[0] = random.choice(self.outliers)
        return random.sample(cells, size)


Schema: TypeAlias = Mapping[str, Pool]
"""The columns of a table, each with its values."""

_SMALL = (0.0, 1.0, 2.0, -1.0, 3.0, -2.0, -3.0)
_COUNTS = (0.0, 1.0, 2.0, 3.0)

REALS = Pool(_SMALL, outliers=(40.0, -40.0), extremes=(1e3, -1e3, 1e6))
POSITIVE = Pool((1.0, 2.0, 3.0, 4.0, 5.0), outliers=(40.0,), extremes=(0.0, 1e3, 1e6))
PROBABILITIES = Pool((0.25, 0.75, 0.5, 0.125, 0.875, 0.375, 0.625), extremes=(0.0, 1.0))
PAIRS = Pool(tuple(product(_SMALL, repeat=2)))

ZERO_ONE, PLUS_MINUS, THREE = Pool((0, 1)), Pool((-1, 1)), Pool((0, 1, 2))
WORDS, DIGITS = Pool(("a", "b", "c")), Pool(("3", "7"))
BINARY = (ZERO_ONE, PLUS_MINUS, Pool((1, 2)), Pool(("a", "b")), DIGITS)
LABELS = (ZERO_ONE, THREE, PLUS_MINUS, Pool((1, 2)), WORDS, DIGITS)

_TRIPLES = Pool(tuple(product(_COUNTS, repeat=3)))
_THREE_WAY = Pool((*permutations((0.125, 0.25, 0.625)), (0.25, 0.25, 0.5), (0.5, 0.25, 0.25)))
_INDICATORS = Pool(tuple(row for row in product((0, 1), repeat=3) if 0 < sum(row) < 3))


def _features(values: tuple[float, ...], far: tuple[float, ...]) -> tuple[Pool, ...]:
    """Return pools of one feature, two features, and two collinear features."""
    return (
        Pool(tuple((x,) for x in values), extremes=tuple((x,) for x in far)),
        Pool(tuple(product(values, repeat=2)), extremes=tuple((x, 1.0) for x in far)),
        Pool(tuple((x, 2 * x) for x in values)),
    )


SIGNED_FEATURES = _features(_SMALL, (30.0, 1e6, -1e6))
COUNT_FEATURES = _features(_COUNTS, (30.0, 1e6))
CONSTANT_FEATURE = Pool(((1.0,),))


def _metric(*pairs: tuple[Pool, Pool]) -> tuple[Schema, ...]:
    return tuple({"y_true": truth, "y_pred": prediction} for truth, prediction in pairs)


# A subject is tried on every schema of its domain that it accepts.
METRIC_DOMAINS = {
    "labels": _metric(*((pool, pool) for pool in LABELS)),
    "reals": _metric((REALS, REALS), (POSITIVE, POSITIVE)),
    "scores": _metric(*((pool, REALS) for pool in BINARY), (THREE, _TRIPLES)),
    "probabilities": _metric(*((pool, PROBABILITIES) for pool in BINARY), (THREE, _THREE_WAY)),
    "multilabel": _metric((_INDICATORS, _TRIPLES), (_INDICATORS, _INDICATORS)),
}
STATISTIC_DOMAINS: dict[str, tuple[Schema, ...]] = {
    "reals": ({"values": REALS}, {"values": POSITIVE}),
    "labels": ({"values": THREE}, {"values": WORDS}),
    "probabilities": ({"values": PROBABILITIES},),
}
TARGET_DOMAINS = {"labels": LABELS, "reals": (REALS, POSITIVE), "vectors": (PAIRS,)}
