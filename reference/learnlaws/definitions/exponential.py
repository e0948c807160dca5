"""The number c·exp(-x), held exactly, so that a bound can be compared without rounding."""

from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import total_ordering
from numbers import Real

from learnlaws.definitions.arithmetic import exact


@total_ordering
@dataclass(frozen=True)
class Exponential:
    """factor · exp(-decay), where both are rational and the factor is positive.

    >>> 1 / Fraction("2.718281828459045235361") < Exponential(Fraction(1), Fraction(1))
    True
    >>> 1 / Fraction("2.718281828459045235360") < Exponential(Fraction(1), Fraction(1))
    False
    """

    factor: Fraction
    decay: Fraction

    def __post_init__(self) -> None:
        if self.factor <= 0:
            raise ValueError(f"the factor must be positive, but is {self.factor}")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Exponential):
            return (self.factor, self.decay) == (other.factor, other.decay)
        return isinstance(other, Real | Decimal) and self.decay == 0 and self.factor == exact(other)

    def __hash__(self) -> int:
        return hash((self.factor, self.decay) if self.decay else self.factor)

    def __lt__(self, other: object) -> bool:
        if isinstance(other, Exponential):
            return _log_is_below(self.factor / other.factor, self.decay - other.decay)
        return exact(other) > 0 and _log_is_below(self.factor / exact(other), self.decay)

    def __float__(self) -> float:
        """For display and plots only."""
        near = Context()
        factor, decay = (
            near.divide(q.numerator, q.denominator) for q in (self.factor, -self.decay)
        )
        return float(near.multiply(factor, near.exp(decay)))


def _log_is_below(q: Fraction, x: Fraction) -> bool:
    """ln q < x. Digits are added until the gap outweighs their rounding error.

    That ends, because the logarithm of a rational other than 1 is irrational.
    """
    if q == 1:
        return x > 0
    digits = 20
    while True:
        # Decimal's ln is correctly rounded, so each is within one unit in the last place.
        top, bottom = (Fraction(Context(prec=digits).ln(n)) for n in q.as_integer_ratio())
        gap = x - (top - bottom)
        if abs(gap) > (top + bottom) / 10 ** (digits - 1):
            return gap > 0
        digits *= 2
