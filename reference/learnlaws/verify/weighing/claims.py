"""What is claimed of a weighted subject: each law's statement, its assumptions and an example."""

from learnlaws.laws import rewrites

REWRITES = {law.id: law for law in rewrites.REWRITES}
MATCHES, LARGE, UNMODIFIED = "matches.definition", "matches.large", "arguments.unmodified"
LAWS = {
    MATCHES: "The answer is that of the exact definition; where several tie, any one of them.",
    **{law.id: law.statement for law in rewrites.REWRITES},
    UNMODIFIED: "A call leaves the arrays that it was given as they were.",
    LARGE: "On a million rows of float32 or int32, the answer is still that of the definition.",
}
ASSUMES = {
    "weights.duplication": "whole weights of 1 or more",
    "weights.zero": "some other row has a positive weight",
    "weights.unit": "the subject can be called without weights",
    "weights.order": "each row is moved together with its weight",
    "weights.scale": "a positive factor; repeating every row does not change the answer",
    "weights.class": "the subject takes weights by class",
    UNMODIFIED: "the call returns",
    MATCHES: "a definition is named with --matches; rounding is allowed for",
    LARGE: "a definition is named with --matches; the subject is not an estimator",
}
# The weight laws hold of our own definitions too, and are worked on those.
EXAMPLES = {
    UNMODIFIED: """
import numpy as np
careless = lambda values, weights: float(values @ np.divide(weights, weights.sum(), out=weights))
weights = np.array([1.0, 3.0])
careless(np.array([0.0, 4.0]), weights)  # the right mean
weights.tolist()  # a violation: they were [1.0, 3.0]
""",
    MATCHES: """
import numpy as np
from learnlaws.definitions.distribution import Distribution, mean
float(np.average([1, 2], weights=[1, 3]))  # the subject
mean(Distribution({1: 1, 2: 3}))  # the definition
""",
    LARGE: """
import numpy as np
values = np.full(10**6, 1001, dtype=np.float32)  # the exact mean is 1001
round(float(values.mean()))  # summed pairwise, it holds
round(float(values.cumsum()[-1]) / 10**6)  # a running total drifts: a violation
""",
}
