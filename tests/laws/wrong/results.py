"""Pockets and solvers, of which only the results are seen."""

from learnlaws.definitions.pocket import pocket, trace
from learnlaws.laws.pocket.subject import OurPocket
from learnlaws.laws.solver import OurGameSolver, OurMatrixSolver


def last_vector(sample, updates, weights, seed):
    steps = list(trace(sample, updates, weights, seed=seed))
    return steps[-1].w if steps else pocket(sample, 0)


def stops_early(sample, updates, weights, seed):
    return pocket(sample, min(updates, 3), weights, seed=seed)


def few_seeds(sample, updates, weights, seed):
    return pocket(sample, updates, weights, seed=seed % 5)


def solving(base, change):
    """Our solver, with `change(solve, game)` in its place."""
    return type("Wrong", (base,), {"solve": lambda self, game: change(base().solve, game)})()


def rounded_matrices(game):
    return {name: [[round(payoff, 2) for payoff in row] for row in m] for name, m in game.items()}


def with_moves(game, change):
    return {"game": {**game["game"], "moves": change(game["game"]["moves"])}}


def at_most_ten(moves):
    return [{**move, "cost": min(move["cost"], 10)} for move in moves]


MATRIX = {
    "exists": lambda solve, game: [pair for pair in solve(game) if 1 in pair[0]],
    "shape": lambda solve, game: [pair[::-1] for pair in solve(game)],
    "probabilities": lambda solve, game: [[row, [2 * p for p in q]] for row, q in solve(game)],
    "regret": lambda solve, game: solve({"A": game["B"], "B": game["A"]}),
    "rescaling": lambda solve, game: solve(rounded_matrices(game)),
}
GAME = {
    "exists": lambda solve, game: None if game["game"]["moves"] else solve(game),
    "shape": lambda solve, game: {**solve(game), "play": []},
    "probabilities": lambda solve, game: {
        **solve(game),
        "flag": dict.fromkeys(game["game"]["instances"], 2),
    },
    "regret": lambda solve, game: solve(with_moves(game, lambda moves: [])),
    "rescaling": lambda solve, game: solve(with_moves(game, at_most_ten)),
}
WRONG = {
    "pocket.reachable": OurPocket(last_vector),
    "pocket.monotone": OurPocket(last_vector),
    "pocket.separable": OurPocket(stops_early),
    "pocket.distribution": OurPocket(few_seeds),
    **{f"nash.{law}": solving(OurMatrixSolver, change) for law, change in MATRIX.items()},
    **{f"solver.{law}": solving(OurGameSolver, change) for law, change in GAME.items()},
}
