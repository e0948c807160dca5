"""The closed form of a decision stump's E_out."""

from itertools import pairwise

from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.hypothesis_sets import Stump
from learnlaws.definitions.risk import expected_error
from learnlaws.definitions.stump import stump_e_out
from learnlaws.definitions.targets import flip_noise
from proofs.engine.branches import reals
from proofs.engine.rules import assume, prove
from proofs.harness import proof
from proofs.weights import any_sign
from tests.laws.wrong.stump import past_the_ends


@proof("stump.e-out", stump_e_out, past_the_ends, lambda h, noise: stump_e_out(h))
def the_formula_is_the_integral(formula):
    """0 and θ cut [-1, 1] into intervals, and the error is taken at any point inside each. As no
    choice of points changes the sum, the error is constant on each, and the sum is its integral."""
    theta, noise = reals("theta noise")
    assume(lambda: 0 <= noise <= 1)
    h, target = Stump(theta, any_sign("s")()), flip_noise(Stump(0), keep=1 - noise)
    cuts, integral = [-1, *sorted([0, max(-1, min(theta, 1))]), 1], 0
    for (low, high), x in zip(pairwise(cuts), reals("a b c"), strict=True):
        if low < high:
            assume(lambda low=low, x=x, high=high: low < x < high)
            integral += (high - low) * expected_error(zero_one, h(x), target(x))
    prove(lambda: formula(h, noise) == integral / 2)
