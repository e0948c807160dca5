"""Known answers in corners that the laws' small cases do not reach."""

from dataclasses import replace
from fractions import Fraction as F
from pathlib import PurePath
from random import Random
from types import SimpleNamespace

import pytest

from learnlaws.definitions.bounds import sample_complexity
from learnlaws.definitions.camouflage import (
    CamouflageStrategy,
    attacked_mass,
    minimum_cost_camouflage,
)
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.drift import answering, nature
from learnlaws.definitions.errors import squared
from learnlaws.definitions.features import FeatureCosts, game_from_rows
from learnlaws.definitions.game import (
    DISGUISE,
    FLAG,
    PASS,
    Game,
    Measure,
    Profile,
    Utilities,
    adversary_utility,
    arrivals,
    classifier_best_response,
    classifier_utility,
    normal_form,
    pure,
    regrets,
    utilities_on,
    walk,
)
from learnlaws.definitions.game.max_flow import maximum_flow
from learnlaws.definitions.ideal import Interval, bayes_error, ideal
from learnlaws.definitions.naive_bayes import NaiveBayes, fit
from learnlaws.definitions.pocket import (
    Step,
    Training,
    after_every_draw,
    outcome_distribution,
    trace,
)
from learnlaws.definitions.surrogates import Hinge
from learnlaws.exact.numbers import exact, generator
from learnlaws.exact.reals import Exponential
from tests.definitions.test_attack import U_A, U_C, hiding, words
from tests.definitions.test_game import cube


@pytest.mark.parametrize("value", [PurePath("1"), SimpleNamespace(dtype="bool")])
def test_what_only_looks_like_a_number_is_refused(value):
    with pytest.raises(ValueError, match="must be a finite number"):
        exact(value)


def test_one_example_can_be_enough_for_a_bound_that_then_rises():
    assert sample_complexity(lambda n: Exponential(F(n**2, 10), F(n, 10)), 0.1) == 1


@pytest.mark.parametrize(("below", "found"), [(None, ((0,), 0)), (F(1, 2), ((0,), 0)), (0, None)])
def test_what_passes_is_its_own_camouflage_at_cost_0(below, found):
    assert minimum_cost_camouflage(words([2]), hiding([1]), (0,), below) == found


@pytest.mark.parametrize("ratio", [F(1, 10**400), 10**400], ids=["tiny", "huge"])
def test_infinite_odds_outweigh_any_others_but_not_odds_of_0(ratio):
    spam_only, ham_only = Distribution({1: 1, 0: 1}), Distribution({0: 1})
    other = words([ratio])
    model = NaiveBayes(F(1, 2), [spam_only, *other.positive], [ham_only, *other.negative], U_C)
    # No one sends a 2, so a row with it passes.
    costs = FeatureCosts([{(1, 3): 9}, {(1, 0): 1, (1, 2): 2}])
    assert minimum_cost_camouflage(model, costs, (1, 1)) == ((1, 2), 2)


def test_no_change_is_listed_to_see_who_arrives_at_a_flagged_row(monkeypatch):
    monkeypatch.setattr("learnlaws.definitions.features.MAX_MOVES", 0)
    attack = CamouflageStrategy(words([2]), FeatureCosts([{(0, 1): 1}]), 4)
    assert attacked_mass(attack, (1,)) == F(1, 3)


def test_one_time_shows_no_drift():
    assert nature(answering(DISGUISE), [0], [PASS]) == "stationary"


def test_keeping_a_value_may_be_listed_as_free():
    assert FeatureCosts([{(1, 1): 0}]).options((1,)) == [{1: 0}]


def test_a_game_from_rows_has_the_changes_below_the_gain_and_the_given_utilities():
    adversary = replace(U_A, true_positive=2)
    game = game_from_rows([([1, 1], +1)], hiding([1, 2]), U_C, adversary)
    assert (game.moves[1, 1], game.classifier, game.adversary) == ({(0, 1): 1}, U_C, adversary)


def test_typed_numbers_become_exact_wherever_they_enter():
    game = Game({"x": 0.1}, {"x": "1/5"}, U_C, U_A)
    assert (game.positive, game.total) == ({"x": F(1, 3)}, F(3, 10))
    assert Profile({}, {}, {PASS: 0.1}).trees == {PASS: F(1, 10)}
    assert replace(words([2]), prior=0.1).prior == F(1, 10)


def test_fitting_reads_the_width_from_the_rows():
    assert len(fit([([0, 0, 0], +1), ([1, 1, 1], -1)], U_C).positive) == 3


def test_a_tree_costs_nothing_where_measuring_is_free():
    game = Game({"x": 1}, {"y": 1}, U_C, U_A, features={"x": {"f": 1}, "y": {"f": 0}})
    tree = Measure("f", ((0, PASS), (1, FLAG)))
    assert utilities_on(game, tree, {}, [("x", +1), ("y", -1)]) == (1, 0)
    assert classifier_utility(game, pure(game, tree, {})) == 1
    assert pure(game, tree, {}).trees == {}


def test_a_feature_that_is_read_twice_is_paid_for_once():
    once = Measure("f", ((1, FLAG),))
    assert walk(Measure("f", ((1, once),)), {"f": 1}) == (True, ("f",))


def test_costs_are_binary_if_every_move_costs_1():
    assert DISGUISE.has_binary_costs
    assert not cube(1, [1], {(0,): {(1,): 1}, (1,): {(0,): 2}}).has_binary_costs


