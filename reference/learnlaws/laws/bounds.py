"""Laws of generalisation under noise."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import factorial
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.bounds import (
    hoeffding,
    hoeffding_epsilon,
    sample_complexity,
    union_bound,
    union_epsilon,
    vc_bound,
    vc_epsilon,
)
from learnlaws.definitions.deviation import deviation_probability
from learnlaws.definitions.growth import growth, polynomial, sauer, vc_dimension
from learnlaws.definitions.risk import Hypothesis
from learnlaws.definitions.targets import marginal
from learnlaws.exact.numbers import Rational
from learnlaws.exact.reals import Exponential, RootLog
from learnlaws.laws.cases import bounds as cases
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.bounds import INDEPENDENT, DeviationCase, GrowthBound
from learnlaws.laws.cases.strategies import INPUTS, unless_default
from learnlaws.laws.law import Sides, law

Bound: TypeAlias = Callable[..., Exponential]
Solved: TypeAlias = Callable[..., RootLog]
SampleComplexity: TypeAlias = Callable[[Callable[[int], Exponential], Fraction], int]
VcDimension: TypeAlias = Callable[[Sequence[Hypothesis[int, bool]], Sequence[int]], int]
MakeExponential: TypeAlias = Callable[[Fraction, Fraction], Exponential]

_BOUNDED = f"every pointwise error is between 0 and c, the `largest_error`; {INDEPENDENT}"
_GROWTH = "`growth(N, d)` is at least the growth function, as Sauer's sum is"


@law(
    "bounds.hoeffding",
    cases.one_hypothesis,
    about=hoeffding,
    assumes=_BOUNDED,
    proved="the algebra, for every N, ε and c; Markov's inequality, the product rule for "
    "independent draws, the convexity of exp and Taylor's theorem are on trust",
)
def hoeffding_holds(hoeffding: Bound, case: DeviationCase) -> Sides:
    """For a fixed h, the exact chance of a deviation above ε is within Hoeffding's bound."""
    options = unless_default("largest_error", case.largest_error, 1)
    bound = hoeffding(case.n, case.epsilon, **options)
    return Sides(deviation_probability(*case), bound, "<=")


@law(
    "bounds.union",
    cases.few_hypotheses,
    about=union_bound,
    assumes=_BOUNDED,
    proved="any number of hypotheses and any distribution of samples, given Hoeffding's bound "
    "for each",
)
def union_holds(union_bound: Bound, case: DeviationCase) -> Sides:
    """The exact chance that any of M hypotheses deviates is within the union bound."""
    options = unless_default("largest_error", case.largest_error, 1)
    bound = union_bound(case.n, case.epsilon, len(case.hypotheses), **options)
    return Sides(deviation_probability(*case), bound, "<=")


@law(
    "bounds.vc",
    st.tuples(cases.zero_one_cases, cases.growth_bounds),
    about=vc_bound,
    assumes=f"0/1 error; {_GROWTH}; {INDEPENDENT}",
)
def vc_holds(vc_bound: Bound, case: tuple[DeviationCase, GrowthBound]) -> Sides:
    """The exact chance that any hypothesis deviates is within the VC bound."""
    experiment, growth = case
    d = vc_dimension(experiment.hypotheses, list(marginal(experiment.pairs).masses))
    bound = vc_bound(experiment.n, experiment.epsilon, d, **unless_default("growth", growth, sauer))
    return Sides(deviation_probability(*experiment), bound, "<=")


@law(
    "bounds.vc-memorising",
    cases.within_the_dimension(),
    about=vc_bound,
    assumes=f"N ≤ d; ε < 1; {_GROWTH}",
)
def vc_allows_memorising(vc_bound: Bound, case: tuple[int, Fraction, int, GrowthBound]) -> Sides:
    """The sets of at most d points can memorise N ≤ d examples. Among enough equally likely
    inputs, a deviation above ε is then certain, so the VC bound is at least 1."""
    n, epsilon, d, growth = case
    options = unless_default("growth", growth, sauer)
    return Sides(1, vc_bound(n, epsilon, d, **options), "<=")


def _crosses(bound: Callable[[Fraction], Exponential], delta: Fraction, epsilon: RootLog) -> Sides:
    near, step = round(epsilon, 30), Fraction(1, 10**30)
    return Sides(
        [(e > epsilon, bound(e) <= delta) for e in (near - step, near + step)],
        [(False, False), (True, True)],
    )


