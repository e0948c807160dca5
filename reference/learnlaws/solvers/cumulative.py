"""Exact cumulative weights of any size, in machine integers, for weighted sampling."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import lcm

import numpy as np

from learnlaws.exact.numbers import Number, numerators
from learnlaws.solvers.integers import rationals
from learnlaws.solvers.signs import Rows

MAX_DENOMINATOR_BITS = 10_000  # Any mix of doubles and of decimals that `exact` reads is within it.


class CumulativeWeights:
    """The weights as integers: row n has weight_n × `denominator`."""

    def __init__(self, weights: Sequence[Number] | None) -> None:
        common = 1
        for denominator in {weight.denominator for weight in rationals(weights or ())}:
            common = lcm(common, denominator)
            if common.bit_length() > MAX_DENOMINATOR_BITS:
                raise ValueError(
                    f"the weights' common denominator is past the limit of "
                    f"{MAX_DENOMINATOR_BITS:,} bits; round them to decimals"
                )
        integers, self.denominator = numerators(weights or [1])
        self.each = integers[0] if len(set(integers)) == 1 else 0  # 0 unless all are equal
        self._positive = None if all(integers) else np.array([count > 0 for count in integers])
        # Long numbers are cut into digits, each so short that its sum over all rows fits int64.
        bits = 63 - len(integers).bit_length()
        self._shifts = range(0, max(integers).bit_length(), bits)
        self._digits = np.empty((len(self._shifts), len(integers)), dtype=np.int64)
        for digits, shift in zip(self._digits, self._shifts, strict=True):
            digits[:] = [(count >> shift) & ((1 << bits) - 1) for count in integers]

    def count(self, rows: Rows) -> tuple[Rows, int, Callable[[int], int]]:
        """The rows of positive weight, their total, and the inverse of their cumulative weight."""
        if self._positive is not None:
            rows = rows[self._positive[rows]]
        if len(rows) == 0:
            return rows, 0, int
        if len(self._shifts) == 1:
            ends = self._digits[0].take(rows).cumsum()
            return rows, int(ends[-1]), lambda draw: int(ends.searchsorted(draw, "right"))
        sums = self._digits.take(rows, axis=1).cumsum(axis=1)

        def end(i: int) -> int:
            digits = zip(sums[:, i].tolist(), self._shifts, strict=True)
            return sum(digit << shift for digit, shift in digits)

        return rows, end(-1), lambda draw: bisect_right(range(len(rows)), draw, key=end)
