"""Scores, the threshold that turns them into decisions, and the metrics of that trade-off.

A row is accepted, or called positive, if its score is at least the threshold. A threshold of `None`
accepts nobody. The truths are 0 and 1, or -1 and +1. The examples all use these rows:

>>> scores, truths = [0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1]
>>> weights = [3, 1, 2, 1, 1, 2]
>>> auc(scores, truths), auc(scores, truths, weights)
(Fraction(7, 9), Fraction(43, 50))
"""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from learnlaws.definitions.costs import ACCEPT, REJECT, Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import squared
from learnlaws.definitions.weights import weights_for
from learnlaws.exact.collections import vector
from learnlaws.exact.finite import each, indices, size, total
from learnlaws.exact.labels import binary_labels
from learnlaws.exact.numbers import ZERO, Number, NumberLike, number, probability
from learnlaws.exact.reals import LogSum

Scores: TypeAlias = Iterable[NumberLike]
Truths: TypeAlias = Iterable[int]
Weights: TypeAlias = Iterable[NumberLike] | None

ONE_CLASS = "only one class has weight, so there is no ROC curve"


class Row(NamedTuple):
    """One scored example. Its truth is +1 or -1."""

    score: Number
    truth: int
    weight: Number


class RocPoint(NamedTuple):
    """A threshold, and its false accept and false reject rates."""

    threshold: Number | None
    far: Number
    frr: Number


def rows_of(scores: Scores, truths: Truths, weights: Weights) -> list[Row]:
    """The three columns, checked and exact. Without weights, each row has the weight 1."""
    s = each(lambda score: number(score, "a score"), vector(scores, "the scores"))
    y = binary_labels(truths, "the truths")
    if size(s) != size(y):
        raise ValueError(f"the lengths differ: {size(s)} scores, {size(y)} truths")
    w = weights_for(s, each(lambda _: 1, s) if weights is None else weights)
    return each(lambda n: Row(s[n], y[n], w[n]), indices(s))


def false_accept_rate(
    scores: Scores, truths: Truths, threshold: NumberLike | None, weights: Weights = None
) -> Number | None:
    """FAR: the accepted share of the negative weight, or the false positive rate. 0/0 is `None`.

    >>> false_accept_rate([0.1, 0.4, 0.7, 0.9], [0, 0, 0, 1], threshold=0.4)
    Fraction(2, 3)
    """
    return _error_rate(rows_of(scores, truths, weights), threshold, REJECT)


def false_reject_rate(
    scores: Scores, truths: Truths, threshold: NumberLike | None, weights: Weights = None
) -> Number | None:
    """FRR: the rejected share of the positive weight, or the false negative rate. 0/0 is `None`.

    >>> false_reject_rate([0.1, 0.4, 0.7, 0.9], [0, 1, 1, 1], threshold=0.7)
    Fraction(1, 3)
    """
    return _error_rate(rows_of(scores, truths, weights), threshold, ACCEPT)


def cost_at(
    costs: Costs,
    scores: Scores,
    truths: Truths,
    threshold: NumberLike | None,
    weights: Weights = None,
) -> Number:
    """Σ w_n e(decision_n, y_n) / Σ w_n: the cost of a threshold, per unit of weight.

    >>> from learnlaws.definitions.costs import SUPERMARKET
    >>> cost_at(SUPERMARKET, [0.1, 0.4, 0.7], [1, 0, 1], threshold=0.4)
    Fraction(11, 3)
    """
    rows = rows_of(scores, truths, weights)
    paid = each(lambda row: row.weight * costs(_decision(row, threshold), row.truth), rows)
    return total(paid) / total(each(lambda row: row.weight, rows))


def best_thresholds(
    costs: Costs, scores: Scores, truths: Truths, weights: Weights = None
) -> frozenset[Number | None]:
    """Every threshold of least cost, among the scores that have weight and `None`.

    Any number up to such a score, and above the next lower one, makes the same decisions.

    >>> from learnlaws.definitions.costs import CIA
    >>> best_thresholds(CIA, [0.1, 0.4, 0.7], [1, 0, 1]), best_thresholds(CIA, [0.1, 0.4], [1, 0])
    (frozenset({Fraction(7, 10)}), frozenset({None}))
    """
    accepted = _accepted(rows_of(scores, truths, weights))
    # The cost, less that of rejecting everybody.
    cost = {t: costs.false_accept * fp - costs.false_reject * tp for t, fp, tp in accepted}
    least = min(cost.values())
    return frozenset(t for t in cost if cost[t] == least)


def roc_curve(scores: Scores, truths: Truths, weights: Weights = None) -> list[RocPoint]:
    """FAR and FRR at `None`, and then at each score that has weight, from the highest down.

    The ROC curve joins the points (FAR, 1 - FRR). Tied scores are accepted together.

    >>> [f"{t}: {far}, {frr}" for t, far, frr in roc_curve([1, 2, 2], [0, 0, 1])]
    ['None: 0, 1', '2: 1/2, 0', '1: 1, 0']
    """
    accepted = _accepted(_with_both_classes(rows_of(scores, truths, weights)))
    _, negative, positive = accepted[-1]
    return [RocPoint(t, fp / negative, 1 - tp / positive) for t, fp, tp in accepted]


