"""The surrogate losses above the true one, and the line that the squared surrogate picks."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.risk import Sample
from learnlaws.definitions.surrogates import (
    EQUAL_COSTS,
    Hinge,
    SignError,
    SquaredSurrogate,
    least_squares_line,
    sign,
)
from learnlaws.exact.collections import pairs_in
from learnlaws.exact.numbers import Number, NumberLike, number
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure, floats, legend_above

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SCORES = [Fraction(k, 100) for k in range(-250, 251)]


def error_by_score(costs: Costs = EQUAL_COSTS) -> "Figure":
    """A panel for each label: the true error of each score, and the two surrogates above it."""
    curves: list[tuple[Callable[[Fraction, int], Number], str, str, str, int]] = [
        (SignError(costs), "true error", GREY, "-", 4),
        (Hinge(costs), "hinge", BLUE, "-", 2),
        (SquaredSurrogate(costs), "squared", ORANGE, "--", 2),
    ]
    picture = figure(8, 3.6)
    for axes, y in zip(picture.subplots(1, 2), (ACCEPT, REJECT), strict=True):
        for error, name, colour, style, width in curves:
            heights = floats(error(s, y) for s in SCORES)
            axes.plot(floats(SCORES), heights, style, color=colour, linewidth=width, label=name)
        cost = float(costs.of_misclassifying(y)) or 1
        axes.set(xlabel="score, s", ylabel=f"error when y = {y:+}", ylim=(-cost / 10, 4 * cost))
        legend_above(axes)
    return picture


def line_of_least_squares(sample: Sample[NumberLike, int], costs: Costs = EQUAL_COSTS) -> "Figure":
    """Each example at (x, y), the line of least squared surrogate, and a ring on its mistakes."""
    rows = [(number(x, "x"), y) for x, y in pairs_in(sample)]
    bias, slope = least_squares_line(rows, costs)
    xs = [x for x, _ in rows]
    ends = [min(xs), max(xs)]
    wrong = [(x, y) for x, y in rows if sign(bias + slope * x) != y]
    picture = figure(8, 3.6)
    axes = picture.subplots()
    axes.plot(floats(xs), [y for _, y in rows], "o", color=BLUE, label="examples")
    scores = floats(bias + slope * x for x in ends)
    axes.plot(floats(ends), scores, color=ORANGE, linewidth=2, label="score of the line")
    rings = floats(x for x, _ in wrong), [y for _, y in wrong]
    axes.plot(*rings, "o", color=ORANGE, fillstyle="none", ms=12, mew=2, label="mistake")
    axes.axhline(0, color=GREY, linewidth=1)
    if slope != 0 and ends[0] <= -bias / slope <= ends[1]:
        axes.axvline(float(-bias / slope), color=GREY, linestyle=":", label="score 0")
    axes.set(xlabel="x", ylabel="label, and score")
    axes.margins(y=0.1)
    legend_above(axes)
    return picture
