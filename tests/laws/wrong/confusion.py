from learnlaws.definitions.confusion import accuracy, confusion, precision, recall
from learnlaws.definitions.distribution import empirical


def arithmetic_mean(matrix, positive=1):
    p, r = precision(matrix, positive), recall(matrix, positive)
    return None if p is None and r is None else ((p or 0) + (r or 0)) / 2


def recall_of_one_other_label(matrix, positive=1):
    return recall(matrix, 0 if positive == 1 else 1)


WRONG = {
    "confusion.copies": lambda predictions, truths, weights=None: confusion(predictions, truths),
    "confusion.accuracy": lambda matrix: accuracy(empirical(matrix.masses.keys())),
    "confusion.recall": lambda matrix, positive=1: recall(matrix, positive) or 0,
    "confusion.precision": recall,
    "confusion.specificity": recall_of_one_other_label,
    "confusion.f1": arithmetic_mean,
    "confusion.balanced": accuracy,
}
