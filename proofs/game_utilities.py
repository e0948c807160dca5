"""The proof that the test-set utilities are expected utilities."""

from itertools import combinations_with_replacement, product

from sympy import symbols

from learnlaws.definitions.game import Game, Utilities, utilities_on
from learnlaws.definitions.game.trees import every_tree
from learnlaws.laws.game import on_tests_is_empirical
from proofs.harness import proof


def any_utilities(player):
    outcomes = "true_positive", "false_negative", "true_negative", "false_positive"
    return Utilities(**{outcome: symbols(f"{player}_{outcome}") for outcome in outcomes})


def without_repeats(game, classifier, adversary, tests):
    return utilities_on(game, classifier, adversary, set(tests))


@proof("game.test-set", about=utilities_on, control=without_repeats)
def the_mean_over_tests_is_an_expectation(utilities_on):
    """Scope: up to 3 tests on 2 instances, for any utilities and costs and every pure profile.

    The adversary may change x into z; the classifier is any tree over the feature they differ in.
    """
    w, v = symbols("W V", positive=True)
    masses, features = {"x": 1, "z": 1}, {"x": {"f": 0}, "z": {"f": 1}}
    utilities = any_utilities("C"), any_utilities("A")
    game = Game(masses, masses, *utilities, {"x": {"z": w}}, features, {"f": v})
    for n in 3, 2, 1:
        for tests in combinations_with_replacement(product("xz", (+1, -1)), n):
            for tree, sent in product(every_tree(game, game.instances), "xz"):
                yield on_tests_is_empirical.sides(utilities_on, (game, tree, {"x": sent}, tests))
