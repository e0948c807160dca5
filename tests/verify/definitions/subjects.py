"""Right and wrong versions of the definitions, in the styles that people write."""

import math
import random
from collections import namedtuple
from dataclasses import dataclass
from itertools import product

import numpy as np


def e_in_float32(error, h, sample):
    return np.array([error(h(x), y) for x, y in sample], np.float32).mean()


def e_in_reordered(h, sample, error):
    return sum(error(h(x), y) for x, y in sample) / len(sample)


def e_in_total(error, h, sample):
    return sum(error(h(x), y) for x, y in sample)


def e_in_without_repeats(error, h, sample):
    return np.mean([error(h(x), y) for x, y in set(sample)])


def e_in_drops_a_row(error, h, sample):
    return sum(error(h(x), y) for x, y in sample[1:]) / (len(sample) - 1)


def e_out_swapped(error, h, pairs):
    return sum(p * error(y, h(x)) for (x, y), p in pairs.items())


def variance_in_one_pass(labels):
    shifted = {y + 1e4: p for y, p in labels.items()}
    return sum(p * y * y for y, p in shifted.items()) - sum(p * y for y, p in shifted.items()) ** 2


def hoeffding_short(n, eps):
    return 2 * math.exp(-2 * n * eps**2)


def hoeffding_strict(n, eps, *, c=1):
    if eps <= 0:
        raise ValueError("eps must be positive")
    return 2 * math.exp(-2 * n * (eps / c) ** 2)


def hoeffding_loose(n, epsilon, largest_error=1):
    return 3 * hoeffding_short(n, epsilon / largest_error)


def hoeffding_tight(n, epsilon, largest_error=1):
    return hoeffding_short(10 * n, epsilon / largest_error)


def epsilon_by_bisection(n, delta):
    low, high = 0.0, 10.0
    while high - low > 1e-10:
        middle = (low + high) / 2
        low, high = (middle, high) if hoeffding_short(n, middle) > delta else (low, middle)
    return high


def _losses(error, labels, candidates):
    mean = sum(y * p for y, p in labels.items())
    usual = [+1, -1] if hasattr(error, "false_accept") else [*labels, mean]
    return {c: sum(p * error(c, y) for y, p in labels.items()) for c in candidates or usual}


def ideal_last(error, labels, candidates=None):
    losses = _losses(error, labels, candidates)
    return min(reversed(losses), key=losses.get)


def ideal_set(error, labels, candidates=None):
    """Rounding decides which of two tied predictions are in it."""
    losses = _losses(error, labels, candidates)
    return {c for c, loss in losses.items() if loss == min(losses.values())}


def ideal_among(error, labels, candidates):
    return ideal_last(error, labels, candidates)


def ideal_is_mode(error, labels):
    return max(labels, key=labels.get)


def modes_without_ties(labels):
    return {max(labels, key=labels.get)}


def _quantile(labels, tau, slack):
    ys = sorted(labels)
    return ys[min(np.searchsorted(np.cumsum([labels[y] for y in ys]), tau + slack), len(ys) - 1)]


def quantile_ends(labels, tau):
    return _quantile(labels, tau, -1e-12), _quantile(labels, tau, 1e-12)


def quantile_of_values(labels, tau):
    return np.quantile(list(labels), tau)


def flipper(f, keep):
    return lambda x: f(x) if random.random() < keep else -f(x)


def flipper_with_own_seed(f, *, keep):
    generator = random.Random(7)
    return lambda x: f(x) * (1 - 2 * (generator.random() >= keep))


def flips_too_often(f, keep):
    return flipper(f, 0.95 * keep)


def flips_all_or_none(f, keep):
    sign = 1 if random.random() < keep else -1
    return lambda x: sign * f(x)


def reweighted_unnormalised(costs, pairs):
    return {(x, y): p * costs(-y, y) for (x, y), p in pairs.items()}


def predict_plus_at_zero(w, x):
    return 1 if np.dot(w, [1, *x]) >= 0 else -1


def predict_with_numpy(w, x, sign_of_zero=-1):
    return np.sign(np.dot(w, [1, *x])) or sign_of_zero


def deviation_at_least(error, hypotheses, pairs, n, epsilon, is_far=float.__ge__):
    def out(h):
        return sum(p * error(h(x), y) for (x, y), p in pairs.items())

    def deviates(sample, h):
        return is_far(abs(sum(error(h(x), y) for x, y in sample) / n - out(h)), epsilon)

    samples = (s for s in product(pairs, repeat=n) if any(deviates(s, h) for h in hypotheses))
    return sum(math.prod(map(pairs.get, sample)) for sample in samples)


def deviation_above(error, hypotheses, pairs, n, epsilon):
    return deviation_at_least(error, hypotheses, pairs, n, epsilon, float.__gt__)


def _log_odds(model, x):
    plus, minus = model.joint(x, +1), model.joint(x, -1)
    if not plus or not minus:
        return math.inf if plus else -math.inf
    return math.log(plus) - math.log(minus) - math.log(model.threshold)


def _changes(costs, x):
    for picks in product(*(options.items() for options in costs.options(x))):
        yield tuple(value for value, _ in picks), sum(cost for _, cost in picks)


def camouflage_in_logs(model, costs, x, below=None):
    """It takes the last of the cheapest."""
    limit = math.inf if below is None else below
    passing = [(to, w) for to, w in _changes(costs, x) if _log_odds(model, to) <= 0 and w < limit]
    return min(reversed(passing), key=lambda change: change[1], default=None)


