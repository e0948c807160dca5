"""An exact Nash equilibrium of the adversarial classification game, certified by its regrets."""

from copy import copy
from dataclasses import dataclass

from learnlaws.definitions.game import Game, Profile, check_profile
from learnlaws.definitions.game.rules import check_stakes
from learnlaws.exact.numbers import ONE, Number, exact
from learnlaws.solvers.progress import Progress, silent
from learnlaws.solvers.regrets import Payoffs, adversary_utility, classifier_utility, regrets

LONG_TOTAL_BITS = 256


@dataclass(frozen=True)
class Equilibrium:
    """A profile in which neither player has any regret, and what each earns there."""

    profile: Profile
    classifier_utility: Number
    adversary_utility: Number


def solve(game: Game, progress: Progress = silent) -> Equilibrium:
    """One equilibrium. A game can have others, with other payoffs.

    `progress` is called often, with a few words on what is being done.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> found = solve(DISGUISE)
    >>> found.profile.flag
    {'plain': Fraction(1, 1), 'disguised': Fraction(3, 4)}
    >>> found.profile.play
    {'plain': {'plain': Fraction(1, 2), 'disguised': Fraction(1, 2)}}
    >>> found.classifier_utility, found.adversary_utility
    (Fraction(1, 5), Fraction(0, 1))
    """
    # Imported here, so that `from learnlaws import *` does not load numpy.
    from learnlaws.solvers import flow, measuring

    check_stakes(game)
    game, scale = _with_short_masses(game)
    profile = (measuring if game.measuring_costs else flow).equilibrium(game, progress)
    progress("checking the regrets")
    if game.measuring_costs:
        left = regrets(game, profile)
        u_c, u_a = classifier_utility(game, profile), adversary_utility(game, profile)
    else:  # The three share their sums.
        check_profile(game, profile)
        payoffs = Payoffs(game, profile)
        left = payoffs.regrets()
        u_c, u_a = payoffs.classifier_utility(), payoffs.adversary_utility()
    if any(left):
        raise AssertionError(f"a fault in learnlaws: the solver's answer leaves {left}")
    return Equilibrium(profile, u_c / scale, u_a / scale)


def _with_short_masses(game: Game) -> tuple[Game, Number]:
    """The game with every mass multiplied by a scale, which multiplies utilities and regrets too.

    Masses with many different denominators have a total thousands of digits long, and dividing
    by it makes each of them as long. This goes back to the masses as they were given.
    """
    if exact(game.total).denominator.bit_length() < LONG_TOTAL_BITS:
        return game, ONE
    given = copy(game)
    for side in ("positive", "negative"):
        vars(given)[side] = {x: m * game.total for x, m in getattr(game, side).items()}
    return given, game.total
