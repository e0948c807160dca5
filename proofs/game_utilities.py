"""Proofs about the utilities of small games, where the classifier is a decision tree."""

from itertools import combinations_with_replacement, product

from sympy import symbols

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
from proofs.harness import proof
from tests.laws.wrong import equilibrium as wrong


def any_utilities(player):
    outcomes = "true_positive", "false_negative", "true_negative", "false_positive"
    return Utilities(**{outcome: symbols(f"{player}_{outcome}") for outcome in outcomes})


def without_repeats(game, classifier, adversary, tests):
    return utilities_on(game, classifier, adversary, set(tests))


@proof("game.test-set", utilities_on, without_repeats)
def the_mean_over_tests_is_an_expectation(utilities_on):
    """The adversary may change x into z. The classifier is any tree over their one feature."""
    w, v = symbols("W V", positive=True)
    masses, features = {"x": 1, "z": 1}, {"x": {"f": 0}, "z": {"f": 1}}
    utilities = any_utilities("C"), any_utilities("A")
    game = Game(masses, masses, *utilities, {"x": {"z": w}}, features, {"f": v})
    for n in 3, 2, 1:
        for tests in combinations_with_replacement(product("xz", (+1, -1)), n):
            for tree, sent in product(every_tree(game, game.instances), "xz"):
                yield on_tests_is_empirical.sides(utilities_on, (game, tree, {"x": sent}, tests))


def mixture(choices, name):
    chances = symbols(f"{name}:{len(choices) - 1}")
    return dict(zip(choices, [*chances, 1 - sum(chances)], strict=True))


@proof("equilibrium.zero-sum", classifier_utility, wrong.measuring_charged_on_what_arrives)
def zero_sum_with_costly_measuring(classifier_utility):
    """Any mixture of trees that read one feature, both or none, depending on the instance."""
    masses = mixture(list(product("xy", "+-")), "p")
    game = Game(
        *({x: masses[x, y] for x in "xy"} for y in "+-"),
        any_utilities("C"),
        any_utilities("A"),
        {"x": {"y": symbols("Wx")}, "y": {"x": symbols("Wy")}},
        {"x": {"f": 0, "g": 0}, "y": {"f": 1, "g": 0}},
        {"f": symbols("V"), "g": symbols("U")},
    )
    trees = [FLAG, PASS, Measure("f", ((0, PASS), (1, Measure("g", ((0, FLAG),)))))]

    def any_profile(name):
        drawn, play = mixture(trees, f"t{name}"), {x: mixture("xy", name + x) for x in "xy"}
        return Profile(flag_chances(game, drawn), play, drawn)

    yield zero_sum.sides(classifier_utility, (game, any_profile("A"), any_profile("B")))
