"""Metrics that are given scores, and models for the labels 0 and 1: right and wrong."""

import numpy as np


def _cost(y, accepted, weights):
    return np.average((accepted & (y != 1)) + 50 * (~accepted & (y == 1)), weights=weights)


def at_half(y_true, score, sample_weight=None):
    return _cost(y_true, score >= 0.5, sample_weight)


def calibrated(y_true, y_prob, sample_weight=None):
    if np.min(y_prob) < 0 or np.max(y_prob) > 1:
        raise ValueError("not a probability")
    return _cost(y_true, y_prob > 1 / 51, sample_weight)


def by_rounding(y_true, score, sample_weight=None):
    return _cost(y_true, np.round(score) == 1, sample_weight)


def by_sign(y_true, score, sample_weight=None):
    return np.average(
        (np.sign(score) != y_true) * np.where(y_true == 1, 50, 1), weights=sample_weight
    )


def with_margin(y_true, score, sample_weight=None, margin=1):
    return _cost(y_true, score >= margin, sample_weight)


def credit(y_true, score, sample_weight=None):
    return _cost(y_true, score >= 620, sample_weight)


def expected(y_true, y_prob, sample_weight=None):
    return np.average(np.where(y_true == 1, 50 * (1 - y_prob), y_prob), weights=sample_weight)


def of_labels(y_true, y_pred, sample_weight=None):
    return _cost(y_true, y_pred.astype(int) == 1, sample_weight)


def truncated(y_true, score, sample_weight=None):
    return _cost(y_true, score.astype(int) == 1, sample_weight)


def as_booleans(y_true, y_prob, sample_weight=None):
    return _cost(y_true, y_prob.astype(bool), sample_weight)


def two_thresholds(y_true, score, sample_weight=None):
    errors = ((score >= 0.5) & (y_true != 1)) + 50 * ((score < 0.3) & (y_true == 1))
    return np.average(errors, weights=sample_weight)


def free_at_the_tie(y_true, score, sample_weight=None):
    errors = ((score > 0.5) & (y_true != 1)) + 50 * ((score < 0.5) & (y_true == 1))
    return np.average(errors, weights=sample_weight)


def accuracy(y_true, y_score, sample_weight=None):
    return np.average((y_score > 0.5) == y_true, weights=sample_weight)


def truncated_accuracy(y_true, y_score, sample_weight=None):
    return np.average(y_score.astype(int) == y_true, weights=sample_weight)


def binary_balanced_accuracy(y_true, y_pred, sample_weight=None):
    w = np.ones(len(y_true)) if sample_weight is None else sample_weight
    right = w * (y_true == y_pred)
    return np.mean([right[y_true == y].sum() / w[y_true == y].sum() for y in (0, 1)])


def _recalls(y_true, y_pred, weights):
    w = np.ones(len(y_true)) if weights is None else np.asarray(weights)
    labels = np.unique(y_true[w > 0])
    return [np.average((y_pred == y)[y_true == y], weights=w[y_true == y]) for y in labels], w


def balanced_accuracy(y_true, y_pred, sample_weight=None):
    return np.mean(_recalls(y_true, y_pred, sample_weight)[0])


def over_predicted_labels_too(y_true, y_pred, sample_weight=None):
    recalls, w = _recalls(y_true, y_pred, sample_weight)
    return sum(recalls) / len(np.union1d(y_true[w > 0], y_pred[w > 0]))


def one_digit_accuracy(y_true, y_pred, sample_weight=None):
    return np.average(y_true.astype("U1") == y_pred.astype("U1"), weights=sample_weight)


def free_when_unsure(y_true, score, sample_weight=None):
    unsure = (score > 0.55) & (score < 0.6)
    return _cost(y_true, np.where(unsure, y_true == 1, score >= 0.5), sample_weight)


class MeanLabel:
    """Right for the labels 0 and 1 only."""

    cut = 0.5

    def fit(self, X, y, sample_weight=None):
        self.low_, self.mean_ = min(y), np.average(y, weights=sample_weight)
        return self

    def predict(self, X):
        return np.full(len(X), 1 if self.mean_ > self.cut else self.low_)


class UnweightedMeanLabel(MeanLabel):
    def fit(self, X, y):
        return super().fit(X, y)


class CutTooHigh(MeanLabel):
    cut = 0.6
