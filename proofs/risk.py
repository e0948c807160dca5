"""Proofs about E_in, E_out and the predictions that minimise them."""

from itertools import product

from sympy import symbols

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import empirical, variance
from learnlaws.definitions.errors import squared
from learnlaws.definitions.risk import e_in, e_out
from learnlaws.definitions.targets import deterministic, deterministic_part
from learnlaws.definitions.weights import reweighted
from learnlaws.exact.finite import each, size
from learnlaws.laws.cases.strategies import Lookup, Problem, Weighted
from learnlaws.laws.ideal import variance_is_least_error
from learnlaws.laws.risk import in_is_empirical_out, squared_split, unbiased
from learnlaws.laws.weights.errors import reweighting
from proofs.engine.branches import function
from proofs.engine.distributions import any_distribution
from proofs.engine.rules import assume, define, exchange, induction, prove
from proofs.harness import any_examples, e, h, proof, with_any_masses
from proofs.weights import ROWS

false_accept, false_reject = symbols("false_accept false_reject", positive=True)
ANY_COSTS = Costs(false_accept=false_accept, false_reject=false_reject)


def without_repeats(error, h, sample):
    return e_in(error, h, list(set(sample)))


def ignoring_masses(labels):
    return empirical(labels.masses.keys())


@proof("risk.empirical", e_in, without_repeats)
def in_sample_is_empirical(e_in):
    for n in range(1, 5):
        for sample in product(*(any_examples(i + 1) for i in range(n))):
            yield in_is_empirical_out.sides(e_in, Weighted(e, h, sample, [1] * n))


def with_one_row_more(error, h, sample):
    return e_in(error, h, sample) * size(sample) / (size(sample) + 1)


@proof("risk.unbiased", e_in, without_repeats, with_one_row_more)
def in_sample_is_unbiased(e_in):
    """Over any distribution of samples in which each row by itself has the error E_out."""
    error, h, x, y, true = *map(function, "ehxy"), function("E_out")()
    draws = any_distribution("draw", lambda draw: draw)
    chance = draws.masses.values()

    def example(draw, n):
        return x(draw, n), y(draw, n)

    def e_out_of_row(n):
        return e_out(error, h, draws.map(lambda draw: example(draw, n)))

    assume(lambda: size(ROWS) > 0)
    assume(lambda n: e_out_of_row(n) == true, ROWS)
    N = define("N", lambda: size(ROWS))
    mean = draws.expect(lambda draw: e_in(error, h, each(lambda n: example(draw, n), ROWS)))
    by_draw, by_row = exchange(
        lambda draw, n: chance[draw] * error(h(x(draw, n)), y(draw, n)), chance.indices(), ROWS
    )
    induction(lambda: mean * N == by_draw, depth=2, keeping=[size(ROWS)])
    induction(lambda: by_row == true * size(ROWS))
    prove(lambda: mean == true)


@proof("risk.unbiased", e_in, without_repeats)
def independent_draws_are_such_samples(e_in):
    problem = Problem(e, h, with_any_masses(any_examples(3)), deterministic(lambda x: x[1]))
    for n in range(1, 4):
        yield unbiased.sides(e_in, (problem._replace(h=lambda x: h(x[0])), n))


@proof(
    "risk.squared-split",
    deterministic_part,
    lambda target: deterministic_part(lambda x: ignoring_masses(target(x))),
)
def squared_error_splits(deterministic_part):
    for inputs, labels in (1, 3), (2, 2):
        xs = symbols(f"x:{inputs}")
        target = Lookup({x: with_any_masses(symbols(f"y{x}_:{labels}"), f"q{x}_") for x in xs})
        problem = Problem(squared, h, with_any_masses(xs), target)
        yield squared_split.sides(deterministic_part, problem)


@proof("ideal.variance", variance, lambda ys: variance(ignoring_masses(ys)))
def the_variance_is_the_least_error(variance):
    for n in range(1, 4):
        yield variance_is_least_error.sides(variance, with_any_masses(symbols(f"y:{n}")))


@proof("weights.reweighted", reweighted, lambda costs, pairs: pairs)
def costs_reweigh_the_distribution(reweighted):
    inputs = with_any_masses(list(product((ACCEPT, REJECT), repeat=2)))
    problem = Problem(ANY_COSTS, lambda x: x[0], inputs, deterministic(lambda x: x[1]))
    yield reweighting.sides(reweighted, problem)
