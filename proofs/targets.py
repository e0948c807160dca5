"""Proofs about noisy targets."""

from itertools import product
from operator import itemgetter

from sympy import symbols

from learnlaws.definitions.targets import flip_noise, noise
from learnlaws.exact.finite import size, total
from learnlaws.laws import noise as laws
from learnlaws.laws.law import Sides
from proofs.engine.rules import define, induction, prove
from proofs.harness import proof, with_any_masses
from proofs.ideal import any_labels, mass, mean_of

keep, mu, nu = symbols("lambda mu nu")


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
    inputs = with_any_masses(list(product((+1, -1), repeat=2)))
    yield laws.flip.sides(flip_noise, (inputs, itemgetter(0), itemgetter(1), keep))


@proof("noise.flip-half", flip_noise, lambda f, keep: flip_noise(f, keep=keep**2))
def flip_half(flip_noise):
    """The errors at μ and ν differ by (2λ - 1)(μ - ν), which for μ ≠ ν is 0 only at λ = 1/2."""
    gap = laws.flipped_error(flip_noise, mu, keep) - laws.flipped_error(flip_noise, nu, keep)
    yield Sides(gap, (2 * keep - 1) * (mu - nu))
