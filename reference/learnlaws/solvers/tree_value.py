"""What the best decision tree earns: `best_tree`, in whole numbers and without building a tree."""

from collections.abc import Mapping, Sequence

from learnlaws.definitions.game import Game, Instance
from learnlaws.definitions.game.trees import best_tree, split
from learnlaws.exact.numbers import ZERO, Number
from learnlaws.solvers.whole import Amount

ASSIGNMENTS_KEPT = 100_000  # Past this, `best_tree` decides whether the game is too large.


class _TooMany(Exception):
    pass


def best_tree_value(
    game: Game,
    gain: Mapping[Instance, Amount],
    mass: Mapping[Instance, Amount],
    prices: Sequence[Amount],
    scale: int,
) -> Number:
    """`best_tree(game, gain / scale)[0]`, where mass[x] × prices[i] is P(x) V_i × scale."""
    known: dict[tuple[Instance, ...], tuple[Amount, Amount, Amount]] = {}

    def best(group: tuple[Instance, ...]) -> tuple[Amount, Amount, Amount]:
        """What the best tree earns on the group, what flagging it all earns, and its mass."""
        if found := known.get(group):
            return found
        if len(known) > ASSIGNMENTS_KEPT:
            raise _TooMany
        sums, choices = None, []
        for name, price in zip(game.measuring_costs, prices, strict=True):
            if len(group) > 1 and len(parts := split(game, group, name)) > 1:
                earned, gains, masses = zip(*map(best, parts.values()), strict=True)
                sums = sums or (sum(gains), sum(masses))
                choices.append(sum(earned) - sums[1] * price)
        sums = sums or (sum(gain[x] for x in group), sum(mass[x] for x in group))
        known[group] = max(0, sums[0], *choices), sums[0], sums[1]
        return known[group]

    try:
        return (ZERO + best(tuple(game.instances))[0]) / scale
    except _TooMany:
        return best_tree(game, {x: (ZERO + g) / scale for x, g in gain.items()})[0]
