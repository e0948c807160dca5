"""Cost-sensitive naive Bayes over features with finitely many values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.features import Row, labelled
from learnlaws.definitions.game import Utilities
from learnlaws.definitions.game.rules import Value
from learnlaws.exact.collections import as_row, in_order
from learnlaws.exact.finite import product
from learnlaws.exact.labels import binary_label
from learnlaws.exact.numbers import ONE, Number, NumberLike, non_negative, probability


@dataclass(frozen=True)
class NaiveBayes:
    """prior = P(+), positive[i] = P(x_i|+), negative[i] = P(x_i|-), and the classifier's u_C."""

    prior: Number
    positive: Sequence[Distribution[Value]]
    negative: Sequence[Distribution[Value]]
    utilities: Utilities

    def __init__(
        self,
        prior: NumberLike,
        positive: Sequence[Distribution[Value]],
        negative: Sequence[Distribution[Value]],
        utilities: Utilities,
    ) -> None:
        prior = probability(prior, "the prior")
        plus, minus = (tuple(in_order(side, "the distributions")) for side in (positive, negative))
        vars(self).update(prior=prior, positive=plus, negative=minus, utilities=utilities)
        if len(self.positive) != len(self.negative):
            raise ValueError("the two classes must have the same number of features")
        u = self.utilities
        if u.true_positive <= u.false_negative or u.true_negative <= u.false_positive:
            raise ValueError("naive Bayes needs a right verdict to earn more than a wrong one")

    @property
    def threshold(self) -> Number:
        """b/a: what a false alarm loses, over what a catch gains."""
        u = self.utilities
        return (u.true_negative - u.false_positive) / (u.true_positive - u.false_negative)

    def joint(self, x: Row, y: int) -> Number:
        """P(x, y) = P(y) Π P(x_i|y)."""
        x, y = as_row(x), binary_label(y)
        if len(x) != len(self.positive):
            raise ValueError(f"{x!r} has {len(x)} features, but the model has {len(self.positive)}")
        mass, given = (self.prior, self.positive) if y == +1 else (ONE - self.prior, self.negative)
        return product([mass, *(p(value) for p, value in zip(given, x, strict=True))])

    def flags(self, x: Row) -> bool:
        """P(x, +) > (b/a) P(x, -). A tie passes, and so does an x that neither class produces."""
        x = as_row(x)
        return self.joint(x, +1) > self.threshold * self.joint(x, -1)


def fit(
    rows: Iterable[tuple[Sequence[Value], int]], utilities: Utilities, smoothing: NumberLike = 1
) -> NaiveBayes:
    """P(x_i = v|y) ∝ the count of v in class y, plus `smoothing`, for each v seen in either class.

    >>> u = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-1)
    >>> model = fit([(["free"], +1), (["free"], +1), (["hello"], -1)], u)
    >>> model.positive[0], model.flags(("free",)), model.flags(("hello",))
    (Distribution({'free': '3/4', 'hello': '1/4'}), True, False)
    """
    sample, extra = labelled(rows), non_negative(smoothing, "the smoothing")
    labels = empirical(y for _, y in sample)
    if len(labels.masses) < 2:
        raise ValueError("naive Bayes needs an example of each class")

    def given(label: int, i: int) -> Distribution[Value]:
        counts = Counter(x[i] for x, y in sample if y == label)
        return Distribution({v: extra + counts[v] for v in dict.fromkeys(x[i] for x, _ in sample)})

    features = range(len(sample[0][0]))
    plus, minus = (tuple(given(label, i) for i in features) for label in (+1, -1))
    return NaiveBayes(labels(+1), plus, minus, utilities)
