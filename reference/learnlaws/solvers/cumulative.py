"""Exact cumulative weights of any size, in machine integers, for weighted sampling."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from math import gcd, lcm

import numpy as np

from learnlaws.solvers.columns import Column
from learnlaws.solvers.integers import rationals
from learnlaws.solvers.signs import Rows

MAX_DENOMINATOR_BITS = 10_000  # Any mix of binary values and of decimals is within it.


class CumulativeWeights:
    """The weights as integers over their least common `denominator`."""

    def __init__(self, weights: Column | None, *, is_limited: bool = True) -> None:
        column = weights or Column(np.ones(1, np.int64))
        self._rows_apart = np.array(sorted(column.apart), np.intp)
        apart = rationals([column.apart[n] for n in self._rows_apart.tolist()])
        shared = gcd(column.denominator, *column.numerators.tolist())
        integers, unit = column.numerators // shared, column.denominator // shared
        self.denominator = 1
        for denominator in {unit, *(weight.denominator for weight in apart)}:
            self.denominator = lcm(self.denominator, denominator)
            if is_limited and self.denominator.bit_length() > MAX_DENOMINATOR_BITS:
                raise ValueError(
                    f"the weights' common denominator is past the limit of "
                    f"{MAX_DENOMINATOR_BITS:,} bits; round them to decimals"
                )
        self._factor = self.denominator // unit
        self._apart = [w.numerator * (self.denominator // w.denominator) for w in apart]
        are_equal = not apart and (integers == integers[0]).all()
        self.each = int(integers[0]) if are_equal else 0  # 0 unless all are equal
        positive = integers > 0
        positive[self._rows_apart] = [weight > 0 for weight in apart]
        self._positive = None if positive.all() else positive
        # Long numbers are cut into digits, each so short that its sum over all rows fits int64.
        bits = 63 - len(integers).bit_length()
        self._shifts = range(0, max(int(integers.max()).bit_length(), 1), bits)
        digits = [(integers >> shift) & ((1 << bits) - 1) for shift in self._shifts]
        self._digits = np.array(digits, np.int64)

    def count(self, rows: Rows) -> tuple[Rows, int, Callable[[int], int]]:
        """The rows of positive weight, their total, and the inverse of their cumulative weight."""
        if self._positive is not None:
            rows = rows[self._positive[rows]]
        if len(rows) == 0:
            return rows, 0, int
        if len(self._shifts) == 1 and not self._apart:
            ends = self._digits[0].take(rows).cumsum()
            return rows, int(ends[-1]), lambda draw: int(ends.searchsorted(draw, "right"))
        sums = self._digits.take(rows, axis=1).cumsum(axis=1)
        nearest = rows.searchsorted(self._rows_apart)
        (present,) = (rows.take(nearest, mode="clip") == self._rows_apart).nonzero()
        places = nearest[present].tolist()
        ends_apart = [0, *accumulate(map(self._apart.__getitem__, present.tolist()))]

        def end(i: int) -> int:
            whole = sum(map(int.__lshift__, sums[:, i].tolist(), self._shifts))
            return whole * self._factor + ends_apart[bisect_right(places, i)]

        return rows, end(len(rows) - 1), lambda draw: bisect_right(range(len(rows)), draw, key=end)
