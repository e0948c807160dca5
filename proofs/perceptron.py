"""The perceptron's update and the bound on the number of updates, in any dimension."""

from dataclasses import replace
from functools import partial

from learnlaws.definitions.perceptron import mistakes, predict, score, update
from learnlaws.definitions.pocket import Training
from learnlaws.exact.finite import dot, each, each_pair, prepended, size, total
from learnlaws.laws import perceptron as laws
from learnlaws.laws.perceptron import norm2
from proofs.engine.branches import Real, function, merged, reals
from proofs.engine.families import any_indices
from proofs.engine.rules import assume, define, equate, induction, prove
from proofs.harness import proof
from proofs.weights import ROWS, any_sign, any_weights
from tests.laws.wrong import pocket as wrong
from tests.laws.wrong.options import with_a_dead_zone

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


def any_sign_of_zero():
    (tie,) = reals("tie")
    return +1 if tie > 0 else -1 if tie < 0 else 0


def any_step_size():
    (step_size,) = reals("step_size")
    assume(lambda: step_size > 0)
    return step_size


def any_options():
    """The keywords of `Training`. A vector of zeros stands for the default start."""
    return {
        "start": any_vector("start"),
        "step_size": any_step_size(),
        "sign_of_zero": any_sign_of_zero(),
    }


def prove_same_vector(u, v):
    distance = total(each_pair(lambda u_i, v_i: (u_i - v_i) ** 2, u, v))
    induction(lambda: distance == 0)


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
    _, w, x, y = case = any_update()
    for label in y, -y:
        expand_the_square(w, x, label, update(w, x, label))
    equate(score(w, x), dot(w, prepended(1, x)))
    prove(lambda: laws.growth.sides(update, case).hold)


@proof("perceptron.step-size", predict, with_a_dead_zone)
def the_step_size_changes_no_prediction(predict):
    """The run with steps of η is at η w where that with steps of 1 is at w. Both start so, at 0.
    They then predict alike, so they update on the same example, and stay so."""
    _, w, x, y = any_update()
    step_size, tie = any_step_size(), any_sign_of_zero()

    def scaled(v):
        return each(lambda v_i: step_size * v_i, v)

    induction(lambda: score(scaled(w), x) == step_size * score(w, x))
    prove(lambda: predict(scaled(w), x, sign_of_zero=tie) == predict(w, x, sign_of_zero=tie))
    prove_same_vector(update(scaled(w), x, step_size * y), scaled(update(w, x, y)))


def is_wrong(w, example, sign_of_zero):
    """sign(w · (1, x)) ≠ y."""
    x, y = example
    s = dot(w, prepended(1, x))
    return y != sign_of_zero if s == 0 else y * s < 0


def converges(step, is_mistake, step_size):
    """Let m = ρ|u| be the least y u·(1, x), and D(w) = |w - η R² u/m|². An update on a mistake
    lowers D by at least η²R², and D is never negative. So there are at most D(w₀)/(η²R²) updates,
    which is R²|u|²/m² from w₀ = 0."""
    u, w, x, y = any_vector("u"), any_vector("w"), *example(n := ROWS.any_index())
    (m, R2), ones_and_x = reals("m R2"), prepended(1, x)
    assume(lambda: m > 0 and R2 > 0 and y * dot(u, ones_and_x) >= m and norm2(ones_and_x) <= R2)
    k = define("k", lambda: step_size * R2 / m)

    def D(v):
        return total(each_pair(lambda v_i, u_i: (v_i - k * u_i) ** 2, v, u))

    induction(lambda: D(w) >= 0 and D(each(lambda _: 0, u)) == k**2 * norm2(u))
    equate(score(w, x), dot(w, ones_and_x))
    assume(lambda: is_mistake(w, n))
    prove(lambda: y * dot(w, ones_and_x) <= 0)
    after, towards = step(w, n), y * dot(w, ones_and_x) - k * y * dot(u, ones_and_x)
    change = 2 * step_size * towards + step_size**2 * norm2(ones_and_x)
    induction(lambda: D(after) == D(w) + change)
    prove(lambda: D(after) <= D(w) - step_size**2 * R2)


@proof("perceptron.convergence", update, ignoring_the_label, twice)
def convergence(update):
    sample, tie = any_sample(), any_sign_of_zero()

    def is_mistake(w, n):
        return n in mistakes(w, sample, sign_of_zero=tie)

    converges(lambda w, n: update(w, *example(n)), is_mistake, 1)


class UpdatesOnWhatIsRight(Training):
    def mistakes(self, w):
        return super().mistakes(each(lambda w_i: -w_i, w))


def from_any_pocket(training, w, n):
    """The running vector after an update of w on row n."""
    last = replace(training.start(), w=w, pocket=any_vector("pocket"), pocket_error=function("E")())
    return training.step(last, n).w


@proof(
    "pocket.updates",
    Training,
    wrong.DividesByTheStepSize,
    wrong.DropsTheSignOfZero,
    wrong.StartsAtZero,
    wrong.UpdatesThePocket,
    wrong.ScalesTheStep,
)
def a_step_is_an_update_on_a_mistake(rules):
    sample, weights, options = any_sample(), any_weights(), any_options()
    training, w, n = rules(sample, weights, **options), any_vector("w"), ROWS.any_index()
    x, y = example(n)
    prove_same_vector(training.start().w, options["start"])
    prove_same_vector(rules(sample, weights).start().w, each(lambda _: 0, w))

    equate(score(w, x), dot(w, prepended(1, x)))
    prove(
        lambda: (
            (n in training.mistakes(w))
            == (weights[n] > 0 and is_wrong(w, (x, y), options["sign_of_zero"]))
        )
    )
    moved = each_pair(lambda w_i, x_i: w_i + options["step_size"] * y * x_i, w, prepended(1, x))
    prove_same_vector(from_any_pocket(training, w, n), moved)


@proof(
    "pocket.halts",
    Training,
    UpdatesOnWhatIsRight,
    wrong.UpdatesThePocket,
    wrong.DividesByTheStepSize,
)
def the_steps_converge(rules):
    options = any_options()
    training = rules(any_sample(), any_weights(), **options)
    prove_same_vector(training.start().w, options["start"])
    converges(
        partial(from_any_pocket, training),
        lambda w, n: n in training.mistakes(w),
        options["step_size"],
    )
