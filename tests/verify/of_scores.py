"""Right and wrong metrics of scores, and searches for a threshold."""

import statistics
from collections import namedtuple

import numpy as np


def _weights(y_true, sample_weight):
    return np.ones(len(y_true)) if sample_weight is None else np.asarray(sample_weight, float)


def _auc(y_true, y_score, sample_weight, tie):
    w, y, s = _weights(y_true, sample_weight), np.asarray(y_true) == 1, np.asarray(y_score)
    lead = s[y][:, None] - s[~y]
    return w[y] @ ((lead > 0) + tie * (lead == 0)) @ w[~y] / (w[y].sum() * w[~y].sum())


def auc(y_true, y_score, sample_weight=None):
    return _auc(y_true, y_score, sample_weight, 0.5)


def auc_with_ties_lost(y_true, y_score):
    return _auc(y_true, y_score, None, 0)


def auc_of_rounded_scores(y_true, y_score):
    return auc(y_true, np.round(y_score, 3))


def auc_of_probabilities(y_true, y_score):
    return auc(y_true, np.clip(y_score, 0, 1))


def auc_by_position(y_true, y_score):
    y = np.asarray(y_true)[np.argsort(y_score, kind="stable")] == 1
    return np.cumsum(~y)[y].sum() / (y.sum() * (~y).sum())


def auc_by_class(negatives, positives):
    return np.mean(np.sign(positives[:, None] - negatives)) / 2 + 0.5


def auc_of_similarities(sims, same):
    return auc(same, sims)


def _curve(y_true, y_score, sample_weight=None):
    w, y, s = _weights(y_true, sample_weight), np.asarray(y_true) == 1, np.asarray(y_score)
    thresholds = np.r_[np.inf, np.unique(s[w > 0])[::-1]]
    accepted = s >= thresholds[:, None]
    return accepted @ (w * ~y) / w[~y].sum(), ~accepted @ (w * y) / w[y].sum(), thresholds


def eer_on_curve(y_true, y_score, sample_weight=None):
    far, frr, _ = _curve(y_true, y_score, sample_weight)
    return np.interp(0, far - frr, far)


def eer_by_bisection(y_true, y_score):
    far, frr, _ = _curve(y_true, y_score)
    low, high = 0, 1
    while high - low > 2e-12:
        middle = (low + high) / 2
        low, high = (middle, high) if np.interp(middle, far, frr) > middle else (low, middle)
    return low


def threshold_and_eer(y_true, y_score):
    far, frr, thresholds = _curve(y_true, y_score)
    n = np.argmin(abs(far - frr))
    return thresholds[n], (far[n] + frr[n]) / 2


def eer_on_hull(y_true, y_score):
    far, frr, _ = _curve(y_true, y_score)
    gap = frr - far
    before, after = gap[gap > 0][:, None], -gap[gap <= 0]
    return {
        "eer": np.min((far[gap > 0][:, None] * after + far[gap <= 0] * before) / (before + after))
    }


def far_for_eer(y_true, y_score):
    far, frr, _ = _curve(y_true, y_score)
    return far[np.argmin(abs(far - frr))]


def eer_of_the_corners(y_true, y_score):
    from sklearn.metrics import roc_curve

    far, recall, _ = roc_curve(y_true, y_score)
    n = np.argmin(abs(far + recall - 1))
    return (far[n] + 1 - recall[n]) / 2


def wrong_field_beside_a_right_one(y_true, y_score):
    rates = namedtuple("Rates", "other eer")
    return rates(eer_on_curve(y_true, y_score), far_for_eer(y_true, y_score))


def eer_of_two_minds(y_true, y_score):
    return (
        eer_on_curve(y_true, y_score) if len(y_true) % 2 else threshold_and_eer(y_true, y_score)[1]
    )


def eer_row_by_row(genuine_scores, impostor_scores):
    """Each row is a point of the curve, even within a tie."""
    order = np.argsort(np.r_[genuine_scores, impostor_scores], kind="stable")
    genuine = order < len(genuine_scores)
    frr = np.r_[0, np.cumsum(genuine)] / len(genuine_scores)
    far = 1 - np.r_[0, np.cumsum(~genuine)] / len(impostor_scores)
    n = np.argmin(abs(far - frr))
    return (far[n] + frr[n]) / 2, 0.5


