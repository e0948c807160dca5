"""The cases for the perceptron and the pocket: tiny samples, where scores often tie at zero."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.perceptron import score
from learnlaws.definitions.pocket import ORDERS
from learnlaws.definitions.risk import Example
from learnlaws.exact.numbers import Rational
from learnlaws.laws.cases import strategies as some

Point: TypeAlias = tuple[Rational, ...]


class Setting(NamedTuple):
    """The arguments of a run of the pocket algorithm, in their order."""

    sample: list[Example[Point, int]]
    updates: int
    weights: Sequence[Rational]
    order: str
    seed: int


Update: TypeAlias = tuple[Point, Point, Point, int]

_features = st.integers(1, 2)
_entries = st.integers(-2, 2)


@st.composite
def steps(draw: st.DrawFn) -> Update:
    """(u, w, x, y): two vectors, and an example of the same dimension."""
    d = draw(_features)
    u, w, x = (draw(st.tuples(*[some.reals] * size)) for size in (d + 1, d + 1, d))
    return u, w, x, draw(some.signs)


@cache
def _rows(
    features: int, weights: st.SearchStrategy[Rational]
) -> st.SearchStrategy[list[tuple[Point, int, Rational]]]:
    points, positive = st.tuples(*[_entries] * features), weights.filter(bool)
    row = st.tuples(points, some.signs, weights)

    @st.composite
    def with_a_choice(draw: st.DrawFn) -> list[tuple[Point, int, Rational]]:
        """Both labels, and two rows that w = 0 gets wrong: it is right on every negative row."""
        xs = draw(st.lists(points, min_size=3, max_size=3, unique=True))
        rows = [(x, y, draw(positive)) for x, y in zip(xs, (+1, -1, +1), strict=True)]
        return list(draw(st.permutations(rows + draw(st.lists(row, max_size=2)))))

    any_rows = st.lists(row, min_size=1, max_size=5).filter(lambda rows: any(r[2] for r in rows))
    return some.mostly(with_a_choice(), any_rows)


@st.composite
def runs(
    draw: st.DrawFn,
    weights: st.SearchStrategy[Rational] = some.masses,
    most_updates: int = 8,
    orders: tuple[str, ...] = ORDERS,
) -> Setting:
    """The arguments of a run on up to five rows, of one or two features."""
    rows = draw(_rows(draw(_features), weights))
    spare = st.integers(0, most_updates // 2 if draw(some.usually) else most_updates)
    return Setting(
        sample=[(x, y) for x, y, _ in rows],
        updates=most_updates - draw(spare),
        weights=[weight for _, _, weight in rows],
        order=draw(st.sampled_from(orders)),
        seed=draw(st.integers(0, 99)),
    )


@st.composite
def separable(draw: st.DrawFn) -> tuple[Point, Setting]:
    """A vector u, and a run on rows that u separates with a margin."""
    run = draw(runs())
    # An odd bias and even slopes leave no whole x on the boundary.
    slopes = [2 * draw(st.sampled_from([1, -1, 2, -2, 0])) for _ in run.sample[0][0]]
    # The boundary passes just beside one row, so that it seldom leaves them all on one side.
    x, _ = draw(st.sampled_from(run.sample))
    u = (draw(some.signs) - sum(a * b for a, b in zip(slopes, x, strict=True)), *slopes)
    return u, run._replace(sample=[(x, +1 if score(u, x) > 0 else -1) for x, _ in run.sample])
