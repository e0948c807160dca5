"""Small tables of numbers: a cost matrix, and the payoff table of a game."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.game import Game, normal_form
from learnlaws.pictures.figures import BLUE, GREY, ORANGE, figure, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MISTAKES = {(ACCEPT, REJECT): "false accept", (REJECT, ACCEPT): "false reject"}
STRATEGIES_SHOWN = 8  # More rows or columns do not fit the figure.


def cost_matrices(costs: Mapping[str, Costs]) -> "Figure":
    """A panel for each name, with the label in the rows and the prediction in the columns."""
    picture, row_of_panels = panels(costs, "cost matrix", height=3.2)
    for axes, (name, matrix) in zip(row_of_panels, costs.items(), strict=True):
        _grid(axes, rows=["+1", "−1"], columns=["+1 (accept)", "−1 (reject)"])
        for (row, truth), (column, prediction) in product(enumerate((ACCEPT, REJECT)), repeat=2):
            cost = str(matrix(prediction, truth))
            axes.text(column, row, cost, ha="center", va="center", size=20)
            if mistake := MISTAKES.get((prediction, truth)):
                axes.text(column, row + 0.3, mistake, ha="center", va="center", size=11)
                across = [column - 0.5, column + 0.5]
                axes.fill_between(across, row - 0.5, row + 0.5, color=ORANGE, alpha=0.2, lw=0)
        axes.set(xlabel="prediction", ylabel="label")
        axes.set_title(name, parse_math=False, weight="bold", pad=12)
    return picture


def payoff_table(game: Game) -> "Figure":
    """U_C and U_A for each pair of pure strategies, with a frame round each best response.

    Measuring is free, and each player has at most `STRATEGIES_SHOWN` pure strategies.
    """
    if game.measuring_costs:
        raise ValueError("a payoff table names what is flagged, so measuring must be free")
    form = normal_form(game)
    if max(len(form.classifiers), len(form.adversaries)) > STRATEGIES_SHOWN:
        raise ValueError(f"a payoff table takes at most {STRATEGIES_SHOWN} strategies a player")
    picture = figure()
    axes = picture.add_subplot()
    flagged = (
        [str(x) for x in game.instances if isinstance(chosen, frozenset) and x in chosen]
        for chosen in form.classifiers
    )
    sent = ([f"{x} as {to}" for x, to in adversary.items()] for adversary in form.adversaries)
    _grid(axes, [" and\n".join(xs) or "nothing" for xs in flagged], [*map("\n".join, sent)])
    for i, j in product(range(len(form.classifiers)), range(len(form.adversaries))):
        for shift, colour, utility, best in (
            (-0.22, BLUE, form.A[i][j], max(row[j] for row in form.A)),
            (+0.22, ORANGE, form.B[i][j], max(form.B[i])),
        ):
            frame = {"boxstyle": "round", "facecolor": (colour, 0.12), "edgecolor": colour}
            text = axes.text(j + shift, i, str(utility).replace("-", "−"), color=colour, size=16)
            text.set(ha="center", va="center", bbox=frame if utility == best else None)
    axes.set_xlabel("the adversary sends (its utility is on the right)", color=ORANGE, size=12)
    axes.set_ylabel("the classifier flags (its utility is on the left)", color=BLUE, size=12)
    return picture


def _grid(axes: "Axes", rows: Sequence[str], columns: Sequence[str]) -> None:
    """Empty cells with their headings. Cell (i, j) has its centre at x = j and y = i."""
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_xticks(range(len(columns)), columns, parse_math=False)
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.tick_params(length=0, labelsize=11, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    axes.xaxis.labelpad = axes.yaxis.labelpad = 10
    for j in range(1, len(columns)):
        axes.axvline(j - 0.5, color=GREY, linewidth=0.8)
    for i in range(1, len(rows)):
        axes.axhline(i - 0.5, color=GREY, linewidth=0.8)