@law(
    "bounds.hoeffding-epsilon",
    st.tuples(cases.sample_sizes, cases.deltas, cases.largest_errors),
    about=hoeffding_epsilon,
    proved="every N, δ and c",
)
def hoeffding_solved(solved: Solved, case: tuple[int, Fraction, Rational]) -> Sides:
    """Hoeffding's bound is above δ just below the solved ε, and at most δ just above it."""
    n, delta, c = case
    epsilon = solved(n, delta, **unless_default("largest_error", c, 1))
    return _crosses(lambda e: hoeffding(n, e, c), delta, epsilon)


@law(
    "bounds.union-epsilon",
    st.tuples(cases.sample_sizes, cases.deltas, st.integers(2, 1000), cases.largest_errors),
    about=union_epsilon,
    proved="every N, δ, M and c",
)
def union_solved(solved: Solved, case: tuple[int, Fraction, int, Rational]) -> Sides:
    """The union bound is above δ just below the solved ε, and at most δ just above it."""
    n, delta, m, c = case
    epsilon = solved(n, delta, m, **unless_default("largest_error", c, 1))
    return _crosses(lambda e: union_bound(n, e, m, c), delta, epsilon)


@law(
    "bounds.vc-epsilon",
    cases.solved_vc(),
    about=vc_epsilon,
    proved="every N, δ and d, and any `growth` of 1 or more",
)
def vc_solved(solved: Solved, case: tuple[int, Fraction, int, GrowthBound]) -> Sides:
    """The VC bound is above δ just below the solved ε, and at most δ just above it."""
    n, delta, d, growth = case
    epsilon = solved(n, delta, d, **unless_default("growth", growth, sauer))
    return _crosses(lambda e: vc_bound(n, e, d, growth), delta, epsilon)


@law(
    "bounds.sauer",
    st.tuples(cases.hypothesis_sets, some.mostly(st.just(3), st.integers(0, 2))),
    about=sauer,
    assumes="two labels",
)
def sauer_holds(sauer: GrowthBound, case: tuple[Sequence[cases.Classifier], int]) -> Sides:
    """The growth function is at most Sauer's sum at the VC dimension."""
    hypotheses, n = case
    return Sides(growth(hypotheses, INPUTS, n), sauer(n, vc_dimension(hypotheses, INPUTS)), "<=")


@law("bounds.polynomial", st.tuples(st.integers(0, 50), st.integers(0, 10)), about=polynomial)
def polynomial_holds(polynomial: GrowthBound, case: tuple[int, int]) -> Sides:
    """Sauer's sum is at most N^d + 1."""
    n, d = case
    return Sides(sauer(n, d), polynomial(n, d), "<=")


@law(
    "bounds.sample-complexity",
    st.tuples(cases.epsilons.filter(bool), cases.epsilons.filter(bool), st.integers(0, 3)),
    about=sample_complexity,
)
def least_n(sample_complexity: SampleComplexity, case: tuple[Fraction, Fraction, int]) -> Sides:
    """The sample complexity brings the bound down to δ, and one example fewer does not."""
    epsilon, delta, d = case
    n = sample_complexity(partial(vc_bound, epsilon=epsilon, d=d), delta)
    return Sides([vc_bound(k, epsilon, d) <= delta for k in (n - 1, n)], [False, True])


@law(
    "bounds.sauer-attained",
    some.mostly(
        st.tuples(st.integers(4, 6), st.integers(1, 3), some.counts), st.tuples(*[some.counts] * 3)
    ),
    about=vc_dimension,
)
def sauer_is_attained(vc_dimension: VcDimension, case: tuple[int, int, int]) -> Sides:
    """The sets of at most d points have VC dimension d, and their growth is Sauer's sum."""
    n, d, spare = case
    points = range(max(n, d) + spare % 2)
    sets = [chosen.__contains__ for k in range(d + 1) for chosen in combinations(points, k)]
    return Sides((vc_dimension(sets, points), growth(sets, points, n)), (d, sauer(n, d)))


@law(
    "bounds.series",
    st.tuples(some.masses.filter(bool), some.probabilities.filter(bool), st.integers(0, 30)),
    about=Exponential,
)
def between_partial_sums(
    exponential: MakeExponential, case: tuple[Rational, Fraction, int]
) -> Sides:
    """For 0 < x ≤ 1, c exp(-x) lies strictly between any two successive sums of its series."""
    c, x, n = case
    terms = [c * (-x) ** k / factorial(k) for k in range(n + 2)]
    low, high = sorted([sum(terms[:-1]), sum(terms)])
    value = exponential(Fraction(c), x)
    return Sides([value < low, value < value, value < high], [False, False, True])
