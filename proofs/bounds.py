"""Hoeffding's inequality, as far as it is algebra, and the union bound."""

from sympy import Rational, diff, exp, log, symbols

from learnlaws.definitions.bounds import hoeffding, union_bound
from learnlaws.exact.finite import each, first, size, some, those, total
from learnlaws.exact.reals import Exponential
from proofs.engine.algebra import as_sympy, identity
from proofs.engine.branches import function, reals
from proofs.engine.distributions import any_distribution
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, at_least_its_term, define, exchange, induction, prove
from proofs.harness import proof


def one_tail_only(n, epsilon, c):
    return Exponential(1, hoeffding(n, epsilon, c).decay)


@proof(
    "bounds.hoeffding",
    hoeffding,
    one_tail_only,
    lambda n, epsilon, c: hoeffding(2 * n, epsilon, c),
    lambda n, epsilon, c: hoeffding(n, epsilon),
)
def the_algebra_of_hoeffding(hoeffding):
    """Let an error e lie in [0, c] and have the mean pc, and take any s > 0.

    1. By convexity, E exp(s (e - pc)) is at most its value on the chord, which is exp φ(sc).
    2. φ(0) = φ'(0) = 0, and 1/4 - φ'' is a square. By Taylor's theorem, φ(u) ≤ u²/8.
    3. By Markov's inequality and independence, P(E_in - E_out > ε) ≤ exp(N (sc)²/8 - sNε).
    4. That exponent is a square less the shipped decay, and the square is 0 at an s > 0.
    5. c - e is an error in [0, c] too, which gives the other tail.
    """
    n, epsilon, c = reals("N epsilon c")
    assume(lambda: n >= 1 and epsilon >= 0 and c > 0)
    bound = hoeffding(n, epsilon, c)
    n, epsilon, c, factor, decay = map(as_sympy, (n, epsilon, c, bound.factor, bound.decay))
    s, p, u = symbols("s p u", positive=True)
    phi = log(1 - p + p * exp(u)) - p * u

    chord = (1 - p) * exp(s * (0 - p * c)) + p * exp(s * (c - p * c))
    identity(chord, exp(phi.subs(u, s * c)))

    curvature, tilted = Rational(1, 4), p * exp(u) / (1 - p + p * exp(u))
    identity(phi.subs(u, 0), 0)
    identity(diff(phi, u).subs(u, 0), 0)
    identity(curvature - diff(phi, u, 2), (tilted - Rational(1, 2)) ** 2)

    exponent, best = n * curvature * (s * c) ** 2 / 2 - s * n * epsilon, 4 * epsilon / c**2
    identity(exponent, n * c**2 * (s - best) ** 2 / 8 - decay)

    tails = "above", "below"
    identity(factor, len(tails))


@proof("bounds.union", union_bound, lambda n, epsilon, m, c: hoeffding(n, epsilon, c))
def the_union_bound(union_bound):
    """`deviates(sample, h)` is any event, and `tail` any value of exp(-decay)."""
    samples, hypotheses = any_distribution("sample", lambda n: n), any_indices("hypothesis")
    chance, (n, epsilon, c, tail) = samples.masses.values(), reals("N epsilon c tail")
    assume(lambda: c > 0)
    one, m = hoeffding(n, epsilon, c), define("M", lambda: size(hypotheses))

    def deviates(sample, h):
        return function("gap")(sample, h) > epsilon

    def one_deviates(sample, terms):
        count = total(each(lambda h: chance[sample] * deviates(sample, h), hypotheses))
        at_least_its_term(count, first(those(lambda h: deviates(sample, h), hypotheses)))

    assume(
        lambda h: samples.expect(lambda sample: deviates(sample, h)) <= one.factor * tail,
        hypotheses,
    )
    any_deviates = samples.expect(lambda sample: some(lambda h: deviates(sample, h), hypotheses))
    by_sample, by_h = exchange(
        lambda sample, h: chance[sample] * deviates(sample, h), chance.indices(), hypotheses
    )
    induction(lambda: any_deviates <= by_sample, using=one_deviates)
    induction(lambda: by_h <= size(hypotheses) * one.factor * tail)
    every = union_bound(n, epsilon, m, c)
    prove(lambda: every.decay == one.decay and any_deviates <= every.factor * tail)
