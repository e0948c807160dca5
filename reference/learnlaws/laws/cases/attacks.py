"""Naive Bayes models under attack, small enough to list every instance and every change."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.features import FeatureCosts, Row
from learnlaws.definitions.game import Game, Utilities
from learnlaws.definitions.game.profile import Classifier
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.definitions.risk import Example
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases import strategies as some

MODEL_IS_TRUE = "instances follow the model's own distribution, and measuring is free"


class Attacked(NamedTuple):
    """A model, the adversary's costs and gain Δ, and every instance."""

    model: NaiveBayes
    costs: FeatureCosts
    delta: Number
    instances: list[Row]

    def changes(self, x: Row) -> dict[Row, Number]:
        """Every x' that x can become, at any cost, in the order that settles ties."""
        picks = product(*(options.items() for options in self.costs.options(x)))
        return {tuple(v for v, _ in pick): total(w for _, w in pick) for pick in picks}

    @property
    def game(self) -> Game:
        """The game on the model's own distribution, with every move."""
        plus, minus = ({x: self.model.joint(x, y) for x in self.instances} for y in (+1, -1))
        prize = Utilities(
            true_positive=0, false_negative=self.delta, true_negative=0, false_positive=0
        )
        moves = {x: self.changes(x) for x in self.instances}
        return Game(plus, minus, self.model.utilities, prize, moves)


@cache
def _given_a_class(size: int, commonest: int) -> st.SearchStrategy[Distribution[int]]:
    """Often the classes differ clearly, so that some instances are flagged and some not."""
    masses = st.lists(st.sampled_from([1, 2, 4, 0]), min_size=size, max_size=size)
    peaked = st.just([4 if value == commonest else 1 for value in range(size)])
    return (peaked | masses.filter(any)).map(lambda drawn: Distribution(dict(enumerate(drawn))))


_prices = st.sampled_from([1, 2, 0, None])
_sixths = some.mostly(st.sampled_from([3, 2, 4]), st.integers(0, 6))


@st.composite
def attacks(draw: st.DrawFn) -> Attacked:
    """Small whole masses and costs, so that ties, zeros and free changes are common."""
    sizes = draw(st.sampled_from([(2, 2), (3, 2), (2, 2, 2), (3,), (2, 3, 2)]))

    def table(size: int) -> dict[tuple[int, int], int]:
        pairs = [(old, new) for old in range(size) for new in range(size) if old != new]
        prices = {pair: draw(_prices) for pair in pairs}
        return {pair: w for pair, w in prices.items() if w is not None}

    alarm = draw(st.sampled_from([-1, 0, -3]))
    u = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=alarm)
    prior = Fraction(draw(_sixths), 6)
    plus, minus = (tuple(draw(_given_a_class(size, peak)) for size in sizes) for peak in (1, 0))
    model = NaiveBayes(prior, plus, minus, u)
    delta = Fraction(draw(st.sampled_from([4, 3, 9, 2, 6, 1])), 2)
    instances: list[Row] = list(product(*map(range, sizes)))
    return Attacked(model, FeatureCosts(map(table, sizes)), delta, instances)


@st.composite
def limited_attacks(draw: st.DrawFn) -> tuple[Attacked, Number | None]:
    """An attack, and a limit on the cost of a change: none, Δ, or one that a cost may equal."""
    case = draw(attacks())
    limits = [None, Fraction(1), case.delta, None, Fraction(2), Fraction(0), Fraction(3), None]
    return case, draw(st.sampled_from(limits))


@st.composite
def sampled_attacks(draw: st.DrawFn) -> tuple[Attacked, list[tuple[Row, int]]]:
    """An attack, with a labelled sample of its instances."""
    case = draw(attacks())
    row = st.tuples(st.sampled_from(case.instances), st.sampled_from([+1, -1]))
    flagged = [(x, +1) for x in case.instances if case.model.flags(x)]  # Only these would move.
    return case, draw(st.lists(row, min_size=1, max_size=6)) + flagged[:2]


TIMES = range(2)
DEPLOYED: list[Classifier] = [frozenset(), frozenset({"x"})]
WORLDS: list[Distribution[Example[str, int]]] = [
    Distribution({("x", +1): n, ("x", -1): 1}) for n in range(3)
]

EnvironmentTable: TypeAlias = Mapping[tuple[int, Classifier], Distribution[Example[str, int]]]

_worlds = st.sampled_from(WORLDS)
_scheduled = st.tuples(*[_worlds] * len(TIMES)).map(
    lambda schedule: {(time, c): schedule[time] for time, c in product(TIMES, DEPLOYED)}
)
environments = st.one_of(
    _scheduled,
    st.fixed_dictionaries(dict.fromkeys(product(TIMES, DEPLOYED), _worlds)),
)
"""An environment as its table: (time, classifier) -> distribution."""


feature_rows = st.lists(st.tuples(some.xs, some.signs), min_size=1, max_size=4)
