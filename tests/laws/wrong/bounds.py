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
    "bounds.hoeffding": lambda n, epsilon, largest_error: hoeffding(n, epsilon),
    "bounds.union": lambda n, epsilon, m, largest_error: hoeffding(n, epsilon, largest_error),
    "bounds.vc": lambda n, epsilon, d: hoeffding(n, epsilon),
    "bounds.vc-memorising": lambda n, epsilon, d: vc_bound(n, epsilon, d, lambda n, d: 1),
    "bounds.hoeffding-epsilon": lambda n, delta, c: hoeffding_epsilon(n, delta, c**2),
    "bounds.union-epsilon": lambda n, delta, m: hoeffding_epsilon(n, delta),
    "bounds.vc-epsilon": lambda n, delta, d: vc_epsilon(n, delta, d, polynomial),
    "bounds.sauer": lambda n, d: sauer(n, d) - 1,
    "bounds.polynomial": lambda n, d: n**d,
    "bounds.sample-complexity": lambda bound, delta: sample_complexity(bound, delta) + 1,
    "deviation.binomial": lambda n, p: binomial(n, 1 - p),
    "deviation.every-sample": first_hypothesis_only,
    "bounds.sauer-attained": lambda hypotheses, inputs: vc_dimension(hypotheses, inputs[1:]),
    "bounds.series": lambda factor, decay: Fraction(float(Exponential(factor, decay))),
}
