"""One update of a perceptron, as a sum of two arrows."""

from typing import TYPE_CHECKING

from learnlaws.definitions.perceptron import Vector, score, update
from learnlaws.exact.numbers import NumberLike, number
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure, floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def one_update(*cases: tuple[tuple[NumberLike, NumberLike], NumberLike, int]) -> "Figure":
    """A panel for each (w, x, y), with w before and after an update on the example (x, y).

    x is a single feature, so that w and (1, x) lie in the plane.
    """
    if not cases:
        raise ValueError("there is nothing to draw: give at least one (w, x, y)")
    picture = figure(3.6 * len(cases), 4.2)
    panels = picture.subplots(1, len(cases), squeeze=False, sharex=True, sharey=True)[0]
    for axes, (w, x, y) in zip(panels, cases, strict=True):
        after = update(w, [x], y)
        before = tuple(map(number, w))
        _arrow(axes, "old $w$", before, GREY)
        _arrow(axes, "$(1, x)$", (number(1), number(x)), ORANGE)
        _arrow(axes, "new $w$", after, BLUE)
        axes.plot(*zip(floats(before), floats(after), strict=True), "--", color=ORANGE)
        axes.set_title(f"y = {y:+}: score {score(w, [x])} becomes {score(after, [x])}")
        axes.set(xlabel="$w_0$", ylabel="$w_1$", aspect="equal")
        axes.locator_params(integer=True)
        axes.grid(color=GREY, alpha=0.3)
        axes.margins(0.12)
    return picture


def _arrow(axes: "Axes", name: str, vector: Vector, colour: str) -> None:
    x, y = floats(vector)
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (x, y), (0, 0), arrowprops=style, size=18)
    axes.annotate(name, (x, y), (6, -7), textcoords="offset points", va="center", size=12)
    axes.update_datalim([(0, 0), (x + 1, y)])  # The name needs space on the right.
