from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import (
    class_weights,
    error_per_example,
    error_per_weight,
    reweighted,
)
from tests.laws.wrong.targets import uniform

WRONG = {
    "weights.per-example": error_per_weight,
    "weights.minimisers": lambda error, h, sample, weights: e_in(error, h, sample),
    "weights.split": error_per_example,
    "weights.costs": lambda costs, sample: [w + 1 for w in class_weights(costs, sample)],
    "weights.reweighted": lambda costs, pairs: uniform(reweighted(costs, pairs)),
    "weights.duplication": error_per_example,
    "weights.zero": error_per_example,
    "weights.scale": error_per_example,
    "weights.unit": lambda *given: error_per_weight(*given) + 1,
    "weights.class": error_per_example,
    "weights.order": lambda error, h, sample, w: error_per_weight(error, h, sample, w[::-1]),
}
