"""Wide schemas: continuous values, many classes, many features and several outputs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

from learnlaws.laws.cases.schemas import PROBABILITIES, Pool, Schema

CLASS_COUNTS, FEATURE_COUNTS = (5, 12), (5, 24)
VECTORS = 60
"""How many vectors a pool lists."""


def is_wide(schema: Schema) -> bool:
    """True if any column has a wide pool."""
    return any(pool.is_wide for pool in schema.values())


def simplest(schemas: Sequence[Schema]) -> Sequence[Schema]:
    """Return the schemas that are not wide, or all of them if every one is."""
    return [schema for schema in schemas if not is_wide(schema)] or schemas


def classes(count: int) -> Pool:
    """Return a pool of the labels 0 to count - 1."""
    return Pool(tuple(range(count)), is_wide=True)


def many_classes(domain: str, counts: Iterable[int]) -> Iterator[Schema]:
    """Yield a metric's schemas for these numbers of classes. A row's scores are all distinct."""
    for count in counts:
        random, ranks, total = Random(count), range(1, count), 2 ** (count**2 // 2).bit_length()
        shares = [rank / total for rank in (*ranks, total - sum(ranks))]
        row = shares if domain == "probabilities" else list(map(float, range(count)))
        scores = Pool(tuple(tuple(random.sample(row, count)) for _ in range(VECTORS)), is_wide=True)
        if domain == "labels":
            yield {"y_true": classes(count), "y_pred": classes(count)}
        elif domain == "multilabel":
            tops = (
                tuple(int(x > n % (count - 1)) for x in v) for n, v in enumerate(scores.vectors)
            )
            labels = Pool(tuple(tops), is_wide=True)
            yield from ({"y_true": labels, "y_pred": pool} for pool in (scores, labels))
        elif domain != "reals":
            yield {"y_true": classes(count), "y_pred": scores}


@cache
def vectors(entries: Pool, width: int) -> Pool:
    """Return a pool of vectors of this width."""
    random = Random(width)
    listed = (tuple(random.choices(entries.reals, k=width)) for _ in range(VECTORS))
    return Pool(tuple(listed), is_wide=True, entries=entries)


def continuous(pool: Pool, constants: Iterable[float]) -> Pool:
    """Add decimals to a pool of reals, and thresholds at and around the constants.

    Half of the decimals are between 0 and 1, where scores lie. Other pools are returned unchanged.
    """
    if not isinstance(pool.values[0], float):
        return pool
    random, low, high = Random(0), min(*pool.reals, 0), max(*pool.reals, 1)
    drawn = (random.uniform(*ends) for _ in range(200) for ends in ((0, 1), (low, high)))
    decimals = dict.fromkeys([*pool.values, *(round(x, 3) or 0.5 for x in drawn)])
    cuts = sorted(x for x in constants if 1e-6 <= abs(x) <= 1e6)
    near = [*((a + b) / 2 for a, b in pairwise(cuts)), *(x * k for x in cuts for k in (0.9, 1.1))]
    marks = dict.fromkeys([*cuts, *(float(f"{x:.4g}") for x in near)])
    if pool == PROBABILITIES:
        thresholds = [x for x in marks if 0 < x < 1]
    else:
        thresholds = [x for x in marks if x > 0 or low < 0]
    return replace(pool, values=tuple(decimals), is_wide=True, thresholds=tuple(thresholds))


def continuous_schema(schema: Schema, constants: Sequence[float]) -> Schema:
    """Apply `continuous` to every column."""
    return {name: continuous(pool, constants) for name, pool in schema.items()}


def two_outputs(schema: Schema) -> Schema:
    """Make every column but X a vector of two outputs."""
    return {name: pool if name == "X" else vectors(pool, 2) for name, pool in schema.items()}
