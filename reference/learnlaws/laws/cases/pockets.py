"""The data sets that a pocket is tried on."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from operator import add, mul
from random import Random

import numpy as np

from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.pocket.variants import MANY_ROWS, Problem, Rules, Vector, is_clear, runs, score

# On the small grid, scores of exactly zero are common; on the wide one they are rare.
SMALL, WIDE = 3, 12
WIDTHS = (1, 2, 4, 6)
MOST_TRIES = 150
LONG = 60
"""A run that makes so many updates is taken to go on for ever."""


@dataclass(frozen=True)
class Problems:
    """The problems that one subject can be given.

    With `full_rank` a linear regression has one solution. `costs` are those of a false accept and
    of a false reject, and set the weights. `scale` multiplies the features, so that small steps
    still move a starting vector, and `outliers` spoil a regression, so that updates improve on it.
    With `fractions`, some weights are not whole. Plain PLA gets `separable_only`.
    """

    widths: tuple[int, ...] = WIDTHS
    full_rank: bool = False
    takes_weights: bool = True
    fractions: bool = False
    costs: tuple[int, int] | None = None
    from_zero: bool = True
    scale: float = 1
    outliers: bool = False
    separable_only: bool = False

    @property
    def are_weighted(self) -> bool:
        return self.takes_weights or bool(self.costs)

    def short(
        self, random: Random, size: int, updates: int, weighted: bool, *, clear: bool
    ) -> Problem:
        """One on which every run can be listed, and takes about so many updates."""
        if not self.separable_only:
            updates = updates if self.from_zero else min(updates, 3)  # Its problems are larger.
            return self.noisy(random, size, updates, weighted, clear=clear)
        while True:
            problem = self.separable(random, size, weighted, WIDE if clear else SMALL)
            problem = replace(problem, updates=5 * LONG)
            if updates_made(problem) <= updates + 2 and self.is_suitable(problem, clear=clear):
                return problem

    def telling(
        self, draw: Callable[[], Problem], pose: Callable[[Problem], Problem] | None
    ) -> Problem:
        """Under costs, or from a good start, few runs improve on the start. Seek one that does.

        `pose` gives a problem its start, if that is not w = 0.
        """
        for _ in range(12 if self.costs else 5 if pose else 0):
            problem = draw()
            with suppress(Inapplicable):
                posed = pose(problem) if pose else problem
                if sum(p for (_, w), p in runs(posed, Rules()) if w != posed.origin) > 0.3:
                    return problem
        return draw()

    def noisy(
        self, random: Random, size: int, updates: int, weighted: bool, *, clear: bool
    ) -> Problem:
        """Data that no line separates, so that a run uses its whole budget."""
        width = random.choice(self.widths)
        while True:
            X = self._inputs(random, max(size, 10 * self.outliers), width, WIDE if clear else SMALL)
            y = [random.choice((-1, 1)) for _ in X]
            if self.outliers:
                y = [1 if sum(x) > 0 else -1 for x in X]
                X[-3:] = [tuple(16 * a for a in x) for x in X[-3:]]
            # So few rows are mostly separable, unless three are in line.
            if in_line := len(X) < 2 * width + 2 or self.outliers:
                a, b, c = random.sample(range(len(X) - 3 * self.outliers), 3)
                gap = [round((q - p) / 5) for p, q in zip(X[a], X[b], strict=True)]
                # Uneven, or a few updates would add up to w = 0.
                X[b], X[c] = (
                    tuple(p + k * g for p, g in zip(X[a], gap, strict=True)) for k in (2, 5)
                )
                y[b], y[c] = -y[a], y[a]
            if clear and updates > 2:  # Code that keeps w in an array of ints goes wrong on halves.
                X = [tuple(a / 2 for a in x) for x in X]
            weights: Sequence[float] | None = _weights(random, len(X)) if weighted else None
            if weights and self.fractions and random.random() < 0.4:
                unit = 2 ** (math.frexp(max(weights))[1] - 2)  # The largest is then 2 to 4.
                weights = [weight / unit for weight in weights]
            problem = self._problem(X, y, weights, updates)
            is_noisy = in_line and all(problem.row_weights) and not self.separable_only
            if (self._is_well_posed if is_noisy else self.is_suitable)(problem, clear=clear):
                return problem

    def separable(self, random: Random, size: int, weighted: bool, reach: int = SMALL) -> Problem:
        """With a budget that is enough from w = 0."""
        width = random.choice([n for n in self.widths if n <= 4] or self.widths)
        while True:
            X = self._inputs(random, size, width, reach)
            slopes = (random.randint(-2, 2) if width <= 2 else random.randint(-1, 1) for _ in X[0])
            line = (random.randint(-2, 1) + 0.5, *slopes)
            y = [1 if score(line, x) > 0 else -1 for x in X]
            # PLA halts within (R/ρ)² updates.
            margin = min(abs(score(line, x)) for x in X) / math.hypot(*line)
            bound = max(1 + sum(a * a for a in x) for x in X) / margin**2
            weights = [random.randint(1, 4) for _ in X] if weighted else None
            problem = replace(self, scale=1)._problem(X, y, weights, int(bound) + 1)
            if len(set(y)) == 2 and self._has_rank(problem):
                return problem

    def slow(self, random: Random, least: int, zero: int | None) -> Problem:
        """Two rows so close that parting them takes over so many updates, nearly all forced.

        The budget is the number that it takes, so the last update shows in the result.
        """
        width = random.choice(self.widths)
        while True:
            problem = self._problem(*_close_rows(random, width), None, 1)
            if found := _taking(problem, least, zero):
                return found

    def slow_from_a_start(
        self, random: Random, least: int, zero: int | None, pose: Callable[[Problem], Problem]
    ) -> Problem | None:
        """The same from the start that `pose` gives, if one can be found.

        Further rows give a regression one solution. They lie well beyond the second row, so they
        are seldom mistakes; and that row comes twice, so that the regression errs on the first.
        """
        for _ in range(MOST_TRIES):
            (x, near), y = _close_rows(random, random.choice(self.widths))
            out = random.randint(8, 40)
            far = [a + out * (b - a) for a, b in zip(x, near, strict=True)]
            X = [x, near, near, *(tuple(a + random.randint(-8, 8) / 16 for a in far) for _ in x)]
            problem = self._problem(X, [y[0], *[y[1]] * (len(X) - 1)], None, 1)
            with suppress(Inapplicable):
                if self._has_rank(problem) and (found := _taking(pose(problem), least, zero)):
                    runs(found, Rules())  # It raises if they are too many to list.
                    return replace(found, start=None)
        return None

    def like_homework(self, random: Random, size: int, updates: int, noise: float) -> Problem:
        """Features between 0 and 1, labelled by a line through their middle, and then flipped."""
        width = min(self.widths, key=lambda n: abs(n - 4))
        X = [tuple(random.randrange(1024) / 1024 for _ in range(width)) for _ in range(size)]
        slopes = [(-1) ** n * (1 + n % 3) for n in range(width)]
        line = (2**-11 - sum(slopes) / 2, *slopes)
        y = [1 if (score(line, x) > 0) == (random.random() >= noise) else -1 for x in X]
        return replace(self, scale=1)._problem(X, y, None, updates)

    def is_suitable(self, problem: Problem, *, clear: bool) -> bool:
        """Whether it is noisy, or else separable, as the subject needs."""
        is_right_sort = (updates_made(problem) < LONG) == self.separable_only
        return is_right_sort and self._is_well_posed(problem, clear=clear)

    def _is_well_posed(self, problem: Problem, *, clear: bool) -> bool:
        # The runs from another start are known only once the subject has shown it.
        return (not clear or not self.from_zero or is_clear(problem)) and self._has_rank(problem)

    def smaller(self, problem: Problem) -> Iterator[Problem]:
        return filter(self._has_rank, self._smaller(problem))

    def _smaller(self, problem: Problem) -> Iterator[Problem]:
        X, weights, rows = problem.X, problem.weights, range(len(problem.y))
        if len(rows) > MANY_ROWS:
            half = len(rows) // 2
            yield from (_of_rows(problem, some) for some in (rows[:half], rows[half:], rows[::2]))
            return
        for n in rows if len(rows) > 2 else ():
            yield _of_rows(problem, [other for other in rows if other != n])
        for width in (n for n in self.widths if n < len(X[0])):
            for columns in combinations(range(len(X[0])), width):
                yield replace(problem, X=tuple(tuple(x[n] for n in columns) for x in X))
        if weights and not self.costs:
            yield replace(problem, weights=None)
        if any(abs(a) > SMALL for x in X for a in x):
            yield replace(problem, X=tuple(tuple(int(a / 2) for a in x) for x in X))

    def _inputs(self, random: Random, size: int, width: int, reach: int) -> list[Vector]:
        rows = range(max(size, width + 2) if self.full_rank else size)
        return [tuple(random.randint(-reach, reach) for _ in range(width)) for _ in rows]

    def _problem(
        self, X: list[Vector], y: list[int], weights: Sequence[float] | None, updates: int
    ) -> Problem:
        weights = weights if self.takes_weights else None
        if self.costs:
            weights = [self.costs[label > 0] for label in y]
        scaled = tuple(tuple(a * self.scale for a in x) for x in X)
        return Problem(scaled, tuple(y), tuple(weights) if weights else None, updates)

    def _has_rank(self, problem: Problem) -> bool:
        if not self.full_rank:
            return True
        rows = [(1, *x) for x, weight in zip(problem.X, problem.row_weights, strict=True) if weight]
        return bool(np.linalg.matrix_rank(np.array(rows)) == len(rows[0]))


def _close_rows(random: Random, width: int) -> tuple[list[Vector], list[int]]:
    reach, gap = random.randint(16, 64 * SMALL), random.randint(4, 48)
    x = tuple(random.randint(-reach, reach) / 64 for _ in range(width))
    near = tuple(a + random.randint(-gap, gap) / 64 for a in x)
    return [x, near], random.sample((1, -1), 2)


def _taking(problem: Problem, least: int, zero: int | None) -> Problem | None:
    """With the budget that separates it, if that is over `least`, and under twice as much."""
    needed = updates_made(problem, 2 * least, zero)
    problem = replace(problem, updates=needed)
    return problem if least < needed < 2 * least and is_clear(problem) else None


def repeated(random: Random, few: Problem, size: int, *, with_a_lone_row: bool) -> Problem:
    """Its rows, each about as often, so that two errors can differ by one row in so many."""
    rows = [n % len(few.y) for n in range(size - 3)] + random.choices(range(len(few.y)), k=3)
    if with_a_lone_row:
        lone = random.randrange(len(few.y))
        others = [n for n in rows if n != lone]
        rows = [lone, *(others * 2)[: size - 1]]
    random.shuffle(rows)
    return _of_rows(few, rows)


def _of_rows(problem: Problem, rows: Sequence[int]) -> Problem:
    X, y = tuple(problem.X[n] for n in rows), tuple(problem.y[n] for n in rows)
    weights = problem.weights and tuple(problem.row_weights[n] for n in rows)
    return replace(problem, X=X, y=y, weights=weights)


def updates_made(problem: Problem, most: int = LONG, zero: int | None = 0) -> int:
    """By PLA, if it always takes the first mistake. A score of 0 predicts `zero`."""
    w = problem.origin
    rows = zip(problem.X, problem.y, problem.row_weights, strict=True)
    signed = [(y, (y, *(y * a for a in x))) for x, y, weight in rows if weight]
    for count in range(most):
        for y, row in signed:
            if (sum(map(mul, w, row)) or y * (zero or 0)) <= 0:
                w = tuple(map(add, w, row))
                break
        else:
            return count
    return most


def _weights(random: Random, size: int) -> list[int]:
    """No two sets of a few rows weigh the same, so rounding cannot break a tie between errors.

    Powers of two make the draws uneven. Other numbers tell the weights from their squares.
    """
    if size > 12:
        return [random.randint(1, 4) for _ in range(size)]
    weights = random.sample([2**n for n in range(size)], size)
    if size <= 8 and random.random() < 0.6:
        weights = random.sample(range(2, 2 ** (size + 1)), size)
        while _has_equal_sums(weights):
            weights = random.sample(range(2, 2 ** (size + 1)), size)
    if size > 4 and random.random() < 0.3:
        weights[random.randrange(size)] = 0
    return weights


def _has_equal_sums(weights: list[int]) -> bool:
    sums = {0}
    for weight in weights:
        sums |= {total + weight for total in sums}
    return len(sums) < 1 << len(weights)
