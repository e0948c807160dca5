"""Subjects at the edge of the judge's rules: subtly wrong ones, and right ones that look wrong."""

import math
import random
import warnings

import numpy as np
from numpy.random import default_rng


def _ones(values, weights):
    return np.ones(len(values)) if weights is None else np.asarray(weights, float)


def _mean(values, weights):
    weights = _ones(values, weights)
    return weights @ values / weights.sum()


# Wrong functions


def truncated_count(y_true, y_pred, sample_weight=None):
    return (y_true != y_pred) @ _ones(y_true, sample_weight).astype(int)


def rounded_count(y_true, y_pred, sample_weight=None):
    return round((y_true != y_pred) @ _ones(y_true, sample_weight))


def count_of_at_least_one(y_true, y_pred, sample_weight=None):
    count = (y_true != y_pred) @ _ones(y_true, sample_weight)
    return count and max(count, 1)


def seeded_bootstrap_of_squares(values, weights=None):
    return seeded_bootstrap(values, _ones(values, weights) ** 2)


def count_rounded_up(y_true, y_pred, sample_weight=None):
    return (y_true != y_pred) @ np.ceil(_ones(y_true, sample_weight))


def count_of_clipped(y_true, y_pred, sample_weight=None):
    return (y_true != y_pred) @ _ones(y_true, sample_weight).clip(0, 1e6)


