"""Proofs about E_in, E_out and the predictions that minimise them."""

from itertools import product

from sympy import symbols

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs, threshold
from learnlaws.definitions.distribution import Distribution, empirical, variance
from learnlaws.definitions.errors import Pinball, squared
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.risk import e_in, expected_error
from learnlaws.definitions.targets import deterministic, deterministic_part
from learnlaws.definitions.weights import reweighted
from learnlaws.laws.cases.strategies import Lookup, Problem, Weighted
from learnlaws.laws.ideal import mean, tilted_absolute, variance_is_least_error
from learnlaws.laws.law import Sides
from learnlaws.laws.risk import in_is_empirical_out, squared_split, unbiased
from learnlaws.laws.weights.errors import reweighting
from proofs.harness import any_distribution, any_examples, e, h, proof
from proofs.ordered import in_sympy, positive_symbols

false_accept, false_reject = symbols("false_accept false_reject", positive=True)
ANY_COSTS = Costs(false_accept=false_accept, false_reject=false_reject)


def without_repeats(error, h, sample):
    return e_in(error, h, list(set(sample)))


def ignoring_masses(labels):
    return empirical(labels.masses.keys())


@proof("risk.empirical", about=e_in, control=without_repeats)
def in_sample_is_empirical(e_in):
    """Scope: up to 4 examples, repeated in any pattern, for any h and pointwise error."""
    for n in range(1, 5):
        for sample in product(*(any_examples(i + 1) for i in range(n))):
            yield in_is_empirical_out.sides(e_in, Weighted(e, h, sample, [1] * n))


@proof("risk.unbiased", about=e_in, control=without_repeats)
def in_sample_is_unbiased(e_in):
    """Scope: up to 3 draws from 3 examples of any masses, for any h and pointwise error."""
    problem = Problem(e, h, any_distribution(any_examples(3)), deterministic(lambda x: x[1]))
    for n in range(1, 4):
        yield unbiased.sides(e_in, (problem._replace(h=lambda x: h(x[0])), n))


@proof(
    "risk.squared-split",
    about=deterministic_part,
    control=lambda target: deterministic_part(lambda x: ignoring_masses(target(x))),
)
def squared_error_splits(deterministic_part):
    """Scope: 1 input with 3 labels and 2 inputs with 2 labels each, of any values and masses."""
    for inputs, labels in (1, 3), (2, 2):
        xs = symbols(f"x:{inputs}")
        target = Lookup({x: any_distribution(symbols(f"y{x}_:{labels}"), f"q{x}_") for x in xs})
        problem = Problem(squared, h, any_distribution(xs), target)
        yield squared_split.sides(deterministic_part, problem)


@proof("ideal.mean", about=ideal, control=lambda error, ys: ideal(error, ignoring_masses(ys)))
def the_mean_is_ideal(ideal):
    """Scope: up to 4 labels, with any values and masses, against every prediction c.

    The excess error of c is (c - m)², which is positive unless c is the ideal m.
    """
    for size in range(1, 5):
        yield mean.sides(ideal, (any_distribution(symbols(f"y:{size}")), symbols("c")))


@proof("ideal.variance", about=variance, control=lambda ys: variance(ignoring_masses(ys)))
def the_variance_is_the_least_error(variance):
    """Scope: up to 3 labels, with any values and masses."""
    for size in range(1, 4):
        yield variance_is_least_error.sides(variance, any_distribution(symbols(f"y:{size}")))


@proof("ideal.pinball", about=Pinball, control=lambda tau: Pinball(1 - tau))
def pinball_is_tilted_absolute_error(pinball):
    """Scope: every τ, prediction and label.

    A difference of two positive symbols is any number. The label is below, at or above it.
    """
    s, t, a, b, gap = positive_symbols("s t a b gap")
    for truth in a - b - gap, a - b, a - b + gap:
        sides = tilted_absolute.sides(pinball, (s - t, a - b, truth))
        yield Sides(in_sympy(sides.left), in_sympy(sides.right))


@proof("ideal.threshold", about=threshold, control=lambda costs: 1 - threshold(costs))
def accept_from_the_threshold(threshold):
    """Scope: all costs and every p = P(+1|x).

    What accepting saves over rejecting is a positive multiple of p - threshold.
    """
    p = symbols("p")
    labels = Distribution({ACCEPT: p, REJECT: 1 - p})
    saving = expected_error(ANY_COSTS, REJECT, labels) - expected_error(ANY_COSTS, ACCEPT, labels)
    yield Sides(saving, (false_accept + false_reject) * (p - threshold(ANY_COSTS)))


@proof("weights.reweighted", about=reweighted, control=lambda costs, pairs: pairs)
def costs_reweigh_the_distribution(reweighted):
    """Scope: all costs, and any masses on the four values of (h(x), y)."""
    inputs = any_distribution(list(product((ACCEPT, REJECT), repeat=2)))
    problem = Problem(ANY_COSTS, lambda x: x[0], inputs, deterministic(lambda x: x[1]))
    yield reweighting.sides(reweighted, problem)
