"""Best responses taking turns, beside the equilibrium."""

from itertools import islice, pairwise
from typing import TYPE_CHECKING

from learnlaws.definitions.drift import repeated_play
from learnlaws.definitions.game import Game, Instance, Profile, pure
from learnlaws.definitions.game.profile import Adversary
from learnlaws.pictures.figures import BLUE, ORANGE, figure
from learnlaws.solvers.game import solve

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def best_responses(game: Game, x: Instance, disguise: Instance, rounds: int = 8) -> "Figure":
    """`repeated_play` and one equilibrium, seen through one move: from x to its disguise.

    Across is the chance that x is sent as the disguise, and up the chance that the disguise is
    flagged. An arrow is a best response that changes one of the two.
    """
    if not game.positive.get(x) or disguise not in game.moves[x]:
        raise ValueError(f"the game has no positive {x!r} that can be sent as {disguise!r}")
    picture = figure()
    from matplotlib.patches import FancyArrowPatch

    def place(profile: Profile) -> tuple[float, float]:
        return float(profile.play[x].get(disguise, 0)), float(profile.flag[disguise])

    path: list[tuple[float, float]] = []
    before: Adversary = {}
    for classifier, answer in islice(repeated_play(game), rounds):
        path += [place(pure(game, classifier, adversary)) for adversary in (before, answer)]
        before = answer

    axes = picture.add_subplot()
    axes.scatter([a for a, _ in path], [c for _, c in path], color="black", s=20)
    for start, end in dict.fromkeys(pairwise(path)):
        if start != end:
            colour = BLUE if start[0] == end[0] else ORANGE
            arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=20, color=colour)
            axes.add_patch(arrow)
    axes.plot(*place(solve(game).profile), "k*", markersize=14, label="equilibrium")
    axes.plot([], color=ORANGE, label="the adversary answers")
    axes.plot([], color=BLUE, label="the classifier answers")
    ticks = [0, 0.25, 0.5, 0.75, 1]
    axes.set(xlim=(-0.1, 1.1), ylim=(-0.1, 1.1), xticks=ticks, yticks=ticks)
    axes.set_xlabel(f"chance that {x!r} is sent as {disguise!r}", parse_math=False)
    axes.set_ylabel(f"chance that {disguise!r} is flagged", parse_math=False)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False, fontsize=9)
    return picture
