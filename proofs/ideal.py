"""`ideal` returns every prediction of least expected error and no other, for any number of labels.

Each argument is in two halves. One shows that a prediction which `ideal` returns is no worse
than any other. The other shows that one which it leaves out is strictly worse.
"""

from fractions import Fraction
from functools import partial

from learnlaws.definitions.costs import CIA, threshold
from learnlaws.definitions.errors import Pinball, absolute, squared, zero_one
from learnlaws.definitions.ideal import Interval, bayes_error, ideal, quantiles
from learnlaws.definitions.risk import e_out, expected_error
from learnlaws.exact.finite import argmin, as_set, each, first, greatest, least, size, those, total
from learnlaws.laws import ideal as laws
from proofs.engine.branches import function, reals
from proofs.engine.distributions import Joint, any_distribution
from proofs.engine.facts import scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, at_least_its_term, define, induction, prove
from proofs.harness import proof
from proofs.weights import any_costs, any_sign

c, d, tau = reals("c d tau")


def any_labels():
    return any_distribution("label", function("y"))


def mass(labels):
    return total(labels.masses.values())


def exactly_the_minimisers(loss, best, one_of_them):
    """c is in `best` iff no prediction d is better. So `best` is not empty."""
    prove(lambda: one_of_them in best)
    prove(lambda: loss(c) <= loss(d) if c in best else loss(c) > loss(one_of_them))


def excess_over_the_mean(labels, best, prediction):
    """L(v) - L(m) = (v² - m²) Σ P(y) - 2 (v - m) Σ P(y) y, term by term."""
    loss, m = partial(expected_error, squared, labels=labels), define("m", lambda: best.low)
    linear = (prediction**2 - m**2) * mass(labels) - 2 * (prediction - m) * mean_of(labels)
    induction(lambda: loss(prediction) - loss(m) == linear)
    prove(lambda: loss(prediction) - loss(best.low) == (prediction - m) ** 2)


def mean_of(labels):
    return labels.expect(lambda y: y)


def shifted(by):
    def changed(error, labels):
        best = ideal(error, labels)
        return Interval(best.low + by, best.high + by)

    return changed


@proof("ideal.mean", ideal, shifted(1))
def the_mean(ideal):
    labels = any_labels()
    best = ideal(squared, labels)
    excess_over_the_mean(labels, best, c)
    prove(lambda: laws.mean.sides(ideal, (labels, c)).hold)


def loss_is_the_chance_of_the_rest(labels, prediction):
    """L(v) = 1 - P(v), and P(v) = 0 unless v is a label."""
    loss = expected_error(zero_one, prediction, labels)
    induction(lambda: loss == mass(labels) - labels(prediction))
    is_a_label = define("is_a_label", lambda: int(prediction in labels.masses))
    induction(lambda: is_a_label == 1 or labels(prediction) == 0)


def about_the_modes(labels, *predictions):
    for prediction in predictions:
        loss_is_the_chance_of_the_rest(labels, prediction)
    n = labels.masses.keys.any_index()
    at_least_its_term(labels(labels.masses.keys[n]), n)


def one_mode_only(error, labels):
    return as_set(those(lambda y: y == least(ideal(error, labels)), labels.masses))


def the_rarest(error, labels):
    rarest = least(each(labels, labels.masses))
    return as_set(those(lambda y: labels(y) == rarest, labels.masses))


@proof("ideal.mode", ideal, one_mode_only, the_rarest)
def the_modes(ideal):
    labels = any_labels()
    best = ideal(zero_one, labels)
    mode = define("mode", lambda: first(best))
    about_the_modes(labels, c, d, mode)
    exactly_the_minimisers(partial(expected_error, zero_one, labels=labels), best, mode)


def at_most(labels, v):
    return labels.expect(lambda y: y <= v)


def below(labels, v):
    return labels.expect(lambda y: y < v)


def ends_of_the_quantiles(labels, best, level):
    """P(y < low) < τ ≤ P(y ≤ low) and P(y < high) ≤ τ < P(y ≤ high).

    The sums change only at labels, so each is also one at the neighbouring label, if there is one.
    """
    ys = labels.masses
    low, high = define("low", lambda: best.low), define("high", lambda: best.high)
    bottom, top = define("bottom", lambda: least(ys)), define("top", lambda: greatest(ys))
    before = define("before", lambda: greatest(those(lambda y: y < low, ys)))
    after = define("after", lambda: least(those(lambda y: y > high, ys)))
    for v in bottom, high, after:
        induction(lambda v=v: at_most(labels, v) - labels(v) == below(labels, v))
    induction(lambda: at_most(labels, top) == mass(labels) and below(labels, bottom) == 0)
    induction(lambda: below(labels, low) == (at_most(labels, before) if low > bottom else 0))
    induction(
        lambda: at_most(labels, high) == (below(labels, after) if high < top else mass(labels))
    )
    prove(lambda: below(labels, low) < level <= at_most(labels, low))
    prove(lambda: below(labels, high) <= level < at_most(labels, high))
    return low, high


