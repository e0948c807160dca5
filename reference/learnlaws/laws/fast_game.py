"""Laws of the fast regrets and utilities: each equals its definition."""

from learnlaws.definitions.game import Game, Profile, adversary_utility, classifier_utility, regrets
from learnlaws.laws.cases.profiles import any_play
from learnlaws.laws.game import Regrets, Utility
from learnlaws.laws.law import Sides, law
from learnlaws.solvers import regrets as fast


@law("game.fast-regrets", any_play(), about=fast.regrets)
def fast_regrets(fast_form: Regrets, case: tuple[Game, Profile]) -> Sides:
    """The regrets that are summed in integers are those of the definition."""
    game, profile = case
    return Sides(fast_form(game, profile), regrets(game, profile))


@law("game.fast-classifier", any_play(), about=fast.classifier_utility)
def fast_classifier(fast_form: Utility, case: tuple[Game, Profile]) -> Sides:
    """The U_C that is summed in integers is that of the definition."""
    game, profile = case
    return Sides(fast_form(game, profile), classifier_utility(game, profile))


@law("game.fast-adversary", any_play(), about=fast.adversary_utility)
def fast_adversary(fast_form: Utility, case: tuple[Game, Profile]) -> Sides:
    """The U_A that is summed in integers is that of the definition."""
    game, profile = case
    return Sides(fast_form(game, profile), adversary_utility(game, profile))
