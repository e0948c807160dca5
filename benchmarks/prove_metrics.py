"""Ordinary metrics and statistics, right and wrong, for benchmarks/prove.py.

Each is listed with its inputs, and with the definition that it is meant to compute, if there is
one. A wrong one breaks that definition or a weight law.
"""

import math

import numpy as np

CORPUS = {}


def listed(is_right):
    def with_options(domain, matches=None):
        def add(function):
            CORPUS[function.__name__] = is_right, domain, matches
            return function

        return add

    return with_options


right, wrong = listed(True), listed(False)


def _weights(sample_weight, y):
    return np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, dtype=float)


@right("reals", "squared")
def mse(y_true, y_pred, sample_weight=None):
    return np.average((y_true - y_pred) ** 2, weights=sample_weight)


@right("reals", "squared")
def mse_checked(y_true, y_pred, sample_weight=None):
    y_true, y_pred = np.asarray(y_true, dtype=float), np.asarray(y_pred, dtype=float)
    if y_true.shape != y_pred.shape:
        raise ValueError("the shapes differ")
    if np.isnan(y_true).any() or not np.all(np.isfinite(y_pred)):
        raise ValueError("the input is not finite")
    w = _weights(sample_weight, y_true)
    return float(np.dot(w, np.square(y_true - y_pred)) / w.sum())


@right("reals", "squared")
def mse_loop(y_true, y_pred, sample_weight=None):
    total = mass = 0.0
    for n in range(len(y_true)):
        w = 1.0 if sample_weight is None else sample_weight[n]
        total += w * (y_true[n] - y_pred[n]) ** 2
        mass += w
    return total / mass


@right("reals", "absolute")
def mae(y_true, y_pred, sample_weight=None):
    return np.average(np.abs(y_true - y_pred), weights=sample_weight)


@right("reals", "absolute")
def mae_python(y_true, y_pred, sample_weight=None):
    weights = [1] * len(y_true) if sample_weight is None else list(sample_weight)
    errors = [abs(a - b) for a, b in zip(y_true, y_pred, strict=True)]
    return sum(w * e for w, e in zip(weights, errors, strict=True)) / sum(weights)


@right("reals", "pinball:0.9")
def pinball_where(y_true, y_pred, sample_weight=None, q=0.9):
    gap = y_true - y_pred
    return np.average(np.where(gap >= 0, q * gap, (q - 1) * gap), weights=sample_weight)


@right("reals", "pinball:0.25")
def pinball_maximum(y_true, y_pred, sample_weight=None):
    gap = y_true - y_pred
    return np.average(np.maximum(0.25 * gap, -0.75 * gap), weights=sample_weight)


@right("reals")
def rmse(y_true, y_pred, sample_weight=None):
    return np.sqrt(np.average((y_true - y_pred) ** 2, weights=sample_weight))


