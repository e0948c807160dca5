"""Transformers, pipelines, searches and models that are built from their data."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SQUARED = "neg_mean_squared_error"


class Centre:
    def fit(self, X, sample_weight=None):
        self.mean_ = np.average(np.asarray(X), axis=0, weights=sample_weight)

    def transform(self, X):
        return np.asarray(X) - self.mean_


class PlainSpread(Centre):
    def fit(self, X, sample_weight=None):
        super().fit(X, sample_weight)
        self.spread_ = 1 + np.asarray(X).std(axis=0)

    def transform(self, X):
        return super().transform(X) / self.spread_


class FirstAxis(Centre):
    def fit(self, X, sample_weight=None):
        super().fit(X, sample_weight)
        roots = np.sqrt(np.ones(len(X)) if sample_weight is None else np.asarray(sample_weight))
        _, sizes, axes = np.linalg.svd(roots[:, None] * (np.asarray(X) - self.mean_))
        self.axis = axes[0] * sizes[0]

    def transform(self, X):
        return super().transform(X) @ self.axis


def pipeline():
    return make_pipeline(StandardScaler(), Ridge())


def routed_pipeline():
    import sklearn

    sklearn.set_config(enable_metadata_routing=True)
    steps = (step.set_fit_request(sample_weight=True) for step in (StandardScaler(), Ridge()))
    return make_pipeline(*steps)


def pipeline_with_plain_step():
    return make_pipeline(PCA(1), Ridge())


def search():
    return GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=2, scoring=SQUARED)


class ScoresWithoutWeights:
    """Its predictions are right; its score is not."""

    def __init__(self, cv=5):
        self.cv = cv

    def fit(self, X, y, sample_weight=None):
        y, w = np.asarray(y), np.ones(len(y)) if sample_weight is None else np.array(sample_weight)
        folds = np.array_split(np.arange(len(y)), self.cv) if isinstance(self.cv, int) else ()
        splits = [(np.setdiff1d(range(len(y)), test), test) for test in folds] or self.cv
        errors = [(y[b] - np.average(y[a], weights=w[a])) ** 2 for a, b in splits]
        self.best_score_ = -np.mean([np.mean(each) for each in errors])
        self.model = DummyRegressor().fit(X, y, sample_weight=w)

    def predict(self, X):
        return self.model.predict(X)


class Line:
    """Its targets come first, and `fit` returns the results."""

    def __init__(self, endog, exog=None, weights=1.0):
        self.endog, self.exog = np.asarray(endog), np.asarray(exog)
        self.weights = np.ones(len(endog)) * np.asarray(weights)

    def fit(self):
        X, w = self.exog, self.weights
        return _Results(np.linalg.solve(X.T * w @ X + np.eye(X.shape[1]), X.T * w @ self.endog))


class LineOfSquares(Line):
    def __init__(self, endog, exog=None, weights=1.0):
        super().__init__(endog, exog, np.asarray(weights, float) ** 2)


class _Results:
    def __init__(self, params):
        self.params = params

    def predict(self, exog):
        return np.asarray(exog) @ self.params


class Leaves:
    """Two parameters count rows, so no one change mends it."""

    def __init__(self, min_leaf=3, least_in_bin=4, rate=1.0, centred=True):
        self.least, self.rate, self.centred = max(min_leaf, least_in_bin), rate, centred

    def fit(self, X, y, sample_weight=None):
        mean = np.average(np.asarray(y), weights=sample_weight)
        self.mean = self.rate * mean * (1 if len(y) >= self.least else 0.5) + self.centred

    def predict(self, X):
        return np.full(len(X), self.mean)


class Density:
    def fit(self, X, y=None, row_weight=None):
        self.centre = np.average(X, axis=0, weights=row_weight)

    def score_samples(self, X):
        return -np.sum((X - self.centre) ** 2, axis=1)


class Stump:
    """A depth of 1 closes the gap on two rows by luck, and a rate of 0 by learning nothing."""

    def __init__(self, depth=3, rate=0.5):
        self.depth, self.rate = depth, rate

    def fit(self, X, y, sample_weight=None):
        is_exact = self.depth == 1 and max(sample_weight if sample_weight is not None else [1]) < 3
        self.mean = np.average(y, weights=sample_weight)
        self.slope = self.rate * (2 if is_exact and len(y) < 5 else 2 + 1 / len(y))

    def predict(self, X):
        return self.mean + self.slope * np.asarray(X)[:, 0]


class FillsInTheMean:
    def fit(self, X, y=None, sample_weight=None):
        weights = np.ones(len(X)) if sample_weight is None else np.asarray(sample_weight, float)
        self.mean_ = np.nansum(np.asarray(X).T * weights, axis=1) / (weights @ ~np.isnan(X))

    def transform(self, X):
        return np.where(np.isnan(X), self.mean_, X)


class FillsInThePlainMean(FillsInTheMean):
    def fit(self, X, y=None, sample_weight=None):
        super().fit(X)


def stack():
    from sklearn.ensemble import StackingClassifier
    from sklearn.naive_bayes import BernoulliNB

    return StackingClassifier([("a", BernoulliNB())])
