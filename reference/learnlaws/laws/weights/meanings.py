"""The meanings of a weight, each as a tuple of laws. The first law distinguishes the meaning."""

from learnlaws.laws.weights.costs import linear, per_example
from learnlaws.laws.weights.tables import LAWS, by_class, order, scale, unit, zero

MEANINGS = {
    "frequency": (*LAWS, linear),
    "reliability": (scale, zero, unit, order, by_class),
    "cost": (per_example, linear, unit, order, by_class),
}