def auc(scores: Scores, truths: Truths, weights: Weights = None) -> Number:
    """P(s+ > s-) + P(s+ = s-)/2, for a positive and a negative row that are drawn by weight.

    >>> auc([0.3, 0.3], [0, 1])
    Fraction(1, 2)
    """
    rows = _with_both_classes(rows_of(scores, truths, weights))
    positives, negatives = ([row for row in rows if row.truth == y] for y in (ACCEPT, REJECT))
    pairs = ((a.weight * b.weight, a.score - b.score) for a in positives for b in negatives)
    won = total(w if lead > 0 else w / 2 for w, lead in pairs if lead >= 0)
    return won / total(a.weight for a in positives) / total(b.weight for b in negatives)


def average_precision(scores: Scores, truths: Truths, weights: Weights = None) -> Number | None:
    """Σ (step in recall) × precision, over the distinct scores. With no positive it is `None`.

    >>> average_precision([0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1])
    Fraction(34, 45)
    """
    accepted = _accepted(rows_of(scores, truths, weights))
    _, _, positive = accepted[-1]
    steps = ((tp - before) * tp / (tp + fp) for (_, _, before), (_, fp, tp) in pairwise(accepted))
    return None if positive == 0 else total(steps) / positive


def equal_error_rate(scores: Scores, truths: Truths, weights: Weights = None) -> Number:
    """The rate at which the ROC curve crosses FAR = FRR.

    >>> equal_error_rate([0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1], [3, 1, 2, 1, 1, 2])
    Fraction(4, 15)
    """
    (rate,) = crossings(pairwise(roc_curve(scores, truths, weights)))
    return rate


def closest_error_rates(
    scores: Scores, truths: Truths, weights: Weights = None
) -> frozenset[Number]:
    """(FAR + FRR)/2 at each threshold where the two are closest: another equal error rate.

    >>> closest_error_rates([0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1], [3, 1, 2, 1, 1, 2])
    frozenset({Fraction(3, 10)})
    """
    curve = roc_curve(scores, truths, weights)
    least = min(abs(far - frr) for _, far, frr in curve)
    return frozenset((far + frr) / 2 for _, far, frr in curve if abs(far - frr) == least)


def hull_error_rate(scores: Scores, truths: Truths, weights: Weights = None) -> Number:
    """The rate at which the ROC curve's convex hull crosses FAR = FRR: a third equal error rate.

    It is the least that a random choice between two thresholds can reach.

    >>> hull_error_rate([0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1], [3, 1, 2, 1, 1, 2])
    Fraction(6, 25)
    """
    return min(crossings(combinations(roc_curve(scores, truths, weights), 2)))


def crossings(segments: Iterable[tuple[RocPoint, RocPoint]]) -> list[Number]:
    """The rate at FAR = FRR, on each segment that starts with FAR < FRR and does not end so."""
    gaps = ((a, b, a.frr - a.far, b.far - b.frr) for a, b in segments)
    return [
        (a.far * after + b.far * before) / (before + after)
        for a, b, before, after in gaps
        if before > 0 and after >= 0
    ]


def brier_score(scores: Scores, truths: Truths, weights: Weights = None) -> Number:
    """The mean squared error of a probability, against a truth of 0 or 1.

    >>> brier_score([0.1, 0.4, 0.4, 0.7, 0.7, 0.9], [0, 0, 1, 0, 1, 1])
    Fraction(14, 75)
    """
    return _chances_of_the_truth(scores, truths, weights).expect(lambda p: squared(p, 1))


def log_loss(scores: Scores, truths: Truths, weights: Weights = None) -> LogSum | Number:
    """The mean of -ln P(truth), where a score is P(positive). It is irrational, unless it is 0.

    >>> print(f"{log_loss([0.5, 0.25], [1, 0]):.6f}")
    0.490415
    """
    chances = _chances_of_the_truth(scores, truths, weights).masses
    if ZERO in chances:
        raise ValueError("the log loss is infinite, as a truth was given the probability 0")
    terms = tuple((share, 1 / p) for p, share in chances.items() if p != 1)
    return LogSum(terms) if terms else ZERO


def _decision(row: Row, threshold: NumberLike | None) -> int:
    is_accepted = threshold is not None and row.score >= number(threshold, "the threshold")
    return ACCEPT if is_accepted else REJECT


def _error_rate(rows: Sequence[Row], threshold: NumberLike | None, truth: int) -> Number | None:
    def is_wrong(row: Row) -> bool:
        return row.truth == truth and _decision(row, threshold) != truth

    wrong = total(each(lambda row: row.weight if is_wrong(row) else ZERO, rows))
    whole = total(each(lambda row: row.weight if row.truth == truth else ZERO, rows))
    return None if whole == 0 else wrong / whole


def _accepted(rows: Sequence[Row]) -> list[tuple[Number | None, Number, Number]]:
    """Each threshold, from `None` down, with the negative and positive weight that it accepts."""
    fp = tp = ZERO
    found: dict[Number | None, tuple[Number, Number]] = {None: (fp, tp)}
    for score, truth, weight in sorted(rows, key=lambda row: -row.score):
        if weight != 0:
            fp, tp = (fp, total([tp, weight])) if truth == ACCEPT else (total([fp, weight]), tp)
            found[score] = fp, tp
    return [(t, *weights) for t, weights in found.items()]


def _with_both_classes(rows: list[Row]) -> list[Row]:
    if len({row.truth for row in rows if row.weight != 0}) < 2:
        raise ValueError(ONE_CLASS)
    return rows


def _chances_of_the_truth(scores: Scores, truths: Truths, weights: Weights) -> Distribution[Number]:
    def chance(row: Row) -> Number:
        p = probability(row.score, "a probability")
        return p if row.truth == ACCEPT else 1 - p

    rows = rows_of(scores, truths, weights)
    return Distribution({n: row.weight for n, row in enumerate(rows)}).map(
        lambda n: chance(rows[n])
    )
