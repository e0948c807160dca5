"""The examples of the laws about other people's solvers, as Python sessions."""

_MATRIX = """
from fractions import Fraction
from learnlaws.definitions.matrix_game import *
A, B = [[2, 0], [0, 1]], [[1, 0], [0, 2]]
p, q = [Fraction(2, 3), Fraction(1, 3)], [Fraction(1, 3), Fraction(2, 3)]
"""
_GAME = """
from learnlaws.definitions.game import *
from learnlaws.solvers.game import solve
answer = solve(DISGUISE).profile
"""
_CYCLE = f"""{_GAME}\
choices = normal_form(DISGUISE).classifiers, normal_form(DISGUISE).adversaries
any(is_equilibrium(DISGUISE, pure(DISGUISE, c, a)) for c in choices[0] for a in choices[1])
is_equilibrium(DISGUISE, answer)  # no pure profile is one, but this mixed one is
answer.flag
answer.play["plain"]
"""
_MIXED = f"""{_MATRIX}\
is_equilibrium(A, B, p, q)
is_equilibrium(A, B, [1, 0], [0, 1])
"""

SCRIPTS = {
    "nash.exists": _MIXED,
    "nash.shape": f"{_MATRIX}len(p), len(q)\nlen(A), len(A[0])  # the rows and the columns",
    "nash.probabilities": f"{_MATRIX}sum(p), sum(q)\nmin(p + q)",
    "nash.regret": f"""{_MATRIX}\
regrets(A, B, p, q)
regrets(A, B, q, p)  # the two strategies swapped: a violation
""",
    "nash.rescaling": f"""{_MATRIX}\
regrets(A, B, p, q)
regrets([[3 * a + 100 for a in row] for row in A], B, p, q)
""",
    "solver.exists": _CYCLE,
    "solver.shape": f"""{_GAME}\
sorted(answer.flag), sorted(DISGUISE.instances)
sorted(answer.play["plain"]), sorted(DISGUISE.options("plain"))
""",
    "solver.probabilities": f"""{_GAME}\
answer.flag  # each is a chance of its own, from 0 to 1
answer.play["plain"]
sum(answer.play["plain"].values())
""",
    "solver.regret": f"""{_GAME}\
regrets(DISGUISE, answer)
regrets(DISGUISE, pure(DISGUISE, frozenset({{"plain"}}), {{}}))  # ignoring disguise: a violation
""",
    "solver.rescaling": f"""{_GAME}\
cents = Utilities(true_positive=100, false_negative=-100, true_negative=100, false_positive=-100)
game = Game(DISGUISE.positive, DISGUISE.negative, cents, DISGUISE.adversary, DISGUISE.moves)
regrets(DISGUISE, answer)
regrets(game, solve(game).profile)
""",
}
