from dataclasses import replace
from math import ceil
from unittest.mock import patch

from learnlaws.definitions.game import construction
from learnlaws.definitions.game.construction import binary_equilibrium, empty_flow, next_round
from learnlaws.exact.finite import table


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


def stopping_a_round_early(game):
    path_cost = construction.path_cost
    with patch.object(construction, "path_cost", lambda *given: path_cost(*given) + 1):
        return binary_equilibrium(game)


def never_flagging_at_random(game):
    found = binary_equilibrium(game)
    flag = table(lambda t: 1 if found.profile.flag[t] > 0 else 0, game.positive)
    return found._replace(profile=replace(found.profile, flag=flag))


def without_the_stakes(game):
    flow, steps = empty_flow(game)
    return flow._replace(capacity=game.negative), steps


def all_flagged_at_first(game):
    flow, steps = empty_flow(game)
    return flow._replace(price=table(lambda _: game.delta, game.positive)), steps


def without_displacing(game, flow):
    """No path takes mass back, so every full instance is flagged."""
    after, steps = next_round(game, flow)
    price = table(lambda t: 0 if after.capacity[t] > 0 else game.delta, game.positive)
    return after._replace(price=price), steps


def with_the_old_capacities(game, flow):
    after, steps = next_round(game, flow)
    return after._replace(capacity=flow.capacity), steps


def half_a_flow(bipartite_flow):
    return lambda supply, *rest: bipartite_flow(table(lambda x: supply[x] / 2, supply), *rest)


def with_half_the_supply(game, flow):
    """A flow along cheapest paths that is no maximum flow."""
    with patch.object(construction, "bipartite_flow", half_a_flow(construction.bipartite_flow)):
        return next_round(game, flow)


WRONG = {
    "construction.slackness": without_displacing,
    "construction.cost-rises": with_half_the_supply,
    "construction.zero-regret": with_the_prize_rounded_up,
    "construction.rounds": with_a_round_for_every_k_below_delta,
    "construction.steps": with_a_round_for_every_k_below_delta,
}
