"""Positive numbers that need not be rational, compared and rounded without error.

Such a number is known by two fractions on either side of its logarithm, which no size overflows.
Digits are added until both give the same answer. That ends, because an irrational number is never
on the border between two answers.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from decimal import Context
from fractions import Fraction
from functools import total_ordering
from itertools import count
from math import floor, inf
from operator import index
from typing import TypeAlias, TypeVar, overload

from learnlaws.display.numerals import check_places, numeral
from learnlaws.exact.numbers import exact

MAX_DIGITS = 1000
_BEYOND_FLOATS = 400  # Every positive float lies between 10^-400 and 10^400.

T = TypeVar("T")
Bracket: TypeAlias = tuple[Fraction, Fraction]
"""(low, high), with the true value between them."""


def ln(q: Fraction, digits: int) -> Bracket:
    """ln q. Decimal's ln is correctly rounded, so each is within one unit in the last place."""
    top, bottom = (Fraction(Context(prec=digits).ln(n)) for n in q.as_integer_ratio())
    error = (top + bottom) / 10 ** (digits - 1)
    return top - bottom - error, top - bottom + error


def _exp(x: Fraction, digits: int) -> Bracket:
    """exp x, for |x| far below 10^digits. Rounding x costs |x| units in the last place."""
    near = Context(prec=digits)
    value = Fraction(near.exp(near.divide(x.numerator, x.denominator)))
    error = value * (abs(x) + 1) / 10 ** (digits - 1)
    return value - error, value + error


def _precisions() -> Iterator[int]:
    return (20 * 2**doublings for doublings in count())


def _nearest_float(q: Fraction) -> float:
    try:
        return float(q)
    except OverflowError:
        return inf


@total_ordering
class PositiveReal(ABC):
    """A subclass brackets its logarithm, and says when two of its numbers are equal."""

    @abstractmethod
    def _ln(self, digits: int) -> Bracket:
        """A bracket that closes as the digits grow."""

    def _rational(self) -> Fraction | None:
        """The number itself, if it is rational."""
        return None

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, PositiveReal):
            other = exact(other)
            if other <= 0:
                return False
        if self == other:
            return False
        for digits in _precisions():
            low, high = self._ln(digits)
            theirs = other._ln(digits) if isinstance(other, PositiveReal) else ln(other, digits)
            if high < theirs[0] or theirs[1] < low:
                break
        return high < theirs[0]

    def __float__(self) -> float:
        """The nearest float: 0.0 or inf beyond their range."""
        if abs(magnitude := self.magnitude()) > _BEYOND_FLOATS:
            return inf if magnitude > 0 else 0.0
        return self._rounded(_nearest_float, 0)

    @overload
    def __round__(self, places: None = None) -> int: ...
    @overload
    def __round__(self, places: int) -> Fraction: ...
    def __round__(self, places: int | None = None) -> int | Fraction:
        """As for a Fraction: an int, or a Fraction if places are given. A tie goes to the even."""
        if places is None:
            return self.digits(0)
        places = check_places(index(places))
        return self.digits(places) / Fraction(10) ** places

    def __format__(self, spec: str) -> str:
        return numeral(self, spec)

    def __str__(self) -> str:
        return numeral(self, "")

    def magnitude(self) -> int:
        """The k with 10^k ≤ self < 10^(k + 1)."""
        for digits in _precisions():
            ratios = [x / ten for x in self._ln(digits) for ten in ln(Fraction(10), digits)]
            low, high = floor(min(ratios)), floor(max(ratios))
            if low == high:
                break
            if high == low + 1 and (q := self._rational()) is not None:
                return high if q >= Fraction(10) ** high else low
        return low

    def digits(self, places: int) -> int:
        """The whole number nearest to self · 10^places."""
        length = self.magnitude() + places + 1
        if length > MAX_DIGITS:
            raise ValueError(f"the limit is {MAX_DIGITS:,} digits: use a format such as .3e")
        return 0 if length < 0 else self._rounded(round, places)

    def _rounded(self, rounding: Callable[[Fraction], T], places: int) -> T:
        """rounding(self · 10^places), where that product is of a size that can be written out."""
        if (q := self._rational()) is not None:
            return rounding(q * Fraction(10) ** places)
        for digits in _precisions():
            logs = [x + places * ten for x in self._ln(digits) for ten in ln(Fraction(10), digits)]
            if max(logs) - min(logs) < 1:  # A wider bracket could overflow.
                low, high = _exp(min(logs), digits)[0], _exp(max(logs), digits)[1]
                if rounding(low) == rounding(high):
                    break
        return rounding(low)
