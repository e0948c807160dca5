from learnlaws.definitions.game import (
    Game,
    adversary_best_response,
    adversary_utility,
    classifier_best_response,
    classifier_utility,
    regrets,
    utilities_on,
)


def changed(game, **parts):
    given = {name: part for name, part in vars(game).items() if name != "total"}
    return Game(**given | parts)


def free_moves(game):
    return changed(game, moves={x: dict.fromkeys(to, 0) for x, to in game.moves.items()})


def free_measuring(game):
    return changed(game, measuring_costs=dict.fromkeys(game.measuring_costs, 0))


def majority(game, profile):
    return frozenset(x for x in game.instances if game.positive[x] > game.negative[x])


WRONG = {
    "game.test-set": lambda game, c, a, tests: utilities_on(game, c, a, set(tests)),
    "game.mixed-classifier": lambda game, p: classifier_utility(free_measuring(game), p),
    "game.mixed-adversary": lambda game, p: adversary_utility(free_moves(game), p),
    "game.regret": lambda game, p: regrets(free_moves(game), p),
    "game.best-classifier": lambda game, p: classifier_best_response(free_measuring(game), p),
    "game.best-adversary": lambda game, p: adversary_best_response(free_moves(game), p),
    "game.no-adversary": majority,
}
