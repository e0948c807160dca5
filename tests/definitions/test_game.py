from fractions import Fraction
from itertools import product

import pytest

from learnlaws.definitions import matrix_game
from learnlaws.definitions.game import (
    DISGUISE,
    FLAG,
    PASS,
    Game,
    Measure,
    Profile,
    adversary_utility,
    classifier_utility,
    is_equilibrium,
    normal_form,
    pure,
    regrets,
)
from learnlaws.definitions.game.trees import best_tree, every_tree, walk

UTILITIES = DISGUISE.classifier, DISGUISE.adversary
FLAGS = {"plain": 1, "disguised": "3/4"}
PLAY = {"plain": {"plain": 0.5, "disguised": 0.5}}


def cube(size, prices, moves=None):
    xs = list(product((0, 1), repeat=size))
    masses = dict.fromkeys(xs, 1)
    features = {x: dict(enumerate(x)) for x in xs}
    return Game(masses, masses, *UTILITIES, moves, features, dict(enumerate(prices)))


def test_the_known_equilibrium():
    profile = Profile(FLAGS, PLAY)
    assert is_equilibrium(DISGUISE, profile)
    assert classifier_utility(DISGUISE, profile) == Fraction(1, 5)
    assert adversary_utility(DISGUISE, profile) == 0


def test_misreading_there_is_always_a_pure_equilibrium():
    form = normal_form(DISGUISE)
    profiles = [pure(DISGUISE, c, a) for c in form.classifiers for a in form.adversaries]
    assert [is_equilibrium(DISGUISE, profile) for profile in profiles] == [False] * 8


def test_equilibria_of_one_game_can_pay_differently():
    game = Game({"x": 1}, {"x": 1}, *UTILITIES)
    profiles = [pure(game, frozenset(flagged), {}) for flagged in ("", "x")]
    assert all(is_equilibrium(game, profile) for profile in profiles)
    assert [adversary_utility(game, profile) for profile in profiles] == [2, 0]


def test_measuring_is_charged_on_the_instance_before_it_is_changed():
    game = cube(2, [0, 1], {(0, 0): {(1, 0): 0}})
    tree = Measure(0, ((0, PASS), (1, Measure(1, ((0, PASS), (1, PASS))))))
    moved, stayed = (pure(game, tree, adversary) for adversary in ({(0, 0): (1, 0)}, {}))
    assert classifier_utility(game, moved) == classifier_utility(game, stayed) == Fraction(-1, 2)


def test_the_dynamic_programme_equals_the_best_of_all_trees_on_three_features():
    game = cube(3, [1, 2, 3])
    gain = dict(zip(game.instances, map(Fraction, (3, -2, 1, 1, -4, 2, -1, -1)), strict=True))

    def earned(tree):
        walks = {x: walk(tree, game.features[x]) for x in gain}
        return sum(8 * int(gain[x]) * f - sum(read) - len(read) for x, (f, read) in walks.items())

    value, tree = best_tree(game, gain)
    assert 8 * value == earned(tree) == max(map(earned, every_tree(game, game.instances)))


@pytest.mark.parametrize(
    ("flag", "play", "cause"),
    [
        ({"plain": 1}, PLAY, "no chance of flagging 'disguised'"),
        (FLAGS | {"plain": 2}, PLAY, "outside 0 to 1"),
        (FLAGS | {"other": 0}, PLAY, "'other', which is not an instance"),
        (FLAGS, {}, "add up to 1"),
        (FLAGS, {"plain": {"plain": 2, "disguised": -1}}, "add up to 1"),
        (FLAGS, PLAY | {"disguised": {"plain": 1}}, "not a move"),
    ],
)
def test_a_profile_that_cannot_be_played_has_no_regret_to_report(flag, play, cause):
    with pytest.raises(ValueError, match=cause):
        regrets(DISGUISE, Profile(flag, play))


def test_flags_must_be_those_of_the_trees():
    game = cube(1, [1])
    passing = pure(game, PASS, {})
    with pytest.raises(ValueError, match="the trees flag"):
        regrets(game, Profile(passing.flag, passing.play, {FLAG: 1}))
    with pytest.raises(ValueError, match="it takes trees"):
        regrets(game, Profile(passing.flag, passing.play))


@pytest.mark.parametrize("game", [cube(5, []), cube(4, [1] * 4), cube(10, [1] * 10)])
def test_a_large_normal_form_is_refused(game):
    with pytest.raises(ValueError, match="more than 100,000 cells"):
        normal_form(game)


@pytest.mark.parametrize(
    ("row", "cause"), [([1], "A must be 1 x 2"), ([1, 1], "add up to 1"), ([2, -1], "negative")]
)
def test_a_matrix_game_refuses_what_is_not_a_strategy(row, cause):
    with pytest.raises(ValueError, match=cause):
        matrix_game.regrets([[1, 0], [0, 1]], [[0, 1], [1, 0]], row, [1, 0])
