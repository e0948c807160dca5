"""A matrix of decimals kept as text, which is exact and far smaller than its fractions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

BLOCK = 2**18  # cells that are rounded at once
DISTINCT_VALUES = 2**12  # up to which their common denominator is computed


@dataclass(frozen=True)
class Decimals:
    """Each row is its numbers, joined by tabs. They are not checked here.

    >>> Decimals(("0.1\\t-2e3",))[0]
    (Fraction(1, 10), Fraction(-2000, 1))
    """

    rows: tuple[str, ...] = field(repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, n: int) -> tuple[Fraction, ...]:
        return tuple(map(_fraction, self.rows[n].split("\t")))

    def __iter__(self) -> Iterator[tuple[Fraction, ...]]:
        return map(self.__getitem__, range(len(self)))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.rows[0].count("\t") + 1

    def round_into(self, out: NDArray[np.float64]) -> None:
        """Set out[n, j] to the double nearest to entry j of row n."""
        size = BLOCK // self.width + 1
        for n in range(0, len(self), size):
            out[n : n + size] = np.loadtxt(self.rows[n : n + size], delimiter="\t", ndmin=2)

    def denominator(self) -> int | None:
        """The least common denominator, or None if there are many distinct decimals."""
        cells: set[str] = set()
        for row in self.rows:
            if "." in row or "e" in row or "E" in row:
                cells.update(row.split("\t"))
                if len(cells) > DISTINCT_VALUES:
                    return None
        return lcm(*{_fraction(cell).denominator for cell in cells})


@dataclass(frozen=True)
class SparseDecimals(Decimals):
    """`rows` has only the entries at `columns`. The others are 0.

    >>> SparseDecimals(("5",), ((1,),), 2)[0]
    (Fraction(0, 1), Fraction(5, 1))
    """

    columns: tuple[tuple[int, ...], ...] = field(repr=False)
    size: int

    def __getitem__(self, n: int) -> tuple[Fraction, ...]:
        row = [Fraction(0)] * self.size
        for column, value in zip(self.columns[n], self.stored(n), strict=True):
            row[column] = value
        return tuple(row)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.size

    def stored(self, n: int) -> tuple[Fraction, ...]:
        """The entries of row n at `columns[n]`."""
        return super().__getitem__(n) if self.rows[n] else ()

    def round_into(self, out: NDArray[np.float64]) -> None:
        """Set the flat array `out` to the doubles nearest to the stored entries, row after row."""
        out[:] = np.fromiter((float(cell) for row in self.rows for cell in row.split()), np.float64)


@lru_cache(DISTINCT_VALUES)  # A repeated value is parsed and stored once.
def _fraction(cell: str) -> Fraction:
    return Fraction(*Decimal(cell).as_integer_ratio())
