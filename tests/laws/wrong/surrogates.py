from learnlaws.definitions.ideal import Interval
from learnlaws.definitions.surrogates import (
    EQUAL_COSTS,
    Hinge,
    SignError,
    SquaredSurrogate,
    flip_likelihood,
    least_squares_line,
)


def zero_accepts(costs=EQUAL_COSTS):
    return lambda s, y: costs(+1 if s >= 0 else -1, y)


def perceptron_loss(costs=EQUAL_COSTS):
    return lambda s, y: costs.of_misclassifying(y) * max(0, -y * s)


def without_the_endless_ties(error, labels):
    best = error.minimisers(labels)
    return Interval(best.low, best.high)


def without_costs(error, labels):
    return type(error)().minimisers(labels)


def keep_as_noise_level(h, sample, keep):
    return flip_likelihood(h, sample, keep=1 - keep)


WRONG = {
    "surrogate.true-error": zero_accepts,
    "surrogate.squared-bound": lambda costs=EQUAL_COSTS: SquaredSurrogate(),
    "surrogate.hinge-bound": perceptron_loss,
    "surrogate.risk-bound": lambda costs=EQUAL_COSTS: lambda s, y: SignError(costs)(-s, y),
    "surrogate.squared-ideal": lambda error, labels: Hinge(error.costs).minimisers(labels),
    "surrogate.hinge-ideal": without_the_endless_ties,
    "surrogate.squared-sign": without_costs,
    "surrogate.hinge-sign": without_costs,
    "surrogate.least-squares": lambda sample, **_: least_squares_line(sample),
    "surrogate.flip-likelihood": lambda h, rows, keep: flip_likelihood(h, set(rows), keep=keep),
    "surrogate.likeliest": keep_as_noise_level,
}
