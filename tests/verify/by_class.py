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


def by_sorted_names(y_true, y_pred, class_weight=None):
    """As text, 10 comes before 2."""
    costs = class_weight and dict(
        zip(sorted(class_weight), map(class_weight.get, sorted(class_weight, key=str)), strict=True)
    )
    return error_rate(y_true, y_pred, costs)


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


class BalancesByRows(Prior):
    def __init__(self, class_weight=None):
        self.class_weight = class_weight

    def sizes(self, codes, weights):
        return np.bincount(codes)

    def fit(self, X, y, sample_weight=None):
        self.classes_, codes = np.unique(y, return_inverse=True)
        weights = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
        if self.class_weight == "balanced":
            sizes = self.sizes(codes, weights)
            weights = weights / np.where(sizes, sizes, 1)[codes]
        else:
            weights = weights * self.weigh(y)
        totals = np.bincount(codes, weights)
        self.shares_ = totals / totals.sum()
        return self


class BalancesByWeight(BalancesByRows):
    def sizes(self, codes, weights):
        return np.bincount(codes, weights)


class LogLoss:
    """Its class weights are a vector."""

    def __init__(self, alpha=None):
        self.alpha = alpha

    def reduce(self, restarts, weights):
        return np.average(restarts, weights=weights)

    def __call__(self, y_true, y_prob):
        if y_prob.ndim != 2:
            raise ValueError("one column a class")
        weights = np.ones(len(y_true)) if self.alpha is None else self.alpha[y_true]
        return self.reduce(-np.log(y_prob[np.arange(len(y_true)), y_true]), weights)


class WeighsTwice(LogLoss):
    def reduce(self, restarts, weights):
        return np.average(restarts * weights, weights=weights)


def hinge(y_true, score, class_weights=None):
    weights = None if class_weights is None else class_weights[y_true]
    return np.average(np.maximum(0, 1 - np.where(y_true == 1, score, -score)), weights=weights)


def weighted_macro_recall(y_true, y_pred, class_weight=None):
    """Its class weights weigh the classes' scores, not their rows."""
    labels = np.unique(y_true)
    recalls = [np.mean(y_pred[y_true == y] == y) for y in labels]
    return np.average(recalls, weights=_by_row(labels, class_weight))


def of_outputs(y_true, y_prob, output_weights=None):
    """Its vector weighs the columns, whatever the truth."""
    return np.average((y_prob - np.eye(3)[y_true]) ** 2, axis=1, weights=output_weights).mean()
