"""The number √(a·ln q), held exactly: the form of ε when a bound is solved for it."""

from dataclasses import dataclass
from fractions import Fraction

from learnlaws.display.numerals import printable
from learnlaws.exact.intervals import Bracket, PositiveReal, ln
from learnlaws.exact.numbers import Number, exact, number


@dataclass(frozen=True)
class RootLog(PositiveReal):
    """√(scale · ln ratio), where both are rational, the scale above 0 and the ratio above 1.

    It compares exactly. `float`, `round`, `str` and formats are correctly rounded.

    >>> 0.83 < RootLog(Fraction(1), Fraction(2)) < 0.84
    True
    >>> RootLog(Fraction(3), Fraction(2)) == RootLog(Fraction(1), Fraction(8))
    True
    """

    scale: Number
    ratio: Number

    def __post_init__(self) -> None:
        for name, least in ("scale", 0), ("ratio", 1):
            value = number(getattr(self, name), f"the {name}")
            object.__setattr__(self, name, printable(value))
            if isinstance(value, Fraction) and value <= least:
                raise ValueError(f"the {name} must be above {least}, but is {value}")

    def __eq__(self, other: object) -> bool:
        # The logarithm of a rational other than 1 is irrational, so no fraction is equal.
        if not isinstance(other, RootLog):
            return False
        (a, p), (b, q) = self._parts(), other._parts()
        return _same_power(p.numerator, a, q.numerator, b) and _same_power(
            p.denominator, a, q.denominator, b
        )

    def __hash__(self) -> int:
        return hash(float(self))  # Equal numbers may have different parts, but round alike.

    def _parts(self) -> tuple[Fraction, Fraction]:
        return exact(self.scale, "the scale"), exact(self.ratio, "the ratio")

    def _ln(self, digits: int) -> Bracket:
        scale, ratio = self._parts()
        low, high = ln(ratio, digits)
        low = max(low, 1 - 1 / ratio)  # This is below ln(ratio) too, and is always positive.
        return ln(scale * low, digits)[0] / 2, ln(scale * high, digits)[1] / 2


def _same_power(p: int, a: Fraction, q: int, b: Fraction) -> bool:
    """p^a = q^b, for positive a and b. Euclid's algorithm spares us the powers themselves."""
    while p != q:
        if p < q:
            p, a, q, b = q, b, p, a
        if q == 1 or p % q or a >= b:
            return False
        p, b = p // q, b - a  # Both sides are divided by q^a.
    return p == 1 or a == b
