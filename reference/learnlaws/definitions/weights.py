"""Weighted examples: the two weighted errors, and the copies that a weight stands for."""

from collections.abc import Iterable, Mapping, Sized
from fractions import Fraction
from typing import SupportsFloat, TypeVar, cast

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution, T, checked
from learnlaws.definitions.errors import PointwiseError, Y, Yhat
from learnlaws.definitions.risk import Example, Hypothesis, X, errors_on
from learnlaws.exact.collections import in_order, vector
from learnlaws.exact.finite import dot, each, each_pair, indices, repeated, size, some, total
from learnlaws.exact.labels import binary_sample, check_two_classes
from learnlaws.exact.numbers import Number, NumberLike, non_negative

Sign = TypeVar("Sign", bound=SupportsFloat)  # a label that is +1 or -1, or else 1 or 0

MAX_COPIES = 10**7


def weights_for(sample: Sized, weights: Iterable[NumberLike]) -> list[Number]:
    """One exact weight for each example: none negative, and not all zero.

    >>> weights_for([("ann", +1), ("bob", -1)], [0.5, 0])
    [Fraction(1, 2), Fraction(0, 1)]
    """
    if isinstance(weights, Mapping):
        raise ValueError(
            "the weights must be a sequence with one for each example, not a mapping; "
            "for weights by class, pass [weights[y] for x, y in sample]"
        )
    given = vector(weights, "the weights")
    if size(given) != size(sample):
        raise ValueError(f"the lengths differ: {size(sample)} examples, {size(given)} weights")
    if size(given) == 0:
        raise ValueError("the sample is empty")
    exact = each_pair(
        lambda w, n: non_negative(w, f"the weight at index {n}"), given, indices(given)
    )
    if not some(lambda w: w != 0, exact):
        raise ValueError("all weights are zero")
    return exact


def error_per_example(
    error: PointwiseError[Yhat, Y],
    h: Hypothesis[X, Yhat],
    sample: Iterable[Example[X, Y]],
    weights: Iterable[NumberLike],
) -> Number:
    """(1/N) Σ w_n e(h(x_n), y_n): the weighted E_in of Lin's lecture.

    >>> from learnlaws.definitions.errors import zero_one
    >>> error_per_example(zero_one, lambda x: +1, [("ann", +1), ("bob", -1)], [1, 1000])
    Fraction(500, 1)
    """
    e = errors_on(error, h, in_order(sample, "the sample"))
    w = weights_for(e, weights)
    return dot(w, e) / size(e)


def error_per_weight(
    error: PointwiseError[Yhat, Y],
    h: Hypothesis[X, Yhat],
    sample: Iterable[Example[X, Y]],
    weights: Iterable[NumberLike],
) -> Number:
    """Σ w_n e(h(x_n), y_n) / Σ w_n: the weighted E_in of scikit-learn's metrics.

    >>> from learnlaws.definitions.errors import zero_one
    >>> error_per_weight(zero_one, lambda x: +1, [("ann", +1), ("bob", -1)], [1, 1000])
    Fraction(1000, 1001)
    """
    e = errors_on(error, h, in_order(sample, "the sample"))
    w = weights_for(e, weights)
    return dot(w, e) / total(w)


def duplicate(sample: Iterable[T], weights: Iterable[NumberLike]) -> list[T]:
    """Example n, w_n times over. The weighted errors never need these copies to be made.

    >>> duplicate([("ann", +1), ("bob", -1), ("cy", +1)], [1, 2, 0])
    [('ann', 1), ('bob', -1), ('bob', -1)]
    """
    rows = in_order(sample, "the sample")
    counts = each(_copies, weights_for(rows, weights))
    if total(counts) > MAX_COPIES:
        raise ValueError(
            f"the weights ask for more than {MAX_COPIES:,} copies; "
            "error_per_weight gives their error without making them"
        )
    return repeated(rows, counts)


def _copies(weight: Number) -> int:
    if not isinstance(weight, Fraction):
        return cast(int, weight)  # That a symbol is whole is left to the proof that uses it.
    if weight.denominator != 1:
        raise ValueError(f"only a whole weight is a number of copies, not {weight}")
    return int(weight)


def class_weights(costs: Costs, sample: Iterable[Example[X, SupportsFloat]]) -> list[Number]:
    """w_n = the cost of misclassifying y_n. It does not depend on any hypothesis.

    >>> from learnlaws.definitions.costs import CIA
    >>> class_weights(CIA, [("ann", +1), ("bob", -1)])
    [Fraction(1, 1), Fraction(1000, 1)]
    """
    return each(lambda example: costs.of_misclassifying(example[1]), binary_sample(sample))


def reweighted(
    costs: Costs, pairs: Distribution[Example[X, Sign]]
) -> Distribution[Example[X, Sign]]:
    """P'(x, y) = P(x, y) c(y) / E c(y), where c(y) is the cost of misclassifying y.

    >>> from learnlaws.definitions.costs import CIA
    >>> reweighted(CIA, Distribution({("ann", +1): 1000, ("bob", -1): 1}))
    Distribution({('ann', 1): '1/2', ('bob', -1): '1/2'})
    """
    check_two_classes(each(lambda pair: pair[1], checked(pairs).masses))
    return Distribution(
        {(x, y): p * costs.of_misclassifying(y) for (x, y), p in pairs.masses.items()}
    )
