"""Definitions that are right at their defaults, and wrong only when an option is given."""

from learnlaws.definitions.bounds import vc_bound
from learnlaws.definitions.growth import sauer
from learnlaws.definitions.perceptron import predict, score
from learnlaws.definitions.pocket import trace
from tests.laws.wrong.pocket import DividesByTheStepSize, DropsTheSignOfZero, StartsAtZero, under


def ignoring(definition, option):
    return lambda *given, **options: definition(
        *given, **{name: value for name, value in options.items() if name != option}
    )


def in_bits(n, epsilon, d, growth=None):
    return vc_bound(n, epsilon, d, (lambda n, d: growth(n, d).bit_length()) if growth else sauer)


def with_a_dead_zone(w, x, sign_of_zero=-1):
    is_near = sign_of_zero == 0 and abs(score(w, x)) < 1
    return 0 if is_near else predict(w, x, sign_of_zero=sign_of_zero)


# To ignore these options breaks no law: Sauer's sum is a bound too, and so on.
MISUSED = {(vc_bound, "growth"): in_bits, (predict, "sign_of_zero"): with_a_dead_zone}


def mishandling(definition, option):
    """The definition with this option ignored, or else misused."""
    return MISUSED.get((definition, option)) or ignoring(definition, option)


WRONG = {
    "pocket.updates": under(DividesByTheStepSize, trace),
    "pocket.errors": under(DropsTheSignOfZero, trace),
    "pocket.never-worse": under(StartsAtZero, trace),
}
