from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import (
    class_weights,
    error_per_example,
    error_per_weight,
    reweighted,
)
from learnlaws.laws.cases.rows import DataForm
from learnlaws.laws.transformer import OurCentring
from learnlaws.laws.weights.subject import OurError, OurRunningError, OurSkippingError
from tests.laws.wrong.targets import uniform


class RunningTotal(OurError):
    def value_of_arrays(self, recipe):
        truth, guess, weights = recipe.arrays
        weights = truth**0 if weights is None else weights
        return float((weights * (truth - guess) ** 2).cumsum()[-1] / weights.cumsum()[-1])


class BooleansAddUpToTrue(OurError):
    def answer(self, rows):
        return super().answer(rows) * (sum(rows.weights) if rows.form == DataForm.BOOLEAN else 1)


class MeanOfBatches(OurRunningError):
    def answer(self, rows):
        batches = rows.in_batches() if rows.batches else [rows]
        answers = [OurError().answer(batch) for batch in batches if any(batch.row_weights)]
        return sum(answers) / len(answers)


class DropsWeightsAtOnce(OurCentring):
    def fit_transformed(self, rows):
        return self.answer(rows.unweighted())


def sorts_in_place(error, h, sample, weights):
    weights.sort()
    return error_per_weight(error, h, sample, weights)


WRONG = {
    "weights.per-example": OurError(error_per_weight),
    "weights.linear": OurError(lambda *given: round(error_per_example(*given))),
    "arguments.form": BooleansAddUpToTrue(),
    "arguments.missing": OurSkippingError(error_per_example),
    "stream.batches": MeanOfBatches(),
    "transformer.fit-transform": DropsWeightsAtOnce(),
    "weights.minimisers": lambda error, h, sample, weights: e_in(error, h, sample),
    "weights.costs": lambda costs, sample: [w + 1 for w in class_weights(costs, sample)],
    "weights.reweighted": lambda costs, pairs: uniform(reweighted(costs, pairs)),
    "weights.split": OurError(error_per_example),
    "weights.duplication": OurError(error_per_example),
    "weights.zero": OurError(error_per_example),
    "weights.scale": OurError(error_per_example),
    "weights.unit": OurError(lambda *given: error_per_weight(*given) + 1),
    "weights.class": OurError(error_per_example),
    "weights.order": OurError(lambda error, h, rows, w: error_per_weight(error, h, rows, w[::-1])),
    "matches.definition": OurError(error_per_example),
    "matches.large": RunningTotal(),
    "arguments.unmodified": OurError(sorts_in_place),
}
