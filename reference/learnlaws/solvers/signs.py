"""Which rows a perceptron gets wrong: by floats where they are provably right, else by integers.

Column j is divided by a power of two that brings it within ±1. To make up for that, w is held
*stretched*: as whole numbers, with entry j multiplied by the same power, up to a common factor.
No sign changes. With u = 2^-53, rounding both factors and summing k products in any order is off
by at most γ_{k+2} Σ|x_j w_j| ≤ γ_{k+2} √k |w|, where γ_n = nu / (1 - nu), and by less than
4k 2^-1022 |w| for underflow. The bounds below are about twice that, to cover their own rounding.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import hypot, inf, lcm, sqrt
from operator import add, lshift, mul, rshift
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from learnlaws.definitions.perceptron import Vector
from learnlaws.exact.numbers import numerators
from learnlaws.solvers.decimals import Decimals
from learnlaws.solvers.integers import rationals
from learnlaws.solvers.sums import Array

Floats: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[np.intp]
Features: TypeAlias = Callable[[int], tuple[list[int], int]]
"""The x of row n, as numerators and a denominator that divides the grid, if there is one."""

UNDERFLOW, OVERFLOW = 2.0**-900, 2.0**900
FINEST_GRID = 2**53
CACHED_ROWS = 4096
# A decimal that underflows is off by 2^-1075. Scaled up by no more than this, that is still far
# below `UNDERFLOW`.
LEAST_EXPONENT = -100


class Signs:
    """The rows y (1, x) of a sample: all of them as floats, and each exactly on demand."""

    def __init__(
        self,
        scaled: Floats,
        exponents: list[int],
        labels: Sequence[int] | Array,
        features: Features,
        grid: int | None,
    ) -> None:
        """scaled[j, n] is entry j of (1, x_n) over 2^exponents[j]. Each x times `grid` is whole."""
        self.positive = np.asarray(labels) > 0
        scaled *= self._per_entry(np.where(self.positive, 1.0, -1.0))
        self.width, self.size = len(exponents), len(labels)
        # By sign(0): whether each row is a mistake when its score is 0.
        self._at_zero = {-1: self.positive, +1: ~self.positive, 0: np.ones_like(self.positive)}
        grid = grid if grid and grid <= FINEST_GRID else None
        self._scaled, self._features, self._grid = scaled, features, grid
        least = min(exponents)
        self._shifts = [e - least for e in exponents]
        self._relative = (self.width + 2) * 2.0**-52
        self._bound = self._relative * sqrt(self.width)
        # On a grid, a scaled score other than 0 is at least 1 / spacing. While |w| is so small
        # that this is above twice the bound, a score within the bound is exactly 0.
        spacing = Fraction(2) ** least * (grid or 0)
        self._coarse = int(1 / (2 * Fraction(self._bound) * spacing)) if grid else 0
        self._row = lru_cache(CACHED_ROWS)(self._exact_row)
        self._step = lru_cache(CACHED_ROWS)(self._stretched_row)

    @classmethod
    def of_fractions(cls, sample: Sequence[tuple[Vector, int]]) -> Self:
        """From exact pairs (x, y)."""
        scaled = np.ones((1 + len(sample[0][0]), len(sample)))
        exponents, grid = [0], 1
        for j in range(len(scaled) - 1):
            ratios = [v.as_integer_ratio() for v in rationals([x[j] for x, _ in sample])]
            e = max((n.bit_length() - d.bit_length() + 1 for n, d in ratios if n), default=0)
            up, down = max(-e, 0), max(e, 0)
            scaled[j + 1] = [(n << up) / (d << down) for n, d in ratios]  # rounded once
            exponents.append(e)
            for denominator in {d for _, d in ratios}:
                grid = lcm(grid, denominator) if grid <= FINEST_GRID else grid
        labels = [y for _, y in sample]
        return cls(scaled, exponents, labels, lambda n: numerators(sample[n][0]), grid)

    @classmethod
    def of_floats(cls, xs: Floats, labels: Array) -> Self:
        """From a matrix of doubles, each standing for its exact binary value."""
        grid = 1 if all((column == np.rint(column)).all() for column in xs.T) else None
        return cls.of_rounded(xs, labels, lambda n: numerators(map(Fraction, xs[n].tolist())), grid)

    @classmethod
    def of_rounded(cls, xs: Array, labels: Array, features: Features, grid: int | None) -> Self:
        """From a matrix whose entries round to the same doubles as the exact features do."""
        scaled = np.ones((1 + xs.shape[1], len(xs)))
        scaled[1:] = xs.T
        return cls(scaled, _scale(scaled[1:]), labels, features, grid)

    @classmethod
    def of_decimals(cls, xs: Decimals, labels: Sequence[int]) -> Self:
        """From a dense table."""
        scaled = np.ones((1 + xs.width, len(xs)))
        xs.round_into(scaled[1:].T)
        if np.isinf(scaled).any():
            return cls.of_fractions(list(zip(xs, labels, strict=True)))
        exponents = _scale(scaled[1:])
        return cls(scaled, exponents, labels, lambda n: numerators(xs[n]), xs.denominator())

    def stretched(self, w: list[int]) -> list[int]:
        """w with each entry multiplied by the scale of its column."""
        return list(map(lshift, w, self._shifts))

    def unstretched(self, w: list[int]) -> list[int]:
        """The inverse of `stretched`."""
        return list(map(rshift, w, self._shifts))

    def updated(self, w: list[int], denominator: int, n: int) -> tuple[list[int], int]:
        """w + y (1, x) for row n, both as stretched numerators and their denominator."""
        step, below = self._step(n)
        if below != denominator:
            common = lcm(denominator, below)
            if common != denominator:
                w = [entry * (common // denominator) for entry in w]
            step, denominator = [entry * (common // below) for entry in step], common
        return self._sum(w, step, n), denominator

    def _exact_row(self, n: int) -> tuple[list[int], int]:
        """y (1, x) of row n, as numerators and a denominator: on a grid, the same for all rows."""
        x, denominator = self._features(n)
        common = self._grid or denominator
        factor = common // denominator * (1 if self.positive[n] else -1)
        return [entry * factor for entry in (denominator, *x)], common

    # These are all that depends on how the matrix is stored.

    def _per_entry(self, per_row: Floats) -> Floats:
        return per_row

    def _margins(self, w: Floats) -> Floats:
        margins: Floats = w.dot(self._scaled)
        return margins

    def _magnitudes(self, w: Floats, rows: Rows) -> Floats:
        """Σ|x_j w_j| for each of these rows."""
        sums: Floats = np.abs(w).dot(np.abs(self._scaled[:, rows]))
        return sums

    def _exact_margins(self, w: list[int], rows: list[int]) -> list[int]:
        plain = self.unstretched(w)
        return [sum(map(mul, plain, self._row(n)[0])) for n in rows]

    def _stretched_row(self, n: int) -> tuple[list[int], int]:
        row, denominator = self._row(n)
        return self.stretched(row), denominator

    def _sum(self, w: list[int], step: list[int], n: int) -> list[int]:
        return list(map(add, w, step))

    def wrong(self, w: list[int], sign_of_zero: int) -> Rows:
        """The rows that a stretched w gets wrong, in ascending order."""
        at_zero = self._at_zero[sign_of_zero]
        try:
            length = size = hypot(*w)
        except OverflowError:
            length = size = inf
        if length == 0:
            return at_zero.nonzero()[0]
        if length < OVERFLOW:
            rounded = np.array(w, np.float64)
        else:
            largest = max(map(abs, w))
            rounded = np.array([entry / largest for entry in w])
            size = hypot(*rounded)
        margins = self._margins(rounded)
        bound = self._bound * size
        suspects: Rows = (margins <= bound).nonzero()[0]
        suspect_margins = margins[suspects]
        if len(suspect_margins) == 0 or suspect_margins.item(suspect_margins.argmax()) < -bound:
            return suspects
        wrong: NDArray[np.bool_] = margins < 0
        close = suspects[suspect_margins >= -bound]
        if length < self._coarse:
            wrong[close] = at_zero[close]
            return wrong.nonzero()[0]
        # A row whose own terms are small has a tighter bound than the one that fits all rows.
        bounds = self._magnitudes(rounded, close) * self._relative
        undecided = close[np.abs(margins[close]) <= bounds + UNDERFLOW * size].tolist()
        for n, margin in zip(undecided, self._exact_margins(w, undecided), strict=True):
            wrong[n] = margin < 0 if margin else at_zero[n]
        return wrong.nonzero()[0]


def _scale(columns: Floats) -> list[int]:
    """Bring each column within ±1, in place. The exponents that were used, after the bias's."""
    largest = np.maximum(columns.max(axis=1), -columns.min(axis=1))
    exponents = np.maximum(np.frexp(largest)[1], LEAST_EXPONENT)
    with np.errstate(under="ignore"):
        np.ldexp(columns, -exponents[:, np.newaxis], out=columns)
    return [0, *exponents.tolist()]
