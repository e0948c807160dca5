"""Proofs about noisy targets."""

from functools import partial

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.risk import e_out
from learnlaws.definitions.targets import (
    conditional,
    deterministic,
    flip_noise,
    joint,
    marginal,
    noise,
)
from learnlaws.exact.finite import first, size, total
from learnlaws.laws import noise as laws
from proofs.engine.branches import function, reals
from proofs.engine.comprehensions import with_any_size
from proofs.engine.distributions import any_distribution, on_indices
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, define, induction, prove
from proofs.harness import proof
from proofs.ideal import any_labels, mass, mean_of
from proofs.weights import any_sign
from tests.laws.wrong.targets import ignoring_x

INPUTS, LABELS = any_indices("input"), any_indices("label")
keep, mu, nu = reals("lambda mu nu")


def any_inputs():
    inputs = on_indices(INPUTS, function("p"))
    assume(lambda: mass(inputs) == 1)
    return inputs


def any_target():
    def target(x):
        return on_indices(LABELS, lambda y: function("q")(x, y))

    assume(lambda x: mass(target(x)) == 1, INPUTS)
    return target


def joined(inputs, target, joint=joint, depth=2):
    """What the shipped `joint` returns. Its masses add up to 1 before it divides by their sum.

    `depth` is 1 if each input has a fixed number of labels, and there is no sum over them.
    """

    def is_one(whole):
        induction(lambda: whole == inputs.expect(lambda x: mass(target(x))), depth=depth)
        induction(lambda: inputs.expect(lambda x: mass(target(x))) == mass(inputs))
        return 1

    return with_any_size(joint, is_one)(inputs, target)


def recovered_at(x, pairs, inputs, target, g, conditional=conditional):
    """At x, the marginal is P(x). If that is not 0, g has its own mean under the conditional."""

    def share(n):
        return inputs.masses[n] if n == x and n in inputs.masses else 0

    def adds_up(n, terms):
        induction(lambda: terms[0] == share(n) * mass(target(n)))

    chance = marginal(pairs)(x)
    induction(lambda: chance == inputs(x), using=adds_up)
    if chance != 0:
        recovered = conditional(pairs)(x).expect(g)
        p, own = define("p", lambda: chance), define("own", lambda: target(x).expect(g))

        def averages(n, terms):
            induction(lambda: terms[0] == share(n) / p * target(n).expect(g))
            prove(lambda: n != x or target(n).expect(g) == own)

        induction(lambda: recovered == own * inputs(x) / p, using=averages)
        prove(lambda: recovered == target(x).expect(g))


def with_one_label(inputs, target):
    px, label = inputs.masses, first(LABELS)
    return Distribution({(x, label): px[x] * q for x in px for y, q in target(x).masses.items()})


def without_the_inputs(inputs, target):
    return Distribution({(x, y): q for x in inputs.masses for y, q in target(x).masses.items()})


@proof("targets.factors", joint, without_the_inputs, with_one_label)
def factors(joint):
    """Distributions under which every function g has the same mean are the same."""
    inputs, target = any_inputs(), any_target()
    recovered_at(INPUTS.any_index(), joined(inputs, target, joint), inputs, target, function("g"))


@proof("ideal.ignores-inputs", conditional, ignoring_x)
def the_ideal_ignores_the_inputs(conditional):
    """Every prediction has the same expected error under both, so the same ones have the least."""
    inputs, target, (prediction,) = any_inputs(), any_target(), reals("prediction")
    error = partial(function("e"), prediction)
    recovered_at(INPUTS.any_index(), joined(inputs, target), inputs, target, error, conditional)


def with_a_constant_label(f):
    return lambda x: Distribution({1: 1})


@proof("targets.deterministic", deterministic, with_a_constant_label)
def no_noise(deterministic):
    inputs, f, example = any_inputs(), function("f"), (INPUTS.any_index(), *reals("y"))
    pairs = joined(inputs, with_any_size(deterministic)(f), depth=1)
    induction(lambda: pairs(example) == inputs.map(lambda x: (x, f(x)))(example))


@proof("targets.product", conditional, ignoring_x)
def product(conditional):
    """P(x, y) = P(x) P(y|x) at any x and y, which by `targets.factors` is what `joint` gives."""
    pairs = any_distribution("pair", lambda n: (function("x")(n), function("y")(n)))
    x, y = reals("a b")
    chance = define("chance", lambda: marginal(pairs)(x))
    if chance == 0:
        induction(lambda: 0 <= pairs((x, y)) <= marginal(pairs)(x))
        prove(lambda: pairs((x, y)) == 0)
    else:
        given_x = conditional(pairs)(x)(y)
        induction(lambda: chance * given_x == pairs((x, y)))


def centred_on_the_plain_average(target, x):
    labels = target(x).masses
    return target(x).map(lambda y: y - total(labels) / size(labels))


@proof("noise.mean-zero", noise, centred_on_the_plain_average)
def mean_zero(noise):
    labels = any_labels()
    sides, centre = (
        laws.mean_zero.sides(noise, (lambda x: labels, "x")),
        define("f", lambda: mean_of(labels)),
    )
    induction(lambda: sides.left == mean_of(labels) - centre * mass(labels))
    prove(lambda: sides.hold)


@proof("noise.flip", flip_noise, lambda f, keep: flip_noise(f, keep=1 - keep))
def flip(flip_noise):
    inputs, f, h = any_inputs(), any_sign("f"), any_sign("h")
    assume(lambda: 0 <= keep <= 1)
    error = e_out(zero_one, h, joined(inputs, flip_noise(f, keep=keep), depth=1))
    differs = inputs.expect(lambda x: h(x) != f(x))
    induction(lambda: error == keep * differs + (1 - keep) * (mass(inputs) - differs))
    prove(lambda: error == keep * differs + (1 - keep) * (1 - differs))


@proof("noise.flip-half", flip_noise, lambda f, keep: flip_noise(f, keep=keep**2))
def flip_half(flip_noise):
    """The errors at μ and ν differ by (2λ - 1)(μ - ν), which for μ ≠ ν is 0 only at λ = 1/2."""
    assume(lambda: 0 <= keep <= 1 and 0 <= mu <= 1 and 0 <= nu <= 1)
    gap = laws.flipped_error(flip_noise, mu, keep) - laws.flipped_error(flip_noise, nu, keep)
    prove(lambda: gap == (2 * keep - 1) * (mu - nu))
