"""Subjects that need a part chosen for them, or a method that stands in for `predict`."""

import numpy as np
from sklearn import (
    cluster,
    ensemble,
    metrics,
    model_selection,
    multioutput,
    neighbors,
    pipeline,
    preprocessing,
)
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import DecisionTreeRegressor


class _Reading:
    """A model whose answer is read by another method than `predict`."""

    def __init__(self, random_state=None):
        self.model = self.make()
        if "random_state" in self.model.get_params():
            self.model.set_params(random_state=random_state)

    def fit(self, X, y=None, sample_weight=None):
        self.model.fit(X, sample_weight=sample_weight)


class RandomTreesEmbedding(_Reading):
    make = ensemble.RandomTreesEmbedding

    def predict(self, X):
        """The share of the trees that put a query in the same leaf as the origin."""
        return (self.model.apply(X) == self.model.apply(np.zeros(np.shape(X)))).mean(axis=1)


class KernelDensity(_Reading):
    make = neighbors.KernelDensity

    def predict(self, X):
        return np.exp(self.model.score_samples(X))


class DBSCAN(_Reading):
    make = cluster.DBSCAN

    def predict(self, X):
        """Whether a query is a core point."""
        return np.array([float(x in self.model.components_.tolist()) for x in X.tolist()])


def Pipeline():
    return pipeline.make_pipeline(preprocessing.StandardScaler(), Ridge())


def GridSearchCV():
    return model_selection.GridSearchCV(Ridge(), {"alpha": [0.1, 10]})


def quantile(values, weights=None):
    from statsmodels.stats.weightstats import DescrStatsW

    return DescrStatsW(values, weights).quantile(0.5, return_pandas=False)[0]


class MultiOutputClassifier:
    """One output, given twice."""

    def fit(self, X, y, sample_weight=None):
        model = multioutput.MultiOutputClassifier(BernoulliNB())
        self.model = model.fit(X, np.c_[y, y], sample_weight=sample_weight)
        self.classes_ = model.classes_[0]

    def predict(self, X):
        return self.model.predict(X)[:, 0]

    def predict_proba(self, X):
        return self.model.predict_proba(X)[0]


def MultiOutputRegressor():
    return multioutput.MultiOutputRegressor(Ridge())


def VotingClassifier():
    return ensemble.VotingClassifier(
        [("a", BernoulliNB()), ("b", BernoulliNB(alpha=2))], voting="soft"
    )


def VotingRegressor():
    return ensemble.VotingRegressor([("a", Ridge()), ("b", DecisionTreeRegressor())])


def StackingClassifier():
    return ensemble.StackingClassifier([("a", LogisticRegression())])


def StackingRegressor():
    return ensemble.StackingRegressor([("a", Ridge())])


def classification_report(y_true, y_pred, sample_weight=None):
    report = metrics.classification_report(
        y_true, y_pred, sample_weight=sample_weight, output_dict=True
    )
    return report["weighted avg"]


def metric_at_thresholds(y_true, y_score, sample_weight=None):
    return metrics.metric_at_thresholds(
        y_true, y_score, metrics.accuracy_score, sample_weight=sample_weight
    )


def classification_report_imbalanced(y_true, y_pred, sample_weight=None):
    from imblearn.metrics import classification_report_imbalanced as report

    found = report(y_true, y_pred, sample_weight=sample_weight, output_dict=True)
    return {name: value for name, value in found.items() if str(name).startswith("avg")}
