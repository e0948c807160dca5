"""Proofs about E_in, E_out and the predictions that minimise them."""

from itertools import product
from types import SimpleNamespace

from learnlaws.definitions.distribution import Distribution, mean, variance
from learnlaws.definitions.errors import squared, zero_one
from learnlaws.definitions.ideal import Interval
from learnlaws.definitions.risk import e_in, e_out, expected_error
from learnlaws.definitions.targets import conditional, deterministic, deterministic_part, marginal
from learnlaws.definitions.weights import reweighted
from learnlaws.exact.finite import each, size, total
from learnlaws.laws.cases.strategies import Problem, Weighted
from learnlaws.laws.ideal import variance_is_least_error
from learnlaws.laws.risk import in_is_empirical_out, squared_split, unbiased
from proofs.engine.branches import function
from proofs.engine.comprehensions import with_any_size
from proofs.engine.distributions import Joint, Outcomes, any_distribution
from proofs.engine.rules import assume, define, equate, exchange, induction, prove
from proofs.harness import proof, with_any_masses
from proofs.ideal import any_labels, excess_over_the_mean, mass
from proofs.weights import ROWS, any_costs, any_sample, any_sign


def any_examples(n):
    """Different examples, by name: no unknown can be a key of a `Distribution`."""
    return [(f"x{k}", f"y{k}") for k in range(n)]


def h(x):
    return f"h({x})"


def e(prediction, y):
    return function(f"e({prediction}, {y})")()


def without_repeats(error, h, sample):
    return e_in(error, h, list(set(sample)))


@proof("risk.empirical", e_in, without_repeats)
def in_sample_is_empirical(e_in):
    for n in range(1, 5):
        for sample in product(*(any_examples(i + 1) for i in range(n))):
            yield in_is_empirical_out.sides(e_in, Weighted(e, h, sample, [1] * n))


def with_one_row_more(error, h, sample):
    return e_in(error, h, sample) * size(sample) / (size(sample) + 1)


@proof("risk.empirical", e_in, without_repeats, with_one_row_more)
def in_sample_is_empirical_for_every_size(e_in):
    """The empirical distribution gives each row the chance 1/N."""
    error, h, sample = function("e"), function("h"), any_sample()
    N = define("N", lambda: size(ROWS))
    shares = Outcomes(sample, each(lambda _: 1 / N, sample))
    induction(lambda: e_in(error, h, sample) == e_out(error, h, shares), keeping=[size(ROWS)])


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


def of_the_plain_average(target):
    return lambda x: total(target(x).masses) / size(target(x).masses)


@proof("risk.squared-split", deterministic_part, of_the_plain_average)
def squared_error_splits(deterministic_part):
    """At each x, the squared error of h(x) is that of the mean m, and (h(x) - m)² more."""
    pairs, h = Joint(function("y")), function("h")
    inputs = Outcomes(pairs.inputs.keys, pairs.inputs.values())

    def target(x):
        return pairs.at(x).map(lambda pair: pair[1])

    def at(x, terms):
        labels, centre = target(x), mean(target(x))
        excess_over_the_mean(labels, Interval(centre, centre), h(x))
        induction(lambda: terms[0] == pairs.inputs[x] * expected_error(squared, h(x), labels))
        equate(variance(labels), expected_error(squared, centre, labels))

    case = SimpleNamespace(h=h, inputs=inputs, target=target, pairs=pairs)
    sides = squared_split.sides(deterministic_part, case)
    induction(lambda: sides.hold, using=at)


def about_zero(labels):
    return labels.expect(lambda y: y * y)


@proof("ideal.variance", variance, about_zero)
def the_variance_is_the_least_error(variance):
    labels = any_labels()
    pairs = labels.map(lambda y: ("any x", y))
    induction(lambda: marginal(pairs)("any x") == mass(labels))
    given = conditional(pairs)("any x")
    sides = variance_is_least_error.sides(variance, labels)
    equate(mean(given), mean(labels))
    least = define("least", lambda: expected_error(squared, mean(given), given))
    equate(sides.left, expected_error(squared, mean(given), given))
    induction(lambda: sides.right == least * mass(labels))
    prove(lambda: sides.hold)


def by_the_other_cost(costs, pairs):
    return Distribution(
        {(x, y): p * costs.of_misclassifying(-y) for (x, y), p in pairs.masses.items()}
    )


@proof("weights.reweighted", reweighted, by_the_other_cost)
def costs_reweigh_the_distribution(reweighted):
    costs, x, y, h = any_costs(), function("x"), any_sign("y"), any_sign("h")
    pairs = any_distribution("pair", lambda n: (x(n), y(n)))
    ns = pairs.masses.keys.indices()
    assume(lambda m, n: m == n or x(m) != x(n) or y(m) != y(n), ns, ns)
    cost = pairs.expect(lambda pair: costs.of_misclassifying(pair[1]))
    mean_cost = define("mean_cost", lambda: cost)
    assume(lambda: mean_cost > 0)

    def is_the_mean_cost(whole):
        equate(whole, cost)
        return mean_cost

    plain = e_out(zero_one, h, with_any_size(reweighted, is_the_mean_cost)(costs, pairs))
    induction(lambda: e_out(costs, h, pairs) == mean_cost * plain)
