"""Vectors for equilibria. No floating-point solver is used, so the output is reproducible."""

from collections.abc import Mapping, Sequence

from learnlaws.definitions.game import mixed, normal_form
from learnlaws.definitions.matrix_game import Matrix
from learnlaws.files.game import OUTCOMES, parse_game, profile_json
from learnlaws.files.vectors import mistakes as m
from learnlaws.files.vectors.case import Case, Expected, Mistake, described_as
from learnlaws.solvers.vertices import extreme_equilibria


def _zero_regret(extremes: Sequence[object]) -> Expected:
    """Every equilibrium is a mixture of extreme ones, so if those are all alike it is unique."""
    unique = all(answer == extremes[0] for answer in extremes)
    return {"zero_regret": {"example": extremes[0], "unique": unique}}


@described_as(
    "A Nash equilibrium {row, column} where the row player earns A[i][j] and the column player"
    " B[i][j]. A valid strategy has chances >= 0 that add up to 1. With a[i] the sum over j of"
    " A[i][j] column[j], the row player's regret is max(a) - row . a. With b[j] the sum over i of"
    " row[i] B[i][j], the column player's is max(b) - column . b."
)
def nash(A: Matrix, B: Matrix) -> Expected:
    """An equilibrium of a matrix game."""
    return _zero_regret([{"row": p, "column": q} for p, q in extreme_equilibria(A, B)])


@described_as(
    "A Nash equilibrium {flag, play} of the classification game. flag[x], from 0 to 1, is the"
    " chance that x is flagged. For each x with positive mass, `play` lists the chances, >= 0 and"
    " adding up to 1, of sending it as itself at cost 0 or along a move; an entry left out is 0."
    " Divide all masses by their total. Let m(x) be the positive mass that arrives at x, and"
    " g(x) = m(x) (true_positive - false_negative) - negative(x) (true_negative - false_positive)"
    " in the classifier's utilities. Its regret is the sum over x of max(g(x), 0) - flag[x] g(x)."
    " Let loss(x, to) = cost + flag[to] (false_negative - true_positive) in the adversary's"
    " utilities. Its regret is the sum over `play` of positive(from) probability"
    " (loss(from, to) - the least loss open to `from`, staying included)."
)
def classification_game(**given: object) -> Expected:
    """An equilibrium of the game with these keys of a game file."""
    game = parse_game(given)
    form = normal_form(game)
    profiles = (mixed(game, form, p, q) for p, q in extreme_equilibria(form.A, form.B))
    return _zero_regret([profile_json(game, profile) for profile in profiles])


def _game(
    name: str,
    mistake: Mistake,
    masses: Mapping[str, tuple[int, int]],
    moves: Sequence[tuple[str, str, int]],
    false_positive: int = -1,
) -> Case:
    return Case(
        name,
        mistake,
        classification_game,
        instances={x: {"positive": p, "negative": n} for x, (p, n) in masses.items()},
        moves=[{"from": x, "to": to, "cost": cost} for x, to, cost in moves],
        classifier=dict(zip(OUTCOMES, (1, -1, 1, false_positive), strict=True)),
        adversary=dict(zip(OUTCOMES, (0, 4, 0, 0), strict=True)),
    )


SPAM = {"plain": (6, 1), "disguised": (0, 3)}
DISGUISE = [("plain", "disguised", 1)]
TWO_DISGUISES = [("plain", "left", 1), ("plain", "right", 1)]

EQUILIBRIA = [
    Case("matching-pennies", m.PURE, nash, A=[[1, -1], [-1, 1]], B=[[-1, 1], [1, -1]]),
    Case("inspection", m.ZERO_SUM, nash, A=[[2, 0], [0, 1]], B=[[0, 3], [1, 0]]),
    Case("dilemma", m.SWAPPED_PLAYERS, nash, A=[[3, 0], [5, 1]], B=[[3, 5], [0, 1]]),
    Case("asymmetric", m.TRANSPOSED, nash, A=[[1, 0], [0, 1]], B=[[0, 3], [1, 0]]),
    Case("small-payoffs", m.ROUNDED, nash, A=[[0.25, 0], [0, 0.125]], B=[[0, 0.25], [0.125, 0]]),
    Case("coordination", m.ZERO_SUM, nash, A=[[2, 0], [0, 1]], B=[[1, 0], [0, 2]]),
    Case("tied-columns", m.STRICT, nash, A=[[1, 1, 1], [0, 0, 0]], B=[[1, 1, 0], [1, 1, 2]]),
    _game("disguise", m.PURE, SPAM, DISGUISE),
    _game("free-disguise", m.NO_MOVES, SPAM, [("plain", "disguised", 0)]),
    _game("dear-disguise", m.UNIT_COSTS, SPAM, [("plain", "disguised", 3)]),
    _game("one-way", m.TWO_WAY, SPAM, [("disguised", "plain", 1)]),
    _game("dear-false-positive", m.EQUAL_STAKES, SPAM, DISGUISE, false_positive=-2),
    _game(
        "two-disguises",
        m.NO_MOVES,
        {"plain": (3, 0), "left": (0, 2), "right": (0, 2)},
        TWO_DISGUISES,
    ),
]