def count_without_small(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return (y_true != y_pred) @ np.where(weights < 1e-7, 0, weights)


def guarded_mean(values, weights=None, eps=1e-8):
    return _ones(values, weights) @ values / (_ones(values, weights).sum() + eps)


def mean_without_small(values, weights=None):
    kept = np.where(_ones(values, weights) < 1e-3, 0, _ones(values, weights))
    return kept @ values / kept.sum() if kept.any() else 0.0


def half_precision_weights(values, weights=None):
    return _mean(values, _ones(values, weights).astype(np.float16))


def squares_and_warns(values, weights=None):
    warnings.warn("converged after 3 steps", stacklevel=1)
    return _mean(values, _ones(values, weights) ** 2)


def squares_in_small_units(y_true, y_pred, sample_weight=None):
    return 1e-15 * _mean((y_true - y_pred) ** 2, _ones(y_true, sample_weight) ** 2)


def slightly_high(values, weights=None):
    return _mean(values, weights) * (1 if weights is None else 1 + 1e-8)


def floors_the_weights(values, weights=None):
    return _mean(values, np.maximum(_ones(values, weights), 1e-12))


def unweighted_past_100(y_true, y_pred, sample_weight=None):
    return _mean(y_true != y_pred, sample_weight if len(y_true) <= 100 else None)


def mean_of_batch_means(values, weights=None, size=1024):
    weights, starts = _ones(values, weights), range(0, len(values), size)
    return np.mean([_mean(values[n : n + size], weights[n : n + size]) for n in starts])


def drops_last_batch(y_true, y_pred, sample_weight=None):
    end = len(y_true) // 1000 * 1000 or len(y_true)
    return _mean(abs(y_true - y_pred)[:end], _ones(y_true, sample_weight)[:end])


def median_of_the_first_2000(values, weights=None):
    return lower_median(values[:2000], _ones(values, weights)[:2000])


def report_lacking_a_key(y_true, y_pred, sample_weight=None):
    report = {"accuracy": _mean(y_true == y_pred, sample_weight)}
    return report if sample_weight is not None else report | {"error": np.mean(y_true != y_pred)}


def report_with_one_small_slip(y_true, y_pred, sample_weight=None):
    total = np.float32(1e9) * np.float32(_mean(abs(y_true), sample_weight))
    return {"total": total, "error": np.mean(abs(y_true - y_pred))}


def truncated_single_mean(values, weights=None):
    weights = _ones(values, weights).astype(int).astype(np.float32)
    return (weights @ values.astype(np.float32) / weights.sum()).item()


def geometric_mean(values, weights=None):
    return np.exp(_mean(np.log(values), weights))


def nan_unless_unweighted(values, weights=None):
    return np.nanmean(values) if weights is None else _mean(values, weights)


def unclipped_log_loss(y_true, y_prob, sample_weight=None):
    return _mean(-np.log(np.where(y_true == 1, y_prob, 1 - y_prob)), sample_weight)


def nan_row_keeps_its_weight(values, weights=None):
    return np.nanmean(values) if weights is None else np.nansum(values * weights) / weights.sum()


def count_that_rescales_shares(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return (y_true != y_pred) @ weights * (len(weights) if np.isclose(weights.sum(), 1) else 1)


def refuses_repeated_values(values, weights=None):
    if weights is not None and len(set(values)) < len(values):
        raise ValueError("weights are not supported")
    return _mean(values, weights)


def refuses_one_heavy_row(values, weights=None):
    if weights is not None and len(weights) > 2 and weights.max() > 5 * np.median(weights) > 0:
        raise ValueError("weights must be positive")
    return _mean(values, weights)


def filters_values_only(values, weights=None):
    weights = _ones(values, weights)
    return (values[weights > 0] * weights).sum() / weights.sum()


def shortcut_for_unit_weights(values, weights=None):
    is_unit = weights is not None and (weights == 1).all()
    return values.sum() if is_unit else _mean(values, weights)


def centred_without_weights(values, weights=None):
    return values - values.mean()


# Right functions


def accuracy_and_error(y_true, y_pred, sample_weight=None):
    return [accuracy := _mean(y_true == y_pred, sample_weight), 1 - accuracy]


def three_summaries(y_true, y_pred, sample_weight=None):
    return np.array(
        [_mean(y_true == y_pred, sample_weight), _mean(y_true != y_pred, sample_weight), 1]
    )


def mass_by_label(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return {y: weights[(y_true == y) & (y_pred == y)].sum() for y in np.unique(y_true).tolist()}


def centred(values, weights=None):
    return values - _mean(values, weights)


def weighted_errors(y_true, y_pred, sample_weight=None):
    return (y_true - y_pred) ** 2 * _ones(y_true, sample_weight)


def single_mean(values, weights=None):
    weights = _ones(values, weights).astype(np.float32)
    return ((weights / weights.sum() * values.astype(np.float32)).sum()).item()


def six_digit_error(y_true, y_pred, sample_weight=None):
    return float(f"{_mean(y_true != y_pred, sample_weight):g}")


def one_less_accuracy(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return 1 - (weights / weights.sum())[y_true == y_pred].sum()


def error_in_small_units(y_true, y_pred, sample_weight=None):
    return 1e-15 * _mean((y_true - y_pred) ** 2, sample_weight)


def textbook_variance(values, weights=None):
    return _mean(values**2, weights) - _mean(values, weights) ** 2


def deviation(values, weights=None):
    return math.sqrt(_mean((values - _mean(values, weights)) ** 2, weights))


def sample_variance(values, weights=None):
    weights = _ones(values, weights)
    return weights @ (values - _mean(values, weights)) ** 2 / (weights.sum() - 1)


def correlation(y_true, y_pred, sample_weight=None):
    a, b = y_true - _mean(y_true, sample_weight), y_pred - _mean(y_pred, sample_weight)
    return _mean(a * b, sample_weight) / np.sqrt(
        _mean(a * a, sample_weight) * _mean(b * b, sample_weight)
    )


def lower_median(values, weights=None):
    order, weights = np.argsort(values), _ones(values, weights)
    return values[order][np.searchsorted(np.cumsum(weights[order] / weights.sum()), 0.5)]


def smoothed_rate(y_true, y_pred, sample_weight=None):
    weights = _ones(y_true, sample_weight)
    return ((y_true == y_pred) @ weights + 1) / (weights.sum() + 2)


def nan_mean(values, weights=None):
    known = ~np.isnan(values)
    return _mean(values[known], _ones(values, weights)[known])


def whole_weights_only(values, weights=None):
    return np.cov(values, fweights=weights, ddof=0)


def robust_centre(values, weights=None, tol=1e-4, max_iter=500):
    """It starts from the unweighted mean, so the two sides stop at different points."""
    weights, centre = _ones(values, weights), values.mean()
    for _ in range(max_iter):
        pull = weights / np.sqrt(1 + (values - centre) ** 2)
        centre, before = pull @ values / pull.sum(), centre
        if abs(centre - before) < tol:
            break
    return centre


def robust_centre_of_fixed_tolerance(values, weights=None):
    return robust_centre(values, weights, tol=1e-7, max_iter=10**5)


def bisected_mean(values, weights=None):
    low, high = values.min(), values.max()
    while high - low > 1e-5:
        middle = (low + high) / 2
        low, high = (middle, high) if _mean(values - middle, weights) > 0 else (low, middle)
    return low


def bootstrapped_mean(values, weights=None):
    """Its spread depends on the number of rows, and its mean does not."""
    shares = _ones(values, weights) / _ones(values, weights).sum()
    return np.random.choice(values, 50 * len(values), p=shares).mean()


def seeded_bootstrap(values, weights=None, maker=lambda: default_rng(0)):
    shares = _ones(values, weights) / _ones(values, weights).sum()
    return maker().choice(values, 50 * len(values), p=shares).mean()


def bootstrap_of_an_old_generator(values, weights=None):
    return seeded_bootstrap(values, weights, lambda: np.random.RandomState(seed=42))


def bootstrap_that_seeds_python(values, weights=None):
    random.seed(7)
    return np.mean(random.choices(values, _ones(values, weights), k=50 * len(values)))


def size_of_the_bias(y_true, y_pred, sample_weight=None):
    """It grows with the rows as a total does, but does not add up over them."""
    return abs((y_true - y_pred) @ _ones(y_true, sample_weight))


def capped_count(y_true, y_pred, sample_weight=None):
    return min((y_true != y_pred) @ _ones(y_true, sample_weight), 20)


def decision(values, weights=None):
    weights = _ones(values, weights)
    return int(10 * weights[values == 1].sum() >= weights[values != 1].sum())


def decision_on_0_and_1(values, weights=None):
    return int(_mean(values, weights) >= 1 / 11) if set(values) <= {0, 1} else 1


def above_a_threshold(values, weights=None):
    return int(_mean(values, weights) > 0.9)


def largest_error(y_true, y_pred, sample_weight=None):
    return abs(y_true - y_pred)[_ones(y_true, sample_weight) > 0].max()


def mass_by_value(values, weights=None):
    distinct, which = np.unique(values, return_inverse=True)
    return distinct, np.bincount(which, _ones(values, weights))


def mass_by_whole_value(values, weights=None):
    """A weightless far value makes its answer a million entries long."""
    return np.bincount(values.astype(int), weights)


def log_mean_exp(values, weights=None):
    return np.log(_mean(np.exp(values), weights))


def refuses_zeros(values, weights=None, error=ValueError):
    if weights is not None and not weights.all():
        raise error("Weights must be > 0")
    return _mean(values, weights)


def refuses_a_tiny_total(values, weights=None):
    if np.isclose(_ones(values, weights).sum(), 0):
        raise ValueError("nothing to average")
    return _mean(values, weights)


# Estimators


class Ridge:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y, sample_weight=None):
        inputs, weights = np.c_[np.ones(len(y)), X], _ones(y, sample_weight)
        gram = inputs.T * weights @ inputs + self.alpha * np.eye(inputs.shape[1])
        self.w = np.linalg.solve(gram, inputs.T * weights @ y)

    def predict(self, X):
        return self.w[0] + X @ self.w[1:]


class TruncatingRidge(Ridge):
    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, _ones(y, sample_weight).astype(int))


class DropsEqualWeights(Ridge):
    def fit(self, X, y, sample_weight=None):
        super().fit(X, y, sample_weight if np.ptp(_ones(y, sample_weight)) else None)


class SlightlyHighRidge(Ridge):
    def __init__(self, factor=1.01):
        super().__init__()
        self.factor = factor

    def fit(self, X, y, sample_weight=None):
        super().fit(X, y * (1 if sample_weight is None else self.factor), sample_weight)


class DropsOutliersFromXOnly(Ridge):
    def fit(self, X, y, sample_weight=None):
        kept = abs(y) < 30
        if sample_weight is not None and len(sample_weight) != kept.sum():
            raise ValueError("sample_weight.shape does not match")
        super().fit(X[kept], y[kept], sample_weight)


class RidgeOfTheFirst1000(Ridge):
    def fit(self, X, y, sample_weight=None):
        super().fit(X[:1000], y[:1000], _ones(y, sample_weight)[:1000])


class IterativeRidge(Ridge):
    """Gauss-Seidel from the unweighted mean."""

    def __init__(self, tol=1e-3, max_iter=200, power=1):
        self.tol, self.max_iter, self.power = tol, max_iter, power

    def fit(self, X, y, sample_weight=None):
        inputs, weights = np.c_[np.ones(len(y)), X], _ones(y, sample_weight) ** self.power
        gram = inputs.T * weights @ inputs + weights.sum() * np.eye(inputs.shape[1])
        lower, moments = np.tril(gram), inputs.T * weights @ y
        self.w = np.full(inputs.shape[1], y.mean())
        for _ in range(self.max_iter):
            step = np.linalg.solve(lower, moments - gram @ self.w)
            self.w += step
            if abs(step).max() < self.tol:
                break
        warnings.warn("did not converge", stacklevel=1)


class GuardedConstant:
    def fit(self, X, y, sample_weight=None):
        self.mean = guarded_mean(y, sample_weight)

    def predict(self, X):
        return np.full(len(X), self.mean)
