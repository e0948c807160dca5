"""Proofs about the ratios of the confusion matrix."""

from itertools import product

from sympy import symbols

from learnlaws.definitions.confusion import (
    accuracy,
    balanced_accuracy,
    f1,
    precision,
    recall,
    specificity,
)
from learnlaws.laws import confusion as laws
from proofs.harness import any_distribution, proof

PAIRS = list(product(range(3), repeat=2))
ANY_MATRIX = any_distribution(PAIRS)


def arithmetic_mean(matrix, positive):
    return (precision(matrix, positive) + recall(matrix, positive)) / 2


@proof("confusion.accuracy", about=accuracy, control=recall)
def accuracy_complements_error(accuracy):
    """Scope: 3 labels, with any positive weight on each of the 9 pairs."""
    case = laws.Predicted(*zip(*PAIRS, strict=True), symbols("w:9", positive=True))
    yield laws.accuracy_complements_error.sides(accuracy, case)


@proof("confusion.recall", about=recall, control=precision)
def recall_is_accuracy_on_positives(recall):
    """Scope: 3 labels, with any positive weight on each of the 9 pairs."""
    yield laws.recall_is_accuracy_on_positives.sides(recall, (ANY_MATRIX, 1))


@proof("confusion.precision", about=precision, control=recall)
def precision_mirrors_recall(precision):
    """Scope: 3 labels, with any positive weight on each of the 9 pairs."""
    yield laws.precision_mirrors_recall.sides(precision, (ANY_MATRIX, 1))


@proof("confusion.specificity", about=specificity, control=lambda matrix, _: recall(matrix, 0))
def specificity_is_recall_of_the_rest(specificity):
    """Scope: 3 labels, with any positive weight on each of the 9 pairs."""
    yield laws.specificity_is_recall_of_the_rest.sides(specificity, (ANY_MATRIX, 1))


@proof("confusion.f1", about=f1, control=arithmetic_mean)
def f1_is_harmonic_mean(f1):
    """Scope: 3 labels, with any positive weight on each of the 9 pairs."""
    yield laws.f1_is_harmonic_mean.sides(f1, (ANY_MATRIX, 1))


@proof("confusion.balanced", about=balanced_accuracy, control=accuracy)
def balanced_is_reweighted(balanced_accuracy):
    """Scope: 2 labels, with any positive weight on each of the 4 pairs."""
    matrix = any_distribution(list(product(range(2), repeat=2)))
    yield laws.balanced_is_reweighted.sides(balanced_accuracy, matrix)
