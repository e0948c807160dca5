"""How many ways a set of hypotheses can label N points."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from learnlaws.definitions.arithmetic import NumberLike, exact
from learnlaws.definitions.errors import Yhat
from learnlaws.definitions.risk import Hypothesis, X

MAX_POINTS = 16


def count(value: NumberLike, name: str, least: int) -> int:
    """A whole number, `least` or more."""
    result = exact(value, name)
    if result.denominator != 1 or result < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value}")
    return int(result)


def growth(hypotheses: Sequence[Hypothesis[X, Yhat]], inputs: Sequence[X], n: int) -> int:
    """m(N) = the most labellings that the hypotheses give to any N of the inputs.

    >>> rays = [lambda x, a=a: x > a for a in range(-1, 4)]
    >>> growth(rays, range(4), 3)
    4
    """
    if len(inputs) > MAX_POINTS:
        raise ValueError(f"every subset of the inputs is tried, so at most {MAX_POINTS} of them")
    subsets = combinations(inputs, min(count(n, "N", 0), len(inputs)))
    return max(len({tuple(map(h, points)) for h in hypotheses}) for points in subsets)


def vc_dimension(hypotheses: Sequence[Hypothesis[X, Yhat]], inputs: Sequence[X]) -> int:
    """d = the largest N with m(N) = 2^N, for hypotheses with two labels.

    >>> vc_dimension([lambda x, a=a: x > a for a in range(-1, 4)], range(4))
    1
    """
    if not hypotheses:
        raise ValueError("there are no hypotheses")
    return max(n for n in range(len(inputs) + 1) if growth(hypotheses, inputs, n) == 2**n)


def sauer(n: int, d: int) -> int:
    """Σ_{i≤d} C(N, i): the most that m(N) can be at VC dimension d.

    >>> sauer(5, 2)
    16
    """
    return sum(comb(count(n, "N", 0), i) for i in range(count(d, "the VC dimension", 0) + 1))


def polynomial(n: int, d: int) -> int:
    """N^d + 1: simpler than Sauer's sum, and never below it.

    >>> polynomial(5, 2)
    26
    """
    return int(count(n, "N", 0) ** count(d, "the VC dimension", 0)) + 1
