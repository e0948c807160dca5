"""The surrogate losses bound the true error, and their ideal scores lead to the ideal decision."""

from functools import partial
from itertools import product

from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.risk import e_in, e_out, expected_error
from learnlaws.definitions.surrogates import (
    EQUAL_COSTS,
    Hinge,
    SignError,
    SquaredSurrogate,
    flip_likelihood,
    least_squares_line,
    sign,
)
from learnlaws.exact.finite import each, size
from learnlaws.laws import surrogate as laws
from proofs.engine.branches import function, reals
from proofs.engine.distributions import any_distribution
from proofs.engine.rules import assume, equate, induction, prove
from proofs.harness import proof
from proofs.weights import ROWS, any_costs, any_sign

s, other, p = reals("s other p")


def for_every_score(law, subject, formula=None):
    """A bound alone would let a surrogate loss be too large, so it is also held to its formula."""
    costs, _, y = case = any_costs(), s, any_sign("y")()
    if formula:
        prove(lambda: subject(costs)(s, y) == costs(-y, y) * formula(y * s))
    prove(lambda: law.sides(subject, case).hold)


def scaled(surrogate, by):
    return lambda costs=EQUAL_COSTS: lambda score, y: surrogate(costs)(score, y) * by


def without_costs(surrogate):
    return lambda costs=EQUAL_COSTS: surrogate()


@proof(
    "surrogate.true-error",
    SignError,
    lambda costs=EQUAL_COSTS: lambda s, y: SignError(costs)(-s, y),
)
def the_true_error(sign_error):
    for_every_score(laws.true_error, sign_error)


@proof("surrogate.squared-bound", SquaredSurrogate, without_costs(SquaredSurrogate))
def the_squared_bound(squared):
    for_every_score(laws.squared_bound, squared, lambda margin: (1 - margin) ** 2)


@proof("surrogate.hinge-bound", Hinge, without_costs(Hinge))
def the_hinge_bound(hinge):
    for_every_score(laws.hinge_bound, hinge, lambda margin: max(0, 1 - margin))


@proof("surrogate.risk-bound", SignError, scaled(SignError, 2))
def the_bounds_add_up(sign_error):
    def example(n):
        return n, any_sign("y")(n)

    costs, h, pairs = any_costs(), function("h"), any_distribution("pair", example)
    assume(lambda: size(ROWS) > 0)
    for surrogate, (risk, over) in product(
        (SquaredSurrogate(costs), Hinge(costs)), ((e_in, each(example, ROWS)), (e_out, pairs))
    ):
        true, bound = risk(sign_error(costs), h, over), risk(surrogate, h, over)
        induction(lambda true=true, bound=bound: true <= bound, keeping=[size(ROWS)])


@proof("surrogate.least-squares", least_squares_line, lambda rows, costs: least_squares_line(rows))
def the_least_squares_line(line):
    """What a step down costs over a step up is linear in the five moments."""
    costs, x, y = any_costs(), function("x"), any_sign("y")
    sample = each(lambda n: (x(n), y(n)), ROWS)
    assume(lambda: size(ROWS) > 0)

    def moment(term):
        return e_in(lambda x, y: costs(-y, y) * term(x, y), lambda x: x, sample)

    terms = (lambda x, y: 1, lambda x, y: x, lambda x, y: y, lambda x, y: x * x, lambda x, y: x * y)
    one, mx, my, xx, xy = map(moment, terms)
    bias, slope = reals("bias slope")
    sides = laws.least_squares.sides(lambda *_, **__: (bias, slope), (costs, sample))
    normal = my - bias * one - slope * mx, xy - bias * mx - slope * xx
    for down, up, residual in zip(sides.left, sides.right, normal, strict=True):
        gap = (down - up - 4 * residual) * size(ROWS)
        induction(lambda gap=gap: gap == 0, keeping=[size(ROWS)])

    assume(lambda: one > 0 and one * xx != mx * mx)
    found = line(sample, costs)
    equate(*found, one, mx, my, xx, xy)
    assume(lambda: (bias, slope) == found)
    prove(lambda: normal == (0, 0))
    prove(lambda: sides.hold)


def at_one_input(surrogate):
    assume(lambda: 0 <= p <= 1)
    return surrogate(any_costs()), Distribution({ACCEPT: p, REJECT: 1 - p})


def gives_exactly_the_minimisers(minimisers, surrogate):
    error, labels = at_one_input(surrogate)
    best, loss = minimisers(error, labels), partial(expected_error, error, labels=labels)
    prove(lambda: best == ideal(error, labels) and best.low in best)
    prove(lambda: loss(s) <= loss(other) if s in best else loss(s) > loss(best.low))


def decides_ideally(minimisers, surrogate):
    error, labels = at_one_input(surrogate)
    best, decisions = minimisers(error, labels), ideal(error.costs, labels)
    prove(lambda: s not in best or sign(s) in decisions)


def as_if_costs_were_equal(error, labels):
    return type(error)().minimisers(labels)


@proof("surrogate.squared-ideal", SquaredSurrogate.minimisers, as_if_costs_were_equal)
def the_ideal_squared_score(minimisers):
    gives_exactly_the_minimisers(minimisers, SquaredSurrogate)


@proof("surrogate.hinge-ideal", Hinge.minimisers, as_if_costs_were_equal)
def the_ideal_hinge_scores(minimisers):
    gives_exactly_the_minimisers(minimisers, Hinge)


@proof("surrogate.squared-sign", SquaredSurrogate.minimisers, as_if_costs_were_equal)
def the_sign_of_the_squared_score(minimisers):
    decides_ideally(minimisers, SquaredSurrogate)


@proof("surrogate.hinge-sign", Hinge.minimisers, as_if_costs_were_equal)
def the_sign_of_a_hinge_score(minimisers):
    decides_ideally(minimisers, Hinge)


@proof(
    "surrogate.flip-likelihood",
    flip_likelihood,
    lambda h, sample, keep: flip_likelihood(h, set(sample), keep=keep),
)
def the_likelihood_counts_mistakes(likelihood):
    assume(lambda: 0 <= p <= 1)
    for n in range(1, 5):
        for sample in product(product((+1, -1), repeat=2), repeat=n):
            yield laws.counts_mistakes.sides(likelihood, (lambda x: x, sample, p))
