"""Wrong definitions of targets, errors and weights."""

from learnlaws.definitions.costs import Costs, threshold
from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.errors import absolute, zero_one
from learnlaws.definitions.ideal import Interval, bayes_error, ideal, medians, modes
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.targets import flip_noise, joint
from learnlaws.definitions.weights import (
    class_weights,
    error_per_example,
    error_per_weight,
    reweighted,
)


def uniform(distribution):
    return empirical(distribution.masses.keys())


def transposed(costs):
    return Costs(false_accept=costs.false_reject, false_reject=costs.false_accept)


def ignoring_x(pairs):
    return lambda x: pairs.map(lambda pair: pair[1])


def lower_median(error, labels):
    return Interval(medians(labels).low, medians(labels).low)


def without_repeats(error, h, sample):
    return e_in(error, h, list(set(sample)))


def best_constant(error, pairs):
    return bayes_error(error, pairs.map(lambda pair: ("any x", pair[1])))


WRONG = {
    "targets.factors": lambda inputs, target: joint(uniform(inputs), target),
    "targets.product": ignoring_x,
    "targets.deterministic": lambda f: flip_noise(f, keep=0.99),
    "noise.mean-zero": lambda target, x: target(x).map(lambda y: y - min(modes(target(x)))),
    "noise.flip": lambda f, keep: flip_noise(f, keep=1 - keep),
    "noise.flip-half": lambda f, keep: flip_noise(f, keep=(1 + keep) / 2),
    "risk.empirical": without_repeats,
    "risk.unbiased": without_repeats,
    "risk.squared-split": lambda target: lambda x: medians(target(x)).low,
    "ideal.mode": lambda error, labels: {min(modes(labels))},
    "ideal.median": lower_median,
    "ideal.mean": lambda error, labels: ideal(absolute, labels),
    "ideal.threshold": lambda costs: threshold(transposed(costs)),
    "ideal.bayes-bound": best_constant,
    "ideal.bayes-attained": lambda error, pairs: 0,
    "ideal.bayes-candidates": lambda error, pairs, candidates: bayes_error(error, pairs),
    "ideal.ignores-inputs": ignoring_x,
    "ideal.follows-costs": lambda error, labels: ideal(zero_one, labels),
    "weights.per-example": error_per_weight,
    "weights.minimisers": lambda error, h, sample, weights: e_in(error, h, sample),
    "weights.split": error_per_example,
    "weights.costs": lambda costs, sample: [w + 1 for w in class_weights(costs, sample)],
    "weights.reweighted": lambda costs, pairs: uniform(reweighted(costs, pairs)),
    "weights.duplication": error_per_example,
    "weights.zero": error_per_example,
    "weights.scale": error_per_example,
    "weights.unit": lambda *given: error_per_weight(*given) + 1,
    "weights.class": error_per_example,
    "weights.order": lambda error, h, sample, w: error_per_weight(error, h, sample, w[::-1]),
}
