"""The perceptron's update and the bound (R/ρ)² on the number of updates, in any dimension."""

from dataclasses import replace

from learnlaws.definitions.perceptron import score, update
from learnlaws.definitions.pocket import Training
from learnlaws.exact.finite import dot, each, each_pair, prepended, size, total
from learnlaws.laws import perceptron as laws
from learnlaws.laws.perceptron import norm2
from proofs.engine.branches import Real, function, merged, reals
from proofs.engine.facts import scope
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, define, equate, induction, prove
from proofs.harness import proof
from proofs.weights import ROWS, any_sign, any_weights

FEATURES = any_indices("feature")


def any_vector(name):
    """A bias, and an entry for each feature."""
    return prepended(function(f"{name}_bias")(), each(function(name), FEATURES))


def example(n):
    label = Real(merged(lambda: any_sign("label")(n)))
    return each(lambda i: function("feature")(n, i), FEATURES), label


def any_sample():
    assume(lambda: size(ROWS) > 0)
    return each(example, ROWS)


def any_update():
    return any_vector("u"), any_vector("w"), *example(ROWS.any_index())


def leaving_the_bias(w, x, y):
    return each_pair(lambda w_i, x_i: w_i + y * x_i, w, prepended(0, x))


def ignoring_the_label(w, x, y):
    return update(w, x, +1)


def twice(w, x, y):
    return update(update(w, x, y), x, y)


@proof("perceptron.gain", update, leaving_the_bias)
def gain(update):
    sides = laws.gain.sides(update, any_update())
    induction(lambda: sides.hold)


@proof("perceptron.alignment", update, ignoring_the_label)
def alignment(update):
    sides = laws.alignment.sides(update, any_update())
    induction(lambda: sides.hold)


def expand_the_square(w, x, y, updated):
    """|w + y (1, x)|² = |w|² + 2 y w·(1, x) + |(1, x)|²."""
    ones_and_x = prepended(1, x)
    induction(lambda: norm2(updated) == norm2(w) + 2 * y * dot(w, ones_and_x) + norm2(ones_and_x))


@proof("perceptron.growth", update, twice)
def growth(update):
    _, w, x, _ = case = any_update()
    for y in +1, -1:
        expand_the_square(w, x, y, update(w, x, y))
    equate(score(w, x), dot(w, prepended(1, x)))
    prove(lambda: laws.growth.sides(update, case).hold)


def is_wrong(w, example):
    """sign(w · (1, x)) ≠ y, where sign(0) = -1."""
    x, y = example
    return (dot(w, prepended(1, x)) > 0) != (y == +1)


def converges(training, step):
    """Let m = ρ|u| be the least y u·(1, x). After t updates, u·w ≥ tm and |w|² ≤ tR²: both hold at
    the start, and after an update on a mistake. By Cauchy and Schwarz, t m² ≤ R²|u|²."""
    u, w, (t, m, R2) = any_vector("u"), any_vector("w"), reals("t m R2")
    n = ROWS.any_index()
    x, y = example(n)
    assume(lambda: m > 0 and R2 > 0 and t >= 0)
    assume(lambda: y * dot(u, prepended(1, x)) >= m and norm2(prepended(1, x)) <= R2)

    start = training.start().w
    induction(lambda: dot(u, start) == 0 and norm2(start) == 0)

    assume(lambda: dot(u, w) >= t * m and norm2(w) <= t * R2)
    equate(score(w, x), dot(w, prepended(1, x)))
    is_mistake = n in training.mistakes(w)
    prove(lambda: is_mistake == (training.weights[n] > 0 and is_wrong(w, (x, y))))
    if is_mistake:
        after = step(w, n)
        induction(lambda: dot(u, after) == dot(u, w) + y * dot(u, prepended(1, x)))
        expand_the_square(w, x, y, after)
        prove(lambda: dot(u, after) >= (t + 1) * m and norm2(after) <= (t + 1) * R2)


def ends_by_cauchy_and_schwarz():
    u, w, (t, m, R2) = any_vector("u"), any_vector("w"), reals("t m R2")
    assume(lambda: m > 0 and t > 0 and dot(u, w) >= t * m and norm2(w) <= t * R2)
    assume(lambda: norm2(u) > 0)
    k = define("k", lambda: t * m / norm2(u))
    square = total(each_pair(lambda u_i, w_i: (k * u_i - w_i) ** 2, u, w))
    induction(lambda: square >= 0 and square == k**2 * norm2(u) - 2 * k * dot(u, w) + norm2(w))
    prove(lambda: t * m**2 <= R2 * norm2(u))


@proof("perceptron.convergence", update, ignoring_the_label, twice)
def convergence(update):
    with scope():
        ends_by_cauchy_and_schwarz()
    converges(Training(any_sample(), any_weights()), lambda w, n: update(w, *example(n)))


class UpdatesOnWhatIsRight(Training):
    def mistakes(self, w):
        return super().mistakes(each(lambda w_i: -w_i, w))


class UpdatesThePocket(Training):
    def step(self, last, row):
        return super().step(replace(last, w=last.pocket), row)


@proof("pocket.halts", Training, UpdatesOnWhatIsRight, UpdatesThePocket)
def the_steps_converge(rules):
    training = rules(any_sample(), any_weights())
    last = replace(training.start(), pocket=any_vector("pocket"), pocket_error=function("E")())
    converges(training, lambda w, n: training.step(replace(last, w=w), n).w)
