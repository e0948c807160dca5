"""Cases for noise, error, weights and generalisation."""

from dataclasses import replace
from fractions import Fraction as F

from learnlaws.definitions.bounds import sample_complexity, vc_bound
from learnlaws.definitions.confusion import confusion, precision, recall
from learnlaws.definitions.costs import SUPERMARKET, threshold
from learnlaws.definitions.distribution import Distribution as P
from learnlaws.definitions.errors import squared, zero_one
from learnlaws.definitions.targets import flip_noise, noise
from learnlaws.exact.reals import Exponential
from learnlaws.explain.notation import givens
from learnlaws.explain.worked import Worked
from learnlaws.laws.cases.bounds import Experiment
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.strategies import Lookup, NumericProblem, Problem, Weighted
from learnlaws.laws.confusion import Predicted
from learnlaws.laws.law import Law
from learnlaws.laws.noise import flipped_error
from learnlaws.laws.weights.subject import OurError, WeightedSubject
from learnlaws.laws.weights.tables import LAWS

inputs, labels = P({"a": 1, "b": 3}), P({1: 2, 2: 1, 4: 1})
f, h = Lookup(a=1, b=-1), Lookup(a=-1, b=-1)
credit: NumericProblem = Problem(
    SUPERMARKET, f, inputs, Lookup(a=P({1: 4, -1: 1}), b=P({1: 1, -1: 4}))
)
prices = Problem(squared, Lookup(a=1, b=3), inputs, Lookup(a=labels, b=P({0: 1, 4: 1})))
rows = Weighted(squared, prices.h, [("a", 2), ("b", 1), ("b", 3)], [1, 3, 2])
plain = rows._replace(weights=[1, 1, 1])
predicted = Predicted([1, 1, 0, 0], [1, 0, 1, 0], [2, 1, 2, 5])
matrix = confusion(*predicted)
coin = P({("a", 1): 3, ("a", -1): 1})
yes, no = Lookup(a=1), Lookup(a=-1)
steps = [Lookup({x: 1 if x < edge else -1 for x in "abc"}) for edge in "abcd"]
table = Rows({"y_true": (0, 1, 1), "y_pred": (1, 3, 1)}, (1, 3, 2))
tables = {
    "weights.zero": table.weighted((1, 3, 0)),
    "weights.unit": table.weighted((1, 1, 1)),
    "weights.split": table.take((0, 1, 1, 2)).weighted((1, 0.75, 2.25, 2)),
    "weights.scale": replace(table, factor=7),
    "weights.class": replace(table, weights=None, class_weights={0: 3, 1: 1}),
}
_MATRIX = "P(prediction,truth)"
_CHANCE = "P(|E_in - E_out| > ε)"


class _Echo(OurError):
    """It answers with the table that it is asked about."""

    def answer(self, rows: Rows) -> Rows:
        return rows


def _beside_another_table(law: Law[WeightedSubject, Rows]) -> Worked:
    case = tables.get(law.id, table)
    assert law.wording
    left, right = law.wording(OurError(), case, law.sides(OurError(), case))["names"]
    other = dict(givens("", law.sides(_Echo(), case).right))
    return Worked(case, "", left, right, lambda: {right: other, "measured": "mean squared error"})


