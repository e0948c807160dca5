"""One round against naive Bayes: the cheapest disguise, and the classifier that expects it."""

from dataclasses import dataclass
from typing import NamedTuple

from learnlaws.definitions.features import FeatureCosts, Row, cost_limit
from learnlaws.definitions.naive_bayes import NaiveBayes
from learnlaws.exact.collections import as_row
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import ZERO, Number, NumberLike, number


class Camouflage(NamedTuple):
    """The changed instance x', and W(x, x')."""

    instance: Row
    cost: Number


def minimum_cost_camouflage(
    model: NaiveBayes, costs: FeatureCosts, x: Row, below: NumberLike | None = None
) -> Camouflage | None:
    """argmin W(x, x') over the x' that pass; None if none does, or none for less than `below`.

    Ties are broken from the first feature on: each keeps its value if a cheapest camouflage
    still can, and else takes the first such value in its table of costs.

    Every change is tried. `learnlaws.solvers.camouflage` gives the same answer for many features.
    """
    if not model.flags(x := as_row(x)):
        return Camouflage(x, ZERO) if cost_limit(below) > 0 else None
    passing = (
        Camouflage(sent, cost)
        for sent, cost in costs.reachable(x, below).items()
        if not model.flags(sent)
    )
    return min(passing, key=lambda change: change.cost, default=None)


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
    delta: NumberLike

    def __post_init__(self) -> None:
        object.__setattr__(self, "delta", number(self.delta, "Δ"))

    def __call__(self, x: Row) -> Row:
        found = minimum_cost_camouflage(self.model, self.costs, x := as_row(x), below=self.delta)
        return found.instance if found else x


def attacked_mass(attack: CamouflageStrategy, sent: Row) -> Number:
    """P(+) P_A(x'|+) = Σ P(x, +) over all x with A(x) = x', under the model's distribution."""
    model, sent = attack.model, as_row(sent)
    # No one changes into what is flagged, or pays Δ for a change.
    origins = [sent] if model.flags(sent) else attack.costs.reversed().reachable(sent, attack.delta)
    return total(model.joint(x, +1) for x in origins if attack(x) == sent)


def aware_flags(attack: CamouflageStrategy, sent: Row) -> bool:
    """The adversary-aware classifier: P(+) P_A(x'|+) > (b/a) P(x', -)."""
    sent = as_row(sent)
    return attacked_mass(attack, sent) > attack.model.threshold * attack.model.joint(sent, -1)
