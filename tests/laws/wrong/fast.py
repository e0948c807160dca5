"""Fast forms that read a float as its binary value, or that lose a tie or a repeated row."""

from fractions import Fraction

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.ideal import Interval
from learnlaws.solvers import pocket, risk, statistics, stump


def binary(value):
    if isinstance(value, Distribution):
        return value.map(binary)
    if isinstance(value, list | tuple):
        return type(value)(map(binary, value))
    return Fraction(value) if isinstance(value, float) else value


def on_binary_values(function, position):
    def wrong(*given, **options):
        return function(*given[:position], *map(binary, given[position:]), **options)

    return wrong


def lower_quantile(labels, tau):
    low = statistics.quantiles(labels, tau).low
    return Interval(low, low)


WRONG = {
    "fast.e-in": lambda error, h, sample: risk.e_in(error, h, [(x, binary(y)) for x, y in sample]),
    "fast.e-out": lambda error, h, pairs: risk.e_in(error, h, list(pairs.masses)),
    "fast.error-per-example": on_binary_values(risk.error_per_example, 3),
    "fast.error-per-weight": on_binary_values(risk.error_per_weight, 3),
    "fast.expected-error": on_binary_values(risk.expected_error, 1),
    "fast.empirical": lambda sample: statistics.empirical(set(sample)),
    "fast.variance": on_binary_values(statistics.variance, 0),
    "fast.quantiles": lower_quantile,
    "fast.ideal": on_binary_values(statistics.ideal, 1),
    "fast.confusion": lambda a, b, weights=None: statistics.confusion(a, b, binary(weights)),
    "fast.learn-stump": lambda sample: stump.learn_stump(dict(sample).items()),
    "fast.pocket": on_binary_values(pocket.pocket, 0),
    "fast.trace": on_binary_values(pocket.trace, 0),
}
