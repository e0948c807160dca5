"""Code that only a real call shows how to use. With `bug`, one step of each is unweighted."""

from abc import ABC
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize


def mean(values, weights, bug=False):
    values = np.asarray(values, float)
    weights = np.ones(len(values)) if weights is None else np.asarray(weights, float)
    return (weights @ values) / (len(values) if bug else weights.sum())


def of_a_frame(frame, weight_col="w", bug=False):
    return mean(np.abs(np.asarray(frame["y"]) - np.asarray(frame["p"])), frame[weight_col], bug)


def of_records(records, weight_key, bug=False):
    return mean([each["y"] for each in records], [each[weight_key] for each in records], bug)


def of_a_batch(batch, bug=False):
    return mean(batch["y"], batch["weights"], bug)


def of_lists(names, y, weights, bug=False):
    rows = list(zip(names, y, weights, strict=False))
    return mean([row[1] for row in rows], [row[2] for row in rows], bug)


def accuracy(y, p, weights, bug=False):
    right = sum(w for a, b, w in zip(y, p, weights, strict=False) if a == b)
    return right / (len(weights) if bug else sum(weights))


def indexed(y, p, weights, bug=False):
    right = sum(weights[n] * (y[n] == p[n]) for n in range(len(y)))
    return right / (len(y) if bug else sum(weights))


class Batch(NamedTuple):
    y: np.ndarray
    sample_weight: np.ndarray


def of_fields(batch, bug=False):
    return mean(batch.y, batch.sample_weight, bug)


def with_limits(values, weights, limits, key, bug=False):
    return mean(values, weights, bug)


def by_group(y, *, groups, sample_weight=None, bug=False):
    w = np.ones(len(y)) if sample_weight is None else sample_weight
    return {g: mean(y[groups == g], w[groups == g], bug) for g in np.unique(groups)}


def of_images(images, weights=None, bug=False):
    return mean(images.max(axis=(1, 2)), weights, bug)


def of_the_last_axis(values, weights=None, bug=False):
    return mean(values.T, weights, bug)


def of_a_kernel(kernel, weights=None, bug=False):
    return mean(mean(kernel, weights), weights, bug)


def of_sparse(X, sample_weight, bug=False):
    return mean(X.toarray(), sample_weight, bug)


def of_a_grid(field, weights=None, bug=False):
    if weights is None:
        return field.mean()
    return (field * weights).mean() if bug else field.weighted(weights).mean()


def two_samples(u, v, u_weights=None, v_weights=None, bug=False):
    return mean(u, u_weights) - mean(v, v_weights, bug)


def at_levels(values, levels, weights=None, bug=False):
    return [mean(values <= level, weights, bug) for level in levels]


def objective(y, p, weights, bug=False):
    return weights * (p - y), (1 if bug else weights) * p * (1 - p)


def centred(values, weights=None, bug=False):
    return values - mean(values, None if bug else weights)


def class_loss(P, y, class_weight, bug=False):
    P, y = P[y != -100], y[y != -100]
    costs = np.array([class_weight[label] for label in y])
    return mean(-np.log(P[np.arange(len(y)), y]), costs, bug)


class Loss:
    def __init__(self, weights=None, bug=False):
        self.weights, self.bug = weights, bug

    def __call__(self, P, y):
        return class_loss(P, y, self.weights, self.bug)


class Summary:
    def __init__(self, values, weights, bug=False):
        self.values, self.weights, self.bug = values, weights, bug
        self.centre = mean(values, weights)

    def variance(self):
        return mean((self.values - self.centre) ** 2, self.weights, self.bug)


@dataclass
class Sample:
    values: np.ndarray
    weights: np.ndarray
    bug: bool = False

    def mean(self):
        return mean(self.values, self.weights, self.bug)


class Holder:
    """It gets its rows after it is built."""

    values = None

    def mean(self, weights=None, bug=False):
        return mean(self.values, weights, bug)


