"""Laws that fix a count or a formula exactly, where another law only bounds it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import factorial
from typing import Any

from hypothesis import strategies as st

from learnlaws.definitions.arithmetic import ONE, ZERO, Number
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.exponential import Exponential
from learnlaws.definitions.features import FeatureCosts, Row
from learnlaws.definitions.game import DISGUISE
from learnlaws.definitions.growth import growth, sauer, vc_dimension
from learnlaws.definitions.naive_bayes import fit
from learnlaws.definitions.pocket import Step, Training, outcome_distribution
from learnlaws.laws import attack_cases, training
from learnlaws.laws import strategies as some
from learnlaws.laws.attack_cases import Attacked
from learnlaws.laws.law import Sides, law


@law("bounds.sauer-attained", st.tuples(*[st.integers(0, 4)] * 3), about=vc_dimension)
def sauer_is_attained(vc_dimension: Any, case: tuple[int, int, int]) -> Sides:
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
def between_partial_sums(exponential: Any, case: tuple[Fraction, Fraction, int]) -> Sides:
    """For 0 < x ≤ 1, c exp(-x) lies strictly between any two successive sums of its series."""
    c, x, n = case
    terms = [c * (-x) ** k / factorial(k) for k in range(n + 2)]
    low, high = sorted([sum(terms[:-1]), sum(terms)])
    value = exponential(Fraction(c), x)
    return Sides([value < low, value < value, value < high], [False, False, True])


@law(
    "rows.reachable",
    st.tuples(attack_cases.attacks(), st.sampled_from([2, 1, 3, 0, Fraction(1, 2)])),
    about=FeatureCosts.reachable,
)
def reachable_changes(reachable: Any, case: tuple[Attacked, Any]) -> Sides:
    """What x reaches is itself and each change below the price; the count is of those changes."""
    attacked, price = case
    costs, xs = attacked.costs, attacked.instances
    cheap = [{to: w for to, w in attacked.changes(x).items() if w < price or to == x} for x in xs]
    return Sides(
        [(reachable(costs, x, price), costs.count(x, price)) for x in xs],
        [(changes, len(changes) - 1) for changes in cheap],
    )


_rows = st.lists(st.tuples(some.xs, some.signs), min_size=1, max_size=4)


@law("bayes.fit", st.tuples(_rows, _rows, some.counts), about=fit)
def fitted_by_counting(fit: Any, case: tuple[list[Row], list[Row], int]) -> Sides:
    """The fitted P(x, y) is the share of y, times each value's smoothed share within y."""
    plus, minus, extra = case
    model = fit([(x, +1) for x in plus] + [(x, -1) for x in minus], DISGUISE.classifier, extra)

    def counted(x: Row, rows: list[Row]) -> Fraction:
        chance = Fraction(len(rows), len(plus + minus))
        for i, value in enumerate(x):
            values = {row[i] for row in plus + minus}
            matching = sum(row[i] == value for row in rows)
            chance *= Fraction(matching + extra, len(rows) + extra * len(values))
        return chance

    return Sides(
        [(model.joint(x, +1), model.joint(x, -1)) for x in plus + minus],
        [(counted(x, plus), counted(x, minus)) for x in plus + minus],
    )


@law("pocket.every-draw", training.runs(most_updates=4), about=outcome_distribution)
def by_every_draw(outcome_distribution: Any, case: training.Setting) -> Sides:
    """The chance of a pocket is the sum, over the runs that end with it, of their chances."""
    rules = Training(case.sample, case.weights)

    def runs(step: Step, chance: Number, left: int) -> Iterator[tuple[Step, Number]]:
        wrong = {n: rules.weights[n] for n in rules.mistakes(step.w)}
        if not (wrong and left):
            yield step, chance
            return
        for row, p in Distribution(wrong).masses.items():
            yield from runs(rules.step(step, row), chance * p, left - 1)

    chances: dict[Any, Number] = {}
    for last, chance in runs(rules.start(), ONE, case.updates):
        chances[last.pocket] = chances.get(last.pocket, ZERO) + chance
    return Sides(outcome_distribution(case.sample, case.updates, case.weights).masses, chances)