def slopes(error, labels, level, scale, v, other):
    """L(other) - L(v) is at least (other - v) times the slope of L on either side of v."""
    rise = expected_error(error, other, labels) - expected_error(error, v, labels)
    for side in below, at_most:
        slope = side(labels, v) - level * mass(labels)
        induction(lambda slope=slope: rise >= scale * (other - v) * slope)


def in_order(labels, u, v):
    induction(lambda: u > v or (at_most(labels, u) <= at_most(labels, v)))
    induction(lambda: u > v or below(labels, u) <= below(labels, v))
    induction(lambda: u >= v or at_most(labels, u) <= below(labels, v))


def the_quantiles(ideal, error, level, scale):
    """`error` is `scale` times the pinball error at `level`."""
    labels = any_labels()
    best, loss = ideal(error, labels), partial(expected_error, error, labels=labels)
    low, high = ends_of_the_quantiles(labels, best, level)
    in_order(labels, high, low)
    prove(lambda: low <= high and (c in best) == (low <= c <= high))
    if low <= c <= high:
        in_order(labels, low, c)
        in_order(labels, c, high)
        slopes(error, labels, level, scale, c, d)
        prove(lambda: loss(c) <= loss(d))
    else:
        nearest = low if c < low else high
        slopes(error, labels, level, scale, nearest, c)
        prove(lambda: loss(c) > loss(nearest))


def the_lower_only(error, labels):
    return Interval(ideal(error, labels).low, ideal(error, labels).low)


@proof("ideal.median", ideal, the_lower_only)
def the_medians(ideal):
    the_quantiles(ideal, absolute, Fraction(1, 2), 2)


@proof("ideal.quantile", ideal, lambda error, labels: ideal(Pinball(1 - error.tau), labels))
def the_quantiles_at_any_level(ideal):
    assume(lambda: 0 < tau < 1)
    the_quantiles(ideal, Pinball(tau), tau, 1)


@proof("ideal.quantile-ends", quantiles, lambda labels, tau: quantiles(labels, tau or 1))
def the_ends(quantiles):
    """Some mass lies below any label but the least, and above any but the greatest."""
    labels = any_labels()
    ys, ns = labels.masses, labels.masses.keys.indices()
    lowest, highest = argmin(ys.keys.item, ns), argmin(lambda n: -ys.keys[n], ns)
    bottom, top = define("bottom", lambda: least(ys)), define("top", lambda: greatest(ys))
    first_ones, last_ones = quantiles(labels, 0), quantiles(labels, 1)
    u, v = define("u", lambda: first_ones.high), define("v", lambda: last_ones.low)
    above = labels.expect(lambda y: y > v)
    for w in bottom, top, u:
        induction(lambda w=w: 0 <= at_most(labels, w) - labels(w) == below(labels, w))
    induction(lambda: at_most(labels, bottom) >= 0 == below(labels, bottom))
    induction(lambda: below(labels, top) <= at_most(labels, top) == mass(labels))
    induction(lambda: at_most(labels, v) + above == mass(labels))
    at_least_its_term(below(labels, u), lowest)
    at_least_its_term(above, highest)
    prove(lambda: first_ones == Interval(bottom, bottom))
    prove(lambda: last_ones == Interval(top, top))


@proof("ideal.pinball", Pinball, lambda tau: Pinball(1 - tau))
def pinball_is_tilted_absolute_error(pinball):
    prove(lambda: laws.tilted_absolute.sides(pinball, (tau, c, d)).hold)


@proof("ideal.threshold", threshold, lambda costs: 1 - threshold(costs))
def accept_from_the_threshold(threshold):
    (p,) = reals("p")
    assume(lambda: 0 <= p <= 1)
    sides = laws.accept_from_threshold.sides(threshold, (any_costs(), p))
    prove(lambda: sides.hold)


@proof("ideal.follows-costs", ideal, lambda error, labels: ideal(CIA, labels))
def the_decision_follows_the_costs(ideal):
    (p,) = reals("p")
    assume(lambda: Fraction(1, 11) < p < Fraction(1000, 1001))
    prove(lambda: laws.follows_costs.sides(ideal, p).hold)


def the_worst(error, labels, candidates):
    return ideal(lambda prediction, y: -error(prediction, y), labels, candidates)


