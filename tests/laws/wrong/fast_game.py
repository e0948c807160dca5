from dataclasses import replace

from learnlaws.solvers.regrets import adversary_utility, classifier_utility, regrets
from tests.laws.wrong.equilibrium import as_if_moves_were_free, with_moves


def regrets_among_the_moves_in_use(game, profile):
    used = {
        x: {to: game.moves[x][to] for to, chance in play.items() if chance and to != x}
        for x, play in profile.play.items()
    }
    return regrets(with_moves(game, used), profile)


WRONG = {
    "game.fast-regrets": regrets_among_the_moves_in_use,
    "game.fast-classifier": lambda game, profile: classifier_utility(
        game, replace(profile, trees={})
    ),
    "game.fast-adversary": lambda game, profile: adversary_utility(
        as_if_moves_were_free(game), profile
    ),
}
