from fractions import Fraction

from learnlaws.definitions.bounds import (
    hoeffding,
    hoeffding_epsilon,
    sample_complexity,
    vc_bound,
    vc_epsilon,
)
from learnlaws.definitions.deviation import binomial, deviation_probability
from learnlaws.definitions.growth import polynomial, sauer, vc_dimension
from learnlaws.exact.reals import Exponential


def first_hypothesis_only(error, hypotheses, pairs, n, epsilon):
    return deviation_probability(error, hypotheses[:1], pairs, n, epsilon)


WRONG = {
    "bounds.hoeffding": lambda n, epsilon, **options: hoeffding(4 * n, epsilon, **options),
    "bounds.union": lambda n, epsilon, m, **options: hoeffding(n, epsilon, **options),
    "bounds.vc": lambda n, epsilon, d, **_: hoeffding(n, epsilon),
    "bounds.vc-memorising": lambda n, epsilon, d, **_: vc_bound(n, epsilon, d, lambda n, d: 1),
    "bounds.hoeffding-epsilon": lambda n, delta, largest_error=1: hoeffding_epsilon(
        n, delta, largest_error**2
    ),
    "bounds.union-epsilon": lambda n, delta, m, **options: hoeffding_epsilon(n, delta, **options),
    "bounds.vc-epsilon": lambda n, delta, d, growth=polynomial: vc_epsilon(n, delta, d, growth),
    "bounds.sauer": lambda n, d: sauer(n, d) - 1,
    "bounds.polynomial": lambda n, d: n**d,
    "bounds.sample-complexity": lambda bound, delta: sample_complexity(bound, delta) + 1,
    "deviation.binomial": lambda n, p: binomial(n, 1 - p),
    "deviation.every-sample": first_hypothesis_only,
    "bounds.sauer-attained": lambda hypotheses, inputs: vc_dimension(hypotheses, inputs[1:]),
    "bounds.series": lambda factor, decay: Fraction(float(Exponential(factor, decay))),
}
