"""Cases for the bounds. Most exceed 1 on tiny samples, so these favour cases where they do not."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.bounds import sample_complexity, union_bound, vc_bound
from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.errors import NumericError, zero_one
from learnlaws.definitions.growth import polynomial, sauer, vc_dimension
from learnlaws.definitions.risk import Example, Hypothesis, e_out
from learnlaws.definitions.targets import flip_noise, joint
from learnlaws.exact.numbers import Rational, exact
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.strategies import Lookup

INDEPENDENT = "the pairs are drawn independently from P(x, y); the target may be noisy"


class DeviationCase(NamedTuple):
    """The arguments of `deviation_probability`, in their order."""

    error: NumericError
    hypotheses: Sequence[Hypothesis[str, int]]
    pairs: Distribution[Example[str, int]]
    n: int
    epsilon: Fraction

    @property
    def largest_error(self) -> Fraction:
        """c, the greatest pointwise error."""
        return max(exact(self.error(-y, y)) for y in (ACCEPT, REJECT))


Classifier: TypeAlias = Hypothesis[str, int]
GrowthBound: TypeAlias = Callable[[int, int], int]


def _one_point_each(points: int, keep: Fraction, epsilon: Fraction) -> DeviationCase:
    """One example, and for every input a hypothesis that errs there: some h always deviates."""
    inputs = [str(n) for n in range(points)]
    hypotheses = [Lookup({x: REJECT if x == odd else ACCEPT for x in inputs}) for odd in inputs]
    pairs = joint(empirical(inputs), flip_noise(lambda x: ACCEPT, keep=keep))
    return DeviationCase(zero_one, hypotheses, pairs, 1, epsilon)


epsilons = st.sampled_from([Fraction(k, 12) for k in range(13)])
noisy_pairs = some.problems(st.just(zero_one), some.signs).map(lambda problem: problem.pairs)
classifiers = st.sampled_from(list(product((ACCEPT, REJECT), repeat=len(some.INPUTS)))).map(
    lambda labels: Lookup(zip(some.INPUTS, labels, strict=True))
)
hypothesis_sets = some.mostly(
    st.lists(classifiers, min_size=2, max_size=6, unique_by=repr),
    st.lists(classifiers, min_size=1, max_size=12),
)
_errors: st.SearchStrategy[NumericError] = st.just(zero_one) | some.costs
_one = st.lists(classifiers, min_size=1, max_size=1)
_several = st.lists(classifiers, min_size=2, max_size=3, unique_by=repr)
_keeps = st.sampled_from([Fraction(1), Fraction(9, 10)])
# At these ε the deviation is all but certain, and the bound for a single h is below 1.
_large = st.sampled_from([Fraction(2, 3), Fraction(3, 4)])
_memorising = st.builds(_one_point_each, st.integers(7, 9), _keeps, _large)


@st.composite
def _with_informative_epsilon(
    draw: st.DrawFn, cases: st.SearchStrategy[DeviationCase]
) -> DeviationCase:
    """ε is large enough to bring the union bound below 1, and small enough to be exceeded."""
    case = draw(cases)
    error, hypotheses, pairs, n, _ = case
    widest = max(
        abs(exact(error(h(x), y)) - exact(e_out(error, h, pairs)))
        for h in hypotheses
        for x, y in pairs.masses
    )
    steps = [widest * k / 12 for k in range(1, 12)]
    informative = [e for e in steps if union_bound(n, e, len(hypotheses), case.largest_error) < 1]
    return case._replace(epsilon=draw(st.sampled_from(informative))) if informative else case


@st.composite
def _long_enough_for_vc(draw: st.DrawFn) -> DeviationCase:
    """d is 1 or 2, the VC bound is below 1, and a deviation is possible.

    That takes 60 to 500 examples, which can be enumerated only if they are of two kinds. So
    there are either two opposite hypotheses and noisy labels, or two inputs and no noise.
    """
    epsilon = draw(st.sampled_from([Fraction(k, 12) for k in (8, 11, 10, 9, 6)]))
    rare = (1 - epsilon) * draw(st.sampled_from([Fraction(k, 10) for k in (7, 9, 5, 1)]))
    inputs = Distribution({"a": rare, "b": 1 - rare})
    right, opposite, wrong_at_a, wrong_at_b = (
        Lookup(a=a, b=b) for a, b in [(+1, -1), (-1, +1), (-1, -1), (+1, +1)]
    )
    if draw(st.booleans()):
        hypotheses, keep = [wrong_at_a, right, opposite, wrong_at_b], Fraction(1)
        hypotheses = hypotheses[: draw(st.integers(2, 4))]
    else:
        hypotheses, keep = [right, opposite], 1 - rare
    d = vc_dimension(hypotheses, "ab")
    n = sample_complexity(lambda n: vc_bound(n, epsilon, d), delta=1) + draw(st.integers(0, 20))
    return DeviationCase(
        zero_one, hypotheses, joint(inputs, flip_noise(right, keep=keep)), n, epsilon
    )


def _cases(
    errors: st.SearchStrategy[NumericError],
    hypotheses: st.SearchStrategy[Sequence[Classifier]],
    n: st.SearchStrategy[int],
) -> st.SearchStrategy[DeviationCase]:
    return st.builds(DeviationCase, errors, hypotheses, noisy_pairs, n, epsilons)


one_hypothesis = some.mostly(
    _with_informative_epsilon(_cases(_errors, _one, st.integers(3, 24))),
    _cases(_errors, _one, st.integers(1, 12)),
)
few_hypotheses = some.mostly(
    _with_informative_epsilon(_cases(_errors, _several, st.integers(4, 6))),
    _memorising | _cases(_errors, _one | _several, st.integers(1, 4)),
)
zero_one_cases = some.mostly(
    _long_enough_for_vc(), _memorising | _cases(st.just(zero_one), _one, st.integers(30, 60))
)


def every_dichotomy(n: int, d: int) -> int:
    """2^N, which bounds the growth function of any set of classifiers."""
    return 1 << n


growth_bounds: st.SearchStrategy[GrowthBound] = st.sampled_from([sauer, polynomial])
largest_errors: st.SearchStrategy[Rational] = (
    st.just(1) | st.integers(2, 1000) | st.sampled_from([Fraction(1, 2), 1])
)
sample_sizes = st.integers(1, 10**6)
deltas = st.fractions("1/1000", 1, max_denominator=1000)


@st.composite
def solved_vc(draw: st.DrawFn) -> tuple[int, Fraction, int, GrowthBound]:
    """N, δ, d and a bound on the growth function, whose value at 2N fits in a float."""
    bound = draw(growth_bounds)
    return (
        draw(sample_sizes),
        draw(deltas),
        draw(st.integers(0, 50 if bound is sauer else 45)),
        bound,
    )


@st.composite
def within_the_dimension(draw: st.DrawFn) -> tuple[int, Fraction, int, GrowthBound]:
    """N, ε, d ≥ N and a bound on the growth, which alone makes up for a tiny exp(-ε²N/8)."""
    n, epsilon = draw(st.integers(50, 200)), Fraction(draw(st.integers(6, 11)), 12)
    bounds: list[GrowthBound] = [sauer, every_dichotomy]
    return n, epsilon, n + draw(st.integers(0, 20)), draw(st.sampled_from(bounds))
