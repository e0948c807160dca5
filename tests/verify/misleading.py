"""Realistic bugs for which a wrong explanation is close at hand."""

import numpy as np


def _arrays(*columns):
    *data, weights = columns
    weights = np.ones(len(data[0])) if weights is None else np.asarray(weights, float)
    return (*map(np.asarray, data), weights)


def _without_weightless_rows(*columns):
    *data, w = _arrays(*columns)
    return (*(column[w > 0] for column in data), w[w > 0])


def f1_by_row_counts(y_true, y_pred, sample_weight=None):
    """Each class's F1 is weighted, but their average is by row counts."""
    y, guess, w = _without_weightless_rows(y_true, y_pred, sample_weight)
    labels, counts = np.unique(y, return_counts=True)
    f1 = [2 * w[(y == k) & (guess == k)].sum() / (w @ (y == k) + w @ (guess == k)) for k in labels]
    return np.average(f1, weights=counts)


def reliability_variance(values, weights=None):
    """Right, for weights that are reliabilities."""
    x, w = _arrays(values, weights)
    w = w / w.sum()
    return w @ (x - w @ x) ** 2 * (1 + w @ w)


def calibration_error(y_true, y_prob, sample_weight=None, n_bins=4):
    """A bin's share is that of its rows."""
    y, p, w = _without_weightless_rows(y_true, y_prob, sample_weight)
    bins = np.minimum((p * n_bins).astype(int), n_bins - 1)
    errors = (y == 1) - p
    inside = [bins == b for b in np.unique(bins)]
    return sum(at.mean() * abs(np.average(errors[at], weights=w[at])) for at in inside)


