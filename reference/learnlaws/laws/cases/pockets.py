"""The samples that a pocket is tried on."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random

import numpy as np

from learnlaws.laws.cases.rejection import draw_until
from learnlaws.laws.pocket.outcomes import PocketCase, Vector

# Scores of exactly zero are common on the small grid, and rare on the wide one.
SMALL, WIDE = 3, 12
WIDTHS = (1, 2, 4, 6)
MANY_ROWS = 40


@dataclass(frozen=True)
class PocketSamples:
    """The samples that one subject can be given.

    `costs`, of a false accept and of a false reject, set the weights. A subject that `has_start`
    gets samples of full rank with outliers, so that updates improve even on a regression.
    Plain PLA gets `separable_only`.
    """

    widths: tuple[int, ...] = WIDTHS
    takes_weights: bool = True
    fractions: bool = False
    costs: tuple[int, int] | None = None
    has_start: bool = False
    separable_only: bool = False

    def short(
        self, random: Random, size: int, updates: int, weighted: bool, reach: int = WIDE
    ) -> PocketCase:
        """A case with few enough runs to list. Unless PLA is asked for, no line separates it."""
        if self.separable_only:
            return self.separable(random, min(size, 3), weighted)
        X = self._inputs(random, max(size, 10 * self.has_start), random.choice(self.widths), reach)
        y = [random.choice((-1, 1)) for _ in X]
        if self.has_start:
            y, updates = [1 if sum(x) > 0 else -1 for x in X], min(updates, 3)
            X[-3:] = [tuple(16 * a for a in x) for x in X[-3:]]
        # Three rows in a line, unevenly spaced, with the other label in the middle.
        a, b, c = random.sample(range(len(X) - 3 * self.has_start), 3)
        gap = [round((q - p) / 5) for p, q in zip(X[a], X[b], strict=True)]
        X[b], X[c] = (tuple(p + k * g for p, g in zip(X[a], gap, strict=True)) for k in (2, 5))
        y[b], y[c] = -y[a], y[a]
        if reach == WIDE and updates > 2:  # Code that keeps w in integers goes wrong on halves.
            X = [tuple(a / 2 for a in x) for x in X]
        weights = _weights(random, len(X)) if weighted else None
        if weights and self.fractions and random.random() < 0.4:
            unit = 2 ** (math.frexp(max(weights))[1] - 2)  # The largest is then 2 to 4.
            weights = [weight / unit for weight in weights]
        return self._case(X, y, weights, updates)

    def separable(self, random: Random, size: int, weighted: bool) -> PocketCase:
        """With a budget that is enough from w = 0: PLA halts within (R/ρ)² updates."""
        width = random.choice([n for n in self.widths if n <= 4] or self.widths)

        def draw(random: Random) -> PocketCase:
            X = self._inputs(random, max(size, (width + 2) * self.has_start), width, SMALL)
            slopes = [random.randint(-2, 2) if width <= 2 else random.randint(-1, 1) for _ in X[0]]
            bias = random.randint(-2, 1) + 0.5
            scores = np.array(X) @ slopes + bias
            margin = np.abs(scores).min() / math.hypot(bias, *slopes)
            bound = max(1 + sum(a * a for a in x) for x in X) / margin**2
            weights = [random.randint(1, 4) for _ in X] if weighted else None
            return self._case(X, np.sign(scores).astype(int).tolist(), weights, int(bound) + 1)

        return draw_until(random, draw, lambda case: len(set(case.y)) == 2 and self._has_rank(case))

    def close_rows(self, random: Random) -> PocketCase:
        """Two rows of opposite labels, so close that separating them takes many forced updates.

        Further rows, well beyond the second, give a regression one solution.
        """
        reach, gap = random.randint(16, 64 * SMALL), random.randint(4, 48)
        x = tuple(random.randint(-reach, reach) / 64 for _ in range(random.choice(self.widths)))
        X = [x, near := tuple(a + random.randint(-gap, gap) / 64 for a in x)]
        if self.has_start:
            out = random.randint(8, 40)
            far = [a + out * (b - a) for a, b in zip(x, near, strict=True)]
            X += [near, *(tuple(a + random.randint(-8, 8) / 16 for a in far) for _ in x)]
        label = random.choice((-1, 1))
        return self._case(X, [label, *[-label] * (len(X) - 1)], None, 1)

    def smaller(self, case: PocketCase) -> Iterator[PocketCase]:
        """With fewer rows or features, no weights, or smaller numbers."""
        return filter(self._has_rank, self._smaller(case))

    def _smaller(self, case: PocketCase) -> Iterator[PocketCase]:
        X, rows = case.X, range(len(case.y))
        if len(rows) > MANY_ROWS:
            half = len(rows) // 2
            yield from (_of_rows(case, some) for some in (rows[:half], rows[half:], rows[::2]))
            return
        for n in rows if len(rows) > 2 else ():
            yield _of_rows(case, [other for other in rows if other != n])
        for width in (n for n in self.widths if n < len(X[0])):
            for columns in combinations(range(len(X[0])), width):
                yield replace(case, X=tuple(tuple(x[n] for n in columns) for x in X))
        if case.weights and not self.costs:
            yield replace(case, weights=None)
        if any(abs(a) > SMALL for x in X for a in x):
            yield replace(case, X=tuple(tuple(int(a / 2) for a in x) for x in X))

    def _inputs(self, random: Random, size: int, width: int, reach: int) -> list[Vector]:
        return [tuple(random.randint(-reach, reach) for _ in range(width)) for _ in range(size)]

    def _case(
        self, X: list[Vector], y: list[int], weights: Sequence[float] | None, updates: int
    ) -> PocketCase:
        weights = weights if self.takes_weights else None
        if self.costs:
            weights = [self.costs[label > 0] for label in y]
        return PocketCase(tuple(X), tuple(y), tuple(weights) if weights else None, updates)

    def _has_rank(self, case: PocketCase) -> bool:
        rows = np.c_[np.ones(len(case.y)), case.X][np.array(case.weights or case.y) != 0]
        return bool(np.linalg.matrix_rank(rows) >= (rows.shape[1] if self.has_start else 1))


def repeated(random: Random, few: PocketCase, size: int, *, with_a_lone_row: bool) -> PocketCase:
    """Its rows, each about as often, so that two errors can differ by one row in `size`."""
    rows = [n % len(few.y) for n in range(size - 3)] + random.choices(range(len(few.y)), k=3)
    if with_a_lone_row:
        lone = random.randrange(len(few.y))
        rows = [lone, *([n for n in rows if n != lone] * 2)[: size - 1]]
    random.shuffle(rows)
    return _of_rows(few, rows)


def _of_rows(case: PocketCase, rows: Sequence[int]) -> PocketCase:
    X, y = tuple(case.X[n] for n in rows), tuple(case.y[n] for n in rows)
    return replace(case, X=X, y=y, weights=case.weights and tuple(case.weights[n] for n in rows))


def _weights(random: Random, size: int) -> list[float]:
    """Each exceeds the sum of the smaller ones, so rounding cannot break a tie between errors."""
    if size > 12:
        return [random.randint(1, 4) for _ in range(size)]
    weights: list[float] = []
    for _ in range(size):
        weights.append(sum(weights) + random.randint(1, 2))
    if size > 4 and random.random() < 0.3:
        weights[random.randrange(size)] = 0
    return random.sample(weights, size)
