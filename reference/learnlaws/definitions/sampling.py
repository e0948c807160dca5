"""Independent draws from a distribution: one seeded sample, or all samples with their chances."""

import reprlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, product
from math import prod
from numbers import Real
from random import Random

from learnlaws.definitions.distribution import Distribution, T, checked
from learnlaws.exact.numbers import ONE, count, numerators

MAX_ENUMERATED_DRAWS = 10**7


def draw(distribution: Distribution[T], n: int, seed: int | Random) -> list[T]:
    """n independent draws. Each outcome holds a whole number of tickets, so nothing is rounded.

    >>> draw(Distribution({"a": 2, "b": 1}), 5, seed=0)
    ['a', 'a', 'a', 'a', 'b']
    """
    n, outcomes = count(n, "the number of draws", 0), list(checked(distribution).masses)
    tickets, _ = numerators(distribution.masses.values())
    return [outcomes[i] for i in islice(lottery(tickets, seed), n)]


def lottery(held: Iterable[int], seed: int | Random) -> Iterator[int]:
    """For ever: draw one of all the tickets, and give the index of its holder."""
    ends, random = list(accumulate(held)), generator(seed)
    while True:
        yield bisect_right(ends, random.randrange(ends[-1]))


def generator(seed: int | Random) -> Random:
    """The random numbers of a seed, which may be one of numpy's integers."""
    if isinstance(seed, Random):
        return seed
    if not isinstance(seed, Real | str | bytes | None):
        raise ValueError(f"a seed must be a whole number, not {reprlib.repr(seed)}")
    return Random(int(seed) if isinstance(seed, Real) and seed % 1 == 0 else seed)


def iid(distribution: Distribution[T], n: int) -> Distribution[tuple[T, ...]]:
    """The distribution of a whole sample: P(t_1, ..., t_n) = Π P(t_i).

    >>> iid(Distribution({"a": 2, "b": 1}), 2)(("a", "b"))
    Fraction(2, 9)
    """
    n, size = count(n, "the number of draws", 0), len(checked(distribution).masses)
    if n * size ** min(n, MAX_ENUMERATED_DRAWS.bit_length()) > MAX_ENUMERATED_DRAWS:
        raise ValueError(
            f"{size}^{n} samples of {n} draws are past the limit of {MAX_ENUMERATED_DRAWS:,} draws"
        )
    samples = product(distribution.masses, repeat=n)
    return Distribution({s: prod(map(distribution, s), start=ONE) for s in samples})
