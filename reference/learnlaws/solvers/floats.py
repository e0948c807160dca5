"""`exact`, on a whole array of finite floats: each one's shortest decimal, or its simple fraction.

The work is done in doubles. A float for which their rounding could matter is left undecided.
"""

from fractions import Fraction
from functools import cache

import numpy as np

from learnlaws.exact.numbers import SIMPLE
from learnlaws.solvers.sums import Array, two_product

DIGITS = 17  # Every float is scaled to this many digits before the point.
MOST_PLACES = 250
MARGIN = 1e-6  # far above the error of a scaled float, which is below 1e-13
# By the bytes in a float: the lengths of decimal to try. At most one of the shortest reads back as
# the float, so a still shorter decimal is that one, less its trailing zeros.
_LENGTHS = {8: (17, 16, 15), 4: (9, 8, 7, 6)}
_RANGE = {8: 1e230, 4: 1e37}  # No float within it is subnormal, and no step below overflows.


def short_decimals(floats: Array) -> tuple[Array, int] | None:
    """Numerators and a power of ten, if all are as short as a typed decimal over that power.

    >>> short_decimals(np.array([0.25, -1.5]))
    (array([  25, -150]), 100)
    """
    typed, _ = SIMPLE[floats.itemsize]
    largest = float(np.abs(floats).max())
    for unit in (10**places for places in range(typed + 1) if largest * 10**places < 10**typed):
        for part in floats[:99], floats:  # The first few usually settle it.
            whole = np.rint(part.astype(np.float64, copy=False) * unit)
            if ((whole / unit).astype(floats.dtype, copy=False) != part).any():
                break
        else:
            return whole.astype(np.int64), unit
    return None


def decimals(floats: Array) -> tuple[Array, Array, Array]:
    """Each float prints as digits / 10^places, unless it is marked as undecided.

    >>> decimals(np.array([0.1 + 0.2]))
    (array([30000000000000004]), array([17]), array([False]))
    """
    size = np.abs(floats.astype(np.float64))
    in_range = (1 / _RANGE[floats.itemsize] < size) & (size < _RANGE[floats.itemsize])
    size[~in_range] = 1
    places = DIGITS - 1 - np.floor(np.log10(size)).astype(np.int64)
    power, rest_of_power = (table[places + MOST_PLACES] for table in _powers_of_ten())
    high, low = two_product(size, power)
    low += size * rest_of_power
    whole = high.astype(np.int64) + np.floor(low).astype(np.int64)
    part = low - np.floor(low)  # The scaled float is whole + part.
    reach = np.spacing(size.astype(floats.dtype)) * power / 2  # Anything nearer reads back as it.
    undecided = (whole < 10 ** (DIGITS - 1)) | (whole >= 10**DIGITS)  # The logarithm was rounded.
    is_lopsided = np.frexp(size)[0] == 0.5  # Below a power of two, the reach is half as long.
    digits = whole
    for step in (10 ** (DIGITS - length) for length in _LENGTHS[floats.itemsize]):
        below = whole // step * step
        past_middle = (whole - below - step // 2) + (part - step % 2 / 2)
        distance = step / 2 - np.abs(past_middle)
        reads_back = distance < reach
        digits = digits + reads_back * (below + step * (past_middle > 0) - digits)
        undecided |= np.abs(distance / reach - 1) < MARGIN
        undecided |= reads_back & (np.abs(past_middle) < MARGIN)
    undecided |= is_lopsided & (distance > reach / 4)
    digits *= np.sign(floats).astype(np.int64)
    return digits, places, undecided | (~in_range & (floats != 0))


def simple_denominators(floats: Array, digits: Array) -> Array:
    """The q of each float that is read as a simple fraction p/q, and 0 for the others.

    Rounding makes this the continued fraction of a double a few steps away. A p/q that is so
    simple and so near is a convergent of that one too.

    >>> simple_denominators(thirds := np.array([2 / 3, 0.5, 2**0.5]), decimals(thirds)[0])
    array([3, 0, 0])
    """
    typed, simple = SIMPLE[floats.itemsize]
    size = np.abs(floats.astype(np.float64))
    with np.errstate(all="ignore"):  # An expansion that has ended goes on in infinities and NaNs.
        limit = np.minimum(np.sqrt(2 * simple / size), simple)
        rest, q, last_q, best = size - np.floor(size), *np.ones((3, len(size)))
        last_q -= 1
        while (is_within := q <= limit).any():
            best = np.fmax(best, q * is_within)
            rest = 1 / rest
            term = np.floor(rest)
            rest -= term
            q, last_q = term * q + last_q, q
        p = np.rint(size * best)
        is_simple = (p * best <= simple) & ((p / best).astype(floats.dtype) == size)
    is_long = digits % 10 ** (DIGITS - typed) != 0
    return np.where(is_simple & is_long, best, 0).astype(np.int64)


@cache
def _powers_of_ten() -> tuple[Array, Array]:
    """The nearest double to each power, and what that leaves out."""
    powers = [Fraction(10) ** n for n in range(-MOST_PLACES, MOST_PLACES + 1)]
    return np.array(powers, float), np.array([p - Fraction(float(p)) for p in powers], float)
