"""What a weight means: each meaning is a tuple of laws, of which the first sets it apart."""

from learnlaws.laws.weights.costs import linear, per_example
from learnlaws.laws.weights.tables import LAWS, by_class, order, scale, unit, zero

MEANINGS = {
    "frequency": (*LAWS, linear),
    "reliability": (scale, zero, unit, order, by_class),
    "cost": (per_example, linear, unit, order, by_class),
}
