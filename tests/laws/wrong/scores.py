from fractions import Fraction
from itertools import pairwise

from learnlaws.definitions import scores as right
from learnlaws.exact.numbers import exact
from learnlaws.solvers import scores as fast

TINY = Fraction(1, 1000)


def strictly(rate):
    return lambda s, y, t, weights=None: rate(s, y, t + TINY, weights)


def unweighted(metric, arguments=2):
    return lambda *given, weights=None: metric(*given[:arguments])


def tie_is_a_loss(scores, truths, weights=None):
    lowered = [s - TINY * (y == 1) for s, y in zip(scores, truths, strict=True)]
    return right.auc(lowered, truths, weights)


def ties_in_row_order(metric):
    def wrong(scores, truths, weights=None):
        return metric([exact(s) + TINY * n for n, s in enumerate(scores)], truths, weights)

    return wrong


def trapezoids_of_precision(scores, truths, weights=None):
    return (1 + right.average_precision(scores, truths, weights)) / 2


def larger_rate_at_the_crossing(scores, truths, weights=None):
    curve = right.roc_curve(scores, truths, weights)
    return next(b.far for _, b in pairwise(curve) if b.far >= b.frr)


def never_nobody(costs, scores, truths, weights=None):
    return right.best_thresholds(costs, scores, truths, weights) - {None}


def cost_per_row(costs, scores, truths, t, weights=None):
    weights = [1] * len(scores) if weights is None else weights
    return right.cost_at(costs, scores, truths, t, weights) * sum(weights) / len(scores)


def reversed_threshold(costs):
    return costs.false_reject / (costs.false_accept + costs.false_reject)


WRONG = {
    "scores.far": strictly(right.false_accept_rate),
    "scores.frr": strictly(right.false_reject_rate),
    "scores.roc": ties_in_row_order(right.roc_curve),
    "scores.auc-area": tie_is_a_loss,
    "scores.auc-tied": tie_is_a_loss,
    "scores.auc-invariant": ties_in_row_order(right.auc),
    "scores.average-precision": trapezoids_of_precision,
    "scores.average-precision-invariant": unweighted(right.average_precision),
    "scores.eer": right.hull_error_rate,
    "scores.eer-tied": larger_rate_at_the_crossing,
    "scores.eer-invariant": ties_in_row_order(right.equal_error_rate),
    "scores.eer-closest": lambda *given, **options: {right.equal_error_rate(*given, **options)},
    "scores.eer-hull": right.equal_error_rate,
    "scores.cost": cost_per_row,
    "scores.best": never_nobody,
    "scores.best-invariant": unweighted(right.best_thresholds, 3),
    "scores.calibrated": reversed_threshold,
    "scores.brier": unweighted(right.brier_score),
    "scores.log-loss": unweighted(right.log_loss),
    "scores.fast-auc": ties_in_row_order(fast.auc),
    "scores.fast-average-precision": unweighted(fast.average_precision),
    "scores.fast-eer": fast.hull_error_rate,
    "scores.fast-eer-hull": fast.equal_error_rate,
    "scores.fast-best": never_nobody,
}
