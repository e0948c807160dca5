"""The cases for the perceptron and the pocket: tiny samples, where scores often tie at zero."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.arithmetic import Rational
from learnlaws.definitions.perceptron import score
from learnlaws.definitions.pocket import ORDERS
from learnlaws.definitions.risk import Example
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


@st.composite
def runs(
    draw: st.DrawFn,
    weights: st.SearchStrategy[Rational] = some.masses,
    most_updates: int = 8,
    orders: tuple[str, ...] = ORDERS,
) -> Setting:
    row = st.tuples(st.tuples(*[_entries] * draw(_features)), some.signs, weights)
    rows = draw(st.lists(row, min_size=1, max_size=5).filter(lambda rows: any(r[2] for r in rows)))
    return Setting(
        sample=[(x, y) for x, y, _ in rows],
        updates=most_updates - draw(st.integers(0, most_updates)),  # long runs are the common ones
        weights=[weight for _, _, weight in rows],
        order=draw(st.sampled_from(orders)),
        seed=draw(st.integers(0, 99)),
    )


@st.composite
def separable(draw: st.DrawFn) -> tuple[Point, Setting]:
    """A vector u, and a run on rows that u separates with a margin."""
    run = draw(runs())
    # An odd bias and even slopes leave no whole x on the boundary.
    u = (2 * draw(_entries) + 1, *(2 * draw(_entries) for _ in run.sample[0][0]))
    return u, run._replace(sample=[(x, +1 if score(u, x) > 0 else -1) for x, _ in run.sample])
