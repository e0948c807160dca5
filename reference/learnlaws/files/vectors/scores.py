"""Vectors for scores, thresholds and the Clopper-Pearson interval."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from learnlaws.definitions import confidence, scores
from learnlaws.definitions.costs import Costs
from learnlaws.files.vectors import mistakes as m
from learnlaws.files.vectors.case import Case, Expected, Mistake, described_as
from learnlaws.files.vectors.errors import CIA, SUPERMARKET, Column

PLACES = 12  # to which an irrational answer is bracketed

ROWS = (
    " Row n has scores[n], truths[n] (1 is positive, 0 negative) and weights[n]. A threshold"
    " accepts the rows whose score is at least as high, and null accepts none."
)
RATES = (
    " FAR is the accepted share of the negative weight, and FRR the rejected share of the positive"
    " weight. The candidate thresholds are null, then each distinct score that has weight, from"
    " the highest down."
)
COST = (
    "the sum of costs.false_accept times the accepted negative weight and costs.false_reject times"
    " the rejected positive weight, over the sum of the weights."
)


def _equals(answer: object) -> Expected:
    return {"equals": answer}


def _any_of(answers: frozenset[Any]) -> Expected:
    ordered = sorted(answers, key=lambda answer: (answer is None, answer))
    return {"one_of": ordered} if len(ordered) > 1 else _equals(ordered[0])


def _near(answer: Any) -> Expected:
    rounded, unit = round(answer, PLACES), Fraction(1, 10**PLACES)
    return {"between": [rounded - unit, rounded + unit]}


def _operation(
    definition: Callable[..., Any], meaning: str, judged: Callable[[Any], Expected] = _equals
) -> Callable[..., Expected]:
    """The definition, under its own name, on the keys of an input."""

    def operation(**given: Any) -> Expected:
        costs = {"costs": Costs(**given["costs"])} if "costs" in given else {}
        return judged(definition(**given | costs))

    operation.__name__ = definition.__name__
    return described_as(meaning + ROWS)(operation)


far = _operation(scores.false_accept_rate, "FAR at `threshold`." + RATES)
frr = _operation(scores.false_reject_rate, "FRR at `threshold`." + RATES)
cost = _operation(scores.cost_at, "The cost at `threshold`: " + COST)
best = _operation(
    scores.best_thresholds, "Any one candidate threshold of least cost: " + COST + RATES, _any_of
)
roc = _operation(
    scores.roc_curve,
    "{threshold, far, frr} for each candidate threshold." + RATES,
    lambda curve: _equals([point._asdict() for point in curve]),
)
auc = _operation(
    scores.auc,
    "The chance that a positive row has a higher score than a negative one, each drawn by weight."
    " A tie counts 1/2.",
)
precision = _operation(
    scores.average_precision,
    "The sum, over the candidate thresholds but null, of the fall in FRR from the one before,"
    " times the positive share of the accepted weight." + RATES,
)
eer = _operation(
    scores.equal_error_rate,
    "The rate at which FAR = FRR, on the straight lines that join the points (FAR, FRR) of"
    " consecutive candidate thresholds." + RATES,
)
closest = _operation(
    scores.closest_error_rates,
    "(FAR + FRR)/2 at any one candidate threshold with the least |FAR - FRR|." + RATES,
    _any_of,
)
hull = _operation(
    scores.hull_error_rate,
    "The least rate at which FAR = FRR, on a straight line that joins the points (FAR, FRR) of any"
    " two candidate thresholds." + RATES,
)
brier = _operation(scores.brier_score, "The weighted mean of (score - truth)^2.")
log_loss = _operation(
    scores.log_loss,
    "The weighted mean of -ln(score) on the positive rows and -ln(1 - score) on the negative.",
    _near,
)


@described_as(
    "One end of the confidence interval for an error rate p. With X binomial on `trials` and p,"
    " the `end` low is the p at which P(X >= mistakes) = delta/2, or 0 if `mistakes` is 0. The"
    " `end` high is the p at which P(X <= mistakes) = delta/2, or 1 if `mistakes` is `trials`."
)
def clopper_pearson(mistakes: int, trials: int, delta: float, end: str) -> Expected:
    """This end of the interval."""
    found = getattr(confidence.clopper_pearson(mistakes, trials, delta), end)
    return _equals(found) if found in (0, 1) else _near(found)


def _case(
    name: str,
    mistake: Mistake,
    operation: Callable[..., Expected],
    rows: tuple[Column, Column, Column],
    **given: object,
) -> Case:
    columns = dict(zip(("scores", "truths", "weights"), rows, strict=True))
    return Case(name, mistake, operation, **columns, **given)


def _end(name: str, mistake: Mistake, mistakes: int, trials: int, end: str) -> Case:
    return Case(
        name, mistake, clopper_pearson, mistakes=mistakes, trials=trials, delta=0.05, end=end
    )


PLAIN = [0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1], [1, 1, 1, 1, 1, 1]
WEIGHTED = PLAIN[0], PLAIN[1], [3, 1, 2, 1, 1, 2]
EQUAL = [0.5, 0.5, 0.5], [1, 0, 0], [1, 1, 1]
BACKWARDS = [0.1, 0.4, 0.7], [1, 1, 0], [1, 1, 1]

SCORES = [
    _case("far-on-a-score", m.ABOVE, far, PLAIN, threshold=0.4),
    _case("far-weighted", m.UNWEIGHTED, far, WEIGHTED, threshold=0.5),
    _case("frr-on-a-score", m.ABOVE, frr, PLAIN, threshold=0.7),
    _case("frr-of-its-class", m.OF_ALL, frr, WEIGHTED, threshold=0.5),
    _case("cost-supermarket", m.BY_ROWS, cost, WEIGHTED, costs=SUPERMARKET, threshold=0.4),
    _case("cost-cia", m.SWAPPED_COSTS, cost, WEIGHTED, costs=CIA, threshold=0.9),
    _case("best-supermarket", m.CALIBRATED, best, WEIGHTED, costs=SUPERMARKET),
    _case("best-cia", m.SWAPPED_COSTS, best, WEIGHTED, costs=CIA),
    _case("best-accepts-nobody", m.SOMEBODY, best, BACKWARDS, costs=CIA),
    _case("best-ties", m.ABOVE, best, PLAIN, costs={"false_accept": 1, "false_reject": 1}),
    _case("roc", m.SPLIT_TIES, roc, WEIGHTED),
    _case("roc-weightless-row", m.ZERO_AS_ONE, roc, (*BACKWARDS[:2], [1, 0, 1])),
    _case("auc", m.LOST_TIES, auc, PLAIN),
    _case("auc-weighted", m.UNWEIGHTED, auc, WEIGHTED),
    _case("auc-equal-scores", m.LOST_TIES, auc, EQUAL),
    _case("auc-backwards", m.FOLDED, auc, BACKWARDS),
    _case("average-precision", m.TRAPEZOIDS, precision, PLAIN),
    _case("average-precision-weighted", m.UNWEIGHTED, precision, WEIGHTED),
    _case("eer", m.NO_CROSSING, eer, WEIGHTED),
    _case("eer-unweighted", m.COMPLEMENT, eer, PLAIN),
    _case("eer-equal-scores", m.SPLIT_TIES, eer, EQUAL),
    _case("eer-closest", m.FAR_ONLY, closest, WEIGHTED),
    _case("eer-hull", m.NO_HULL, hull, WEIGHTED),
    _case("brier", m.ROOT, brier, PLAIN),
    _case("brier-weighted", m.UNWEIGHTED, brier, WEIGHTED),
    _case("log-loss", m.BITS, log_loss, PLAIN),
    _case("log-loss-weighted", m.BY_ROWS, log_loss, WEIGHTED),
]

INTERVALS = [
    _end("no-mistakes", m.NORMAL, 0, 100, "high"),
    _end("three-mistakes-low", m.OPEN_TAIL, 3, 100, "low"),
    _end("three-mistakes-high", m.ONE_SIDED, 3, 100, "high"),
    _end("all-wrong", m.NORMAL, 5, 5, "low"),
]
