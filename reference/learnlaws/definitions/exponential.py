"""The number c·exp(-x), held exactly, so that a bound can be compared without rounding."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from learnlaws.display.numerals import printable
from learnlaws.exact.intervals import Bracket, PositiveReal, ln
from learnlaws.exact.numbers import Number, exact, number


@dataclass(frozen=True)
class Exponential(PositiveReal):
    """factor · exp(-decay), where both are rational and the factor is positive.

    It compares exactly. `float`, `round`, `str` and formats are correctly rounded.

    >>> 1 / Fraction("2.718281828459045235361") < Exponential(Fraction(1), Fraction(1))
    True
    >>> 1 / Fraction("2.718281828459045235360") < Exponential(Fraction(1), Fraction(1))
    False
    >>> f"{Exponential(Fraction(2), Fraction(10**6)):.3g}"
    '6.59e-434295'
    """

    factor: Number
    decay: Number

    def __post_init__(self) -> None:
        object.__setattr__(self, "factor", printable(number(self.factor, "the factor")))
        object.__setattr__(self, "decay", number(self.decay, "the decay"))
        if isinstance(self.factor, Fraction) and self.factor <= 0:
            raise ValueError(f"the factor must be positive, but is {self.factor}")

    def __eq__(self, other: object) -> bool:
        # The exponential of a rational other than 0 is irrational, so nothing else can be equal.
        if isinstance(other, Exponential):
            return (self.factor, self.decay) == (other.factor, other.decay)
        return isinstance(other, Real | Decimal) and self.decay == 0 and self.factor == exact(other)

    def __hash__(self) -> int:
        return hash((self.factor, self.decay) if self.decay else self.factor)

    def _rational(self) -> Fraction | None:
        return exact(self.factor, "the factor") if self.decay == 0 else None

    def _ln(self, digits: int) -> Bracket:
        low, high = ln(exact(self.factor, "the factor"), digits)
        decay = exact(self.decay, "the decay")
        return low - decay, high - decay