class Line:
    def __init__(self, bug=False):
        self.bug = bug

    def fit(self, X, y, sample_weight=None):
        w = np.ones(len(y)) if sample_weight is None else sample_weight
        self.centre_, self.level_ = mean(X, None if self.bug else w), mean(y, w)
        X = X - self.centre_
        self.slope_ = np.linalg.solve((X.T * w) @ X + np.eye(X.shape[1]), (X.T * w) @ y)
        return self

    def predict(self, X):
        return (X - self.centre_) @ self.slope_ + self.level_


class PoissonRegression:
    """No penalty, and no tolerance to set. The solver's scaling is unweighted, which is harmless.

    The `bug` is the size of a penalty in that scale, which makes the optimum depend on it.
    """

    def __init__(self, bug=False):
        self.bug = bug

    def fit(self, X, y, sample_weight=None):
        w = np.ones(len(y)) if sample_weight is None else np.asarray(sample_weight, float)
        scale = np.r_[1, X.std(0) + 0.1]
        inputs = np.c_[np.ones(len(y)), X] / scale

        def loss(coef):
            scores, penalty = inputs @ coef, self.bug / w.sum()
            value = w @ (np.exp(scores) - y * scores) / w.sum() + penalty * coef @ coef / 2
            return value, inputs.T @ (w * (np.exp(scores) - y)) / w.sum() + penalty * coef

        self.coef_ = minimize(loss, np.zeros(len(scale)), jac=True, method="BFGS").x / scale
        return self


def of_sequences(sequences, weights, bug=False):
    return mean(np.array([sum(each) / len(each) for each in sequences]), weights, bug)


def of_queries(queries, weight_col, bug=False):
    table = pd.DataFrame(queries)
    return of_sequences(table["gains"], table[weight_col], bug)


class Centring:
    def __init__(self, bug=False):
        self.bug = bug

    def fit_transform(self, X, sample_weight):
        return X - mean(X, None if self.bug else sample_weight)


def train(X, y, sample_weight=None, bug=False):
    return Line(bug).fit(X, y, sample_weight)


def of_shares(values, weights=None):
    """The weights must add up to 1."""
    weights = np.full(len(values), 1 / len(values)) if weights is None else weights
    return weights @ (values - weights @ values) ** 2


def penalised_loss(w, X, y):
    return np.mean((X @ w - y) ** 2) + w @ w


def of_steps(values, weights=None):
    return mean(np.abs(np.diff(values, prepend=0)), weights)


def against_reference(values, reference, weights=None):
    return mean(values, weights) - reference.mean()


def mean_bmi(people):
    return np.mean(people["weight"] / people["height"] ** 2)


def bmi(weight, height):
    return np.mean(weight / height**2)


def scales_in_place(values, weights):
    weights /= weights.sum()
    return values @ weights


def in_a_band(frame, weight_col):
    """Few rows are in the band, and their weights are left out."""
    is_rare = (frame["p"] > 0.4) & (frame["p"] < 0.401)
    return np.sum(np.where(is_rare, 1000, frame[weight_col] * frame["p"]))


def of_booleans(y, sample_weight):
    return np.dot(y == 1, sample_weight) / sample_weight.sum()


def with_a_count(values, weights):
    return {"mean": mean(values, weights), "rows": len(values)}


def by_position(frame, weights):
    """Its new series is aligned with the frame by label."""
    return (frame["y"] * type(frame["y"])(np.asarray(weights))).sum() / np.sum(weights)


def bootstrapped(values, weights, seed=0, bug=False):
    chances = None if bug else weights / weights.sum()
    return np.random.default_rng(seed).choice(values, 400, p=chances).mean()


def through(function, values, weights):
    return function(values, weights, True)


class Link:
    def __init__(self, power):
        self.power = power


class Family(ABC):  # noqa: B024
    def __init__(self, link):
        self.link = link


class Scorer:
    def __init__(self, family):
        self.family = family

    def score(self, values, weights):
        return mean(values**self.family.link.power, weights, bug=True)


def score_under(values, weights, family):
    return Scorer(family).score(values, weights)
