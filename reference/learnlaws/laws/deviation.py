"""Laws of the exact chance that E_in deviates from E_out."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.deviation import binomial, deviation_probability
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import NumericError, zero_one
from learnlaws.definitions.risk import Example, Hypothesis, e_in, e_out
from learnlaws.definitions.sampling import iid
from learnlaws.exact.numbers import Number, exact
from learnlaws.laws.cases import bounds as cases
from learnlaws.laws.cases.bounds import INDEPENDENT, DeviationCase
from learnlaws.laws.law import Sides, law

Binomial: TypeAlias = Callable[[int, Number], Distribution[int]]
DeviationProbability: TypeAlias = Callable[
    [NumericError, Sequence[Hypothesis[str, int]], Distribution[Example[str, int]], int, Fraction],
    Number,
]


@law(
    "deviation.binomial",
    st.tuples(cases.classifiers, cases.noisy_pairs, st.sampled_from([2, 3, 1])),
    about=binomial,
    assumes=INDEPENDENT,
)
def mistakes_are_binomial(
    binomial: Binomial, case: tuple[cases.Classifier, Distribution[Example[str, int]], int]
) -> Sides:
    """The number of mistakes of a fixed h is Binomial(N, E_out), with or without noise."""
    h, pairs, n = case
    mistakes = iid(pairs, n).map(lambda sample: int(exact(e_in(zero_one, h, sample) * n)))
    return Sides(mistakes, binomial(n, e_out(zero_one, h, pairs)))


@law(
    "deviation.every-sample",
    cases.few_hypotheses.map(lambda case: case._replace(n=min(case.n, 3))),
    about=deviation_probability,
)
def by_every_sample(deviation_probability: DeviationProbability, case: DeviationCase) -> Sides:
    """The deviation probability is the total mass of the samples on which some h deviates."""
    error, hypotheses, pairs, n, epsilon = case
    e_outs = [(h, e_out(error, h, pairs)) for h in hypotheses]
    listed = iid(pairs, n).expect(
        lambda sample: any(abs(e_in(error, h, sample) - out) > epsilon for h, out in e_outs)
    )
    return Sides(deviation_probability(*case), listed)
