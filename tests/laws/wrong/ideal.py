from learnlaws.definitions.costs import Costs, threshold
from learnlaws.definitions.errors import Pinball, absolute, squared, zero_one
from learnlaws.definitions.ideal import Interval, bayes_error, ideal, medians, modes, quantiles
from learnlaws.definitions.risk import expected_error
from tests.laws.wrong.targets import ignoring_x


def transposed(costs):
    return Costs(false_accept=costs.false_reject, false_reject=costs.false_accept)


def lower_median(error, labels):
    return Interval(medians(labels).low, medians(labels).low)


def lower_quantile(error, labels):
    low = quantiles(labels, error.tau).low
    return Interval(low, low)


def best_constant(error, pairs):
    return bayes_error(error, pairs.map(lambda pair: ("any x", pair[1])))


WRONG = {
    "ideal.candidates": lambda error, ys, candidates: {min(ideal(error, ys, candidates))},
    "ideal.mode": lambda error, labels: {min(modes(labels))},
    "ideal.median": lower_median,
    "ideal.quantile": lower_quantile,
    "ideal.quantile-ends": lambda labels, tau: quantiles(labels, 1 - tau),
    "ideal.pinball": lambda tau: Pinball(1 - tau),
    "ideal.variance": lambda labels: expected_error(squared, medians(labels).low, labels),
    "ideal.mean": lambda error, labels: ideal(absolute, labels),
    "ideal.threshold": lambda costs: threshold(transposed(costs)),
    "ideal.bayes-bound": best_constant,
    "ideal.bayes-attained": lambda error, pairs: 0,
    "ideal.bayes-candidates": lambda error, pairs, candidates: bayes_error(error, pairs),
    "ideal.ignores-inputs": ignoring_x,
    "ideal.follows-costs": lambda error, labels: ideal(zero_one, labels),
}