def trimmed_mean(values, weights=None, k=1):
    """It clips at the k-th row from each end, whatever the weights."""
    x, w = _arrays(values, weights)
    ordered, k = np.sort(x), min(k, (len(x) - 1) // 2)
    return np.average(np.clip(x, ordered[k], ordered[-1 - k]), weights=w)


def shrunk_mean(values, weights=None, k=5):
    """The prior of 1 counts as k rows."""
    x, w = _arrays(values, weights)
    return (len(x) * np.average(x, weights=w) + k) / (len(x) + k)


def blended_error(y_true, y_pred, sample_weight=None, alpha=0.3):
    """The absolute part is unweighted."""
    y, guess, w = _arrays(y_true, y_pred, sample_weight)
    errors = y.astype(float) - guess
    return (1 - alpha) * np.average(errors**2, weights=w) + alpha * np.abs(errors).mean()


def miss_rate(y_true, y_pred, sample_weight=None, pos_label=1):
    """Its weights are multiplied by the label, where they should be selected by it."""
    y, guess, w = _arrays(y_true, y_pred, sample_weight)
    wrong = (y == pos_label) & (guess != pos_label)
    return (w @ wrong + pos_label * wrong.sum()) / w.sum()


def spread(values, weights=None, centred=True):
    """It centres on the plain mean."""
    x, w = _arrays(values, weights)
    return np.average((x - centred * x.mean()) ** 2, weights=w)


def huber(y_true, y_pred, sample_weight=None, delta=None):
    """Unless it is given, delta is the plain mean of the errors."""
    y, guess, w = _arrays(y_true, y_pred, sample_weight)
    errors = np.abs(y.astype(float) - guess)
    clipped = np.minimum(errors, errors.mean() if delta is None else delta)
    return np.average(clipped * (errors - clipped / 2), weights=w)


def report(y_true, y_pred, sample_weight=None):
    """The large part ignores the weights, and the other depends on them a little."""
    y, guess, w = _arrays(y_true, y_pred, sample_weight)
    errors = np.abs(y.astype(float) - guess)
    return {"mae": errors.mean(), "level": 1000 + np.average(errors, weights=w)}


def guarded_specificity(y_true, y_pred, sample_weight=None):
    y, guess, w = _arrays(y_true, y_pred, sample_weight)
    return 1 - w @ ((y != 1) & (guess == 1)) / (w @ (y != 1) + 1e-8)


def guarded_f1(y_true, y_pred):
    y, guess = np.asarray(y_true) == 1, np.asarray(y_pred) == 1
    precision, recall = (np.sum(y & guess) / (np.sum(each) + 1e-7) for each in (guess, y))
    return 2 * precision * recall / (precision + recall + 1e-7)


def guarded_mean(values, weights=None):
    x, w = _arrays(values, weights)
    return w @ x / (w.sum() + 1e-12)


def guarded_and_wrong(y_true, y_pred, sample_weight=None):
    """Past 60 rows it drops the weights."""
    return guarded_specificity(y_true, y_pred, sample_weight if len(y_true) <= 60 else None)


def slight_and_large(values, weights=None):
    """Weightless rows move it a little; and on many rows they count in full."""
    x, w = _arrays(values, weights)
    return np.average(x, weights=np.where(w == 0, w.max() * (1e-4, 1)[60 < len(x) < 900], w))


def rare_early_stop(values, weights=None):
    """It steps towards the weighted mean; on few rows it stops at the plain one."""
    x, w = _arrays(values, weights)
    return x.mean() if len(x) <= 40 else np.average(x, weights=w)


def _design(X):
    return np.c_[np.ones(len(X)), np.asarray(X, float)]


class RidgeByRows:
    """The penalty is multiplied by the number of rows."""

    def __init__(self, alpha=0.1):
        self.alpha = alpha

    def fit(self, X, y, sample_weight=None):
        A, y, w = _arrays(_design(X), y, sample_weight)
        penalty = self.alpha * len(y) * np.eye(A.shape[1])
        self.coef = np.linalg.pinv(A.T * w @ A + penalty) @ (A.T * w @ y)

    def predict(self, X):
        return _design(X) @ self.coef


class StopsOnPlainScore:
    """Gradient descent on the weighted error, which stops once the plain error rises."""

    def __init__(self, steps=25, rate=0.5):
        self.steps, self.rate = steps, rate

    def fit(self, X, y, sample_weight=None):
        A, y, w = _without_weightless_rows(_design(X), y, sample_weight)
        w, self.coef = w / w.sum(), np.zeros(A.shape[1])
        for _ in range(self.steps):
            new = self.coef - self.rate * (A.T * w @ (A @ self.coef - y)) / (w @ A**2).sum()
            if np.mean((A @ new - y) ** 2) > np.mean((A @ self.coef - y) ** 2) * (1 + 1e-9):
                break
            self.coef = new

    def predict(self, X):
        return _design(X) @ self.coef


class PlainCentre:
    """A PCA whose axis is weighted, and whose centre is not."""

    def fit(self, X, sample_weight=None):
        X, w = _arrays(X, sample_weight)
        self.mean_ = X.mean(axis=0)
        centred = X - self.mean_
        self.components_ = np.linalg.eigh(centred.T * w @ centred)[1][:, -1:].T

    def transform(self, X):
        return (np.asarray(X) - self.mean_) @ self.components_.T


class WeighsOnlyItsSelection:
    """It keeps the three features of most weighted variance, and centres them without weights."""

    def fit(self, X, sample_weight=None):
        X, w = _arrays(X, sample_weight)
        variance = np.average((X - np.average(X, axis=0, weights=w)) ** 2, axis=0, weights=w)
        self.kept, self.mean_ = np.sort(np.argsort(-variance)[:3]), X.mean(axis=0)

    def transform(self, X):
        return (np.asarray(X) - self.mean_)[:, self.kept]


def unsorted_weights(values, weights=None):
    """It sorts the values, but not their weights."""
    x, w = _arrays(values, weights)
    return np.sort(x)[np.searchsorted(np.cumsum(w), w.sum() / 2)]


def f1_with_outer_guard(y_true, y_pred):
    y, guess = np.asarray(y_true) == 1, np.asarray(y_pred) == 1
    precision, recall = (np.sum(y & guess) / max(np.sum(each), 1) for each in (guess, y))
    return 2 * precision * recall / (precision + recall + 1e-8)
