from fractions import Fraction

from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.hypothesis_sets import rays
from learnlaws.definitions.risk import e_in

HALF = Fraction(1, 2)


def past_the_ends(h, noise=Fraction(1, 5)):
    return HALF + (HALF - noise) * h.above * (abs(h.threshold) - 1)


def one_direction(sample):
    return min(rays(x for x, _ in sample), key=lambda h: e_in(zero_one, h, sample))


WRONG = {"stump.e-out": past_the_ends, "stump.least-e-in": one_direction}
