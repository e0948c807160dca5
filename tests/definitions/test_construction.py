from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from learnlaws.definitions.game import DISGUISE, Game, binary_moves, construction, max_flow, regrets
from learnlaws.definitions.game.construction import binary_equilibrium
from learnlaws.definitions.game.max_flow import maximum_flow

US = DISGUISE.classifier


def prize(delta):
    return replace(DISGUISE.adversary, false_negative=delta)


def chain(n, delta):
    """Each instance has little capacity, so the first one's surplus moves one further a round."""
    positive = dict.fromkeys(range(n), 100) | {0: 100 + 2 * n}
    moves = binary_moves(pairwise(range(n)))
    return Game(positive, dict.fromkeys(range(n), 101), US, prize(delta), moves)


@pytest.mark.parametrize(
    ("delta", "rounds"), [("1/2", 1), (1, 1), ("3/2", 2), (3, 3), ("7/2", 4), (6, 6), (10**400, 6)]
)
def test_a_chain_reaches_the_bound_on_rounds(delta, rounds):
    game = chain(6, delta)
    found = binary_equilibrium(game)
    assert (found.rounds, regrets(game, found.profile)) == (rounds, (0, 0))


def test_the_profile_lists_only_what_is_played():
    game = Game({"a": 1, "b": 0}, {"a": 0, "b": 1}, US, prize("1/2"), binary_moves([("a", "b")]))
    assert binary_equilibrium(game).profile.play == {"a": {"a": 1}}


def test_every_pass_is_counted(monkeypatch):
    passes, search, fixed_point = [], max_flow._shortest_path, construction._fixed_point

    def watched(step, start):
        return fixed_point(lambda price: passes.append(1) or step(price), start)

    monkeypatch.setattr(max_flow, "_shortest_path", lambda *a: passes.append(1) or search(*a))
    monkeypatch.setattr(construction, "_fixed_point", watched)
    assert binary_equilibrium(chain(6, 100)).steps == len(passes)


def test_instances_may_be_named_like_the_nodes_of_the_network():
    names = ["source", "sink", ("at", "sink"), None]
    masses = dict(zip(names, [9, 1, 0, 2], strict=True)), dict.fromkeys(names, 3)
    game = Game(*masses, US, prize(4), binary_moves(pairwise(names)))
    assert regrets(game, binary_equilibrium(game).profile) == (0, 0)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ((prize(4), {"x": {"y": 2}}), "binary costs, but the move from 'x' to 'y' costs 2"),
        ((prize(4), {"x": {"y": 0}}), "binary costs, but the move from 'x' to 'y' costs 0"),
        ((prize(4), {}, {"x": {"f": 0}, "y": {"f": 1}}, {"f": 0}), "needs free measuring"),
        ((prize(0), {}), r"adversary's false_negative \(0\)"),
    ],
)
def test_a_game_outside_the_theorem_is_refused(rules, message):
    with pytest.raises(ValueError, match=message):
        binary_equilibrium(Game({"x": 1}, {"y": 1}, US, *rules))


@pytest.mark.parametrize("seed", range(30))
def test_the_maximum_flow_is_the_minimum_cut(seed):
    r = Random(seed)
    arcs = [arc for arc in permutations(range(6), 2) if r.random() < 0.5]
    capacity = {arc: Fraction(r.randrange(9), r.randint(1, 3)) for arc in arcs}
    flow, _ = maximum_flow(capacity, 0, 5)
    assert all(flow[arc] <= capacity[arc] for arc in arcs)
    out = [
        sum(flow.get((u, v), -flow.get((v, u), 0)) for v in range(6) if v != u) for u in range(6)
    ]
    sides = [{0, *more} for size in range(5) for more in combinations(range(1, 5), size)]
    cut = min(sum(c for (u, v), c in capacity.items() if u in s and v not in s) for s in sides)
    assert out == [cut, 0, 0, 0, 0, -cut]


def test_the_searches_do_not_grow_with_the_capacities():
    """Paths through the thin arc in the middle would take 10^30 searches."""
    wide = dict.fromkeys([("s", "a"), ("s", "b"), ("a", "t"), ("b", "t")], 10**30)
    assert maximum_flow({("a", "b"): 1} | wide, "s", "t")[1] == 3


@pytest.mark.parametrize("n", [0, 1, 2, 2100])
def test_the_fixed_point_is_the_first_value_that_a_step_leaves_as_it_is(n):
    assert construction._fixed_point(lambda v: {0: max(v[0] - 1, 0)}, {0: n}) == ({0: 0}, n + 1)
