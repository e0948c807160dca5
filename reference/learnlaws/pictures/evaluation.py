"""The cost against the threshold, and the trade-off of the two error rates."""

from typing import TYPE_CHECKING, Any

import numpy as np

from learnlaws.evaluation.result import Evaluation, Policy, as_typed
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure, floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CURVE_POINTS, BAND_POINTS = 2000, 100


def cost_and_trade_off(found: Evaluation) -> "Figure":
    """Both panels, for the rows on which the best threshold was chosen."""
    has_both = found.auc is not None
    picture = figure(11 if has_both else 6)
    _draw_cost(picture.add_subplot(1, 1 + has_both, 1), found)
    if has_both:
        _draw_trade_off(picture.add_subplot(1, 2, 2), found)
    return picture


def _points(found: Evaluation, most: int) -> list[int]:
    """Spaced evenly in rank and in score, and with the best threshold and the user's."""
    curve = found.draws.curve
    top, bottom = floats([curve.threshold(1) or 0, curve.threshold(len(curve) - 1) or 0])  # type: ignore[list-item]
    marked = [policy.threshold for policy in (found.best, found.at) if policy]
    by_score = map(curve.point_at, [*np.linspace(top, bottom, min(most, 100) // 2), *marked])
    return sorted({0, 1, *np.linspace(0, len(curve) - 1, most, dtype=int).tolist(), *by_score})


def _draw_cost(axes: "Axes", found: Evaluation) -> None:
    draws, curve = found.draws, found.draws.curve
    highest, lowest = float(curve.scores[0]), float(curve.scores[-1])
    nobody = highest + ((highest - lowest) / 20 or 1)

    def xs(points: list[int]) -> list[float]:
        return [float(curve.scores[k - 1]) if k else nobody for k in points]

    points = _points(found, BAND_POINTS)
    low, high = map(floats, zip(*draws.band(points), strict=True))
    level = as_typed(100 * (1 - draws.delta))
    label = f"{level}% band for E_out, at all thresholds"
    # Going down from one score to the next, the decisions are those of the higher one.
    step = "post" if len(curve) <= BAND_POINTS else None
    axes.fill_between(xs(points), low, high, step=step, color=BLUE, alpha=0.2, lw=0, label=label)  # type: ignore[arg-type]
    points = _points(found, CURVE_POINTS)
    costs = floats(curve.cost(found.costs, k) for k in points)
    axes.step(xs(points), costs, where="post", color=BLUE, label="cost on these rows")
    for name, policy, style in _marks(found):
        x = nobody if policy.threshold is None else floats([policy.threshold])[0]
        label = name + ": accept nobody" * (policy.threshold is None)
        axes.plot(x, float(policy.cost), label=label, **style)
    axes.set(xlabel="threshold", ylabel="cost", title="Cost against the threshold")
    axes.set_ylim(bottom=0)
    axes.legend(frameon=False)


def _draw_trade_off(axes: "Axes", found: Evaluation) -> None:
    curve = found.draws.curve
    _, far, frr = zip(*map(curve.rates, _points(found, CURVE_POINTS)), strict=True)
    axes.plot(floats(far), floats(frr), color=BLUE)
    axes.plot([0, 1], [0, 1], color=GREY, lw=0.8, ls=":")
    rate = float(found.eer or 0)
    axes.plot(rate, rate, "D", color=GREY, label=f"equal error rate, {rate:.1%}")
    for name, policy, style in _marks(found):
        rates = policy.false_accept_rate or 0, policy.false_reject_rate or 0
        axes.plot(*map(float, rates), label=name, **style)
    axes.set(xlabel="false accept (false positive) rate", title="The two error rates")
    axes.set(ylabel="false reject (false negative) rate", aspect="equal")
    axes.legend(loc="upper right", framealpha=1, edgecolor="white")


def _marks(found: Evaluation) -> list[tuple[str, Policy, dict[str, Any]]]:
    marks = [
        ("best threshold", found.best, "o", ORANGE),
        ("your threshold", found.at, "s", "black"),
    ]
    return [
        (name, policy, {"marker": marker, "color": colour, "ls": "", "clip_on": False})
        for name, policy, marker, colour in marks
        if policy
    ]
