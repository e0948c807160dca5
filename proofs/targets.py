"""Proofs about noisy targets."""

from itertools import product
from operator import itemgetter

from sympy import symbols

from learnlaws.definitions.targets import flip_noise, noise
from learnlaws.laws import noise as laws
from learnlaws.laws.law import Sides
from proofs.harness import any_distribution, proof

keep, mu, nu = symbols("lambda mu nu")


def centred_on_the_plain_average(target, x):
    labels = target(x).masses
    return target(x).map(lambda y: y - sum(labels) / len(labels))


@proof("noise.mean-zero", about=noise, control=centred_on_the_plain_average)
def mean_zero(noise):
    """Scope: up to 4 labels at x, with any values and masses."""
    for size in range(1, 5):
        labels = any_distribution(symbols(f"y:{size}"))
        yield laws.mean_zero.sides(noise, ({"x": labels}.get, "x"))


@proof("noise.flip", about=flip_noise, control=lambda f, keep: flip_noise(f, keep=1 - keep))
def flip(flip_noise):
    """Scope: every λ, and any masses on the four values of (f(x), h(x))."""
    inputs = any_distribution(list(product((+1, -1), repeat=2)))
    yield laws.flip.sides(flip_noise, (inputs, itemgetter(0), itemgetter(1), keep))


@proof("noise.flip-half", about=flip_noise, control=lambda f, keep: flip_noise(f, keep=keep**2))
def flip_half(flip_noise):
    """Scope: every λ and μ.

    The errors at μ and ν differ by (2λ - 1)(μ - ν), which for μ ≠ ν is 0 only at λ = 1/2.
    """
    gap = laws.flipped_error(flip_noise, mu, keep) - laws.flipped_error(flip_noise, nu, keep)
    yield Sides(gap, (2 * keep - 1) * (mu - nu))
