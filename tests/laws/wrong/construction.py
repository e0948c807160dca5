from dataclasses import replace
from math import ceil

from learnlaws.definitions.game.construction import binary_equilibrium


def with_the_prize_rounded_up(game):
    adversary = replace(
        game.adversary, false_negative=game.adversary.true_positive + ceil(game.delta)
    )
    rounded = type(game)(game.positive, game.negative, game.classifier, adversary, game.moves)
    return binary_equilibrium(rounded)


def with_a_round_for_every_k_below_delta(game):
    """The work of a loop that does not stop at n: each idle round is one more search."""
    found = binary_equilibrium(game)
    idle = ceil(game.delta) - found.rounds
    return found._replace(rounds=found.rounds + idle, steps=found.steps + idle)


WRONG = {
    "construction.zero-regret": with_the_prize_rounded_up,
    "construction.rounds": with_a_round_for_every_k_below_delta,
    "construction.steps": with_a_round_for_every_k_below_delta,
}
