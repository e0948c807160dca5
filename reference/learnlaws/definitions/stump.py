"""The decision stump under flip noise, as in homework 2 of Lin's course.

x is uniform on [-1, 1], and y is sign(x), flipped with probability `noise`. A hypothesis is
h(x) = s sign(x - θ), which is `Stump(threshold=θ, above=s)`.
"""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.hypothesis_sets import Stump
from learnlaws.definitions.risk import Example
from learnlaws.definitions.sampling import draw
from learnlaws.exact.labels import binary_sample
from learnlaws.exact.numbers import ONE, Number, NumberLike, count, exact, generator, probability

CELLS = 2**53


def stump_sample(
    n: int, noise: NumberLike = 0.2, *, seed: int | Random = 0
) -> list[Example[Fraction, int]]:
    """n independent examples. x is the middle of one of 2^53 equal cells of [-1, 1].

    >>> [(round(float(x), 2), y) for x, y in stump_sample(3)]
    [(0.54, 1), (-0.84, -1), (0.94, 1)]
    """
    n, flip, random = count(n, "N", 1), probability(noise, "the noise"), generator(seed)
    xs = [Fraction(2 * random.randrange(CELLS) + 1, CELLS) - 1 for _ in range(n)]
    flips = draw(Distribution({+1: 1 - flip, -1: flip}), n, random)
    return [(x, sign if x > 0 else -sign) for x, sign in zip(xs, flips, strict=True)]


def stump_e_out(h: Stump, noise: NumberLike = 0.2) -> Number:
    """E_out = 1/2 + (1/2 - noise) s (|θ| - 1), where a |θ| above 1 counts as 1.

    h differs from sign(x) between 0 and θ if s = +1, and everywhere else if s = -1. It is wrong
    where it agrees and the label was flipped, and where it differs and the label was kept.

    >>> stump_e_out(Stump(0)), stump_e_out(Stump(0.5, above=-1)), stump_e_out(Stump(7))
    (Fraction(1, 5), Fraction(13, 20), Fraction(1, 2))
    """
    if not isinstance(h, Stump):
        raise ValueError(f"h must be a Stump(threshold, above), not a {type(h).__name__}")
    flip, half = probability(noise, "the noise"), ONE / 2
    return half + (half - flip) * h.above * (min(abs(h.threshold), ONE) - 1)


def learn_stump(sample: Iterable[Example[NumberLike, int]]) -> Stump:
    """The stump with the least E_in. A tie goes to the lowest θ, and then to s = +1.

    θ is halfway between two neighbouring inputs, or else below all of them and below -1.
    The labels may be 0 and 1, and the stump then predicts -1 for 0.

    >>> learn_stump([(-0.5, -1), (0.1, -1), (0.3, +1)])
    Stump(threshold=Fraction(1, 5), above=1)
    """
    rows = [(exact(x, "x"), y) for x, y in binary_sample(sample)]
    votes = dict.fromkeys(sorted(x for x, _ in rows), 0)
    for x, y in rows:
        votes[x] += y
    cuts = [min(*votes, -ONE) - 1, *((a + b) / 2 for a, b in pairwise(votes))]
    # Under s = +1, the lowest θ gets the negatives wrong, and passing an example adds its label.
    wrong = accumulate(votes.values(), initial=sum(y < 0 for _, y in rows))
    mistakes = {
        (cut, s): k if s == +1 else len(rows) - k
        for cut, k in zip(cuts, wrong, strict=False)
        for s in (+1, -1)
    }
    return Stump(*min(mistakes, key=mistakes.__getitem__))
