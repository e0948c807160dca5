"""What is taken for granted, where no law declares it."""

_FINITE = "finitely many outcomes, with exact masses"
_LINEAR = "labels +1 and -1; w has the bias first; sign(0) = -1"
_BAYES = "finitely many values for each feature; +1 is malicious"
OF_MODULES = {
    "arithmetic": "finite numbers; a typed 0.2 means 1/5",
    "bounds": "independent draws; the hypotheses are fixed before them; errors are bounded",
    "camouflage": f"{_BAYES}; the adversary knows the model, and changes positives only",
    "costs": "labels +1 and -1; costs are not negative, and not both zero",
    "deviation": f"independent draws; {_FINITE}",
    "distribution": f"{_FINITE}, none negative and not all zero",
    "drift": "finitely many instances; each player knows the other's last strategy",
    "errors": "one prediction and one true label; a typed 0.2 means 1/5",
    "features": "finitely many values for each feature; no cost is negative",
    "game": "finitely many instances; +1 is malicious; the adversary changes positives only",
    "growth": "finitely many inputs and hypotheses",
    "ideal": _FINITE,
    "matrix_game": "A and B have one shape; the chances in a strategy add up to 1",
    "naive_bayes": f"{_BAYES}; the features are independent, given the class",
    "perceptron": _LINEAR,
    "pocket": f"{_LINEAR}; the start is w = 0; no weight is negative",
    "risk": f"a sample is not empty; {_FINITE}",
    "sampling": _FINITE,
    "solvers": "a, b and Δ are positive",
    "targets": _FINITE,
    "weights": "one weight for each example, none negative and not all zero",
}

_SOLVER = {
    "exists": "a finite game, in mixed strategies, that the solver does not refuse",
    "shape": "an answer was returned",
    "probabilities": "the answer has the right shape",
    "regret": "the answer is a pair of mixed strategies; any equilibrium passes",
    "rescaling": "the factors are positive; the answer need not be the same equilibrium",
}
OF_VERIFIER = {
    "weights.duplication": "whole weights of 1 or more",
    "weights.zero": "some other row has a positive weight",
    "weights.unit": "the subject can be called without weights",
    "weights.order": "each row is moved together with its weight",
    "weights.scale": "a positive factor; repeating every row does not change the answer",
    "weights.class": "the subject takes weights by class",
    "arguments.unmodified": "the call returns",
    "matches.definition": "a definition is named with --matches; rounding is allowed for",
    "matches.large": "a definition is named with --matches; the subject is not an estimator",
    "pocket.reachable": "the start is w = 0; any order, rule for sign(0) or positive scale passes",
    "pocket.separable": "some vector separates the sample with a margin",
    "pocket.monotone": "a seed fixes the draws, whatever the budget",
    "pocket.distribution": "mistakes are drawn at random, in proportion to their weights",
    **{f"{kind}.{name}": text for kind in ("nash", "solver") for name, text in _SOLVER.items()},
}
