"""Bounds on P(|E_in - E_out| > ε). Noise in the target changes none."""

from collections.abc import Callable
from fractions import Fraction

from learnlaws.definitions.growth import sauer
from learnlaws.exact.numbers import Number, NumberLike, count, non_negative, number, positive
from learnlaws.exact.reals import Exponential, RootLog

MAX_EXAMPLES = 10**30


def hoeffding(n: int, epsilon: NumberLike, largest_error: NumberLike = 1) -> Exponential:
    """2 exp(-2ε²N/c²), for one h fixed in advance and pointwise errors from 0 to c.

    >>> hoeffding(100, 0.1)
    Exponential(factor=Fraction(2, 1), decay=Fraction(2, 1))
    """
    n, e, c = (
        count(n, "N", 1),
        non_negative(epsilon, "ε"),
        positive(largest_error, "the largest error"),
    )
    return Exponential(factor=Fraction(2), decay=2 * e**2 * n / c**2)


def union_bound(
    n: int, epsilon: NumberLike, hypotheses: int, largest_error: NumberLike = 1
) -> Exponential:
    """2M exp(-2ε²N/c²), for the worst of M hypotheses, and so for whichever is picked.

    >>> union_bound(100, 0.1, hypotheses=3)
    Exponential(factor=Fraction(6, 1), decay=Fraction(2, 1))
    """
    m, one = count(hypotheses, "M", 1), hoeffding(n, epsilon, largest_error)
    return Exponential(factor=m * one.factor, decay=one.decay)


def vc_bound(
    n: int, epsilon: NumberLike, d: int, growth: Callable[[int, int], int] = sauer
) -> Exponential:
    """4 m(2N) exp(-ε²N/8), for the worst 0/1 error in a set of VC dimension d.

    >>> vc_bound(800, 0.1, d=1)
    Exponential(factor=Fraction(6404, 1), decay=Fraction(1, 1))
    """
    n, e = count(n, "N", 1), non_negative(epsilon, "ε")
    return Exponential(factor=4 * number(growth(2 * n, _dimension(d))), decay=e**2 * n / 8)


def hoeffding_epsilon(n: int, delta: NumberLike, largest_error: NumberLike = 1) -> RootLog:
    """ε = √(c²/(2N) · ln(2/δ)): where Hoeffding's bound equals δ.

    >>> print(hoeffding_epsilon(100, delta=0.05))
    0.13581
    """
    n, c = count(n, "N", 1), positive(largest_error, "the largest error")
    return RootLog(scale=c**2 / (2 * n), ratio=2 / _delta(delta))


def union_epsilon(
    n: int, delta: NumberLike, hypotheses: int, largest_error: NumberLike = 1
) -> RootLog:
    """ε = √(c²/(2N) · ln(2M/δ)): where the union bound equals δ.

    >>> print(union_epsilon(100, delta=0.05, hypotheses=100))
    0.203642
    """
    m, one = count(hypotheses, "M", 1), hoeffding_epsilon(n, delta, largest_error)
    return RootLog(scale=one.scale, ratio=m * one.ratio)


def vc_epsilon(
    n: int, delta: NumberLike, d: int, growth: Callable[[int, int], int] = sauer
) -> RootLog:
    """ε = √(8/N · ln(4 m(2N)/δ)): where the VC bound equals δ.

    >>> from learnlaws.definitions.growth import polynomial
    >>> f"{vc_epsilon(10_000, delta=0.05, d=50, growth=polynomial):.3f}"
    '0.632'
    """
    n = count(n, "N", 1)
    return RootLog(
        scale=8 / number(n), ratio=4 * number(growth(2 * n, _dimension(d))) / _delta(delta)
    )


def sample_complexity(bound: Callable[[int], Exponential], delta: NumberLike) -> int:
    """The least N with bound(N) ≤ δ. The bound may rise at first, but once falling must go on.

    >>> sample_complexity(lambda n: hoeffding(n, 0.1), delta=0.05)
    185
    """
    goal = _delta(delta)
    too_few, enough = 0, 1
    while bound(enough) > goal:
        if enough > MAX_EXAMPLES:
            raise ValueError(f"no N up to {MAX_EXAMPLES:.0e} brings the bound down to {delta}")
        too_few, enough = enough, 2 * enough
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (middle, enough) if bound(middle) > goal else (too_few, middle)
    return enough


def _dimension(d: int) -> int:
    return count(d, "the VC dimension", 0)


def _delta(delta: NumberLike) -> Number:
    result = number(delta, "δ")
    if isinstance(result, Fraction) and not 0 < result <= 1:
        raise ValueError(f"δ must be above 0 and at most 1, but is {delta}")
    return result
