"""Independent draws from a distribution: one seeded sample, or all samples with their masses."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, product
from math import prod
from random import Random

from learnlaws.definitions.distribution import Distribution, T, checked
from learnlaws.exact.numbers import ONE, count, generator, numerators

MAX_ENUMERATED_DRAWS = 10**7


def draw(distribution: Distribution[T], n: int, seed: int | Random) -> list[T]:
    """n independent draws. The masses are scaled to integers, so nothing is rounded.

    >>> draw(Distribution({"a": 2, "b": 1}), 5, seed=0)
    ['a', 'a', 'a', 'a', 'b']
    """
    n, outcomes = count(n, "the number of draws", 0), list(checked(distribution).masses)
    weights, _ = numerators(distribution.masses.values())
    return [outcomes[i] for i in islice(weighted_indices(weights, seed), n)]


def weighted_indices(weights: Iterable[int], seed: int | Random) -> Iterator[int]:
    """Endless independent indices, each with probability in proportion to its integer weight."""
    ends, random = list(accumulate(weights)), generator(seed)
    while True:
        yield bisect_right(ends, random.randrange(ends[-1]))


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
