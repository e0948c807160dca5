"""Weighted examples: the two weighted errors, and the copies that a weight stands for."""

from collections.abc import Iterable, Sequence, Sized
from typing import SupportsFloat, TypeVar

from learnlaws.definitions.arithmetic import Number, NumberLike, exact, non_negative
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution, T
from learnlaws.definitions.errors import PointwiseError, Y, Yhat
from learnlaws.definitions.risk import Example, Hypothesis, Sample, X, errors_on
from learnlaws.definitions.tally import tally

Sign = TypeVar("Sign", bound=SupportsFloat)  # a label that is +1 or -1

MAX_COPIES = 10**7


def weights_for(sample: Sized, weights: Iterable[NumberLike]) -> list[Number]:
    """One exact weight for each example: none negative, and not all zero.

    >>> weights_for([("ann", +1), ("bob", -1)], [0.5, 0])
    [Fraction(1, 2), Fraction(0, 1)]
    """
    checked = [non_negative(w, f"the weight at index {n}") for n, w in enumerate(weights)]
    if len(checked) != len(sample):
        raise ValueError(f"the lengths differ: {len(sample)} examples, {len(checked)} weights")
    if not checked:
        raise ValueError("the sample is empty")
    if all(w == 0 for w in checked):
        raise ValueError("all weights are zero")
    return checked


def error_per_example(
    error: PointwiseError[Yhat, Y],
    h: Hypothesis[X, Yhat],
    sample: Sample[X, Y],
    weights: Iterable[NumberLike],
) -> Number:
    """(1/N) Σ w_n e(h(x_n), y_n): the weighted E_in of Lin's lecture.

    >>> from learnlaws.definitions.errors import zero_one
    >>> error_per_example(zero_one, lambda x: +1, [("ann", +1), ("bob", -1)], [1, 1000])
    Fraction(500, 1)
    """
    total = tally(zip(errors_on(error, h, sample), weights_for(sample, weights), strict=True))
    return total.error / total.rows


def error_per_weight(
    error: PointwiseError[Yhat, Y],
    h: Hypothesis[X, Yhat],
    sample: Sample[X, Y],
    weights: Iterable[NumberLike],
) -> Number:
    """Σ w_n e(h(x_n), y_n) / Σ w_n: the weighted E_in of scikit-learn's metrics.

    >>> from learnlaws.definitions.errors import zero_one
    >>> error_per_weight(zero_one, lambda x: +1, [("ann", +1), ("bob", -1)], [1, 1000])
    Fraction(1000, 1001)
    """
    total = tally(zip(errors_on(error, h, sample), weights_for(sample, weights), strict=True))
    return total.error / total.weight


def duplicate(sample: Sequence[T], weights: Iterable[NumberLike]) -> list[T]:
    """Example n, w_n times over. The weighted errors never need these copies to be made.

    >>> duplicate([("ann", +1), ("bob", -1), ("cy", +1)], [1, 2, 0])
    [('ann', 1), ('bob', -1), ('bob', -1)]
    """
    counts = [exact(w) for w in weights_for(sample, weights)]
    for count in counts:
        if count.denominator != 1:
            raise ValueError(f"only a whole weight is a number of copies, not {count}")
    if sum(counts) > MAX_COPIES:
        raise ValueError(
            f"the weights ask for more than {MAX_COPIES:,} copies; "
            "error_per_weight gives their error without making them"
        )
    return [row for row, count in zip(sample, counts, strict=True) for _ in range(int(count))]


def class_weights(costs: Costs, sample: Sample[X, SupportsFloat]) -> list[Number]:
    """w_n = the cost of misclassifying y_n. It does not depend on any hypothesis.

    >>> from learnlaws.definitions.costs import CIA
    >>> class_weights(CIA, [("ann", +1), ("bob", -1)])
    [Fraction(1, 1), Fraction(1000, 1)]
    """
    return [costs.of_misclassifying(y) for _, y in sample]


def reweighted(
    costs: Costs, pairs: Distribution[Example[X, Sign]]
) -> Distribution[Example[X, Sign]]:
    """P'(x, y) = P(x, y) c(y) / E c(y), where c(y) is the cost of misclassifying y.

    >>> from learnlaws.definitions.costs import CIA
    >>> reweighted(CIA, Distribution({("ann", +1): 1000, ("bob", -1): 1}))
    Distribution({('ann', 1): '1/2', ('bob', -1): '1/2'})
    """
    return Distribution(
        {(x, y): p * costs.of_misclassifying(y) for (x, y), p in pairs.masses.items()}
    )
