"""Cases for the bounds. Most exceed 1 on tiny samples, so these favour cases where they do not."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.errors import NumericError, zero_one
from learnlaws.definitions.risk import Example, Hypothesis
from learnlaws.definitions.targets import flip_noise, joint
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.strategies import Lookup

INDEPENDENT = "the pairs are drawn independently from P(x, y); the target may be noisy"


class Experiment(NamedTuple):
    """The arguments of `deviation_probability`, in their order."""

    error: NumericError
    hypotheses: Sequence[Hypothesis[str, int]]
    pairs: Distribution[Example[str, int]]
    n: int
    epsilon: Fraction

    @property
    def largest_error(self) -> Fraction:
        return max(exact(self.error(-y, y)) for y in (ACCEPT, REJECT))


Classifier: TypeAlias = Hypothesis[str, int]


def _one_point_each(points: int, keep: Fraction, epsilon: Fraction) -> Experiment:
    """One example, and for every input a hypothesis that errs there: some h always deviates."""
    inputs = [str(n) for n in range(points)]
    hypotheses = [Lookup({x: REJECT if x == odd else ACCEPT for x in inputs}) for odd in inputs]
    pairs = joint(empirical(inputs), flip_noise(lambda x: ACCEPT, keep=keep))
    return Experiment(zero_one, hypotheses, pairs, 1, epsilon)


epsilons = st.sampled_from([Fraction(k, 12) for k in range(13)])
noisy_pairs = some.problems(st.just(zero_one), some.signs).map(lambda problem: problem.pairs)
classifiers = some.functions(some.signs)
hypothesis_sets = st.lists(classifiers, min_size=1, max_size=8)
_alone = st.lists(classifiers, min_size=1, max_size=1)
_several = st.lists(classifiers, min_size=1, max_size=3)
_keeps = st.sampled_from([Fraction(1), Fraction(9, 10)])
_picked = st.builds(_one_point_each, st.integers(2, 8), _keeps, epsilons)


def _experiments(
    errors: st.SearchStrategy[NumericError],
    hypotheses: st.SearchStrategy[Sequence[Classifier]],
    n: st.SearchStrategy[int],
) -> st.SearchStrategy[Experiment]:
    return st.builds(Experiment, errors, hypotheses, noisy_pairs, n, epsilons)


one_hypothesis = _experiments(st.just(zero_one) | some.costs, _alone, st.integers(1, 12))
few_hypotheses = _experiments(st.just(zero_one) | some.costs, _several, st.integers(1, 4)) | _picked
zero_one_experiments = (
    _experiments(st.just(zero_one), _several, st.integers(1, 4))
    | _experiments(st.just(zero_one), _alone, st.integers(30, 60))
    | _picked
)


def goals(last: st.SearchStrategy[int]) -> st.SearchStrategy[tuple[int, Fraction, int]]:
    """N, δ and one more argument of a bound."""
    return st.tuples(st.integers(1, 10**6), st.fractions("1/1000", 1, max_denominator=1000), last)


@st.composite
def within_the_dimension(draw: st.DrawFn) -> tuple[int, Fraction, int]:
    """N, ε and d ≥ N, where exp(-ε²N/8) is so small that only the growth keeps the bound up."""
    n = draw(st.integers(50, 200))
    return n, Fraction(draw(st.integers(6, 11)), 12), n + draw(st.integers(0, 20))
