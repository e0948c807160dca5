"""`Signs` for a sparse table, in time and memory that grow with its stored entries."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain

import numpy as np

from learnlaws.exact.numbers import numerators
from learnlaws.solvers.decimals import SparseDecimals
from learnlaws.solvers.signs import LEAST_EXPONENT, Floats, Rows, Signs


class SparseSigns(Signs):
    """The matrix is held in compressed sparse row (CSR) form. Each row starts with the bias."""

    def __init__(self, xs: SparseDecimals, labels: Sequence[int]) -> None:
        self._stored = xs.columns
        self._lengths = np.array([1 + len(columns) for columns in xs.columns])
        self._starts = self._lengths.cumsum() - self._lengths
        with_bias = chain.from_iterable((-1, *columns) for columns in xs.columns)
        self._columns = np.fromiter(with_bias, np.intp) + 1
        features = np.empty(len(self._columns) - len(xs))
        xs.round_into(features)
        values = np.ones(len(self._columns))
        values[self._columns > 0] = features

        mantissas, powers = np.frexp(values)
        for k in np.isinf(values).nonzero()[0].tolist():  # beyond the range of a double
            n = int(self._starts.searchsorted(k)) - 1
            value = xs.stored(n)[k - self._starts[n] - 1]
            powers[k] = power = int(abs(value)).bit_length()
            mantissas[k] = value / Fraction(2**power)
        exponents = np.full(1 + xs.width, LEAST_EXPONENT)
        np.maximum.at(exponents, self._columns, powers)
        exponents[np.bincount(self._columns, minlength=len(exponents)) == 0] = 0
        with np.errstate(under="ignore"):
            scaled = np.ldexp(mantissas, powers - exponents[self._columns])
        grid = xs.denominator()
        super().__init__(
            scaled, exponents.tolist(), labels, lambda n: numerators(xs.stored(n)), grid
        )

    def _columns_of(self, n: int) -> list[int]:
        return [0, *(column + 1 for column in self._stored[n])]

    def _per_entry(self, per_row: Floats) -> Floats:
        return per_row.repeat(self._lengths)

    def _margins(self, w: Floats) -> Floats:
        return np.add.reduceat(w[self._columns] * self._scaled, self._starts)

    def _magnitudes(self, w: Floats, rows: Rows) -> Floats:
        return np.add.reduceat(np.abs(w[self._columns] * self._scaled), self._starts)[rows]

    def _exact_margins(self, w: list[int], rows: list[int]) -> list[int]:
        terms = (zip(self._columns_of(n), self._row(n)[0], strict=True) for n in rows)
        return [sum((w[j] >> self._shifts[j]) * x for j, x in row) for row in terms]

    def _stretched_row(self, n: int) -> tuple[list[int], int]:
        row, denominator = self._row(n)
        pairs = zip(self._columns_of(n), row, strict=True)
        return [x << self._shifts[j] for j, x in pairs], denominator

    def _sum(self, w: list[int], step: list[int], n: int) -> list[int]:
        w = w.copy()
        for j, entry in zip(self._columns_of(n), step, strict=True):
            w[j] += entry
        return w
