"""The cases for the perceptron and the pocket: tiny samples, where scores often tie at zero."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from hypothesis import strategies as st

from learnlaws.definitions.perceptron import score
from learnlaws.definitions.pocket import ORDERS
from learnlaws.definitions.risk import Example
from learnlaws.exact.numbers import Rational
from learnlaws.laws.cases import strategies as some

T = TypeVar("T")
Point: TypeAlias = tuple[Rational, ...]


class Setting(NamedTuple):
    """The arguments of a run of the pocket algorithm, with their documented defaults."""

    sample: Sequence[Example[Point, int]]
    updates: int
    weights: Sequence[Rational] | None = None
    order: str = "random"
    seed: int = 0
    start: Point | None = None
    step_size: Rational = 1
    sign_of_zero: int = -1

    @property
    def row_weights(self) -> Sequence[Rational]:
        """The weights, which by default are all 1."""
        return self.weights or [1] * len(self.sample)

    @property
    def first_w(self) -> Point:
        """The start, which by default is 0."""
        return self.start or (0,) * (1 + len(self.sample[0][0]))

    @property
    def options(self) -> Mapping[str, object]:
        """The optional arguments that differ from their defaults."""
        given = self._asdict()
        return {name: given[name] for name, d in self._field_defaults.items() if given[name] != d}

    def call(self, function: Callable[..., T]) -> T:
        """What `trace`, `pocket` or the like returns for these arguments."""
        return function(self.sample, self.updates, **self.options)


Update: TypeAlias = tuple[Point, Point, Point, int]

_features = st.integers(1, 2)
_entries = st.integers(-2, 2)
_seldom = st.sampled_from([False, False, True])
_step_sizes: st.SearchStrategy[Rational] = st.sampled_from([Fraction(1, 2), 2, Fraction(1, 4), 3])
signs_of_zero = st.sampled_from([-1, +1, 0])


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
    """The arguments of a run on up to five rows, of one or two features.

    A quarter of the runs keep every default that they can. The rest are weighted, and often
    vary the start, the step size or sign(0).
    """
    features = draw(_features)
    rows = draw(_rows(features, weights))
    spare = st.integers(0, most_updates // 2 if draw(some.usually) else most_updates)
    run = Setting([(x, y) for x, y, _ in rows], most_updates - draw(spare), order=orders[0])
    if not draw(some.usually):
        return run
    order = draw(st.sampled_from(orders))
    return run._replace(
        weights=[weight for _, _, weight in rows],
        order=order,
        seed=0 if order == "cyclic" else draw(st.integers(0, 99)),
        start=draw(st.tuples(*[_entries] * (features + 1))) if draw(st.booleans()) else None,
        step_size=draw(_step_sizes) if draw(_seldom) else 1,
        sign_of_zero=draw(st.sampled_from([+1, 0])) if draw(_seldom) else -1,
    )


def every_draw(
    weights: st.SearchStrategy[Rational] = some.masses, *, most_updates: int
) -> st.SearchStrategy[Setting]:
    """The arguments of `outcome_distribution`, which takes no order and no seed."""
    return runs(weights, most_updates, ("random",)).map(lambda run: run._replace(seed=0))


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
