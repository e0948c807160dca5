"""Games with binary costs, with the Δ and the shapes that are worst for the construction."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, permutations
from random import Random

from hypothesis import strategies as st

from learnlaws.definitions.game import DISGUISE, Game, binary_moves
from learnlaws.definitions.game.construction import PartialFlow, empty_flow, next_round, path_cost

DELTAS = ["1/2", "1", "3/2", "2", "7/3", "3", "4", "9/2", "1000", "1e30"]


def amount(r: Random) -> Fraction:
    """Often 0, and often equal to another."""
    return Fraction(r.choice([0, 1, 1, 2, r.randrange(20)]), r.choice([1, 1, 2, 3, 7]))


def binary_game(r: Random, most: int = 7) -> Game:
    """Moves at random, or along a chain with a surplus at its start and little capacity."""
    names = range(r.randint(1, most))
    positive, negative = ({x: amount(r) for x in names} for _ in range(2))
    density, b = r.choice([0.15, 0.3, 0.8]), Fraction(r.choice(["2", "2", "1", "3", "2/7"]))
    changes = [pair for pair in permutations(names, 2) if r.random() < density]
    if r.random() < 0.4:
        changes = [*pairwise(names), *r.sample(changes, min(len(changes), r.randrange(2)))]
        negative = {x: 20 + amount(r) / 10 for x in names}
        positive = {x: (mass - amount(r) / 2) * b / 2 for x, mass in negative.items()}
        positive[0] += 10 * amount(r)
    negative[names[-1]] += 1 + amount(r)
    return Game(
        positive,
        negative,
        replace(DISGUISE.classifier, false_positive=1 - b),
        replace(DISGUISE.adversary, false_negative=Fraction(r.choice(DELTAS))),
        binary_moves(changes),
    )


binary_games = st.randoms(use_true_random=False).map(binary_game)


def _rounds(game: Game) -> list[tuple[Game, PartialFlow]]:
    """The game with the flow before each round, of which there are at most n."""
    found, (flow, _) = [], empty_flow(game)
    for _ in game.instances:
        if path_cost(game, flow) < game.delta:
            found.append((game, flow))
            flow, _ = next_round(game, flow)
    return found


before_a_round = binary_games.map(_rounds).filter(bool).flatmap(st.sampled_from)