def test_a_game_of_many_kinds_is_refused_before_any_tree_is_counted(monkeypatch):
    monkeypatch.delattr("learnlaws.definitions.game.normal.partial_assignments")
    with pytest.raises(ValueError, match="more than 100,000 cells"):
        normal_form(cube(5, [1] * 5))


def test_sums_over_a_profile_are_linear_even_where_it_cannot_be_played():
    doubled = Profile({"plain": 2}, {"plain": {"plain": 2}})
    assert arrivals(DISGUISE, doubled)["plain"] == 2 * DISGUISE.positive["plain"]


def test_training_starts_before_the_first_row_with_weights_of_1():
    start = Training([((0,), +1), ((0,), -1)]).start()
    assert start == Step(-1, (0, 0), F(1, 2), (0, 0), F(1, 2), replaced=False)


@pytest.mark.parametrize("updates", [3, 4])
def test_runs_that_halt_alike_at_different_times_are_added(updates):
    # (1, 1) is reached by the first row alone, and by the rows 2, 1, 2.
    sample = [((1,), +1), ((-1,), -1), ((0,), +1), ((2,), +1)]
    assert outcome_distribution(sample, updates) == Distribution({(1, 1): 2, (1, 2): 1})


def test_a_feature_that_cannot_change_counts_once_in_the_odds():
    costs = FeatureCosts([{(1, 0): 1}, {}])
    assert minimum_cost_camouflage(words([3, 2]), costs, (1, 1)) == ((0, 1), 1)


def test_an_error_of_0_is_exact_too():
    assert type(Training([((0,), -1)]).start().error) is F


def test_cyclic_order_goes_round_the_rows():
    sample = [((0,), +1), ((0,), -1)] * 2
    assert [step.row for step in trace(sample, 9, order="cyclic")] == [0, 1, 2, 3] * 2 + [0]
    # Row 1 is still wrong after its update, and must wait for its next turn.
    sample = [((3,), +1), ((1,), -1), ((1,), -1)]
    assert [step.row for step in trace(sample, 3, order="cyclic")] == [0, 1, 2]


def test_the_bayes_error_keeps_to_the_candidates():
    assert bayes_error(squared, Distribution({("x", 0): 1, ("x", 2): 1}), [0, 5]) == 2


def test_a_feature_worth_its_price_is_measured_without_regret():
    game = Game({"x": 1}, {"y": 1}, U_C, U_A, {}, {"x": {"f": 1}, "y": {"f": 0}}, {"f": 0.5})
    tree = classifier_best_response(game, pure(game, PASS, {}))
    assert tree == Measure("f", ((1, FLAG), (0, PASS)))
    assert regrets(game, pure(game, tree, {})) == (0, 0)


def test_the_disguise_game_is_the_documented_one():
    classifier = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-1)
    adversary = Utilities(true_positive=0, false_negative=4, true_negative=0, false_positive=0)
    masses = {"plain": 6}, {"plain": 1, "disguised": 3}
    assert Game(*masses, classifier, adversary, {"plain": {"disguised": 1}}) == DISGUISE


def test_the_normal_form_of_the_disguise_game():
    # Flag nothing, the disguised, the plain or both, against staying plain or disguising.
    A, B, _, _ = normal_form(DISGUISE)
    assert [[10 * u for u in row] for row in A] == [[-2, -2], [-8, 4], [8, -4], [2, 2]]
    assert [[10 * u for u in row] for row in B] == [[24, 18], [24, -6], [0, 18], [0, -6]]


@pytest.mark.parametrize(
    "ask", [regrets, arrivals, classifier_utility, adversary_utility, classifier_best_response]
)
@pytest.mark.parametrize("nowhere", ["x", "no instance"])
def test_a_chance_of_0_for_a_move_that_does_not_exist_changes_nothing(ask, nowhere):
    game, flag = Game({"x": 1, "y": 1}, {"y": 3}, U_C, U_A), {"x": 0.5, "y": 0}
    listed, left_out = ({"x": {"x": 1}, "y": {"y": 1} | more} for more in ({nowhere: 0}, {}))
    assert ask(game, Profile(flag, listed)) == ask(game, Profile(flag, left_out))


def test_a_flow_is_exact_too():
    flow, _ = maximum_flow({("s", "t"): 1}, "s", "t")
    assert repr(flow["s", "t"]) == "Fraction(1, 1)"


def test_a_surrogate_knows_its_ideal_scores():
    assert ideal(Hinge(), Distribution({+1: 2, -1: 1})) == Interval(1, 1)


@pytest.mark.parametrize("seed", ["text", b"bytes", 0.5])
def test_a_seed_that_is_not_whole_is_left_to_python(seed):
    assert generator(seed).random() == Random(seed).random()


def test_an_update_adds_the_step_size_times_the_row():
    # By default the step size is 1 and sign(0) = -1, so w = 0 gets the row wrong.
    for options, w in ({}, (1, 3)), ({"step_size": 2}, (2, 6)):
        training = Training([((3,), +1)], **options)
        after = after_every_draw(training, Distribution({training.start(): 1}))
        assert after == Distribution({Step(-1, w, 0, w, 0, replaced=False): 1})


def test_shuffled_order_goes_round_one_shuffle():
    sample = [((0,), +1), ((0,), -1)] * 2
    runs = {tuple(step.row for step in trace(sample, 8, None, "shuffled", n)) for n in range(5)}
    assert len(runs) > 1
    assert all(rows[:4] == rows[4:] for rows in runs)
