"""Laws of the confusion matrix and its ratios."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.confusion import (
    Confusion,
    accuracy,
    balanced_accuracy,
    confusion,
    f1,
    precision,
    recall,
    specificity,
)
from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.weights import duplicate, error_per_weight
from learnlaws.exact.numbers import Number, Rational
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.law import Sides, law


class Predicted(NamedTuple):
    """The arguments of `confusion`, in their order."""

    predictions: Sequence[Hashable]
    truths: Sequence[Hashable]
    weights: Sequence[Rational]

    @property
    def pairs(self) -> list[tuple[Hashable, Hashable]]:
        """(prediction, truth) for each row."""
        return list(zip(self.predictions, self.truths, strict=True))


Tabulate: TypeAlias = Callable[..., Confusion]
Score: TypeAlias = Callable[[Confusion], Number | None]
ScoreOfLabel: TypeAlias = Callable[..., Number | None]


_labels: st.SearchStrategy[Hashable] = st.sampled_from([0, 1, "other"])


def _predicted(weights: st.SearchStrategy[Rational]) -> st.SearchStrategy[Predicted]:
    rows = st.lists(st.tuples(_labels, _labels, weights), min_size=1, max_size=9)
    cases = rows.map(lambda rows: Predicted(*zip(*rows, strict=True)))
    return cases.filter(lambda case: any(case.weights))


_whole = _predicted(some.counts)


@st.composite
def _counted(draw: st.DrawFn) -> Predicted:
    """Whole weights, which are often all 1."""
    is_unweighted = draw(st.sampled_from([True, False, False]))
    case = draw(_whole)
    return case._replace(weights=(1,) * len(case.weights)) if is_unweighted else case


_LABELS: list[Hashable] = [0, 1, "other"]
_every_pair = {(p, y): st.integers(1, 4) for p in _LABELS for y in _LABELS}
_matrices = st.one_of(
    st.fixed_dictionaries(_every_pair).map(Distribution),
    _predicted(some.masses).map(lambda case: confusion(*case)),
)
_with_positive = st.tuples(_matrices, st.sampled_from([1, 0, 1, "other"]))


def _of_label(score: ScoreOfLabel, matrix: Confusion, positive: Hashable) -> Number | None:
    return score(matrix, **unless_default("positive", positive, 1))


@law(
    "confusion.copies",
    _counted(),
    about=confusion,
    assumes="integer weights",
)
def copies(confusion: Tabulate, case: Predicted) -> Sides:
    """The weighted matrix is the unweighted matrix of the copies: each pair's share of them."""
    rows = duplicate(case.pairs, case.weights)
    options = unless_default("weights", case.weights, (1,) * len(case.weights))
    weighted = confusion(case.predictions, case.truths, **options)
    unweighted = confusion(*zip(*rows, strict=True))
    return Sides((weighted, unweighted), (empirical(rows), empirical(rows)))


@law(
    "confusion.accuracy",
    _predicted(some.masses),
    about=accuracy,
    proved="any labels and weights, if the matrix gives each row its share of the weight; that "
    "`confusion` does so, for any positive weight on each pair of 3 labels",
)
def accuracy_complements_error(accuracy: Score, case: Predicted) -> Sides:
    """Accuracy is 1 minus the 0/1 error per unit of weight."""
    error = error_per_weight(zero_one, lambda prediction: prediction, case.pairs, case.weights)
    return Sides(accuracy(confusion(*case)), 1 - error)


@law(
    "confusion.recall",
    _with_positive,
    about=recall,
    proved="any matrix over any number of labels, and any positive label",
)
def recall_is_accuracy_on_positives(
    recall: ScoreOfLabel, case: tuple[Confusion, Hashable]
) -> Sides:
    """Recall is the accuracy on the truly positive rows, and has no value without them."""
    matrix, positive = case
    by_truth = matrix.given(lambda pair: pair[1])
    on_positives = accuracy(by_truth[positive]) if positive in by_truth else None
    return Sides(_of_label(recall, matrix, positive), on_positives)


@law(
    "confusion.precision",
    _with_positive,
    about=precision,
    proved="any matrix over any number of labels, and any positive label",
)
def precision_mirrors_recall(precision: ScoreOfLabel, case: tuple[Confusion, Hashable]) -> Sides:
    """Precision is the recall once predictions and truths have changed places."""
    matrix, positive = case
    swapped = matrix.map(lambda pair: (pair[1], pair[0]))
    return Sides(_of_label(precision, matrix, positive), recall(swapped, positive))


@law(
    "confusion.specificity",
    _with_positive,
    about=specificity,
    proved="any matrix over any number of labels, and any positive label",
)
def specificity_is_recall_of_the_rest(
    specificity: ScoreOfLabel, case: tuple[Confusion, Hashable]
) -> Sides:
    """Specificity is the recall of the negative labels, taken as one class."""
    matrix, positive = case
    is_negative = matrix.map(lambda pair: (pair[0] != positive, pair[1] != positive))
    return Sides(_of_label(specificity, matrix, positive), recall(is_negative, True))


@law(
    "confusion.f1",
    _with_positive,
    about=f1,
    proved="any matrix over any number of labels, and any positive label",
)
def f1_is_harmonic_mean(f1: ScoreOfLabel, case: tuple[Confusion, Hashable]) -> Sides:
    """F1 is the harmonic mean of precision and recall. It is 0 if either is, and has no value if
    neither has one."""
    matrix, positive = case
    p, r = precision(matrix, positive), recall(matrix, positive)
    if p == 0 or r == 0:
        return Sides(_of_label(f1, matrix, positive), 0)
    return Sides(
        _of_label(f1, matrix, positive), None if p is None or r is None else 2 / (1 / p + 1 / r)
    )


@law(
    "confusion.balanced",
    _matrices,
    about=balanced_accuracy,
    proved="2 labels, with any positive weight on each of the 4 pairs",
)
def balanced_is_reweighted(balanced_accuracy: Score, matrix: Confusion) -> Sides:
    """Balanced accuracy is the accuracy once every true class is reweighted to the same mass."""
    share = matrix.map(lambda pair: pair[1])
    balanced = Distribution({pair: p / share(pair[1]) for pair, p in matrix.masses.items()})
    return Sides(balanced_accuracy(matrix), accuracy(balanced))
