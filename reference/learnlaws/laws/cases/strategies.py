"""The cases that the laws are tried on. They are small, so ties and zeros are common."""

from fractions import Fraction
from typing import Any, NamedTuple

from hypothesis import strategies as st

from learnlaws.definitions.costs import ACCEPT, CIA, REJECT, SUPERMARKET, Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import PointwiseError, absolute, squared, zero_one
from learnlaws.definitions.risk import Example, Hypothesis, Sample
from learnlaws.definitions.targets import Target, joint


class Lookup(dict[Any, Any]):
    """A function given by its table, so that a counterexample prints it in full."""

    def __call__(self, x: object) -> Any:
        return self[x]


class Problem(NamedTuple):
    """A hypothesis, and the world in which it is judged."""

    error: PointwiseError
    h: Hypothesis
    inputs: Distribution[Any]
    target: Target[Any, Any]

    @property
    def pairs(self) -> Distribution[Example]:
        return joint(self.inputs, self.target)


class Weighted(NamedTuple):
    """A hypothesis on a weighted sample: the arguments of a weighted error, in their order."""

    error: PointwiseError
    h: Hypothesis
    sample: Sample
    weights: list[Any]


INPUTS = ("a", "b", "c")

xs = st.sampled_from(INPUTS)
signs = st.sampled_from([ACCEPT, REJECT])
reals = st.builds(Fraction, st.integers(-4, 4), st.integers(1, 2))
probabilities = st.fractions(0, 1, max_denominator=12)
counts = st.integers(0, 4)
masses = counts | st.fractions(0, 3, max_denominator=7) | st.just(10**9)
real_errors = st.sampled_from([zero_one, squared, absolute])
costs = st.sampled_from([SUPERMARKET, CIA]) | st.tuples(counts, counts).filter(any).map(
    lambda pair: Costs(false_accept=pair[0], false_reject=pair[1])
)


def distributions(outcomes: st.SearchStrategy[Any]) -> st.SearchStrategy[Distribution[Any]]:
    """Up to four outcomes; half of the time with small whole masses, which often tie."""
    tables = (st.dictionaries(outcomes, m, min_size=1, max_size=4) for m in (counts, masses))
    return st.one_of(*tables).filter(lambda table: any(table.values())).map(Distribution)


def functions(values: st.SearchStrategy[Any]) -> st.SearchStrategy[Lookup]:
    """Any function from the inputs to these values."""
    return st.fixed_dictionaries(dict.fromkeys(INPUTS, values)).map(Lookup)


def problems(
    errors: st.SearchStrategy[PointwiseError], labels: st.SearchStrategy[Any]
) -> st.SearchStrategy[Problem]:
    targets = functions(distributions(labels))
    return st.builds(Problem, errors, functions(labels), distributions(xs), targets)


def weighted_samples(
    errors: st.SearchStrategy[PointwiseError],
    labels: st.SearchStrategy[Any],
    weights: st.SearchStrategy[Any],
) -> st.SearchStrategy[Weighted]:
    def unzip(error: PointwiseError, h: Hypothesis, rows: list[tuple[Any, Any, Any]]) -> Weighted:
        return Weighted(error, h, [(x, y) for x, y, _ in rows], [w for _, _, w in rows])

    rows = st.lists(st.tuples(xs, labels, weights), min_size=1, max_size=5)
    return st.builds(unzip, errors, functions(labels), rows).filter(lambda case: any(case.weights))


any_problem = problems(real_errors, reals) | problems(costs, signs)
