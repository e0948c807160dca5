"""Proofs about the ratios of the confusion matrix."""

from itertools import product

from learnlaws.definitions.confusion import (
    accuracy,
    balanced_accuracy,
    cells,
    f1,
    precision,
    recall,
    specificity,
)
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.weights import error_per_weight
from learnlaws.exact.finite import each, each_pair, total
from learnlaws.laws import confusion as laws
from proofs.engine.branches import function, reals
from proofs.engine.distributions import Outcomes, any_distribution
from proofs.engine.rules import define, equate, induction, prove
from proofs.harness import any_positive, proof, with_any_masses
from proofs.weights import any_sample, any_weights
from tests.laws.wrong.confusion import arithmetic_mean, recall_of_one_other_label

PAIRS = list(product(range(3), repeat=2))


def any_matrix():
    """Any confusion matrix, and any label to count as positive."""
    matrix = any_distribution("cell", lambda n: (function("guess")(n), function("truth")(n)))
    (positive,) = reals("positive")
    return matrix, 1 if positive == 1 else positive  # The laws leave out the default.


@proof("confusion.accuracy", accuracy, recall)
def accuracy_complements_error(accuracy):
    case = laws.Predicted(*zip(*PAIRS, strict=True), any_positive("w", 9))
    yield laws.accuracy_complements_error.sides(accuracy, case)


@proof("confusion.accuracy", accuracy, lambda matrix: 1 - accuracy(matrix))
def accuracy_complements_error_for_every_size(accuracy):
    pairs, weights = any_sample(), any_weights()
    whole = define("whole", lambda: total(weights))
    right = accuracy(Outcomes(pairs, each(lambda w: w / whole, weights)))
    error = error_per_weight(zero_one, lambda guess: guess, pairs, weights)
    wrong = total(each_pair(lambda pair, w: w * zero_one(*pair), pairs, weights))
    equate(error, wrong)
    induction(lambda: right * whole + wrong == total(weights))
    prove(lambda: right == 1 - error)


@proof("confusion.recall", recall, precision)
def recall_is_accuracy_on_positives(recall):
    matrix, positive = case = any_matrix()
    (tp, _, fn, _), chance = cells(*case), matrix.map(lambda pair: pair[1])(positive)
    induction(lambda: tp + fn == chance)
    if (p := define("p", lambda: chance)) != 0:
        on_positives = accuracy(matrix.given(lambda pair: pair[1])[positive])
        induction(lambda: on_positives == tp / p)
    prove(lambda: laws.recall_is_accuracy_on_positives.sides(recall, case).hold)


@proof("confusion.precision", precision, recall)
def precision_mirrors_recall(precision):
    matrix, positive = case = any_matrix()
    equate(*cells(*case), *cells(matrix.map(lambda pair: pair[::-1]), positive))
    prove(lambda: laws.precision_mirrors_recall.sides(precision, case).hold)


@proof("confusion.specificity", specificity, recall_of_one_other_label)
def specificity_is_recall_of_the_rest(specificity):
    matrix, positive = case = any_matrix()
    is_negative = matrix.map(lambda pair: (pair[0] != positive, pair[1] != positive))
    equate(*cells(*case), *cells(is_negative, True))
    prove(lambda: laws.specificity_is_recall_of_the_rest.sides(specificity, case).hold)


@proof("confusion.f1", f1, arithmetic_mean)
def f1_is_harmonic_mean(f1):
    case = any_matrix()
    shares = cells(*case)
    induction(lambda: all(share >= 0 for share in shares))
    prove(lambda: laws.f1_is_harmonic_mean.sides(f1, case).hold)


@proof("confusion.balanced", balanced_accuracy, accuracy)
def balanced_is_reweighted(balanced_accuracy):
    matrix = with_any_masses(list(product(range(2), repeat=2)))
    yield laws.balanced_is_reweighted.sides(balanced_accuracy, matrix)
