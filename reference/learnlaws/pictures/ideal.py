"""Which prediction is ideal, and how that moves with the error measure and the costs."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs, threshold
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import NumericError, absolute, squared, zero_one
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.definitions.risk import expected_error
from learnlaws.exact.numbers import Number, NumberLike, exact
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, floats, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MEASURES: Mapping[str, NumericError] = {
    "0/1 error": zero_one,
    "squared error": squared,
    "absolute error": absolute,
}
STEPS = 120


def error_by_prediction(
    labels: Distribution[NumberLike],
    measures: Mapping[str, NumericError] = MEASURES,
    candidates: Iterable[NumberLike] | None = None,
) -> "Figure":
    """A panel for each measure: the expected error of each prediction, with the ideal marked.

    The labels are numbers. Given `candidates`, which a user's own error needs, only they are drawn.
    """
    reals = labels.map(lambda y: exact(y, "a label"))
    choices = None if candidates is None else [exact(c, "a candidate") for c in candidates]
    picture, row = panels(measures, "error measure", height=3.6)
    for axes, error in zip(row, measures.values(), strict=True):
        best = ideal(error, reals, choices)
        dots = [exact(REJECT), exact(ACCEPT)] if isinstance(error, Costs) else sorted(reals.masses)
        if choices is None and not isinstance(error, Costs):
            # The 0/1 error drops at the labels and nowhere near them, so its line leaves them out.
            line = [c for c in _around(dots) if error is not zero_one or c not in dots]
            axes.plot(*_points(error, reals, line), color=BLUE)
        axes.plot(*_points(error, reals, choices or dots), "o", color=BLUE)
        _mark(axes, error, reals, best)
        axes.set(xlabel="prediction", ylabel="expected error")
        axes.set_ylim(min(0, axes.get_ylim()[0]), axes.get_ylim()[1])
    return picture


def threshold_by_costs(costs: Mapping[str, Costs]) -> "Figure":
    """A panel for each name: what accepting and rejecting cost at each P(+1|x), and where they tie.

    The shaded part is where accepting is ideal.
    """
    picture, row = panels(costs, "cost matrix", height=3.6)
    ends = [Distribution({REJECT: 1}), Distribution({ACCEPT: 1})]
    for axes, cost in zip(row, costs.values(), strict=True):
        for decision, name, style in (ACCEPT, "accept", "-"), (REJECT, "reject", "--"):
            expected = floats(expected_error(cost, decision, labels) for labels in ends)
            axes.plot([0, 1], expected, style, color=BLUE, linewidth=2, label=name)
        p = threshold(cost)
        axes.axvline(float(p), color=ORANGE, linewidth=2, label=f"threshold {p}")
        axes.axvspan(float(p), 1, color=GREY, alpha=0.2, linewidth=0, label="accepting is ideal")
        axes.set(xlabel="P(+1|x)", ylabel="expected cost")
        _legend_below(axes)
    return picture


def _around(labels: list[Fraction]) -> list[Fraction]:
    """Even steps from below the least label to above the greatest, and the labels themselves."""
    margin = (labels[-1] - labels[0]) / 4 or 1
    low, high = labels[0] - margin, labels[-1] + margin
    return sorted({*labels, *(low + (high - low) * k / STEPS for k in range(STEPS + 1))})


def _points(
    error: NumericError, labels: Distribution[Fraction], predictions: Sequence[Number]
) -> tuple[list[float], list[float]]:
    return floats(predictions), floats(expected_error(error, c, labels) for c in predictions)


def _mark(
    axes: "Axes",
    error: NumericError,
    labels: Distribution[Fraction],
    best: frozenset[Number] | Interval,
) -> None:
    """A star on each ideal prediction. The two ends of an interval are joined."""
    joined = isinstance(best, Interval)
    marks: list[Number] = sorted({best.low, best.high} if isinstance(best, Interval) else best)
    name = "ideal: " + (" to " if joined else ", ").join(map(str, marks))
    style = "*-" if joined and len(marks) > 1 else "*"
    axes.plot(*_points(error, labels, marks), style, color=ORANGE, ms=14, linewidth=4, label=name)
    _legend_below(axes)


def _legend_below(axes: "Axes") -> None:
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, frameon=False, fontsize=9)
