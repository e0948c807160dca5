"""Test whether a gap comes from an epsilon: a tiny constant that prevents division by zero."""

import math
from dataclasses import replace

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.noise import SMALL_GAP

EPSILON = (
    "an epsilon, such as + 1e-8 in a denominator, causes the gap: it is tiny unless the weights "
    "are, and falls as the total weight grows"
)
LIKE_EPSILON = "the gap is as tiny as that of an epsilon, such as + 1e-8 in a denominator"
TINY_GAP = 1e-6
DECLARATION = (
    "to accept it, add this to the target in pyproject.toml: "
    'deviations = {{ "{law}" = "an epsilon against division by zero" }}'
)
MOST_STEPS = 16


def epsilon_gap(experiment: Experiment[Rows], case: Rows) -> float:
    """Return the gap that an epsilon causes at a total weight of 1 or more; 0 if there is none.

    A constant c added to a sum of weights causes a gap of about c / Σw. So does dividing by N - 1,
    but then c is not tiny.
    """
    for _ in range(MOST_STEPS):
        if experiment.widest_gap(case) <= SMALL_GAP or not case.weights or _total(case) >= 1:
            break
        case = replace(case, weights=tuple(16 * weight for weight in case.weights))
    gap = experiment.widest_gap(case)
    if not 0 < gap * _total(case) <= SMALL_GAP or gap > SMALL_GAP:
        return 0
    twice, four_times = (
        experiment.widest_gap(case.take(n for n in range(len(case)) for _ in range(times)))
        for times in (2, 4)
    )
    # A second epsilon, added to a ratio, may contribute a constant gap.
    falls = gap - twice > gap / 10 and math.isclose(
        gap - twice, 2 * (twice - four_times), rel_tol=0.1
    )
    return gap * min(_total(case), 1) if falls else 0


def _total(case: Rows) -> float:
    """Return the smaller of the total weights with and without the factor."""
    return sum(case.row_weights) / max(case.factor, 1)
