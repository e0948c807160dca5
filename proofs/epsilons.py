"""Each bound, solved for ε: it is above δ for every smaller ε, and at most δ from there on."""

from learnlaws.definitions.bounds import (
    hoeffding,
    hoeffding_epsilon,
    union_bound,
    union_epsilon,
    vc_bound,
    vc_epsilon,
)
from proofs.engine.branches import function, reals
from proofs.engine.rules import assume, prove
from proofs.harness import proof

n, delta, c, m, d = reals("N delta c M d")


def crosses(bound, solved, *arguments):
    """The bound is at most δ iff its decay is at least ln(factor/δ). That is ln(ratio), whose value
    does not matter, and the solved ε is the root of scale · ln(ratio)."""
    root, logarithm, epsilon = reals("root logarithm epsilon")
    assume(lambda: n >= 1 and 0 < delta <= 1 and c > 0 and m >= 1 and d >= 0 and epsilon >= 0)
    found, at_epsilon = solved(n, delta, *arguments), bound(n, epsilon, *arguments)
    prove(lambda: found.ratio == at_epsilon.factor / delta > 1 and found.scale > 0)
    prove(lambda: at_epsilon.decay * found.scale == epsilon**2)
    assume(lambda: root >= 0 and root**2 == found.scale * logarithm)
    prove(lambda: (at_epsilon.decay >= logarithm) == (epsilon >= root))


@proof(
    "bounds.hoeffding-epsilon", hoeffding_epsilon, lambda n, delta, c: hoeffding_epsilon(n, delta)
)
def hoeffding_is_solved(solved):
    crosses(hoeffding, solved, c)


@proof(
    "bounds.union-epsilon",
    union_epsilon,
    lambda n, delta, m, c: hoeffding_epsilon(n, delta, c),
    lambda n, delta, m, c: union_epsilon(n, delta, m),
)
def the_union_bound_is_solved(solved):
    crosses(union_bound, solved, m, c)


@proof(
    "bounds.vc-epsilon",
    vc_epsilon,
    lambda n, delta, d, growth: vc_epsilon(n, delta, d, lambda twice_n, d: growth(n, d)),
)
def the_vc_bound_is_solved(solved):
    crosses(vc_bound, solved, d, lambda n, d: 1 + abs(function("growth")(n, d)))