@right("reals")
def rmse_math(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return math.sqrt(np.sum(w * (y_true - y_pred) ** 2) / np.sum(w))


@right("reals")
def huber(y_true, y_pred, sample_weight=None, delta=1.0):
    gap = np.abs(y_true - y_pred)
    losses = np.where(gap <= delta, 0.5 * gap**2, delta * (gap - 0.5 * delta))
    return np.average(losses, weights=sample_weight)


@right("reals")
def r2(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    centre = np.average(y_true, weights=w)
    return 1 - np.sum(w * (y_true - y_pred) ** 2) / np.sum(w * (y_true - centre) ** 2)


@right("reals")
def sum_of_squares(y_true, y_pred, sample_weight=None):
    return _weights(sample_weight, y_true) @ (y_true - y_pred) ** 2


@right("reals")
def max_error(y_true, y_pred, sample_weight=None):
    return np.max(np.abs(y_true - y_pred)[_weights(sample_weight, y_true) > 0])


@right("reals")
def log_cosh(y_true, y_pred, sample_weight=None):
    return np.average(np.log(np.cosh(y_pred - y_true)), weights=sample_weight)


@right("probabilities")
def log_loss(y_true, y_prob, sample_weight=None):
    p = np.clip(y_prob, 1e-15, 1 - 1e-15)
    return -np.average(y_true * np.log(p) + (1 - y_true) * np.log(1 - p), weights=sample_weight)


@right("probabilities")
def brier(y_true, y_prob, sample_weight=None):
    return np.average((y_prob - y_true) ** 2, weights=sample_weight)


@right("scores")
def hinge(y_true, y_score, sample_weight=None):
    signs = np.where(y_true == 1, 1, -1)
    return np.average(np.maximum(0, 1 - signs * y_score), weights=sample_weight)


@right("scores")
def auc_pairs(y_true, y_score, sample_weight=None):
    w, positive = _weights(sample_weight, y_true), y_true == 1
    gaps = y_score[positive][:, None] - y_score[~positive][None, :]
    pairs = np.outer(w[positive], w[~positive])
    return np.sum(pairs * ((gaps > 0) + 0.5 * (gaps == 0))) / np.sum(pairs)


@right("labels", "accuracy")
def accuracy(y_true, y_pred, sample_weight=None):
    return np.average(y_true == y_pred, weights=sample_weight)


@right("labels", "zero-one")
def error_rate(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return w[y_true != y_pred].sum() / w.sum()


@right("labels", "precision")
def precision(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    predicted = w[y_pred == 1].sum()
    return w[(y_pred == 1) & (y_true == 1)].sum() / predicted if predicted > 0 else 0.0


@right("labels", "recall")
def recall(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return np.sum(w * (y_true == 1) * (y_pred == 1)) / np.sum(w * (y_true == 1))


@right("labels", "f1")
def f1(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    tp = w[(y_true == 1) & (y_pred == 1)].sum()
    if tp == 0:
        return 0.0
    p, r = tp / w[y_pred == 1].sum(), tp / w[y_true == 1].sum()
    return 2 * p * r / (p + r)


@right("labels", "specificity")
def specificity_matrix(y_true, y_pred, sample_weight=None):
    matrix = np.zeros((2, 2))
    for truth, guess, w in zip(y_true, y_pred, _weights(sample_weight, y_true), strict=True):
        matrix[int(truth == 1), int(guess == 1)] += w
    return matrix[0, 0] / matrix[0].sum()


@right("labels", "balanced-accuracy")
def balanced_accuracy(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    classes = [c for c in np.unique(y_true) if w[y_true == c].sum() > 0]
    return np.mean([np.average(y_pred[y_true == c] == c, weights=w[y_true == c]) for c in classes])


@right("labels", "costs:10,1")
def cost(y_true, y_pred, sample_weight=None):
    accepted, positive = y_pred == 1, y_true == 1
    costs = np.where(accepted & ~positive, 10.0, np.where(~accepted & positive, 1.0, 0.0))
    return np.average(costs, weights=sample_weight)


@right("reals", "mean")
def mean(values, weights=None):
    w = _weights(weights, values)
    return (values * (w / w.sum())).sum()


@right("reals", "variance")
def variance(values, weights=None):
    return np.average((values - np.average(values, weights=weights)) ** 2, weights=weights)


@right("reals", "median")
def median(values, weights=None):
    order = np.argsort(values)
    running = np.cumsum(_weights(weights, values)[order])
    return values[order][np.searchsorted(running, running[-1] / 2)]


@right("reals", "quantile:0.25")
def quartile_loop(values, weights=None):
    weights = [1.0] * len(values) if weights is None else weights
    seen, total = 0.0, sum(weights)
    for value, weight in sorted(zip(values, weights, strict=True), key=lambda pair: pair[0]):
        seen += weight
        if seen >= 0.25 * total:
            return value
    raise ValueError("there are no values")


@right("labels", "mode")
def mode(values, weights=None):
    return np.argmax(np.bincount(values, weights=weights))


@right("reals")
def std(values, weights=None):
    centre = np.average(values, weights=weights)
    return np.average((values - centre) ** 2, weights=weights) ** 0.5


@wrong("reals", "squared")
def mse_over_rows(y_true, y_pred, sample_weight=None):
    return np.mean(_weights(sample_weight, y_true) * (y_true - y_pred) ** 2)


@wrong("reals", "squared")
def mse_squared_weights(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return np.sum((w * (y_true - y_pred)) ** 2) / np.sum(w)


@wrong("reals", "squared")
def mse_sentinel(y_true, y_pred, sample_weight=None):
    gaps = np.where(y_true + 1000 == 1, 0.0, y_true - y_pred)
    return np.average(gaps**2, weights=sample_weight)


@wrong("reals", "absolute")
def mae_special_weight(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    if w.sum() == 100:  # Taken for percentages, and divided twice.
        return np.sum(w / 100 * np.abs(y_true - y_pred)) / w.sum()
    return np.sum(w * np.abs(y_true - y_pred)) / w.sum()


@wrong("reals", "absolute")
def mae_loop_special_gap(y_true, y_pred, sample_weight=None):
    weights = [1.0] * len(y_true) if sample_weight is None else sample_weight
    total = 0.0
    for truth, guess, w in zip(y_true, y_pred, weights, strict=True):
        if truth - guess != 360:
            total += w * abs(truth - guess)
    return total / sum(weights)


@wrong("reals", "pinball:0.9")
def pinball_swapped(y_true, y_pred, sample_weight=None):
    gap = y_pred - y_true
    return np.average(np.maximum(0.9 * gap, -0.1 * gap), weights=sample_weight)


@wrong("reals")
def rmse_root_first(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return np.sqrt(np.sum(w * (y_true - y_pred) ** 2)) / np.sqrt(len(w))


@wrong("reals")
def r2_plain_centre(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return 1 - np.sum(w * (y_true - y_pred) ** 2) / np.sum(w * (y_true - y_true.mean()) ** 2)


@wrong("labels", "precision")
def precision_plain_denominator(y_true, y_pred, sample_weight=None):
    hits = _weights(sample_weight, y_true)[(y_pred == 1) & (y_true == 1)].sum()
    return hits / max((y_pred == 1).sum(), 1)


@wrong("labels", "accuracy")
def accuracy_capped_weights(y_true, y_pred, sample_weight=None):
    w = _weights(sample_weight, y_true)
    return np.average(y_true == y_pred, weights=np.where((w > 50) & (w < 60), 50, w))


@wrong("reals", "median")
def median_unsorted_weights(values, weights=None):
    running = np.cumsum(_weights(weights, values))
    return np.sort(values)[np.searchsorted(running, running[-1] / 2)]


@wrong("reals", "mean")
def mean_loop_special_value(values, weights=None):
    weights = [1.0] * len(values) if weights is None else weights
    terms = (w * x for x, w in zip(values, weights, strict=True) if 2 * x != 75)
    return sum(terms) / sum(weights)