def camouflage_with_fewest_changes(model, costs, x):
    passing = [(to, w) for to, w in _changes(costs, x) if not model.flags(to)]
    return min(passing, key=lambda c: sum(np.not_equal(c[0], x)), default=None)


def camouflage_that_lies(model, costs, x):
    found = camouflage_in_logs(model, costs, x)
    return found and (x, found[1])


def aware_flags_at_ties(attack, sent):
    model = attack.model
    everything = product(*({*p, *q} for p, q in zip(model.positive, model.negative, strict=True)))
    arriving = sum(model.joint(x, +1) for x in everything if attack(x) == sent)
    return arriving >= model.threshold * model.joint(sent, -1)


def unaware_flags(attack, sent):
    return attack.model.flags(sent)


@dataclass
class Cut:
    theta: float
    s: int


def stump_at_a_point(sample):
    cuts = [Cut(t, s) for t in [*(x for x, _ in sample), -1e3] for s in (-1, +1)]
    return min(cuts, key=lambda c: sum(y != (c.s if x > c.theta else -c.s) for x, y in sample))


def stump_that_points_up(sample):
    return {"threshold": stump_at_a_point(sample).theta, "above": 1}


Step = namedtuple("Step", "row w error pocket pocket_error replaced")


def own_trace(sample, updates, weights=None, order="random", is_weighted=True):
    if order == "shuffled":
        raise NotImplementedError
    weights = weights or [1.0] * len(sample)

    def wrong(w):
        signs = (1 if np.dot(w, [1, *x]) > 0 else -1 for x, _ in sample)
        return [n for n, sign in enumerate(signs) if sign != sample[n][1] and weights[n]]

    def error(w):
        return sum(weights[n] for n in wrong(w)) / len(sample)

    w = kept = np.zeros(len(sample[0][0]) + 1)
    row = -1
    for _ in range(updates):
        if not (rows := wrong(w)):
            return
        if order == "cyclic":
            row = min(rows, key=lambda n: (n - row - 1) % len(sample))
        else:
            (row,) = random.choices(rows, [weights[n] if is_weighted else 1 for n in rows])
        w = w + sample[row][1] * np.array([1, *sample[row][0]])
        is_better = error(w) < error(kept)
        kept = w if is_better else kept
        yield Step(row, w, error(w), kept, error(kept), is_better)


def own_pocket(sample, updates, weights=None, order="random"):
    steps = list(own_trace(sample, updates, weights, order))
    return steps[-1].pocket if steps else [0] * (len(sample[0][0]) + 1)


def trace_by_own_draws(sample, updates, weights=None, order="random"):
    return own_trace(sample, updates, weights, order)


def trace_by_uniform_draws(sample, updates, weights=None, order="random"):
    return own_trace(sample, updates, weights, order, is_weighted=False)


def returns_nothing(error, h, sample):
    return None


def spins(costs):
    while True:
        pass


def hoeffding_reordered(eps, N):
    return 2 * math.exp(-2 * eps**2 * N)


def hoeffding_capped(n, epsilon):
    return min(1.0, hoeffding_reordered(epsilon, n))


def hoeffding_without_a_tail(n, epsilon):
    return round(hoeffding_reordered(epsilon, n), 13)


def hinge_in_one_call(score, y):
    return max(0.0, 1 - y * score)


def best_responses_by_argmax(A, B, row, column):
    return np.argmax(np.dot(A, column)), np.argmax(np.dot(row, B))


def recall_or_zero(matrix):
    positive = sum(p for (_, truth), p in matrix.items() if truth == 1)
    return matrix.get((1, 1), 0) / positive if positive else 0.0


def cheapest_midpoint(costs, scores, truths, weights=None):
    s, y = np.unique(scores), np.equal(truths, 1)
    w = np.ones(len(y)) if weights is None else np.array(weights)
    cuts = np.r_[s[0] - 1, (s[1:] + s[:-1]) / 2, np.nextafter(s[-1], np.inf)]
    accepted = np.array(scores) >= cuts[:, None]
    paid = costs.false_accept * accepted @ (w * ~y) + costs.false_reject * ~accepted @ (w * y)
    return cuts[np.argmin(paid)]


def cheapest_that_accepts(costs, scores, truths, weights=None):
    return min(cheapest_midpoint(costs, scores, truths, weights), max(scores))


def one_closest_rate(scores, truths):
    s, y = np.array(scores), np.equal(truths, 1)
    rates = [(np.mean(s[~y] >= t), np.mean(s[y] < t)) for t in [*scores, np.inf]]
    return np.mean(min(rates, key=lambda pair: abs(pair[0] - pair[1])))


def clopper_pearson_by_beta(mistakes, n, delta=0.05, tails=2):
    from scipy.stats import beta

    low = beta.ppf(delta / tails, mistakes, n - mistakes + 1) if mistakes else 0
    return low, beta.isf(delta / tails, mistakes + 1, n - mistakes) if mistakes < n else 1


def clopper_pearson_one_sided(mistakes, n, delta=0.05):
    return clopper_pearson_by_beta(mistakes, n, delta, tails=1)


def hoeffding_at_least_one(n, epsilon):
    return max(1.0, hoeffding_reordered(epsilon, n))


def flips_too_seldom(f, keep):
    """Asked to flip 40% of the labels, it flips 25%."""
    return flipper(f, 1 - (1 - keep) * 25 / 40)
