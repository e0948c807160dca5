"""Exact running totals of weights of any size, in machine integers.

A ticket is one unit of weight, once all weights are scaled to whole numbers.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import lcm

import numpy as np

from learnlaws.exact.numbers import Number, numerators
from learnlaws.solvers.rationals import rationals
from learnlaws.solvers.signs import Rows

MAX_DENOMINATOR_BITS = 10_000  # Any mix of doubles and of decimals that `exact` reads is within it.


class Tickets:
    """Row n holds weight_n × `denominator` tickets, as in the definition's draw."""

    def __init__(self, weights: Sequence[Number] | None) -> None:
        common = 1
        for denominator in {weight.denominator for weight in rationals(weights or ())}:
            common = lcm(common, denominator)
            if common.bit_length() > MAX_DENOMINATOR_BITS:
                raise ValueError(
                    f"the weights' common denominator is past the limit of "
                    f"{MAX_DENOMINATOR_BITS:,} bits; round them to decimals"
                )
        tickets, self.denominator = numerators(weights or [1])
        self.each = tickets[0] if len(set(tickets)) == 1 else 0  # 0 unless all hold the same
        self._held = None if all(tickets) else np.array([count > 0 for count in tickets])
        # Long numbers are cut into digits, each so short that its sum over all rows fits int64.
        bits = 63 - len(tickets).bit_length()
        self._places = range(0, max(tickets).bit_length(), bits)
        self._digits = np.empty((len(self._places), len(tickets)), dtype=np.int64)
        for digits, place in zip(self._digits, self._places, strict=True):
            digits[:] = [(count >> place) & ((1 << bits) - 1) for count in tickets]

    def count(self, rows: Rows) -> tuple[Rows, int, Callable[[int], int]]:
        """Those of the rows that hold tickets, how many they hold, and the place of each ticket."""
        if self._held is not None:
            rows = rows[self._held[rows]]
        if len(rows) == 0:
            return rows, 0, int
        if len(self._places) == 1:
            ends = self._digits[0].take(rows).cumsum()
            return rows, int(ends[-1]), lambda ticket: int(ends.searchsorted(ticket, "right"))
        sums = self._digits.take(rows, axis=1).cumsum(axis=1)

        def end(i: int) -> int:
            digits = zip(sums[:, i].tolist(), self._places, strict=True)
            return sum(digit << place for digit, place in digits)

        return rows, end(-1), lambda ticket: bisect_right(range(len(rows)), ticket, key=end)
