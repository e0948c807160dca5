"""Examples for the verifier's own laws, and for definitions that have no doctest."""

_MATRIX = """
from learnlaws.definitions.matrix_game import *
A, B = [[2, 0], [0, 1]], [[1, 0], [0, 2]]
p, q = [Fraction(2, 3), Fraction(1, 3)], [Fraction(1, 3), Fraction(2, 3)]
"""
_GAME = """
from learnlaws.definitions.game import *
from learnlaws.solvers.game import solve
answer = solve(DISGUISE).profile
"""
_POCKET = """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((0,), +1), ((1,), -1), ((2,), +1), ((3,), +1)]
"""
_CHANCES = f"""{_POCKET}\
chances = outcome_distribution(sample, 1)
{{tuple(map(int, w)): str(p) for w, p in chances.masses.items()}}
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
    "is_equilibrium": _CYCLE,
    "matrix_game.is_equilibrium": _MIXED,
    "Profile": f'{_GAME}answer.flag\nanswer.play["plain"]',
    "arguments.unmodified": """
import numpy as np
careless = lambda values, weights: float(values @ np.divide(weights, weights.sum(), out=weights))
weights = np.array([1.0, 3.0])
careless(np.array([0.0, 4.0]), weights)  # the right mean
weights.tolist()  # a violation: they were [1.0, 3.0]
""",
    "matches.definition": """
import numpy as np
from learnlaws.definitions.distribution import Distribution, mean
float(np.average([1, 2], weights=[1, 3]))  # the subject
mean(Distribution({1: 1, 2: 3}))  # the definition
""",
    "matches.large": """
import numpy as np
values = np.full(10**6, 1001, dtype=np.float32)  # the exact mean is 1001
round(float(values.mean()))  # summed pairwise, it holds
round(float(values.cumsum()[-1]) / 10**6)  # a running total drifts: a violation
""",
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
    "pocket.reachable": f"""{_CHANCES}\
chances(pocket(sample, 1, seed=0))  # what a right pocket returns is among them
chances((1, 1))  # no draw gives this one: a violation
""",
    "pocket.separable": """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((1,), -1), ((2,), +1)]
[str(step.error) for step in trace(sample, 100, order="cyclic")]  # it stops early, at 0
""",
    "pocket.monotone": f"""{_POCKET}\
[str(Training(sample).error(pocket(sample, budget, seed=1))) for budget in range(6)]
[str(step.error) for step in trace(sample, 5, seed=1)]  # the running vector's error may rise
""",
    "pocket.distribution": f"""{_CHANCES}\
from collections import Counter
Counter(tuple(map(int, pocket(sample, 1, seed=seed))) for seed in range(300))
""",
}
