"""The weight laws, on a sample of any size, for any pointwise error and any hypothesis."""

from itertools import islice

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import (
    MAX_COPIES,
    class_weights,
    duplicate,
    error_per_example,
    error_per_weight,
)
from learnlaws.exact.finite import each, each_pair, size, some, table, those, total
from learnlaws.laws.cases.strategies import Weighted
from learnlaws.laws.weights import errors as laws
from proofs.engine.branches import function, reals
from proofs.engine.families import Joined, any_indices, any_indices_or_none
from proofs.engine.rules import assume, equate, induction, prove
from proofs.harness import proof

e, h, x, y = map(function, "ehxy")
ROWS = any_indices("row")


def example(n):
    return x(n), y(n)


def any_sample(rows=ROWS):
    assume(lambda: size(rows) > 0)
    return each(example, rows)


def any_weights(name="w", rows=ROWS):
    """None is negative, and not all are zero."""
    weights = each(function(name), rows)
    assume(lambda n: weights[n] >= 0, rows)
    assume(lambda: some(lambda w: w != 0, weights) and total(weights) > 0)
    return weights


def copies_of(sample, weights):
    assume(lambda: total(weights) <= MAX_COPIES)
    copies = duplicate(sample, weights)
    equate(size(copies), total(weights))
    return copies


def prove_equal(left, right, factor=None):
    equate(left, right, factor=factor)
    prove(lambda: left == right)


def the_first_fifty(error, h, sample, weights):
    return error_per_weight(error, h, list(islice(sample, 50)), list(islice(weights, 50)))


def without_repeats(error, h, sample, weights):
    losses = table(lambda row: error(h(row[0]), row[1]), sample)
    return total(losses.values()) / total(weights)


def unweighted_past_fifty(error, h, sample, weights):
    if size(sample) > 50:
        return e_in(error, h, sample)
    return error_per_weight(error, h, sample, weights)


def with_weights(f, weighted_error=error_per_weight):
    return lambda error, h, sample, weights: weighted_error(error, h, sample, each(f, weights))


@proof(
    "weights.duplication",
    error_per_weight,
    error_per_example,
    the_first_fifty,
    without_repeats,
    unweighted_past_fifty,
)
def duplication(weighted_error):
    sample, weights = any_sample(), any_weights()
    prove_equal(weighted_error(e, h, sample, weights), e_in(e, h, copies_of(sample, weights)))


@proof("weights.per-example", error_per_example, error_per_weight)
def per_example(weighted_error):
    sample, weights = any_sample(), any_weights()
    on_copies = e_in(e, h, copies_of(sample, weights))
    prove_equal(weighted_error(e, h, sample, weights), total(weights) / size(sample) * on_copies)


@proof("weights.minimisers", error_per_example, with_weights(lambda w: w * w, error_per_example))
def minimisers(per_example):
    case = Weighted(e, h, any_sample(), any_weights())
    prove(lambda: laws.same_minimisers.sides(per_example, (case, [h, function("g")])).hold)


@proof("weights.zero", error_per_weight, error_per_example)
def zero(weighted_error):
    sample, weights = any_sample(), any_weights()
    kept = those(lambda n: weights[n] != 0, ROWS)
    equate(total(weights), total(each(weights.item, kept)))
    without = weighted_error(e, h, any_sample(kept), each(weights.item, kept))
    prove_equal(weighted_error(e, h, sample, weights), without)


@proof("weights.unit", error_per_weight, with_weights(lambda w: w / 2, error_per_example))
def unit(weighted_error):
    sample = any_sample()
    prove_equal(weighted_error(e, h, sample, each(lambda _: 1, ROWS)), e_in(e, h, sample))


@proof("weights.scale", error_per_weight, error_per_example)
def scale(weighted_error):
    sample, weights, (c,) = any_sample(), any_weights(), reals("c")
    assume(lambda: c > 0)
    scaled_weights = each(lambda w: c * w, weights)
    equate(total(scaled_weights), total(weights), factor=c)
    scaled = weighted_error(e, h, sample, scaled_weights)
    prove_equal(scaled, weighted_error(e, h, sample, weights), factor=c)


@proof("weights.linear", error_per_example, with_weights(lambda w: w * w, error_per_example))
def linear(weighted_error):
    sample, u, v, (c,) = any_sample(), any_weights("u"), any_weights("v"), reals("c")
    assume(lambda: c > 0)
    both = each_pair(lambda u_n, v_n: c * (u_n + v_n), u, v)
    whole, under_u, under_v = (weighted_error(e, h, sample, w) for w in (both, u, v))
    induction(lambda: whole == c * (under_u + under_v), keeping=[size(sample)])


def among_others(weighted_error, rows, weights):
    """The error on these rows, with any number of others before and after them."""
    before, after = any_indices_or_none("before"), any_indices_or_none("after")
    sample = Joined([each(example, before), rows, each(example, after)])
    weights = Joined([each(function("w"), before), weights, each(function("w"), after)])
    assume(lambda: size(sample) > 0 and some(lambda w: w != 0, weights) and total(weights) > 0)
    return weighted_error(e, h, sample, weights)


def with_neighbours_weights(error, h, sample, weights):
    before, middle, after = weights.parts
    return error_per_weight(error, h, sample, Joined([before, sorted(middle), after]))


@proof("weights.order", error_per_weight, with_neighbours_weights)
def order(weighted_error):
    """Any two neighbours can change places, and such swaps reach every order."""
    row, other, (u, v) = tuple(reals("x1 y1")), tuple(reals("x2 y2")), reals("u v")
    swapped = among_others(weighted_error, [other, row], [v, u])
    as_given = among_others(weighted_error, [row, other], [u, v])
    prove(lambda: swapped == as_given)


@proof("weights.split", error_per_weight, error_per_example)
def split(weighted_error):
    row, (u, v) = tuple(reals("x1 y1")), reals("u v")
    whole = among_others(weighted_error, [row], [u + v])
    in_parts = among_others(weighted_error, [row, row], [u, v])
    prove(lambda: in_parts == whole)


def any_sign(name):
    """Any function whose values are +1 and -1."""
    return lambda *arguments: +1 if function(name)(*arguments) > 0 else -1


def any_costs():
    false_accept, false_reject = reals("false_accept false_reject")
    assume(lambda: false_accept >= 0 and false_reject >= 0 and false_accept + false_reject > 0)
    costs = Costs(false_accept=false_accept, false_reject=false_reject)
    prove(
        lambda: (
            [costs(a, y) for a in (+1, -1) for y in (+1, -1)] == [0, false_accept, false_reject, 0]
        )
    )
    return costs


def costs_of_the_other_class(costs, sample):
    return class_weights(costs, each(lambda row: (row[0], -row[1]), sample))


@proof("weights.costs", class_weights, costs_of_the_other_class)
def costs_are_weights(class_weights):
    costs, h = any_costs(), any_sign("h")
    sample = each(lambda row: (row[0], any_sign("label")(row[1])), any_sample())
    weights = class_weights(costs, sample)
    assume(lambda: some(lambda w: w != 0, weights))
    prove_equal(e_in(costs, h, sample), error_per_example(zero_one, h, sample, weights))
