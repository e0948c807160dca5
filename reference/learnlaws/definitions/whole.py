"""Fractions as whole numbers, for drawing tickets and for quick exact sums."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from learnlaws.definitions.arithmetic import exact


def numerators(values: Iterable[object]) -> tuple[list[int], int]:
    """The values as whole numbers over their least common denominator, and that denominator.

    >>> numerators([0.5, "1/3", 2])
    ([3, 2, 12], 6)
    """
    fractions = [value if type(value) is Fraction else exact(value) for value in values]
    common = lcm(*{f.denominator for f in fractions})
    return [f.numerator * (common // f.denominator) for f in fractions], common
