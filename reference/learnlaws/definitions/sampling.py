"""Independent draws from a distribution: one seeded sample, or all samples with their chances."""

from bisect import bisect_right
from itertools import accumulate, product
from math import lcm, prod
from random import Random

from learnlaws.definitions.arithmetic import ONE, exact
from learnlaws.definitions.distribution import Distribution, T

MAX_ENUMERATED_DRAWS = 10**7


def draw(distribution: Distribution[T], n: int, seed: int | Random) -> list[T]:
    """n independent draws. Each outcome holds a whole number of tickets, so nothing is rounded.

    >>> draw(Distribution({"a": 2, "b": 1}), 5, seed=0)
    ['a', 'a', 'a', 'a', 'b']
    """
    if n < 0:
        raise ValueError(f"the number of draws must not be negative, but is {n}")
    random = seed if isinstance(seed, Random) else Random(seed)
    outcomes = list(distribution.masses)
    chances = [exact(p) for p in distribution.masses.values()]
    tickets = lcm(*(p.denominator for p in chances))
    ends = list(accumulate(int(p * tickets) for p in chances))
    return [outcomes[bisect_right(ends, random.randrange(tickets))] for _ in range(n)]


def iid(distribution: Distribution[T], n: int) -> Distribution[tuple[T, ...]]:
    """The distribution of a whole sample: P(t_1, ..., t_n) = Π P(t_i).

    >>> iid(Distribution({"a": 2, "b": 1}), 2)(("a", "b"))
    Fraction(2, 9)
    """
    if n < 0:
        raise ValueError(f"the number of draws must not be negative, but is {n}")
    size = len(distribution.masses)
    if n * size ** min(n, MAX_ENUMERATED_DRAWS.bit_length()) > MAX_ENUMERATED_DRAWS:
        raise ValueError(
            f"{size}^{n} samples of {n} draws are past the limit of {MAX_ENUMERATED_DRAWS:,} draws"
        )
    samples = product(distribution.masses, repeat=n)
    return Distribution({s: prod(map(distribution, s), start=ONE) for s in samples})
