"""Best responses, regret and Nash equilibrium, without building the normal form."""

from collections.abc import Mapping
from typing import NamedTuple

from learnlaws.definitions.arithmetic import ZERO, Number
from learnlaws.definitions.game.profile import Adversary, Classifier, Profile, check_profile
from learnlaws.definitions.game.rules import Game, Instance
from learnlaws.definitions.game.trees import best_tree
from learnlaws.definitions.game.utility import arrivals, flagged, measuring_cost
from learnlaws.definitions.whole import total


class Regrets(NamedTuple):
    """What each player would gain by its best deviation."""

    classifier: Number
    adversary: Number


def classifier_best_response(game: Game, profile: Profile) -> Classifier:
    """A pure C with the greatest U_C against the profile's adversary. A tie is passed."""
    return _best_classifier(game, flagging_gains(game, profile))[1]


def adversary_best_response(game: Game, profile: Profile) -> Adversary:
    """A pure A with the greatest U_A against the profile's classifier. On a tie it stays."""
    risk = _risks(game, profile)
    losses = {x: _losses(game, risk, x) for x in game.instances}
    return {x: min(loss, key=loss.__getitem__) for x, loss in losses.items()}


def regrets(game: Game, profile: Profile) -> Regrets:
    """For each player, the utility of a best response less the utility of the profile.

    >>> from learnlaws.definitions.game import DISGUISE, pure
    >>> regrets(DISGUISE, pure(DISGUISE, frozenset({"plain"}), {}))
    Regrets(classifier=Fraction(0, 1), adversary=Fraction(9, 5))
    """
    check_profile(game, profile)
    gain = flagging_gains(game, profile)
    earned = flagged(profile, gain) - measuring_cost(game, profile)

    risk = _risks(game, profile)
    wasted: list[Number] = []
    for x, mass in game.positive.items():
        if mass:
            loss = _losses(game, risk, x)
            least = min(loss.values())
            for to, chance in profile.play[x].items():
                if chance and loss[to] != least:
                    wasted.append(mass * chance * (loss[to] - least))
    return Regrets(_best_classifier(game, gain)[0] - earned, total(wasted))


def is_equilibrium(game: Game, profile: Profile) -> bool:
    """A Nash equilibrium: neither player has any regret."""
    return not any(regrets(game, profile))


def flagging_gains(game: Game, profile: Profile) -> dict[Instance, Number]:
    """a m(x) - b P(x,-): what flagging x adds to U_C, where m is the positive mass arriving."""
    a, b = game.a, game.b
    return {x: a * m - b * game.negative[x] for x, m in arrivals(game, profile).items()}


def _best_classifier(game: Game, gain: Mapping[Instance, Number]) -> tuple[Number, Classifier]:
    if game.measuring_costs:
        return best_tree(game, gain)
    worth_flagging = frozenset(x for x in gain if gain[x] > 0)
    return total(gain[x] for x in worth_flagging), worth_flagging


def _risks(game: Game, profile: Profile) -> dict[Instance, Number]:
    """Δ q(x'): what a positive sent as x' loses by the chance of being flagged."""
    delta = game.delta
    return {x: delta * q if q else ZERO for x, q in profile.flag.items()}


def _losses(game: Game, risk: Mapping[Instance, Number], x: Instance) -> dict[Instance, Number]:
    """Δ q(x') + W(x, x') for each x' open to x, staying first."""
    moves = game.moves[x].items()
    return {x: risk[x]} | {to: risk[to] + cost if risk[to] else cost for to, cost in moves}
