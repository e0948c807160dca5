"""The irrational numbers that the definitions return: c·exp(-x), √(a·ln q) and Σ c·ln q."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import gcd
from numbers import Real

from learnlaws.display.numerals import printable
from learnlaws.exact.intervals import Bracket, PositiveReal, ln
from learnlaws.exact.numbers import Number, exact, number, positive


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
        object.__setattr__(self, "factor", printable(positive(self.factor, "the factor")))
        object.__setattr__(self, "decay", number(self.decay, "the decay"))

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


@dataclass(frozen=True)
class LogSum(PositiveReal):
    """Σ c ln q, over pairs (c, q) of rationals with c above 0 and q above 1.

    It compares exactly. `float`, `round`, `str` and formats are correctly rounded.

    >>> LogSum(((1, 6), (1, 2))) == LogSum(((2, 2), (1, 3))) > 2
    True
    """

    terms: tuple[tuple[Number, Number], ...]

    def __eq__(self, other: object) -> bool:
        # The logarithm of a rational other than 1 is irrational, so no fraction is equal.
        if not isinstance(other, LogSum) or float(self) != float(other):
            return False
        return _cancel([*self._parts(), *((-c, q) for c, q in other._parts())])

    def __hash__(self) -> int:
        return hash(float(self))

    def _parts(self) -> list[tuple[Fraction, Fraction]]:
        return [(exact(c), exact(q)) for c, q in self.terms]

    def _ln(self, digits: int) -> Bracket:
        logs = [(c, *ln(q, digits), 1 - 1 / q) for c, q in self._parts()]
        low = Fraction(sum(c * max(below, least) for c, below, _, least in logs))
        high = Fraction(sum(c * above for c, _, above, _ in logs))
        return ln(low, digits)[0], ln(high, digits)[1]


def _cancel(terms: list[tuple[Fraction, Fraction]]) -> bool:
    """Σ c ln q = 0. The logarithms of coprime integers are independent, so split into those."""
    pending = [pair for c, q in terms for pair in ((q.numerator, c), (q.denominator, -c))]
    coprime: dict[int, Fraction] = {}
    while pending:
        n, c = pending.pop()
        if n > 1 and c:
            if m := next((m for m in coprime if gcd(m, n) > 1), None):
                common, d = gcd(m, n), coprime.pop(m)
                pending += [(n // common, c), (m // common, d), (common, c + d)]
            else:
                coprime[n] = c
    return not coprime


def _same_power(p: int, a: Fraction, q: int, b: Fraction) -> bool:
    """p^a = q^b, for positive a and b. Euclid's algorithm avoids computing the powers."""
    while p != q:
        if p < q:
            p, a, q, b = q, b, p, a
        if q == 1 or p % q or a >= b:
            return False
        p, b = p // q, b - a  # Both sides are divided by q^a.
    return p == 1 or a == b
