"""Best responses, regret and Nash equilibrium, without building the normal form."""

from dataclasses import replace
from typing import NamedTuple

from learnlaws.definitions.game.profile import Adversary, Classifier, Profile, check_profile, pure
from learnlaws.definitions.game.rules import Game, Instance
from learnlaws.definitions.game.trees import best_tree
from learnlaws.definitions.game.utility import adversary_utility, arrivals, classifier_utility
from learnlaws.exact.finite import argmin, as_set, table, those
from learnlaws.exact.numbers import Number


class Regrets(NamedTuple):
    """What each player would gain by its best deviation."""

    classifier: Number
    adversary: Number


def classifier_best_response(game: Game, profile: Profile) -> Classifier:
    """A pure C with the greatest U_C against the profile's adversary. A tie is passed."""
    gain = flagging_gains(game, profile)
    if game.measuring_costs:
        return best_tree(game, gain)[1]
    return as_set(those(lambda x: gain[x] > 0, gain))


def adversary_best_response(game: Game, profile: Profile) -> Adversary:
    """A(x) = argmin over x' of Δ q(x') + W(x, x'), where q is the chance of being flagged.

    On a tie it stays.
    """

    risk = table(lambda x: game.delta * profile.flag[x], game.positive)

    def best(x: Instance) -> Instance:
        return argmin(lambda to: risk[to] + game.cost(x, to), game.options(x))

    return table(best, game.positive)


def regrets(game: Game, profile: Profile) -> Regrets:
    """For each player, the utility of a best response less the utility of the profile.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> regrets(DISGUISE, pure(DISGUISE, frozenset({"plain"}), {}))
    Regrets(classifier=Fraction(0, 1), adversary=Fraction(9, 5))
    """
    check_profile(game, profile)
    best = pure(
        game, classifier_best_response(game, profile), adversary_best_response(game, profile)
    )
    classifier_deviates = replace(best, play=profile.play)
    adversary_deviates = replace(profile, play=best.play)
    return Regrets(
        classifier_utility(game, classifier_deviates) - classifier_utility(game, profile),
        adversary_utility(game, adversary_deviates) - adversary_utility(game, profile),
    )


def is_equilibrium(game: Game, profile: Profile) -> bool:
    """A Nash equilibrium: neither player has any regret.

    >>> from learnlaws.definitions.game import DISGUISE, Profile, pure
    >>> half = {"plain": {"plain": "1/2", "disguised": "1/2"}}
    >>> is_equilibrium(DISGUISE, Profile({"plain": 1, "disguised": "3/4"}, half))
    True
    >>> is_equilibrium(DISGUISE, pure(DISGUISE, frozenset({"plain"}), {}))
    False
    """
    return not any(regrets(game, profile))


def flagging_gains(game: Game, profile: Profile) -> dict[Instance, Number]:
    """a m(x) - b P(x,-): what flagging x adds to U_C, where m is the positive mass arriving."""
    m = arrivals(game, profile)
    return table(lambda x: game.a * m[x] - game.b * game.negative[x], game.positive)
