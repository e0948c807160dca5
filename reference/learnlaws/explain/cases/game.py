"""Cases for the game: spam that can pay for a disguise, and naive Bayes on two words."""

from fractions import Fraction as F
from itertools import islice, product

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution as P
from learnlaws.definitions.drift import repeated_play
from learnlaws.definitions.features import FeatureCosts
from learnlaws.definitions.game import (
    DISGUISE,
    Game,
    classifier_best_response,
    normal_form,
    pure,
)
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.explain.worked import Worked
from learnlaws.laws.cases.attacks import DEPLOYED, TIMES, WORLDS, Attacked
from learnlaws.laws.cases.games import Mixed
from learnlaws.solvers.game import solve

plain, hiding = frozenset({"plain"}), {"plain": "disguised"}
mixed = Mixed(DISGUISE, normal_form(DISGUISE), [0, 0, F(1, 2), F(1, 2)], [F(1, 3), F(2, 3)])
still = Game(DISGUISE.positive, DISGUISE.negative, DISGUISE.classifier, DISGUISE.adversary)
spam, ham = (P({0: 1, 1: 3}), P({0: 1, 1: 2})), (P({0: 3, 1: 1}), P({0: 2, 1: 1}))
words = Attacked(
    NaiveBayes(F(1, 2), spam, ham, DISGUISE.classifier),
    FeatureCosts([{(1, 0): 1}, {(1, 0): 2}]),
    F(2),
    list(product((0, 1), repeat=2)),
)
reacting = {(time, c): WORLDS[0 if c else 1] for time, c in product(TIMES, DEPLOYED)}
tests = [("plain", +1), ("plain", -1), ("disguised", -1)]

# fmt: off
CASES = {
    "game.test-set": Worked((DISGUISE, plain, hiding, tests), ", flagged, sent as, tests",
        "(U_C, U_A) on the tests", "expected"),
    "game.mixed-classifier": Worked(mixed, "", "U_C", "mean over pure profiles"),
    "game.mixed-adversary": Worked(mixed, "", "U_A", "mean over pure profiles"),
    "game.regret": Worked(mixed, "", "regrets of (C, A)", "in the normal form"),
    "game.best-classifier": Worked(mixed, "", "U_C of the best response", "greatest U_C"),
    "game.best-adversary": Worked(mixed, "", "U_A of the best response", "greatest U_A"),
    "game.no-adversary": Worked((still, Costs(false_accept=2, false_reject=2)), ", costs",
        "where that is not ideal", "nowhere",
        lambda: {"flagged": classifier_best_response(still, pure(still, frozenset(), {}))}),
    "equilibrium.zero-sum": Worked((DISGUISE, mixed.profile, pure(DISGUISE, plain, {})),
        ", first profile, second profile", "Σ U_C/a + U_A/Δ", "with partners swapped"),
    "equilibrium.duality": Worked((DISGUISE, mixed.profile), ", profile", "scaled regrets",
        "cost less value"),
    "equilibrium.zero-regret": Worked(DISGUISE, "", "regrets of (C, A)", "none",
        lambda: {"the answer": solve(DISGUISE).profile}),
    "equilibrium.no-deviation": Worked(DISGUISE, "", "best pure (U_C, U_A)", "reported",
        lambda: {"the answer": solve(DISGUISE).profile}),
    "construction.zero-regret": Worked(DISGUISE, "", "regrets of (C, A)", "none"),
    "construction.rounds": Worked(DISGUISE, "", "maximum flows", "the bound"),
    "construction.steps": Worked(DISGUISE, "", "steps", "the bound"),
    **dict.fromkeys(("game.fast-regrets", "game.fast-classifier", "game.fast-adversary"),
        Worked((DISGUISE, mixed.profile), ", profile", "fast", "defined")),
    "matrix.support": Worked(
        ([[2, 0], [0, 1]], [[1, 0], [0, 2]], [F(2, 3), F(1, 3)], [F(1, 3), F(2, 3)]),
        "A, B, row strategy, column strategy", "an equilibrium", "only best responses"),
    "bayes.fit": Worked(([(1, 0), (1, 1)], [(0, 0)], 1), "positives, negatives, smoothing",
        "fitted P(x,y)", "by counting"),
    "bayes.best-response": Worked(words, "", "naive Bayes flags", "the best response flags"),
    "camouflage.cheapest": Worked(words, "", "(x', cost) for each x", "by brute force"),
    "camouflage.knapsack": Worked(words, "", "by the knapsack", "by the definition"),
    "camouflage.best-response": Worked(words, "", "its regret, who moves", "0, who should"),
    "aware.arrivals": Worked(words, "", "P(+) P_A(x'|+)", "mass sent as x'"),
    "aware.best-response": Worked(words, "", "its regret", "none"),
    "rows.reachable": Worked((words, 2), ", price", "(reached, count) for each x", "by listing"),
    "rows.dear-changes": Worked((words, [((1, 1), +1), ((1, 0), +1), ((0, 0), -1)]), ", rows",
        "U_A in the built game", "with every move"),
    "play.rests-at-equilibrium": Worked(words, "", "rests off an equilibrium", "none",
        lambda: {"flagged, by round": [c for c, _ in islice(repeated_play(words.game), 4)]}),
    "drift.answered": Worked(words, "", "naive Bayes earns", "U_C against the answer"),
    "drift.no-schedule": Worked(reacting, "(time,flagged): P(x,y)", "adversarial",
        "no schedule gives it"),
}
# fmt: on
