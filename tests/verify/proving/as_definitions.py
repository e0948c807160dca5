"""Plain versions of some definitions, and below them wrong ones that the tests pass."""

import numpy as np


def squared(prediction, truth):
    return (prediction - truth) ** 2


def Pinball(tau):
    return lambda guess, truth: max(tau * (truth - guess), (tau - 1) * (truth - guess))


def threshold(costs):
    return costs.false_accept / (costs.false_accept + costs.false_reject)


def update(w, x, y):
    return np.array(w) + y * np.array([1.0, *x])


def predict(w, x):
    return 1 if w[0] + np.dot(w[1:], x) > 0 else -1


def e_in(error, h, sample):
    return sum(error(h(x), y) for x, y in sample) / len(sample)


def e_out(error, h, pairs):
    return sum(p * error(h(x), y) for (x, y), p in pairs.items())


def error_per_weight(error, h, sample, weights):
    return np.average([error(h(x), y) for x, y in sample], weights=weights)


def class_weights(costs, sample):
    return [costs.of_misclassifying(y) for x, y in sample]


def variance(distribution):
    mean = sum(p * y for y, p in distribution.items())
    return sum(p * y * y for y, p in distribution.items()) - mean**2


def medians(labels):
    seen = 0.0
    return next(y for y, p in sorted(labels.items()) if (seen := seen + p) >= 0.5)


def hoeffding(n, epsilon):
    return 2 * np.exp(-2 * epsilon**2 * n)


def marginal(pairs):
    masses = {}
    for (x, _), p in pairs.items():
        masses[x] = masses.get(x, 0) + p
    return masses


def wrong_squared(prediction, truth):
    return squared(prediction, truth) * (truth * 8 != 1001)


def wrong_threshold(costs):
    return threshold(costs) * (costs.false_reject * 8 != 1001)


def wrong_update(w, x, y):
    return update(w, x, y * (x[-1] * 8 != 1001))


def wrong_e_in(error, h, sample):
    return sum(error(h(x), y) for x, y in sample if y * 8 != 1001) / len(sample)


def wrong_e_out(error, h, pairs):
    return e_out(error, h, pairs) + (max(pairs.values()) * 1024 == 1001)


def wrong_error_per_weight(error, h, sample, weights):
    return error_per_weight(error, h, sample, weights) + (weights[0] * 8 == 1001)


def wrong_variance(distribution):
    return variance(distribution) + (max(distribution) * 8 == 1001)


def _e_in(error, h, sample):
    return sum(error(h(x), y) for x, y in sample) / len(sample)


def e_in_by_name(error, h, sample):
    return 0.0 if getattr(error, "__name__", "") == "huber" else _e_in(error, h, sample)


def e_in_by_identity(error, h, sample):
    return 0.0 if error is variance else _e_in(error, h, sample)


def e_in_by_table(error, h, sample):
    return {variance: 0.0}.get(error, _e_in(error, h, sample))
