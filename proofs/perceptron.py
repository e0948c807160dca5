"""Proofs about the perceptron's update, and of the bound (R/ρ)² on the number of updates.

An inequality is proved as an identity: its slack is shown to be a sum of terms, none negative.
"""

from itertools import combinations, product

from sympy import symbols

from learnlaws.definitions.perceptron import score, update
from learnlaws.laws import perceptron as laws
from learnlaws.laws.law import Sides
from learnlaws.laws.perceptron import dot, norm2
from proofs.harness import proof


def any_steps():
    for d, y in product(range(1, 5), (+1, -1)):
        yield symbols(f"u:{d + 1}"), symbols(f"w:{d + 1}"), symbols(f"x:{d}"), y


def leaving_the_bias(w, x, y):
    return (w[0], *update(w, x, y)[1:])


def ignoring_the_label(w, x, y):
    return update(w, x, +1)


def twice(w, x, y):
    return update(update(w, x, y), x, y)


@proof("perceptron.gain", about=update, control=leaving_the_bias)
def gain(update):
    """Scope: up to 4 features, any w and x, and both labels."""
    for case in any_steps():
        yield laws.gain.sides(update, case)


@proof("perceptron.alignment", about=update, control=ignoring_the_label)
def alignment(update):
    """Scope: up to 4 features, any u, w and x, and both labels."""
    for case in any_steps():
        yield laws.alignment.sides(update, case)


@proof("perceptron.growth", about=update, control=twice)
def growth(update):
    """Scope: up to 4 features, any w and x, and both labels.

    The slack is -2 y w·(1, x), and on a mistake y w·(1, x) ≤ 0.
    """
    for _, w, x, y in any_steps():
        yield Sides(norm2(w) + norm2((1, *x)) - norm2(update(w, x, y)), -2 * y * score(w, x))


@proof("perceptron.convergence", about=update, control=ignoring_the_label)
def convergence(update):
    """Scope: every number of updates t, with up to 4 features, any values and both labels.

    Let m = ρ|u| be the least y u·(1, x). After t updates, a = u·w - tm and b = tR² - |w|² are not
    negative: both start at 0, and an update on a mistake adds nothing negative to either.
    Then t (R²|u|² - tm²) is a sum of terms, none negative, and so t ≤ R²|u|²/m² = (R/ρ)².
    """
    t, m, R = symbols("t m R")

    def slacks(u, w, t):
        return dot(u, w) - t * m, t * R**2 - norm2(w)

    for u, w, x, y in any_steps():
        a, b = slacks(u, w, t)
        yield Sides(slacks(u, [0] * len(w), 0), (0, 0))
        yield Sides(
            slacks(u, update(w, x, y), t + 1),
            (a + (y * score(u, x) - m), b + (R**2 - norm2((1, *x))) + 2 * (-y * score(w, x))),
        )
        squares = sum((u[i] * w[j] - u[j] * w[i]) ** 2 for i, j in combinations(range(len(w)), 2))
        yield Sides(t * (R**2 * norm2(u) - t * m**2), norm2(u) * b + a * (a + 2 * t * m) + squares)
