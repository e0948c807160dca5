"""Bounds on the chance that E_in is more than ε from E_out. Noise in the target changes none."""

from collections.abc import Callable
from fractions import Fraction

from learnlaws.definitions.arithmetic import NumberLike, exact, non_negative
from learnlaws.definitions.exponential import Exponential
from learnlaws.definitions.growth import count, sauer

MAX_EXAMPLES = 10**30


def hoeffding(n: int, epsilon: NumberLike, largest_error: NumberLike = 1) -> Exponential:
    """2 exp(-2ε²N/c²), for one h fixed in advance and pointwise errors from 0 to c.

    >>> hoeffding(100, 0.1)
    Exponential(factor=Fraction(2, 1), decay=Fraction(2, 1))
    """
    e, c = exact(non_negative(epsilon, "ε")), exact(largest_error, "the largest error")
    if c <= 0:
        raise ValueError(f"the largest error must be positive, but is {largest_error}")
    return Exponential(Fraction(2), 2 * e**2 * count(n, "N", 1) / c**2)


def union_bound(
    n: int, epsilon: NumberLike, hypotheses: int, largest_error: NumberLike = 1
) -> Exponential:
    """2M exp(-2ε²N/c²), for the worst of M hypotheses, and so for whichever is picked.

    >>> union_bound(100, 0.1, hypotheses=3)
    Exponential(factor=Fraction(6, 1), decay=Fraction(2, 1))
    """
    one = hoeffding(n, epsilon, largest_error)
    return Exponential(count(hypotheses, "M", 1) * one.factor, one.decay)


def vc_bound(
    n: int, epsilon: NumberLike, d: int, growth: Callable[[int, int], int] = sauer
) -> Exponential:
    """4 m(2N) exp(-ε²N/8), for the worst 0/1 error in a set of VC dimension d.

    >>> vc_bound(800, 0.1, d=1)
    Exponential(factor=Fraction(6404, 1), decay=Fraction(1, 1))
    """
    n, e = count(n, "N", 1), exact(non_negative(epsilon, "ε"))
    return Exponential(Fraction(4 * growth(2 * n, d)), e**2 * n / 8)


def sample_complexity(bound: Callable[[int], Exponential], delta: NumberLike) -> int:
    """The least N with bound(N) ≤ δ. The bound may rise at first, but once falling must go on.

    >>> sample_complexity(lambda n: hoeffding(n, 0.1), delta=0.05)
    185
    """
    goal = exact(delta, "δ")
    if not 0 < goal <= 1:
        raise ValueError(f"δ must be above 0 and at most 1, but is {delta}")
    too_few, enough = 0, 1
    while bound(enough) > goal:
        if enough > MAX_EXAMPLES:
            raise ValueError(f"no N up to {MAX_EXAMPLES:.0e} brings the bound down to {delta}")
        too_few, enough = enough, 2 * enough
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (middle, enough) if bound(middle) > goal else (too_few, middle)
    return enough
