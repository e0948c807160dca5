"""Laws of the theorem's construction: it gives an equilibrium, and in polynomial time."""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from learnlaws.definitions.game import Game, regrets
from learnlaws.definitions.game.construction import Construction, binary_equilibrium
from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.binary_games import binary_games
from learnlaws.laws.law import Sides, law

Construct: TypeAlias = Callable[[Game], Construction]

BINARY = "a, b and Δ are positive, every move costs 1, and measuring is free"


@law("construction.zero-regret", binary_games, about=binary_equilibrium, assumes=BINARY)
def zero_regret(construct: Construct, game: Game) -> Sides:
    """The construction leaves neither player any regret."""
    profile = construct(game).profile
    return Sides(regrets(game, profile), (0, 0))


@law("construction.rounds", binary_games, about=binary_equilibrium, assumes=BINARY)
def rounds(construct: Construct, game: Game) -> Sides:
    """With n instances, the construction needs at most min(n, ⌈Δ⌉) maximum flows."""
    return Sides(construct(game).rounds, _most_rounds(game), "<=")


@law("construction.steps", binary_games, about=binary_equilibrium, assumes=BINARY)
def steps(construct: Construct, game: Game) -> Sides:
    """With m moves, it makes at most (min(n, ⌈Δ⌉) + 1)((2n + 2)(3n + m) + n + 2) passes."""
    n, m = len(game.instances), sum(map(len, game.moves.values()))
    bound = (_most_rounds(game) + 1) * ((2 * n + 2) * (3 * n + m) + n + 2)
    return Sides(construct(game).steps, bound, "<=")


def _most_rounds(game: Game) -> int:
    return min(len(game.instances), ceil(exact(game.delta)))
