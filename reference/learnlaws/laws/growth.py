"""Laws of dichotomies, shattering and break points, and the growth of the usual hypothesis sets."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.growth import break_point, dichotomies, growth, shatters
from learnlaws.definitions.hypothesis_sets import Perceptron, intervals, perceptrons, rays, stumps
from learnlaws.definitions.risk import Hypothesis
from learnlaws.exact.numbers import NumberLike
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.bounds import Classifier, hypothesis_sets
from learnlaws.laws.cases.strategies import INPUTS
from learnlaws.laws.law import Sides, law

Point: TypeAlias = tuple[int, int]
OnPoints: TypeAlias = tuple[Sequence[Classifier], Sequence[str]]
OfPoints: TypeAlias = Callable[[Sequence[Classifier], Sequence[str]], object]
OnTheLine: TypeAlias = Callable[[Sequence[Fraction]], Sequence[Hypothesis[NumberLike, int]]]
InThePlane: TypeAlias = Callable[[Sequence[Point]], Sequence[Perceptron]]

_on_points = st.tuples(hypothesis_sets, st.sampled_from(["ca", "b", "abc", "ab", "c"]).map(list))
_on_the_line = st.lists(some.reals, min_size=1, max_size=7, unique=True)
_on_a_grid = st.lists(st.tuples(*[st.integers(0, 2)] * 2), min_size=2, max_size=6, unique=True)
# A line meets a parabola at most twice.
_on_a_parabola = st.lists(st.integers(-4, 4), min_size=1, max_size=6, unique=True).map(
    lambda xs: [(x, x * x) for x in xs]
)
_DIFFERENT = "N different points, N ≥ 1"


def _fitted(hypotheses: Sequence[Classifier], points: Sequence[str]) -> dict[tuple[int, ...], bool]:
    """For each labelling of the points, whether some hypothesis agrees with it everywhere."""
    return {
        labels: any(all(h(x) == y for x, y in zip(points, labels, strict=True)) for h in hypotheses)
        for labels in product((+1, -1), repeat=len(points))
    }


@law("growth.dichotomies", _on_points, about=dichotomies)
def labellings_given(dichotomies: OfPoints, case: OnPoints) -> Sides:
    """The dichotomies are those labellings of the points that some hypothesis fits exactly."""
    hypotheses, points = case
    fitted = _fitted(hypotheses, points)
    return Sides(dichotomies(hypotheses, points), {labels for labels in fitted if fitted[labels]})


@law("growth.shatters", _on_points, about=shatters, assumes="two labels")
def every_labelling(shatters: OfPoints, case: OnPoints) -> Sides:
    """Points are shattered iff each of their labellings is fitted exactly by some hypothesis."""
    hypotheses, points = case
    fitted = _fitted(hypotheses, points)
    return Sides(shatters(hypotheses, points), all(fitted.values()))


@law("growth.break-point", hypothesis_sets, about=break_point, assumes="two labels")
def breaks_from_there_on(
    break_point: Callable[[Sequence[Classifier], Sequence[str]], int | None],
    hypotheses: Sequence[Classifier],
) -> Sides:
    """Some N inputs are shattered for every N below the break point, and for no other N."""
    k, sizes = break_point(hypotheses, INPUTS), range(len(INPUTS) + 1)
    return Sides(
        [n for n in sizes if any(shatters(hypotheses, xs) for xs in combinations(INPUTS, n))],
        [n for n in sizes if k is None or n < k],
    )


@law("growth.rays", _on_the_line, about=rays, assumes=_DIFFERENT)
def of_rays(rays: OnTheLine, xs: Sequence[Fraction]) -> Sides:
    """Positive rays have the growth function N + 1."""
    return Sides(growth(rays(xs), xs, len(xs)), len(xs) + 1)


@law("growth.intervals", _on_the_line, about=intervals, assumes=_DIFFERENT)
def of_intervals(intervals: OnTheLine, xs: Sequence[Fraction]) -> Sides:
    """Positive intervals have the growth function C(N + 1, 2) + 1."""
    return Sides(growth(intervals(xs), xs, len(xs)), comb(len(xs) + 1, 2) + 1)


@law("growth.stumps", _on_the_line, about=stumps, assumes=_DIFFERENT)
def of_stumps(stumps: OnTheLine, xs: Sequence[Fraction]) -> Sides:
    """Decision stumps on a line have the growth function 2N."""
    return Sides(growth(stumps(xs), xs, len(xs)), 2 * len(xs))


@law(
    "growth.perceptrons",
    _on_a_parabola,
    about=perceptrons,
    assumes=f"{_DIFFERENT}; no three on a line",
)
def of_perceptrons(perceptrons: InThePlane, xs: Sequence[Point]) -> Sides:
    """Perceptrons in the plane have the growth function N² - N + 2."""
    n = len(xs)
    return Sides(growth(perceptrons(xs), xs, n), n**2 - n + 2)


@law("growth.collinear", _on_a_grid, about=perceptrons, assumes=_DIFFERENT)
def of_any_points(perceptrons: InThePlane, xs: Sequence[Point]) -> Sides:
    """Perceptrons give any points N² - N + 2 dichotomies, less two for each pair that has another
    of the points between them."""
    n = len(xs)
    blocked = {(p, q) for p, m, q in permutations(xs, 3) if p < m < q and _on_one_line(p, m, q)}
    return Sides(len(dichotomies(perceptrons(xs), xs)), n**2 - n + 2 - 2 * len(blocked))


def _on_one_line(p: Point, m: Point, q: Point) -> bool:
    return (m[0] - p[0]) * (q[1] - p[1]) == (m[1] - p[1]) * (q[0] - p[0])
