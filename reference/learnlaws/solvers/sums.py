"""Sums and products of numpy columns, with nothing rounded.

A column of numbers is held as a few terms that add up to it, row by row. A term keeps its
exponents apart, as integers, so that no product overflows or underflows.
"""

from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]  # The dtype is the caller's, and is known only at run time.

HALF = 27  # A mantissa is summed in two halves, so that a double holds the sum of 2^26 rows.


class Term(NamedTuple):
    """mantissa × 2^exponent, where the mantissa is 0 or from 1/2 up to 1 in size."""

    mantissa: Array
    exponent: Array


def binary_values(column: Array) -> list[Any]:
    """Python values, each finite float as the fraction that it is."""
    return [
        Fraction(*v.as_integer_ratio())
        if isinstance(v, float | np.floating) and np.isfinite(v)
        else v
        for v in column.tolist()
    ]


def doubles(column: Array) -> list[Array]:
    """The nearest doubles and then, for integers beyond 2^53, what that rounding left out."""
    if column.dtype.kind == "f" or max(int(column.max()), -int(column.min())) <= 2**53:
        return [column.astype(np.float64, copy=False)]
    low = column & column.dtype.type(2**32 - 1)
    high, low = (column - low).astype(np.float64), low.astype(np.float64)
    nearest = high + low
    return [nearest, low - (nearest - high)]


def terms(column: Array) -> list[Term]:
    """The exact values of a column of finite floats, integers or bools."""
    return [Term(*np.frexp(part)) for part in doubles(column)]


def order(a: Array, b: Array) -> Array:
    """The sign of a - b. numpy would round a large integer to compare it with another dtype."""
    (x, *x_rest), (y, *y_rest) = doubles(a), doubles(b)
    sign: Array = (x > y).astype(np.int8) - (x < y)
    if x_rest or y_rest:
        sign = np.where(sign, sign, np.sign(sum(x_rest) - sum(y_rest)).astype(np.int8))
    return sign


def product(left: list[Term], right: list[Term]) -> list[Term]:
    """Row by row."""
    result = []
    for x, x_exponent in left:
        for y, y_exponent in right:
            for part in two_product(x, y):
                if part.any():
                    mantissa, exponent = np.frexp(part)
                    result.append(Term(mantissa, exponent + x_exponent + y_exponent))
    return result


def two_product(x: Array, y: Array) -> tuple[Array, Array]:
    """Dekker's product: the nearest doubles to x y, and exactly what that rounding left out."""
    (a, b), (c, d), nearest = _halves(x), _halves(y), x * y
    return nearest, a * c - nearest + a * d + b * c + b * d


def total(column: list[Term]) -> Fraction:
    """The sum of all rows, of which there are at most 2^26.

    >>> total(terms(np.array([1e308, 1, -1e308])))
    Fraction(1, 1)
    """
    return totals(column, None, 1)[0]


def totals(column: list[Term], groups: Array | None, count: int) -> list[Fraction]:
    """The sum of each group's rows. The groups are numbered from 0 to `count` - 1.

    Half mantissas of one exponent add up in a double without rounding. Only those few sums
    ever become Python integers.
    """
    least = min((int(term.exponent.min()) for term in column), default=0)
    sums = [0] * count
    for mantissa, exponent in column:
        keys = np.subtract(exponent, least, dtype=np.int64)
        if groups is not None:
            keys *= count
            keys += groups
        names = None
        if keys.max() > 4 * len(keys):  # Most bins would be empty.
            names, keys = np.unique(keys, return_inverse=True)
        low = mantissa * 2.0**HALF
        high = np.trunc(low)
        low -= high
        highs, lows = np.bincount(keys, high), np.bincount(keys, low) * 2.0**HALF
        used = np.flatnonzero((highs != 0) | (lows != 0))
        bins = (used if names is None else names[used]), highs[used], lows[used]
        for key, upper, lower in zip(*(each.tolist() for each in bins), strict=True):
            shift, group = divmod(key, count)
            sums[group] += ((int(upper) << HALF) + int(lower)) << shift
    unit = Fraction(2) ** (least - 2 * HALF)
    return [whole * unit for whole in sums]


def _halves(x: Array) -> tuple[Array, Array]:
    """Veltkamp's split: two numbers of 26 bits that add up to x."""
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high
