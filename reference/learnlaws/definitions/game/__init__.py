"""The adversarial classification game, from its rules to its equilibria."""

from learnlaws.definitions.game.equilibrium import (
    Regrets,
    adversary_best_response,
    classifier_best_response,
    is_equilibrium,
    regrets,
)
from learnlaws.definitions.game.normal import NormalForm, mixed, normal_form
from learnlaws.definitions.game.profile import Profile, check_profile, flag_chances, pure
from learnlaws.definitions.game.rules import DISGUISE, Game, Instance, Utilities, binary_moves
from learnlaws.definitions.game.trees import FLAG, PASS, Measure, Tree, walk
from learnlaws.definitions.game.utility import (
    adversary_utility,
    arrivals,
    classifier_utility,
    utilities_on,
)

__all__ = [
    "DISGUISE",
    "FLAG",
    "PASS",
    "Game",
    "Instance",
    "Measure",
    "NormalForm",
    "Profile",
    "Regrets",
    "Tree",
    "Utilities",
    "adversary_best_response",
    "adversary_utility",
    "arrivals",
    "binary_moves",
    "check_profile",
    "classifier_best_response",
    "classifier_utility",
    "flag_chances",
    "is_equilibrium",
    "mixed",
    "normal_form",
    "pure",
    "regrets",
    "utilities_on",
    "walk",
]
