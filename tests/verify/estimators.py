"""Estimators, right and deliberately wrong, that owe nothing to any library's base classes."""

import numpy as np


class Ridge:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y, sample_weight=None):
        weights = self.weights(y, sample_weight)
        inputs = np.c_[np.ones(len(y)), X]
        gram = inputs.T * weights @ inputs + self.alpha * np.eye(inputs.shape[1])
        self.w = np.linalg.solve(gram, inputs.T * weights @ y)

    def weights(self, y, given):
        return np.ones(len(y)) if given is None else given

    def predict(self, X):
        return self.w[0] + X @ self.w[1:]


class RootWeights(Ridge):
    def weights(self, y, given):
        return np.sqrt(super().weights(y, given))


class IgnoresWeights(Ridge):
    def weights(self, y, given):
        return np.ones(len(y))


class CentresInPlace(Ridge):
    def fit(self, X, y, sample_weight=None):
        X -= X[0].copy()
        super().fit(X, y, sample_weight)


class OnePrediction(Ridge):
    def predict(self, X):
        return self.w[0]


class Majority:
    def __init__(self, class_weight=None, cost_of_accepting=1):
        self.class_weight, self.cost_of_accepting = class_weight, cost_of_accepting

    def fit(self, X, y, sample_weight=None):
        weights = np.ones(len(y)) if sample_weight is None else sample_weight
        mass = {label: weights[y == label].sum() * self.cost(label) for label in np.unique(y)}
        self.label = max(mass, key=mass.get)

    def cost(self, label):
        return (self.class_weight or {}).get(label, 1) / (
            self.cost_of_accepting if label == 1 else 1
        )

    def predict(self, X):
        return np.full(len(X), self.label)


class ForgetsClassWeights(Majority):
    def cost(self, label):
        return 1


class Bootstrap:
    """The mean of a resample, whose draws under one seed differ between the sides."""

    def __init__(self, random_state=0):
        self.random = np.random.default_rng(random_state)

    def fit(self, X, y, sample_weight=None):
        self.mean = self.random.choice(y, 100, p=self.shares(sample_weight)).mean()

    def shares(self, weights):
        return None if weights is None else weights / weights.sum()

    def predict(self, X):
        return np.full(len(X), self.mean)


class SquaredBootstrap(Bootstrap):
    def shares(self, weights):
        return super().shares(None if weights is None else weights**2)


class RidgeSign(Ridge):
    """Only for the labels -1 and +1, and with no scores to show its regulariser."""

    def predict(self, X):
        return np.where(super().predict(X) > 0, 1, -1)
