from fractions import Fraction

from learnlaws.definitions.bounds import hoeffding, sample_complexity
from learnlaws.definitions.deviation import binomial, deviation_probability
from learnlaws.definitions.exponential import Exponential
from learnlaws.definitions.growth import sauer, vc_dimension


def first_hypothesis_only(error, hypotheses, pairs, n, epsilon):
    return deviation_probability(error, hypotheses[:1], pairs, n, epsilon)


WRONG = {
    "bounds.hoeffding": lambda n, epsilon, largest_error: hoeffding(n, epsilon),
    "bounds.union": lambda n, epsilon, m, largest_error: hoeffding(n, epsilon, largest_error),
    "bounds.vc": lambda n, epsilon, d: hoeffding(n, epsilon),
    "bounds.sauer": lambda n, d: sauer(n, d) - 1,
    "bounds.polynomial": lambda n, d: n**d,
    "bounds.sample-complexity": lambda bound, delta: sample_complexity(bound, delta) + 1,
    "deviation.binomial": lambda n, p: binomial(n, 1 - p),
    "deviation.every-sample": first_hypothesis_only,
    "bounds.sauer-attained": lambda hypotheses, inputs: vc_dimension(hypotheses, inputs[1:]),
    "bounds.series": lambda factor, decay: Fraction(float(Exponential(factor, decay))),
}