def average_precision(y_true, y_score):
    y, s = np.asarray(y_true) == 1, np.asarray(y_score)
    return np.mean([y[s >= t].mean() for t in s[y]])


def average_precision_by_rank(y_true, y_score):
    y = np.asarray(y_true)[np.argsort(-np.asarray(y_score), kind="stable")] == 1
    return np.mean((np.cumsum(y) / np.arange(1, len(y) + 1))[y])


def brier(y_true, y_prob, sample_weight=None):
    return np.average((np.asarray(y_prob) - y_true) ** 2, weights=sample_weight)


def brier_of_both_classes(y_true, y_prob, sample_weight=None):
    return 2 * brier(y_true, y_prob, sample_weight)


def log_loss(y_true, y_prob, sample_weight=None, eps=1e-4):
    p = np.clip(y_prob, eps, 1 - eps)
    return np.average(-np.log(np.where(np.equal(y_true, 1), p, 1 - p)), weights=sample_weight)


def log_loss_in_bits(y_true, y_prob):
    return log_loss(y_true, y_prob) / np.log(2)


def rates(y_true, y_pred, threshold=0.3):
    y, accepted = np.asarray(y_true) == 1, np.asarray(y_pred) >= threshold
    return accepted[~y].mean(), (~accepted[y]).mean()


def rates_by_class(genuine, impostor, threshold=0.6):
    return {"frr": np.mean(genuine <= threshold), "far": np.mean(impostor > threshold)}


def far_of_all_rows(y_true, y_score):
    return np.mean((np.asarray(y_score) >= 0.5) & (np.asarray(y_true) != 1))


def _cheapest(candidates, y_true, y_score, sample_weight=None, accepts=np.greater_equal):
    """A false accept costs 3, and a false reject 1."""
    w, y = _weights(y_true, sample_weight), np.asarray(y_true) == 1
    accepted = accepts(y_score, np.asarray(candidates)[:, None])
    costs = 3 * accepted @ (w * ~y) + ~accepted @ (w * y)
    return candidates[np.argmin(costs)], costs.min() / w.sum()


def best_score_or_none(y_true, y_score):
    best, _ = _cheapest([*y_score, np.inf], y_true, y_score)
    return None if best == np.inf else best


def cost_and_midpoint(y_true, y_score, sample_weight=None):
    s = np.unique(y_score)
    middles = np.r_[s[0] - 1, (s[1:] + s[:-1]) / 2, s[-1] + 1]
    return _cheapest(middles, y_true, y_score, sample_weight)[::-1]


def best_strict_threshold(y_true, y_score):
    return _cheapest([-np.inf, *y_score], y_true, y_score, accepts=np.greater)[0]


def best_in_float32(y_true, y_score):
    return best_score_or_none(y_true, y_score.astype("float32"))


def always_accepts_somebody(y_true, y_score):
    return _cheapest(y_score, y_true, y_score)[0]


def best_of_a_grid(y_true, y_prob):
    return _cheapest(np.linspace(0, 1.001, 1002), y_true, y_prob)[0]


def best_without_weights(y_true, y_score, sample_weight=None):
    return best_score_or_none(y_true, y_score)


def by_scalar_minimiser(y_true, y_prob):
    from scipy.optimize import minimize_scalar

    def error(t):
        return np.mean((y_prob >= t) != (y_true == 1))

    return minimize_scalar(error, bounds=(0, 1), method="bounded").x


def mean(values):
    return np.mean(values)


def total(values):
    return np.sum(values)


def sample_variance(values):
    return np.var(values, ddof=1)


def lower_quartile(values):
    return np.quantile(values, 0.25)


def first_mode(values):
    return statistics.mode(values.tolist())


def unsorted_median(values):
    return values[len(values) // 2]


def mean_of_chunks(values):
    return np.mean([np.mean(values[n : n + 2000]) for n in range(0, len(values), 2000)])
