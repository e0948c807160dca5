"""The three sums that every in-sample error is a ratio of.

They are built one row at a time, so a proof about one step holds for samples of any size.
"""

from collections.abc import Iterable
from typing import NamedTuple

from learnlaws.definitions.arithmetic import ZERO, Number


class Tally(NamedTuple):
    error: Number  # Σ w_n e_n
    weight: Number  # Σ w_n
    rows: int  # N


EMPTY = Tally(ZERO, ZERO, 0)


def tally(rows: Iterable[tuple[Number, Number]]) -> Tally:
    """(Σ w_n e_n, Σ w_n, N) of the rows (e_n, w_n).

    >>> tally([(1, 3), (0, 2)])
    Tally(error=Fraction(3, 1), weight=Fraction(5, 1), rows=2)
    """
    error, weight, count = EMPTY
    for e, w in rows:
        error, weight, count = error + w * e, weight + w, count + 1
    return Tally(error, weight, count)
