"""Fractions scaled to integers, for fast exact sums."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeAlias, cast

from learnlaws.exact.numbers import Number, Rational

Amount: TypeAlias = Number | int

SCALE_BITS = 4096  # Past this, a common denominator costs more than the fractions that it saves.


def rationals(values: Sequence[Number | int]) -> Sequence[Rational]:
    """The same values, unchecked: a Number is a symbol only in a proof, which runs no solver."""
    return cast("Sequence[Rational]", values)


def scaled(numbers: Iterable[Amount]) -> tuple[list[Rational], int]:
    """The numbers times a scale, and that scale: their common denominator, or 1 if it is too long.

    >>> scaled([Fraction(1, 2), Fraction(1, 3), 2])
    ([3, 2, 12], 6)
    >>> scaled([Fraction(1, 3**9999)]) == ([Fraction(1, 3**9999)], 1)
    True
    """
    values = list(rationals(list(numbers)))
    # A number that is repeated in a file is one object, so each object is converted only once.
    ids = list(map(id, values))
    distinct = dict(zip(ids, values, strict=True))
    if not set(map(type, distinct.values())) <= {Fraction, int}:  # symbols
        return values, 1
    ratios, common = [value.as_integer_ratio() for value in distinct.values()], 1
    for denominator in {d for _, d in ratios}:
        common = lcm(common, denominator)
        if common.bit_length() > SCALE_BITS:
            return values, 1
    whole: list[Rational] = [n * (common // d) for n, d in ratios]
    return list(map(dict(zip(distinct, whole, strict=True)).__getitem__, ids)), common
