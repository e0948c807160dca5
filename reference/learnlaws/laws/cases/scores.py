"""Cases for the surrogate losses. Certain labels, free mistakes and exact ties are all common."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs, threshold
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.risk import Example
from learnlaws.definitions.surrogates import EQUAL_COSTS
from learnlaws.exact.numbers import Number, Rational
from learnlaws.laws.cases import strategies as some

costs_or_equal = st.just(EQUAL_COSTS) | some.costs
"""Any costs, and often those that the surrogate losses have by default."""


class AtOneInput(NamedTuple):
    """Costs, and p = P(+1|x) at one input."""

    costs: Costs
    p: Number

    @property
    def labels(self) -> Distribution[int]:
        """P(y|x)."""
        return Distribution({ACCEPT: self.p, REJECT: 1 - self.p})


@st.composite
def at_one_input(draw: st.DrawFn) -> AtOneInput:
    """Half the time, p is 0, 1 or the threshold."""
    costs = draw(some.costs)
    corners = st.sampled_from([threshold(costs), Fraction(0), Fraction(1)])
    return AtOneInput(costs, draw(corners if draw(st.booleans()) else some.probabilities))


@st.composite
def scored(draw: st.DrawFn) -> tuple[Costs, Fraction, int]:
    """Costs, a score and a label. Most scores are on the wrong side, where a mistake is made."""
    costs, y = draw(costs_or_equal), draw(some.signs)
    margin = draw(st.sampled_from([Fraction(k, 4) for k in (-1, 0, -2, -4, -5, -12, 1, 4, 8)]))
    return costs, margin * y, y


@st.composite
def on_a_line(draw: st.DrawFn) -> tuple[Costs, Sequence[Example[Rational, int]]]:
    """Costs, and a sample in which two different x have labels that cost something to miss."""
    costs = draw(costs_or_equal)
    costly = st.sampled_from([y for y in (ACCEPT, REJECT) if costs.of_misclassifying(y) > 0])
    two = draw(st.lists(some.reals, min_size=2, max_size=2, unique=True))
    rest = draw(st.lists(st.tuples(some.reals, some.signs), min_size=1, max_size=4))
    return costs, [*((x, draw(costly)) for x in two), *rest]


samples = st.lists(st.tuples(some.xs, some.signs), min_size=2, max_size=6)
