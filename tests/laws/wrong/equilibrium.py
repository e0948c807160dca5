from dataclasses import replace

from learnlaws.definitions import matrix_game
from learnlaws.definitions.game import Game, arrivals, classifier_utility, regrets
from learnlaws.definitions.game.profile import classify
from learnlaws.solvers.game import solve


def measuring_charged_on_what_arrives(game, profile):
    surplus = {x: m - game.positive[x] for x, m in arrivals(game, profile).items()}
    return classifier_utility(game, profile) - sum(
        chance * surplus[x] * classify(game, tree, x)[1]
        for tree, chance in profile.trees.items()
        for x in game.instances
    )


def with_moves(game, moves):
    measuring = game.features, game.measuring_costs
    return Game(game.positive, game.negative, game.classifier, game.adversary, moves, *measuring)


def as_if_moves_were_free(game):
    return with_moves(game, {x: dict.fromkeys(moves, 0) for x, moves in game.moves.items()})


def regrets_without_moving_costs(game, profile):
    return regrets(as_if_moves_were_free(game), profile)


def nobody_moves(game):
    return solve(with_moves(game, {}))


WRONG = {
    "equilibrium.zero-sum": measuring_charged_on_what_arrives,
    "equilibrium.duality": regrets_without_moving_costs,
    "equilibrium.zero-regret": nobody_moves,
    "equilibrium.no-deviation": lambda game: replace(
        solve(game), profile=solve(as_if_moves_were_free(game)).profile
    ),
    "matrix.support": lambda *play: matrix_game.regrets(*play).row == 0,
}
