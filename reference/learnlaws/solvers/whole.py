"""Fractions as whole numbers, for drawing tickets and for quick exact sums."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from learnlaws.definitions.arithmetic import ZERO, Number, exact


def numerators(values: Iterable[object]) -> tuple[list[int], int]:
    """The values as whole numbers over their least common denominator, and that denominator.

    >>> numerators([0.5, "1/3", 2])
    ([3, 2, 12], 6)
    """
    fractions = [value if type(value) is Fraction else exact(value) for value in values]
    common = lcm(*{f.denominator for f in fractions})
    return [f.numerator * (common // f.denominator) for f in fractions], common


def total(terms: Iterable[Number | int]) -> Number:
    """Σ terms. Fractions of one denominator are added as whole numbers, which is much quicker.

    >>> total([Fraction(1, 4), Fraction(1, 4), Fraction(1, 3)])
    Fraction(5, 6)
    """
    over: dict[int, int] = {}
    rest = ZERO
    for term in terms:
        if type(term) is Fraction:
            numerator, denominator = term.as_integer_ratio()
            over[denominator] = over.get(denominator, 0) + numerator
        else:
            rest += term
    return sum((Fraction(n, d) for d, n in over.items()), rest)
