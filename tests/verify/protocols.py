"""Boosting objectives, transformers with fit_transform, and used metrics: right and wrong."""

import numpy as np


def _weights(y, given):
    return np.ones(len(y)) if given is None else np.asarray(given, float)


def logistic(y_true, y_pred, sample_weight=None):
    p, w = (1 + np.tanh(y_pred / 2)) / 2, _weights(y_true, sample_weight)
    return w * (p - y_true), w * p * (1 - p)


def plain_hessian(y_true, y_pred, sample_weight=None):
    return logistic(y_true, y_pred, sample_weight)[0], logistic(y_true, y_pred)[1]


def plain_gradient(y_true, y_pred, sample_weight=None):
    return logistic(y_true, y_pred)[0], logistic(y_true, y_pred, sample_weight)[1]


def ignores_weights(y_true, y_pred, sample_weight=None):
    return logistic(y_true, y_pred)


def residuals_and_ones(y_true, y_pred, sample_weight=None):
    w = _weights(y_true, sample_weight)
    return {"grad": w * (y_true - y_pred), "hess": np.ones(len(w))}


def losses_and_residuals(y_true, y_pred, sample_weight=None):
    """The residual is no derivative of the loss, so it need not be weighted."""
    return _weights(y_true, sample_weight) * (y_pred - y_true) ** 2, y_pred - y_true


def stacked(y_true, y_pred, sample_weight=None):
    return np.stack(logistic(y_true, y_pred, sample_weight))


def plain_stacked_hessian(y_true, y_pred, sample_weight=None):
    return list(plain_hessian(y_true, y_pred, sample_weight))


def of_probabilities(y_true, y_prob, sample_weight=None):
    return _weights(y_true, sample_weight) * (y_prob - y_true), y_prob * (1 - y_prob)


def softmax(y_true, logits, sample_weight=None):
    p = np.exp(logits - logits.max(axis=1, keepdims=True))
    p, w = p / p.sum(axis=1, keepdims=True), _weights(y_true, sample_weight)[:, None]
    return w * (p - np.eye(p.shape[1])[y_true]), w * 2 * p * (1 - p)


def plain_softmax_hessian(y_true, logits, sample_weight=None):
    return softmax(y_true, logits, sample_weight)[0], softmax(y_true, logits)[1]


class Centre:
    def fit(self, X, y=None, sample_weight=None):
        self.mean_ = np.average(X, axis=0, weights=sample_weight)
        return self

    def transform(self, X):
        return np.asarray(X) - self.mean_

    def fit_transform(self, X, y=None, sample_weight=None):
        return self.fit(X, y, sample_weight).transform(X)


class DropsWeights(Centre):
    def fit_transform(self, X, y=None, sample_weight=None):
        return self.fit(X, y).transform(X)


class DropsKeywords(Centre):
    def fit_transform(self, X, y=None, **fit_params):
        return self.fit(X, y).transform(X)


class TakesNoWeightsAtOnce(Centre):
    def fit_transform(self, X, y=None):
        return self.fit(X, y).transform(X)


class LeavesOneOut(Centre):
    def fit_transform(self, X, y=None, sample_weight=None):
        return super().fit_transform(X, y, sample_weight) * len(X) / (len(X) - 1)


class Imputer(Centre):
    def fit(self, X, y=None, sample_weight=None):
        weights = _weights(X, sample_weight)[:, None] * ~np.isnan(X)
        self.mean_ = (weights * np.nan_to_num(X)).sum(axis=0) / weights.sum(axis=0)
        return self

    def transform(self, X):
        return np.where(np.isnan(X), self.mean_, X)


class ImputerDropsWeights(Imputer, DropsWeights):
    pass


class Shift(Centre):
    """Only a weight of zero moves it."""

    def fit(self, X, y=None, sample_weight=None):
        self.mean_ = np.asarray(X)[_weights(X, sample_weight) > 0].min(axis=0)
        return self


class ShiftDropsWeights(Shift, DropsWeights):
    pass


class Error:
    """It has no way to start afresh."""

    def __init__(self, power=1):
        self.power, self.total, self.weight = power, 0.0, 0.0

    def update(self, y_true, y_pred, sample_weight=None):
        weights = _weights(y_true, sample_weight)
        self.total += weights @ np.abs(y_true - y_pred) ** self.power
        self.weight += weights.sum()

    def compute(self):
        return self.total / self.weight if self.weight else 0.0


class Cloned(Error):
    def clone(self):
        return Cloned(self.power)


class Cleared(Error):
    def clear(self):
        self.total = self.weight = 0.0


class Opaque(Error):
    def __init__(self, exponent=1):
        super().__init__(exponent)
