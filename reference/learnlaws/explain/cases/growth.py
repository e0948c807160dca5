"""Cases for the growth function, and for the bounds solved for ε."""

from fractions import Fraction as F

from learnlaws.definitions.bounds import hoeffding_epsilon, union_epsilon, vc_epsilon
from learnlaws.explain.cases.learning import steps
from learnlaws.explain.worked import Worked

delta = F(1, 20)
_CROSSES = "(above ε, bound ≤ δ) on each side", "claimed"

# fmt: off
CASES = {
    "growth.dichotomies": Worked((steps, ["a", "c"]), "hypotheses, points", "dichotomies",
        "labellings that some h fits"),
    "growth.shatters": Worked((steps, ["a", "c"]), "hypotheses, points", "shattered",
        "every labelling is fitted"),
    "growth.break-point": Worked(steps, "hypotheses", "sizes that are shattered",
        "sizes below the break point"),
    "growth.rays": Worked([1, 2, 5], "points", "dichotomies", "N + 1"),
    "growth.intervals": Worked([1, 2, 5], "points", "dichotomies", "C(N + 1, 2) + 1"),
    "growth.stumps": Worked([1, 2, 5], "points", "dichotomies", "2N"),
    "growth.perceptrons": Worked([(0, 0), (0, 1), (1, 0), (1, 1)], "points", "dichotomies",
        "N² - N + 2"),
    "growth.collinear": Worked([(0, 0), (1, 1), (2, 2)], "points", "dichotomies",
        "N² - N + 2, less 2 for each such pair"),
    "bounds.vc-memorising": Worked((12, F(99, 100), 12), "N, ε, d", "P(some h deviates)",
        "4 m(2N) exp(-ε²N/8)"),
    "bounds.hoeffding-epsilon": Worked((100, delta, 1), "N, δ, c", *_CROSSES,
        lambda: {"ε": hoeffding_epsilon(100, delta)}),
    "bounds.union-epsilon": Worked((100, delta, 10), "N, δ, M", *_CROSSES,
        lambda: {"ε": union_epsilon(100, delta, 10)}),
    "bounds.vc-epsilon": Worked((10_000, delta, 3), "N, δ, d", *_CROSSES,
        lambda: {"ε": vc_epsilon(10_000, delta, 3)}),
}
# fmt: on
