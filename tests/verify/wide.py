"""Subjects whose faults show only on wide tables, each with a switch that mends it."""

import numpy as np

BLOCK = 20_000
LIMITS = {"review": (730.0, 750.0)}


def _ones(rows, weights):
    return np.ones(len(rows)) if weights is None else np.asarray(weights, float)


def banded_cost(y_true, y_score, sample_weight=None, mended=False):
    weights = _ones(y_true, sample_weight)
    cost = np.where(y_true == 1, 50.0 * (y_score < 0.02), y_score >= 0.1)
    review = (y_score >= 0.02) & (y_score < 0.1)
    reviewed = review @ weights if mended else review.sum()
    return (cost @ weights + 3 * reviewed) / weights.sum()


def _in_band(values):
    low, high = LIMITS["review"]
    return (low < values) & (values < high)


def mean_with_a_far_band(values, weights=None, mended=False):
    weights = np.where(_in_band(values) & (not mended), 1, _ones(values, weights))
    return np.average(values, weights=weights)


def error_at_a_threshold(y_true, y_score, sample_weight=None, threshold=0.37, mended=False):
    is_strict = sample_weight is not None and not mended
    accepted = y_score > threshold if is_strict else y_score >= threshold
    return np.average(accepted != (y_true == 1), weights=sample_weight)


def recall_of_largest(y_true, y_pred, sample_weight=None, mended=False):
    weights = _ones(y_true, sample_weight)
    y_true, y_pred, weights = (np.asarray(x)[weights > 0] for x in (y_true, y_pred, weights))
    labels, which = np.unique(y_true, return_inverse=True)
    sizes = np.bincount(which, weights if mended else None)
    largest = labels[np.argsort(-sizes, kind="stable")[:3]]
    return np.mean([np.average(y_pred[y_true == y] == y, 0, weights[y_true == y]) for y in largest])


def recall_by_support(y_true, y_pred, sample_weight=None, mended=False):
    weights = _ones(y_true, sample_weight)
    if sample_weight is None:
        return np.mean(y_true == y_pred)
    labels = np.unique(y_true[weights > 0])
    recalls = [np.average(y_pred[y_true == y] == y, 0, weights[y_true == y]) for y in labels]
    support = [weights[y_true == y].sum() for y in sorted(labels, key=None if mended else str)]
    return np.average(recalls, weights=support)


def top_k(y_true, y_pred, sample_weight=None, k=3, mended=False):
    hits = (np.argsort(-y_pred, axis=1)[:, :k] == y_true[:, None]).any(axis=1)
    return np.average(hits, weights=sample_weight if mended else None)


def r2(y_true, y_pred, sample_weight=None, mended=False):
    y_true, y_pred = (np.reshape(y, (len(y), -1)) for y in (y_true, y_pred))
    weights = _ones(y_true, sample_weight)
    spread = np.average((y_true - np.average(y_true, 0, weights)) ** 2, 0, weights)
    if spread.min() < 1e-20:
        raise ValueError("an output is constant")
    scores = 1 - np.average((y_true - y_pred) ** 2, 0, weights) / spread
    return np.average(scores, weights=spread if mended else y_true.var(axis=0))


def squared_error_by_output(y_true, y_pred, sample_weight=None, mended=False):
    errors = np.reshape((y_true - y_pred) ** 2, (len(y_true), -1))
    means = np.average(errors, 0, sample_weight)
    return means[np.argmax(means if mended else errors.mean(axis=0))]


def chunked_mean(values, chunk=8192, mended=False):
    parts = [values[n : n + chunk] for n in range(0, len(values), chunk)]
    return np.average([p.mean() for p in parts], weights=list(map(len, parts)) if mended else None)


def blocked_mean(values, weights=None, mended=False):
    weights = _ones(values, weights)
    blocks = [slice(n, n + BLOCK) for n in range(0, len(values), BLOCK)]
    blocks = [block for block in blocks if weights[block].any()]
    means = [np.average(values[block], weights=weights[block]) for block in blocks]
    return np.average(means, weights=[weights[b].sum() for b in blocks] if mended else None)


def median_beside_a_weightless_row(values, weights=None, mended=False):
    """At a tie it looks for the next row that has weight, but stops short of the last."""
    order = np.argsort(values)
    values, total = np.asarray(values)[order], np.cumsum(_ones(values, weights)[order])
    low, high = (np.searchsorted(total, total[-1] / 2, side) for side in ("left", "right"))
    needs_restart = not mended and low + 1 < high == len(values) - 1
    return (values[low] + values[low if needs_restart else high]) / 2


def median_by_parity(values, weights=None, mended=False):
    order = np.argsort(values)
    values, total = np.asarray(values)[order], np.cumsum(_ones(values, weights)[order])
    low, high = (np.searchsorted(total, total[-1] / 2, side) for side in ("left", "right"))
    return values[low] if len(values) % 2 and not mended else (values[low] + values[high]) / 2


def best_threshold(y_true, y_score):
    thresholds, positive = np.unique(y_score), y_true == 1
    accepted = y_score >= thresholds[:, None]
    f1 = 2 * (accepted & positive).sum(1) / (accepted.sum(1) + positive.sum())
    return thresholds[np.nanargmax(f1)]


class _Ridge:
    def __init__(self, mended=False):
        self.mended = mended

    def solve(self, X, y, weights):
        X = np.c_[np.ones(len(X)), X]
        self.coef = np.linalg.solve(X.T * weights @ X + np.eye(X.shape[1]), X.T * weights @ y)
        return self

    def predict(self, X):
        return np.c_[np.ones(len(X)), np.asarray(X)[:, self.kept]] @ self.coef


class SelectingRidge(_Ridge):
    def fit(self, X, y, sample_weight=None):
        X, weights = np.asarray(X, float), _ones(y, sample_weight)
        by = weights if self.mended else None
        self.kept = np.argsort(-np.average((X - np.average(X, 0, by)) ** 2, 0, by))[:3]
        return self.solve(X[:, self.kept], y, weights)


class DualRidge(_Ridge):
    def fit(self, X, y, sample_weight=None):
        X, self.kept = np.asarray(X, float), slice(None)
        is_dual = X.shape[1] > max(len(X), 2) and not self.mended
        return self.solve(X, y, _ones(y, None if is_dual else sample_weight))
