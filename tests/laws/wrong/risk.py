from learnlaws.definitions.ideal import medians
from learnlaws.definitions.risk import e_in


def without_repeats(error, h, sample):
    return e_in(error, h, list(set(sample)))


WRONG = {
    "risk.empirical": without_repeats,
    "risk.unbiased": without_repeats,
    "risk.squared-split": lambda target: lambda x: medians(target(x)).low,
}
