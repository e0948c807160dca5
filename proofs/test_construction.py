"""Real runs meet the invariants, so what the proofs of the construction assume can hold."""

from itertools import product
from random import Random

import pytest

from learnlaws.definitions.game.construction import empty_flow, next_round, path_cost
from learnlaws.laws.cases.binary_games import binary_game
from learnlaws.laws.construction import is_in_slackness
from proofs.construction import is_cheapest
from proofs.construction_cost import is_level, lifted


@pytest.mark.parametrize("seed", range(40))
def test_the_invariants_hold_all_through_real_runs(seed):
    game = binary_game(Random(seed))
    xs, (flow, _) = game.instances, empty_flow(game)
    floor, cost = dict.fromkeys(xs, 0), 0
    while cost < game.delta:
        before, cost = cost, path_cost(game, flow)
        floor = lifted(floor, flow.price, cost - before)
        assert is_in_slackness(game, flow)
        assert all(map(is_level(game, flow, floor, cost), xs))
        assert all(is_cheapest(game, flow, floor)(x, t) for x, t in product(xs, xs))
        assert cost % 1 == 0 or cost == game.delta
        if cost < game.delta:
            flow, _ = next_round(game, flow)
