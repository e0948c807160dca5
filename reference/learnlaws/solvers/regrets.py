"""The regrets and utilities of a profile: equal to their definitions, and fast on a large game."""

from learnlaws.definitions.game import Game, Profile, Regrets, check_profile
from learnlaws.exact.numbers import Number
from learnlaws.solvers.payoffs import Payoffs


def regrets(game: Game, profile: Profile) -> Regrets:
    """For each player, the utility of a best response less the utility of the profile.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> regrets(DISGUISE, pure(DISGUISE, frozenset({"plain"}), {}))
    Regrets(classifier=Fraction(0, 1), adversary=Fraction(9, 5))
    """
    check_profile(game, profile)
    return Payoffs(game, profile).regrets()


def classifier_utility(game: Game, profile: Profile) -> Number:
    """U_C, in expectation over both mixed strategies.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> caught = pure(DISGUISE, frozenset({"plain"}), {})
    >>> classifier_utility(DISGUISE, caught), adversary_utility(DISGUISE, caught)
    (Fraction(4, 5), Fraction(0, 1))
    """
    return Payoffs(game, profile).classifier_utility()


def adversary_utility(game: Game, profile: Profile) -> Number:
    """U_A, in expectation over both mixed strategies."""
    return Payoffs(game, profile).adversary_utility()
