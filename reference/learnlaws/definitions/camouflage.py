"""One round against naive Bayes: the cheapest disguise, and the classifier that expects it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from math import inf
from typing import NamedTuple, TypeAlias

from learnlaws.definitions.arithmetic import ONE, ZERO, Number
from learnlaws.definitions.features import FeatureCosts, Row
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.definitions.whole import total

MAX_PARTIAL = 100_000

Odds: TypeAlias = Number | float
"""A positive mass over a negative one: a Number, or `inf`. 0/0 is 0, since such an x passes."""


class Camouflage(NamedTuple):
    instance: Row
    cost: Number


def minimum_cost_camouflage(
    model: NaiveBayes, costs: FeatureCosts, x: Row, below: Number | int | None = None
) -> Camouflage | None:
    """argmin W(x, x') over the x' that pass; None if none does, or none for less than `below`.

    Ties are settled from the first feature on: each keeps its value if a cheapest camouflage
    still can, and else takes the first such value in its table of costs.

    This is a knapsack problem. For each tail of the features it keeps only the changes that no
    other beats in both cost and odds: one for each total cost at most, and MAX_PARTIAL in all.
    """
    if not model.flags(x):
        return Camouflage(x, ZERO) if below is None or below > 0 else None
    choices = [
        [(value, w, _odds(plus(value), minus(value))) for value, w in options.items()]
        for options, plus, minus in zip(
            costs.options(x), model.positive, model.negative, strict=True
        )
    ]
    free = [i for i, options in enumerate(choices) if len(options) > 1]
    fixed = (options[0][2] for options in choices if len(options) == 1)
    odds = reduce(_times, fixed, _odds(model.prior, ONE - model.prior))

    tails: list[list[tuple[Number, Odds]]] = [[(ZERO, ONE)]]
    for i in reversed(free):
        if sum(map(len, tails)) + len(tails[0]) * len(choices[i]) > MAX_PARTIAL:
            raise ValueError(
                f"the camouflage needs more than the limit of {MAX_PARTIAL:,} partial changes: "
                "round the costs to fewer distinct values"
            )
        longer = ((w + rest, _times(r, s)) for _, w, r in choices[i] for rest, s in tails[0])
        tails.insert(0, _pareto_front(pair for pair in longer if below is None or pair[0] < below))

    threshold = model.threshold

    def cheapest(so_far: Odds, tail: list[tuple[Number, Odds]]) -> Number | None:
        return next((w for w, r in tail if _times(so_far, r) <= threshold), None)

    if (cost := cheapest(odds, tails[0])) is None:
        return None
    sent, left = list(x), cost
    for i, tail in zip(free, tails[1:], strict=True):
        sent[i], left, odds = next(
            (value, left - w, _times(odds, r))
            for value, w, r in choices[i]
            if cheapest(_times(odds, r), tail) == left - w
        )
    return Camouflage(tuple(sent), cost)


@dataclass(frozen=True)
class CamouflageStrategy:
    """A(x) = the minimum cost camouflage if x is flagged and that costs less than Δ, and else x.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> from learnlaws.definitions.naive_bayes import fit
    >>> model = fit([([1], +1)] * 6 + [([1], -1)] + [([0], -1)] * 3, DISGUISE.classifier, 0)
    >>> attack = CamouflageStrategy(model, FeatureCosts([{(1, 0): 1}]), DISGUISE.delta)
    >>> attack((1,)), aware_flags(attack, (1,)), aware_flags(attack, (0,))
    ((0,), False, True)
    """

    model: NaiveBayes
    costs: FeatureCosts
    delta: Number | int
    _known: dict[Row, Row] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __call__(self, x: Row) -> Row:
        if x not in self._known:
            found = minimum_cost_camouflage(self.model, self.costs, x, below=self.delta)
            self._known[x] = found.instance if found else x
        return self._known[x]


def attacked_mass(attack: CamouflageStrategy, sent: Row) -> Number:
    """P(+) P_A(x'|+) = Σ P(x, +) over all x with A(x) = x', under the model's distribution."""
    model = attack.model
    # No one changes into what is flagged, or pays Δ for a change.
    origins = [sent] if model.flags(sent) else attack.costs.reversed().reachable(sent, attack.delta)
    return total(model.joint(x, +1) for x in origins if attack(x) == sent)


def aware_flags(attack: CamouflageStrategy, sent: Row) -> bool:
    """The adversary-aware classifier: P(+) P_A(x'|+) > (b/a) P(x', -)."""
    return attacked_mass(attack, sent) > attack.model.threshold * attack.model.joint(sent, -1)


def _odds(positive: Number, negative: Number) -> Odds:
    return ZERO if not positive else positive / negative if negative else inf


def _times(r: Odds, s: Odds) -> Odds:
    return ZERO if not (r and s) else inf if isinstance(r, float) or isinstance(s, float) else r * s


def _pareto_front(pairs: Iterable[tuple[Number, Odds]]) -> list[tuple[Number, Odds]]:
    """By rising cost, each pair whose odds are lower than those of every cheaper one."""
    kept: list[tuple[Number, Odds]] = []
    for cost, odds in sorted(pairs):
        if not kept or odds < kept[-1][1]:
            kept.append((cost, odds))
    return kept
