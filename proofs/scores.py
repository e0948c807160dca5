"""Proofs about scores and thresholds."""

from learnlaws.definitions import scores
from learnlaws.definitions.costs import Costs, threshold
from learnlaws.definitions.scores import auc, cost_at
from learnlaws.exact.finite import each, size, total
from learnlaws.laws import scores as laws
from proofs.engine.branches import function, reals
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, equate, induction, prove
from proofs.harness import any_positive, proof
from proofs.weights import any_weights
from tests.laws.wrong.scores import reversed_threshold, tie_is_a_loss

ROWS = any_indices("n")


def any_costs():
    a, b = reals("false_accept false_reject")
    assume(lambda: a >= 0 and b >= 0 and a + b > 0)
    return Costs(false_accept=a, false_reject=b)


@proof("scores.auc-area", auc, tie_is_a_loss)
def auc_is_the_area(auc):
    cells = [(score, truth) for score in range(4) for truth in (-1, +1)]
    yield laws.auc_is_the_area.sides(
        auc, laws.Scored(*zip(*cells, strict=True), any_positive("w", 8))
    )


def with_swapped_costs(costs, *given):
    return cost_at(Costs(false_accept=costs.false_reject, false_reject=costs.false_accept), *given)


@proof("scores.cost", cost_at, with_swapped_costs)
def cost_splits_by_class(cost_at):
    costs, (t,) = any_costs(), reals("t")
    s, w = each(function("s"), ROWS), any_weights(rows=ROWS)
    y = each(lambda n: +1 if function("y")(n) > 0 else -1, ROWS)
    assume(lambda: size(ROWS) > 0)

    def weight(test):
        return total(each(lambda n: w[n] if test(n) else 0, ROWS))

    negative, positive = weight(lambda n: y[n] == -1), weight(lambda n: y[n] == +1)
    fp, fn = weight(lambda n: y[n] == -1 and s[n] >= t), weight(lambda n: y[n] == 1 and s[n] < t)
    far, frr = scores.false_accept_rate(s, y, t, w), scores.false_reject_rate(s, y, t, w)
    assume(lambda: far is not None and frr is not None)
    if far is None or frr is None:
        return
    cost = cost_at(costs, s, y, t, w)
    a, b = costs.false_accept, costs.false_reject
    paid = total(each(lambda n: w[n] * costs(+1 if s[n] >= t else -1, y[n]), ROWS))
    induction(lambda: paid == a * fp + b * fn)
    equate(far, frr, cost, paid, fp, fn, negative, positive, total(w))
    prove(lambda: cost == a * (negative / total(w)) * far + b * (positive / total(w)) * frr)


@proof("scores.calibrated", threshold, reversed_threshold)
def calibrated_threshold_is_best(threshold):
    costs, (t,) = any_costs(), reals("t")
    p, mass = function("p"), function("mass")
    assume(lambda n: 0 <= p(n) <= 1 and mass(n) >= 0, ROWS)

    def cost(cut):
        """Each input is a negative and a positive row, which share its mass."""

        def at(n):
            return cost_at(costs, [p(n), p(n)], [-1, +1], cut, [1 - p(n), p(n)])

        return total(each(lambda n: mass(n) * at(n), ROWS))

    best = cost(threshold(costs))
    for other in cost(t), cost(None):
        induction(lambda other=other: best <= other)