def the_first_only(error, labels, candidates):
    chosen = argmin(partial(expected_error, error, labels=labels), candidates)
    return as_set(those(lambda prediction: prediction == chosen, candidates))


def any_candidates():
    candidates = each(function("candidate"), any_indices("candidate"))
    assume(lambda: size(candidates) > 0)
    return candidates


@proof("ideal.candidates", ideal, the_worst, the_first_only)
def among_candidates(ideal):
    labels, candidates = any_labels(), any_candidates()
    one, other = (candidates[candidates.any_index()] for _ in range(2))

    def under(error):
        best, loss = ideal(error, labels, candidates), partial(expected_error, error, labels=labels)
        prove(lambda: not isinstance(best, Interval))
        prove(lambda: first(best) in best and (c not in best or c in candidates))
        prove(lambda: loss(one) <= loss(other) if one in best else loss(one) > loss(first(best)))

    for error in every_sort_of_error():
        with scope():
            under(error)


def every_sort_of_error():
    return function("e"), zero_one, squared, absolute, Pinball(tau)


def no_hypothesis_beats(bayes_error, error, label, h, is_optimal, candidates=None):
    """At each x, `is_optimal(labels, h(x))` shows that h(x) is no better than the ideal."""
    pairs = Joint(label)
    bound, e_h = bayes_error(error, pairs, candidates), e_out(error, h, pairs)

    def at(x, terms):
        labels, p = pairs.at(x).map(lambda pair: pair[1]), pairs.inputs[x]
        is_optimal(labels, h(x))
        loss = expected_error(error, h(x), labels)
        fixed = define("loss", lambda: loss)
        induction(lambda: terms[0] <= p * fixed * mass(labels))
        induction(lambda: terms[1] == p * loss)

    induction(lambda: bound <= e_h, using=at)


def of_a_constant(error, pairs, candidates):
    return e_out(error, lambda x: 1, pairs)


@proof("ideal.bayes-bound", bayes_error, of_a_constant)
def the_bayes_bound(bayes_error):
    """For each error whose minimiser `ideal` knows."""
    y, h = function("y"), function("h")

    def mean(labels, v):
        excess_over_the_mean(labels, ideal(squared, labels), v)

    def mode(labels, v):
        about_the_modes(labels, v, define("mode", lambda: first(ideal(zero_one, labels))))

    def quantile(error, level, scale):
        def is_optimal(labels, v):
            low, _ = ends_of_the_quantiles(labels, ideal(error, labels), level)
            slopes(error, labels, level, scale, low, v)
            prove(lambda: expected_error(error, low, labels) <= expected_error(error, v, labels))

        return error, y, h, is_optimal

    assume(lambda: 0 < tau < 1)
    for case in (
        (any_costs(), any_sign("y"), any_sign("h"), lambda labels, v: None),
        (squared, y, h, mean),
        (zero_one, y, h, mode),
        quantile(absolute, Fraction(1, 2), 2),
        quantile(Pinball(tau), tau, 1),
    ):
        with scope():
            no_hypothesis_beats(bayes_error, *case)


def an_ideal_target_attains(bayes_error, error, label, candidates=None):
    pairs = Joint(label)

    def labels_at(x):
        return pairs.at(x).map(lambda pair: pair[1])

    def target(x):
        best = ideal(error, labels_at(x), candidates)
        return best.low if isinstance(best, Interval) else first(best)

    def at(x, terms):
        p, loss = pairs.inputs[x], expected_error(error, target(x), labels_at(x))
        fixed = define("loss", lambda: loss)
        induction(lambda: terms[0] == p * fixed * mass(labels_at(x)))
        induction(lambda: terms[1] == p * loss)

    bound, e_target = bayes_error(error, pairs, candidates), e_out(error, target, pairs)
    induction(lambda: bound == e_target, using=at)


def less_one(error, pairs, candidates):
    return bayes_error(error, pairs, candidates) - 1


@proof("ideal.bayes-attained", bayes_error, less_one)
def the_bayes_error_is_attained(bayes_error):
    y = function("y")
    for case in (any_costs(), any_sign("y")), (squared, y), (absolute, y), (zero_one, y):
        with scope():
            an_ideal_target_attains(bayes_error, *case)


@proof("ideal.bayes-candidates", bayes_error, less_one, of_a_constant)
def the_bayes_error_among_candidates(bayes_error):
    y, candidates = function("y"), any_candidates()

    def h(x):
        """Any choice of a candidate for each x."""
        return argmin(lambda candidate: function("dislike")(x, candidate), candidates)

    for error in every_sort_of_error():
        with scope():
            no_hypothesis_beats(bayes_error, error, y, h, lambda labels, v: None, candidates)
        with scope():
            an_ideal_target_attains(bayes_error, error, y, candidates)
