"""Proofs about the utilities of small games, where the classifier is a decision tree."""

from itertools import combinations_with_replacement, product

from learnlaws.definitions.game import (
    FLAG,
    PASS,
    Game,
    Measure,
    Profile,
    Utilities,
    classifier_utility,
    flag_chances,
    utilities_on,
)
from learnlaws.definitions.game.trees import every_tree
from learnlaws.laws.equilibrium import zero_sum
from learnlaws.laws.game import on_tests_is_empirical
from proofs.engine.branches import function, reals
from proofs.engine.rules import assume
from proofs.harness import any_chances, any_positive, proof
from tests.laws.wrong import equilibrium as wrong


def any_utilities(player):
    outcomes = "true_positive", "false_negative", "true_negative", "false_positive"
    return Utilities(**{outcome: function(f"{player}_{outcome}")() for outcome in outcomes})


def without_repeats(game, classifier, adversary, tests):
    return utilities_on(game, classifier, adversary, set(tests))


@proof("game.test-set", utilities_on, without_repeats)
def the_mean_over_tests_is_an_expectation(utilities_on):
    """The adversary may change x into z. The classifier is any tree over their one feature."""
    w, v = any_positive("cost", 2)
    masses, features = {"x": 1, "z": 1}, {"x": {"f": 0}, "z": {"f": 1}}
    utilities = any_utilities("C"), any_utilities("A")
    game = Game(masses, masses, *utilities, {"x": {"z": w}}, features, {"f": v})
    for n in 3, 2, 1:
        for tests in combinations_with_replacement(product("xz", (+1, -1)), n):
            for tree, sent in product(every_tree(game, game.instances), "xz"):
                yield on_tests_is_empirical.sides(utilities_on, (game, tree, {"x": sent}, tests))


@proof("equilibrium.zero-sum", classifier_utility, wrong.measuring_charged_on_what_arrives)
def zero_sum_with_costly_measuring(classifier_utility):
    """Any mixture of trees that read one feature, both or none, depending on the instance."""
    masses = any_chances(list(product("xy", "+-")), "p")
    wx, wy, v, u = reals("Wx Wy V U")
    game = Game(
        *({x: masses[x, y] for x in "xy"} for y in "+-"),
        any_utilities("C"),
        any_utilities("A"),
        {"x": {"y": wx}, "y": {"x": wy}},
        {"x": {"f": 0, "g": 0}, "y": {"f": 1, "g": 0}},
        {"f": v, "g": u},
    )
    assume(lambda: game.a > 0 and game.delta > 0)
    trees = [FLAG, PASS, Measure("f", ((0, PASS), (1, Measure("g", ((0, FLAG),)))))]

    def any_profile(name):
        drawn, play = any_chances(trees, f"t{name}"), {x: any_chances("xy", name + x) for x in "xy"}
        return Profile(flag_chances(game, drawn), play, drawn)

    yield zero_sum.sides(classifier_utility, (game, any_profile("A"), any_profile("B")))
