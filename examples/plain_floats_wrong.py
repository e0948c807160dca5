"""Definitions with one realistic mistake each. Every one of them fails:

learnlaws verify examples/plain_floats_wrong.py --as definitions
"""

import math
import random
from collections.abc import Callable
from typing import Any

Error = Callable[[Any, Any], float]
Hypothesis = Callable[[Any], Any]
Sample = list[tuple[Any, Any]]
Distribution = dict[Any, float]


def conditional(pairs: Distribution) -> Callable[[Any], Distribution]:
    """P(y|x), as a function of x."""
    # Mistake: it does not divide by P(x).
    return lambda x: {y: p for (at, y), p in pairs.items() if at == x}


def flip_noise(f: Hypothesis, *, keep: float) -> Hypothesis:
    """A label flipper."""
    # Mistake: a label that is drawn afresh is right half of the time, so the noise is halved.
    return lambda x: f(x) if random.random() < keep else random.choice([-1, +1])


def e_out(error: Error, h: Hypothesis, pairs: Distribution) -> float:
    """The expected error under P(x, y)."""
    # Mistake: the truth comes first, as in scikit-learn. Only an asymmetric error shows it.
    return sum(p * error(y, h(x)) for (x, y), p in pairs.items())


def error_per_weight(error: Error, h: Hypothesis, sample: Sample, weights: list[float]) -> float:
    """The weighted errors, over the total weight."""
    # Mistake: it divides by the number of rows.
    return sum(w * error(h(x), y) for (x, y), w in zip(sample, weights, strict=True)) / len(sample)


def ideal(error: Error, labels: Distribution) -> Any:
    """One prediction of least expected error."""
    # Mistake: the likeliest label is ideal under 0/1 error, and not under every error.
    return max(labels, key=lambda y: labels[y])


def threshold(costs: Any) -> float:
    """The P(+1|x) from which it pays to accept."""
    # Mistake: the two costs are swapped.
    return float(costs.false_reject / (costs.false_accept + costs.false_reject))


def balanced_accuracy(matrix: Distribution) -> float:
    """The mean recall of the true labels."""
    truths = {truth for _, truth in matrix}
    actual = {y: sum(p for (_, truth), p in matrix.items() if truth == y) for y in truths}
    # Mistake: a label that is only predicted counts too.
    labels = {label for cell in matrix for label in cell}
    return sum(matrix.get((y, y), 0) / actual[y] for y in truths) / len(labels)


def hoeffding(n: int, epsilon: float, largest_error: float = 1) -> float:
    """Hoeffding's bound for one hypothesis."""
    # Mistake: the range of the errors is not squared.
    return 2 * math.exp(-2 * n * epsilon**2 / largest_error)


def sauer(n: int, d: int) -> int:
    """Sauer's bound on the growth function."""
    # Mistake: the sum stops one term short.
    return sum(math.comb(n, i) for i in range(d))


def predict(w: list[float], x: list[float]) -> int:
    """The sign of w · (1, x)."""
    # Mistake: sign(0) is +1.
    return 1 if sum(a * b for a, b in zip(w, [1, *x], strict=True)) >= 0 else -1


def learn_stump(sample: Sample) -> tuple[float, int]:
    """The (threshold, label above it) with the fewest mistakes."""
    cuts = [min(x for x, _ in sample) - 1, *(x for x, _ in sample)]
    # Mistake: it tries only the stumps that say +1 above the threshold.
    return min(cuts, key=lambda cut: sum((1 if x > cut else -1) != y for x, y in sample)), +1


def adversary_best_response(game: Any, profile: Any) -> dict[Any, Any]:
    """What to send for each positive instance."""
    # Mistake: it ignores the cost of the change.
    return {x: min(game.options(x), key=lambda to: profile.flag.get(to, 0)) for x in game.positive}


def minimum_cost_camouflage(
    model: Any, costs: Any, x: tuple[Any, ...], below: float | None = None
) -> tuple[tuple[Any, ...], float] | None:
    """A cheapest change of x that is not flagged, and its cost, if that is less than `below`."""
    passing = [(to, cost) for to, cost in costs.reachable(x, below).items() if not model.flags(to)]
    # Mistake: it changes the fewest features, which need not cost the least.
    return min(
        passing,
        key=lambda change: sum(old != new for old, new in zip(x, change[0], strict=True)),
        default=None,
    )
