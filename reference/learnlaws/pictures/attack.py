"""What classifiers earn as the adversary's prize grows."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import TYPE_CHECKING

from learnlaws.exact.numbers import Number
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GREEN = "#009e73"
STYLES = [(colour, line) for colour in (ORANGE, GREEN, GREY, BLUE) for line in ("o--", "s-")]


def utility_by_prize(
    prizes: Sequence[Number], panels: Mapping[str, Mapping[str, Sequence[Number]]]
) -> "Figure":
    """A panel for each title, and in it a line for each name: U_C at each prize.

    Lines come in pairs of one colour, dashed and then solid. The last line is stressed.
    """
    picture = figure(6 * len(panels))
    row = picture.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    xs = [float(prize) for prize in prizes]
    for axes, (title, lines) in zip(row, panels.items(), strict=True):
        for n, ((name, earned), style) in enumerate(zip(lines.items(), cycle(STYLES)), 1):
            (colour, line), width = style, 2.5 if n == len(lines) else 1.2
            ys = [float(utility) for utility in earned]
            axes.plot(xs, ys, line, color=colour, linewidth=width, markersize=4, label=name)
        axes.set_title(title, parse_math=False)
        axes.set(xlabel="the adversary's prize", xticks=xs)
    row[0].set_ylabel("the classifier's utility per instance")
    handles, names = row[0].get_legend_handles_labels()
    legend = picture.legend(handles, names, loc="outside lower center", ncols=4, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return picture
