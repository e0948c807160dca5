from learnlaws.definitions.costs import Costs, threshold
from learnlaws.definitions.errors import absolute, zero_one
from learnlaws.definitions.ideal import Interval, bayes_error, ideal, medians, modes
from tests.laws.wrong.targets import ignoring_x


def transposed(costs):
    return Costs(false_accept=costs.false_reject, false_reject=costs.false_accept)


def lower_median(error, labels):
    return Interval(medians(labels).low, medians(labels).low)


def best_constant(error, pairs):
    return bayes_error(error, pairs.map(lambda pair: ("any x", pair[1])))


WRONG = {
    "ideal.mode": lambda error, labels: {min(modes(labels))},
    "ideal.median": lower_median,
    "ideal.mean": lambda error, labels: ideal(absolute, labels),
    "ideal.threshold": lambda costs: threshold(transposed(costs)),
    "ideal.bayes-bound": best_constant,
    "ideal.bayes-attained": lambda error, pairs: 0,
    "ideal.bayes-candidates": lambda error, pairs, candidates: bayes_error(error, pairs),
    "ideal.ignores-inputs": ignoring_x,
    "ideal.follows-costs": lambda error, labels: ideal(zero_one, labels),
}
