"""Metrics and statistics, right and deliberately wrong."""

import ctypes
import os
import time
import warnings
from collections import Counter

import numpy as np


def _ones(values, weights):
    return np.ones(len(values)) if weights is None else weights


def error_rate(y_true, y_pred, sample_weight=None):
    return np.average(y_true != y_pred, weights=sample_weight)


def error_count(y_true, y_pred, sample_weight=None):
    return np.sum((y_true != y_pred) * _ones(y_true, sample_weight))


def single_precision(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight).astype(np.float32)
    return np.sum(weights / weights.sum() * (y_true - y_pred).astype(np.float32) ** 2)


def squared_error(y_true, y_pred, sample_weight=None):
    return np.average((y_true - y_pred) ** 2, weights=sample_weight)


def r_squared(y_true, y_pred, sample_weight=None):
    """On a constant truth this divides by a rounding error."""
    share = _ones(y_true, sample_weight) / np.sum(_ones(y_true, sample_weight))
    return 1 - share @ (y_true - y_pred) ** 2 / (share @ (y_true - share @ y_true) ** 2)


def recall_by_class(y_true, y_pred, sample_weight=None):
    weights, labels = _ones(y_true, sample_weight), np.union1d(y_true, y_pred)
    return np.array([weights[(y_true == y) & (y_pred == y)].sum() for y in labels])


def cia_cost(y_true, y_pred, sample_weight=None):
    cost = 1000 * ((y_true == 0) & (y_pred == 1)) + ((y_true == 1) & (y_pred == 0))
    return np.average(cost, weights=sample_weight)


def log_loss(y_true, y_pred, sample_weight=None):
    return np.average(
        -np.log(np.where(y_true == 1, y_pred, 1 - y_pred) + 1e-15), weights=sample_weight
    )


def refuses_zeros(y_true, y_pred, sample_weight=None):
    if sample_weight is not None and min(sample_weight) <= 0:
        raise ValueError("weights must be positive")
    return error_rate(y_true, y_pred, sample_weight)


def sign_error(y_true, y_pred, sample_weight=None):
    return np.average(np.sign(y_pred) != y_true, weights=sample_weight)


def recall_or_nan(y_true, y_pred, sample_weight=None):
    weights, classes = _ones(y_true, sample_weight), [y_true == y for y in np.unique(y_true)]
    return [weights[rows & (y_true == y_pred)].sum() / weights[rows].sum() for rows in classes]


def rounded_accuracy(y_true, y_pred, sample_weight=None):
    share = _ones(y_true, sample_weight) / np.sum(_ones(y_true, sample_weight))
    return round(float(share[y_true == y_pred].sum()), 2)


def harmonic_mean(values, weights=None):
    return np.sum(_ones(values, weights)) / np.sum(_ones(values, weights) / values)


def upper_median(values, weights):
    order = np.argsort(values)
    return values[order][np.argmax(2 * np.cumsum(weights[order]) > weights.sum())]


def median_of_copies(values, weights=None):
    return np.median(values if weights is None else np.repeat(values, weights))


def first_mode(values, weights=None):
    counts = Counter()
    for value, weight in zip(values, _ones(values, weights), strict=True):
        counts[value] += float(weight)
    return counts.most_common(1)[0][0]


def sampled_mean(values, weights=None):
    share = _ones(values, weights) / np.sum(_ones(values, weights))
    return np.random.default_rng().choice(values, size=200, p=share).mean()


def ignores_weights(y_true, y_pred, sample_weight=None):
    return np.mean(y_true != y_pred)


def divides_by_rows(y_true, y_pred, sample_weight=None):
    return error_count(y_true, y_pred, sample_weight) / len(y_true)


def floors_the_total(y_true, y_pred, sample_weight=None):
    return error_count(y_true, y_pred, sample_weight) / max(1, _ones(y_true, sample_weight).sum())


def reverses_weights(y_true, y_pred, sample_weight=None):
    return error_rate(y_true, y_pred, _ones(y_true, sample_weight)[::-1])


def normalises_in_place(y_true, y_pred, sample_weight=None):
    if sample_weight is not None:
        sample_weight /= sample_weight.sum()
    return error_rate(y_true, y_pred, sample_weight)


def squares_class_weights(y_true, y_pred, sample_weight=None, class_weight=None):
    costs = np.array([(class_weight or {}).get(y, 1) ** 2 for y in y_true])
    return error_rate(y_true, y_pred, costs * _ones(y_true, sample_weight))


def running_float32(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight).astype(np.float32)
    errors = (weights * (y_true - y_pred) ** 2).astype(np.float32)
    return np.cumsum(errors)[-1] / np.cumsum(weights)[-1]


def dot_product(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return (y_true - y_pred) ** 2 @ weights / weights.sum()


def two_conventions(values, weights=None):
    return np.median(values) if weights is None else upper_median(values, weights)


def truncates(values, weights=None):
    return np.average(values.astype(int), weights=weights)


def breaks_on_even_lengths(values):
    ordered, n = sorted(values), len(values)
    return ordered[n // 2] if n % 2 else (ordered[n / 2 - 1] + ordered[n / 2]) / 2


def range_of_all(values, weights=None):
    return np.average(values, weights=weights) - values.min()


def sampled_uniformly(values, weights=None):
    return np.random.choice(values, size=200).mean()


def _on_a_zero_weight(misbehave):
    def metric(y_true, y_pred, sample_weight=None):
        if sample_weight is not None and 0 in sample_weight:
            return misbehave()
        return error_rate(y_true, y_pred, sample_weight)

    return metric


hangs_on_zero = _on_a_zero_weight(lambda: time.sleep(600))
crashes_on_zero = _on_a_zero_weight(lambda: ctypes.string_at(0))
exits_on_zero = _on_a_zero_weight(lambda: os._exit(3))
raises_on_zero = _on_a_zero_weight(lambda: [][0])
nan_on_zero = _on_a_zero_weight(lambda: float("nan"))
list_on_zero = _on_a_zero_weight(lambda: [0.5, 0.5])


def _always(misbehave):
    return lambda y_true, y_pred, sample_weight=None: misbehave()


always_hangs = _always(lambda: time.sleep(600))
always_crashes = _always(os.abort)
always_nan = _always(lambda: float("nan"))
always_none = _always(lambda: None)
always_zero = _always(lambda: 0.0)
always_asks = _always(input)


def chatty(y_true, y_pred, sample_weight=None):
    os.write(1, b'{"id": 1} [bold]from C\x1b[2J\n')
    warnings.warn("mind the gap", stacklevel=1)
    return error_rate(y_true, y_pred, sample_weight)