# fmt: off
CASES = {
    "targets.factors": Worked(credit, "", "recovered P(x), P(y|x)", "given P(x), P(y|x)"),
    "targets.product": Worked(credit.pairs, "P(x,y)", "P(x) P(y|x)", "P(x,y)"),
    "targets.deterministic": Worked((inputs, f), "P(x), f", "P(x,y)", "the chances of (x, f(x))"),
    "noise.mean-zero": Worked((prices.target, "a"), "P(y|x), x", "its mean", "zero",
        lambda: {"the noise at x": noise(prices.target, "a")}),
    "noise.flip": Worked((inputs, f, h, F(4, 5)), "P(x), f, h, λ", "P(h(x) ≠ y)",
        "λμ + (1 - λ)(1 - μ)", lambda: {"μ": inputs.expect(lambda x: h(x) != f(x))}),
    "noise.flip-half": Worked(([F(0), F(1, 4)], F(1, 2)), "each μ, λ", "the errors agree",
        "λ = 1/2", lambda: {"the errors": [flipped_error(flip_noise, mu, F(1, 2))
                                           for mu in (0, F(1, 4))]}),
    "risk.empirical": Worked(plain, "", "E_in", "empirical E_out"),
    "risk.unbiased": Worked((credit, 2), ", N", "mean of E_in", "E_out"),
    "risk.squared-split": Worked(prices, "", "E_out", "distance + noise"),
    "ideal.mode": Worked(labels, "P(y|x)", "the modes", "best quarters, by search"),
    "ideal.median": Worked(labels, "P(y|x)", "quarters that are medians", "best, by search"),
    "ideal.quantile": Worked((P({1: 3, 2: 1}), F(9, 10)), "P(y|x), τ",
        "quarters that are quantiles at τ; at 3/4", "best, by search"),
    "ideal.quantile-ends": Worked(labels, "P(y|x)", "(low, high) at τ = 0; at 1",
        "least label; greatest"),
    "ideal.pinball": Worked((F(9, 10), 1, 3), "τ, prediction, truth", "pinball error",
        "half the absolute error, tilted"),
    "ideal.variance": Worked(labels, "P(y)", "variance", "Bayes error"),
    "ideal.candidates": Worked((squared, labels, [1, 2, 3]),
        "error, P(y|x), candidates", "ideal", "those that none beats"),
    "ideal.mean": Worked((labels, 5), "P(y|x), ỹ", "extra cost, highest ideal", "(ỹ - m)², m"),
    "ideal.threshold": Worked((SUPERMARKET, F(1, 5)), "costs, P(+1|x)",
        "(accept, reject) ideal at P; at t", "(P ≥ t, P ≤ t) at P; at t",
        lambda: {"the threshold t": threshold(SUPERMARKET)}),
    "ideal.bayes-bound": Worked(credit, "", "Bayes error", "E_out(h)"),
    "ideal.bayes-attained": Worked(credit, "", "Bayes error", "least E_out of any h"),
    "ideal.bayes-candidates": Worked((prices, [0, 3]), ", candidates", "Bayes error",
        "least E_out of any such h"),
    "ideal.ignores-inputs": Worked(credit._replace(error=zero_one), "",
        "ideal at each x, from P(x,y)", "from P(y|x)"),
    "ideal.follows-costs": Worked(F(1, 2), "P(+1|x)", "supermarket, CIA", "accept, reject"),
    "confusion.copies": Worked(Predicted([1, 1], [1, 0], [3, 1]), "",
        "weighted, of the copies", "shares of the copies, twice"),
    "confusion.accuracy": Worked(predicted, "", "accuracy", "1 - error per unit of weight"),
    "confusion.recall": Worked((matrix, 1), f"{_MATRIX}, positive", "recall",
        "accuracy on the positives"),
    "confusion.precision": Worked((matrix, 1), f"{_MATRIX}, positive", "precision",
        "recall, with the roles swapped"),
    "confusion.specificity": Worked((matrix, 1), f"{_MATRIX}, positive", "specificity",
        "recall of the negatives"),
    "confusion.f1": Worked((matrix, 1), f"{_MATRIX}, positive", "F1", "their harmonic mean",
        lambda: {"precision": precision(matrix), "recall": recall(matrix)}),
    "confusion.balanced": Worked(matrix, _MATRIX, "balanced accuracy",
        "accuracy with equal classes"),
    "weights.per-example": Worked(table, "", "error per example", "Σw/N × E_in on copies"),
    "weights.linear": Worked(replace(table, factor=3), "", "error per example",
        "3 × the errors under two parts"),
    "weights.minimisers": Worked((rows, [prices.h, Lookup(a=2, b=2)]), ", hypotheses",
        "best per example", "best per unit of weight"),
    "weights.costs": Worked(Weighted(SUPERMARKET, f, [("a", -1), ("b", 1), ("a", 1)], [1, 1, 1]),
        "", "E_in under the costs", "class-weighted 0/1 error"),
    "weights.reweighted": Worked(credit, "", "E_out under the costs", "E c(y) × 0/1 E_out"),
    **{law.id: _beside_another_table(law) for law in LAWS},
    "deviation.binomial": Worked((yes, coin, 2), "h, P(x,y), N", "mistakes, over all samples",
        "Binomial(N, E_out)"),
    "deviation.every-sample": Worked(Experiment(zero_one, [yes], coin, 2, F(1, 4)), "", _CHANCE,
        "by listing the samples"),
    "bounds.hoeffding": Worked(Experiment(zero_one, [yes], coin, 8, F(1, 2)), "", _CHANCE,
        "2 exp(-2ε²N)"),
    "bounds.union": Worked(Experiment(zero_one, [yes, no], coin, 8, F(1, 2)), "",
        "P(some h deviates)", "2M exp(-2ε²N)"),
    "bounds.vc": Worked(Experiment(zero_one, [yes, no], coin, 200, F(2, 3)), "",
        "P(some h deviates)", "4 m(2N) exp(-ε²N/8)"),
    "bounds.sauer": Worked((steps, 3), "hypotheses, N", "growth", "Sauer's sum"),
    "bounds.sauer-attained": Worked((4, 2, 0), "N, d, spare points", "VC dimension, growth",
        "d, Sauer's sum"),
    "bounds.polynomial": Worked((5, 2), "N, d", "Sauer's sum", "N^d + 1"),
    "bounds.series": Worked((F(1), F(1, 2), 2), "c, x, degree of the first sum",
        "it is below: lower sum, itself, upper sum", "claimed",
        lambda: {"the number": Exponential(F(1), F(1, 2))}),
    "bounds.sample-complexity": Worked((F(1, 10), F(1, 10), 3), "ε, δ, d",
        "bound ≤ δ at N - 1, at N", "claimed",
        lambda: {"N": sample_complexity(lambda n: vc_bound(n, F(1, 10), 3), F(1, 10))}),
}
# fmt: on
