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
from proofs.harness import proof, with_any_masses

PAIRS = list(product(range(3), repeat=2))
ANY_MATRIX = with_any_masses(PAIRS)


def arithmetic_mean(matrix, positive=1):
    return (precision(matrix, positive) + recall(matrix, positive)) / 2


@proof("confusion.accuracy", accuracy, recall)
def accuracy_complements_error(accuracy):
    case = laws.Predicted(*zip(*PAIRS, strict=True), symbols("w:9", positive=True))
    yield laws.accuracy_complements_error.sides(accuracy, case)


@proof("confusion.recall", recall, precision)
def recall_is_accuracy_on_positives(recall):
    yield laws.recall_is_accuracy_on_positives.sides(recall, (ANY_MATRIX, 1))


@proof("confusion.precision", precision, recall)
def precision_mirrors_recall(precision):
    yield laws.precision_mirrors_recall.sides(precision, (ANY_MATRIX, 1))


@proof("confusion.specificity", specificity, lambda matrix: recall(matrix, 0))
def specificity_is_recall_of_the_rest(specificity):
    yield laws.specificity_is_recall_of_the_rest.sides(specificity, (ANY_MATRIX, 1))


@proof("confusion.f1", f1, arithmetic_mean)
def f1_is_harmonic_mean(f1):
    yield laws.f1_is_harmonic_mean.sides(f1, (ANY_MATRIX, 1))


@proof("confusion.balanced", balanced_accuracy, accuracy)
def balanced_is_reweighted(balanced_accuracy):
    matrix = with_any_masses(list(product(range(2), repeat=2)))
    yield laws.balanced_is_reweighted.sides(balanced_accuracy, matrix)
