"""What each module of definitions takes for granted."""

_FINITE = "finitely many outcomes, with exact masses"
_LINEAR = "labels +1 and -1, or 1 and 0; w has the bias first; by default sign(0) = -1"
_BAYES = "finitely many values for each feature; +1 is malicious"
OF_MODULES = {
    "exact": "finite numbers; a typed 0.2 means 1/5",
    "bounds": "independent draws; the hypotheses are fixed before them; errors are bounded",
    "camouflage": f"{_BAYES}; the adversary knows the model, and changes positives only",
    "confidence": "independent rows; the classifier, or the scores, are fixed before them",
    "confusion": "no weight is negative, and not all are zero; a ratio of 0/0 is None",
    "costs": "labels +1 and -1, or 1 and 0; costs are not negative, and not both zero",
    "deviation": f"independent draws; {_FINITE}",
    "distribution": f"{_FINITE}, none negative and not all zero",
    "drift": "finitely many instances; each player knows the other's last strategy",
    "errors": "one prediction and one true label; a typed 0.2 means 1/5",
    "features": "finitely many values for each feature; no cost is negative",
    "game": "finitely many instances; +1 is malicious; the adversary changes positives only",
    "growth": "finitely many inputs and hypotheses; an input that is repeated counts once",
    "hypothesis_sets": "labels +1 and -1; a list stands for its set only on the points given",
    "ideal": _FINITE,
    "matrix_game": "A and B have one shape; the chances in a strategy add up to 1",
    "naive_bayes": f"{_BAYES}; the features are independent, given the class",
    "perceptron": _LINEAR,
    "pocket": f"{_LINEAR}, the start is w = 0 and the step size is 1; no weight is negative",
    "risk": f"a sample is not empty; {_FINITE}",
    "sampling": _FINITE,
    "scores": "truths 0 and 1, or -1 and +1; a score at the threshold is accepted",
    "solvers": "finitely many instances; to solve, a, b and Δ are positive",
    "stump": "x is uniform on [-1, 1]; its label is sign(x), flipped with one chance for every x",
    "surrogates": "labels +1 and -1; a score is a real number; sign(0) = -1",
    "targets": _FINITE,
    "weights": "one weight for each example, none negative and not all zero",
}
