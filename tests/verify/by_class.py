"""Subjects that take class weights, right and wrong."""

import numpy as np


def _by_row(y, class_weight):
    return np.array([(class_weight or {}).get(label, 1) for label in y], float)


def error_rate(y_true, y_pred, class_weight=None):
    return np.average(y_true != y_pred, weights=_by_row(y_true, class_weight))


def mean_cost(y_true, y_pred, class_weight=None):
    return np.mean((y_true != y_pred) * _by_row(y_true, class_weight))


def by_prediction(y_true, y_pred, class_weight=None):
    return np.average(y_true != y_pred, weights=_by_row(y_pred, class_weight))


def in_insertion_order(y_true, y_pred, sample_weight=None, class_weight=None):
    weights = np.ones(len(y_true)) if sample_weight is None else np.asarray(sample_weight, float)
    if class_weight:
        codes = np.unique(y_true, return_inverse=True)[1]
        weights = weights * np.array(list(class_weight.values()))[codes]
    return np.average(y_true != y_pred, weights=weights)


class Prior:
    """Predicts each class's share of the weight."""

    def __init__(self, class_weight=None):
        self.class_weight = class_weight

    def weigh(self, y):
        return _by_row(y, self.class_weight)

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        totals = np.bincount(codes, self.weigh(y))
        self.shares_ = totals / totals.sum()
        return self

    def predict_proba(self, X):
        return np.tile(self.shares_, (len(X), 1))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(1)]


class SquaredPrior(Prior):
    def weigh(self, y):
        return super().weigh(y) ** 2
