"""Laws of the perceptron's update, and the bound on how often it can be needed."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from random import Random
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.perceptron import Vector, VectorLike, mistakes, predict, score, update
from learnlaws.definitions.risk import Sample
from learnlaws.exact.finite import dot, each, prepended, total
from learnlaws.exact.numbers import ZERO, Number, Rational, exact
from learnlaws.laws.cases import training as some
from learnlaws.laws.cases.training import Point, Setting, Update
from learnlaws.laws.law import Sides, law

UpdateRule: TypeAlias = Callable[[VectorLike, VectorLike, int], Vector]
Predict: TypeAlias = Callable[[VectorLike, VectorLike], int]


def norm2(v: Iterable[Number | int]) -> Number:
    """|v|²."""
    return total(each(lambda v_i: v_i * v_i, v))


def most_updates(u: Point, sample: Sample[Point, int]) -> int:
    """(R/ρ)² rounded down, for R = max |(1, x)| and the margin ρ = min y u·(1, x) / |u|."""
    margin = min(exact(score(u, x)) * y for x, y in sample)
    return int(exact(max(norm2(prepended(1, x)) for x, _ in sample) * norm2(u) / margin**2))


@law(
    "perceptron.gain",
    some.steps(),
    about=update,
    proved="any dimension, any values and both labels",
)
def gain(update: UpdateRule, case: Update) -> Sides:
    """An update on (x, y) raises y w·(1, x) by |(1, x)|²."""
    _, w, x, y = case
    return Sides(score(update(w, x, y), x) * y, score(w, x) * y + norm2(prepended(1, x)))


@law(
    "perceptron.alignment",
    some.steps(),
    about=update,
    proved="any dimension, any values and both labels",
)
def alignment(update: UpdateRule, case: Update) -> Sides:
    """An update raises u·w by y u·(1, x), which is at least ρ|u| if u separates with margin ρ."""
    u, w, x, y = case
    return Sides(dot(u, update(w, x, y)), dot(u, w) + score(u, x) * y)


@law(
    "perceptron.growth",
    some.steps(),
    about=update,
    proved="any dimension, any values and both labels",
)
def growth(update: UpdateRule, case: Update) -> Sides:
    """An update on a mistake raises |w|² by at most |(1, x)|², which is at most R²."""
    _, w, x, _ = case
    return Sides(norm2(update(w, x, -predict(w, x))), norm2(w) + norm2(prepended(1, x)), "<=")


@law(
    "perceptron.convergence",
    some.separable(),
    about=update,
    assumes="some u separates the sample with margin ρ > 0; every |(1, x)| is at most R",
    proved="any sample in any dimension, by induction on the updates",
)
def convergence(update: UpdateRule, case: tuple[Point, Setting]) -> Sides:
    """From w = 0, whichever mistakes are picked, none is left after at most (R/ρ)² updates."""
    u, run = case
    w, random = (ZERO,) * len(u), Random(run.seed)
    for _ in range(most_updates(u, run.sample)):
        if not (wrong := mistakes(w, run.sample)):
            break
        w = update(w, *run.sample[random.choice(wrong)])
    return Sides(mistakes(w, run.sample), [])


@law(
    "perceptron.step-size",
    st.tuples(some.runs(), st.sampled_from(["1/10", "1/3", "2", "1000"]).map(exact)),
    about=predict,
    assumes="the start is w = 0; the step size is positive",
)
def step_size(predict: Predict, case: tuple[Setting, Fraction]) -> Sides:
    """A constant step size changes no prediction, at any point of the run."""
    run, size = case

    def predictions(size: Rational) -> list[list[int]]:
        w: list[Rational] = [0] * (1 + len(run.sample[0][0]))
        seen = []
        for x, y in run.sample * 3:
            if predict(w, x) != y:
                w = [w_i + size * y * x_i for w_i, x_i in zip(w, (1, *x), strict=True)]
            seen.append([predict(w, x) for x, _ in run.sample])
        return seen

    return Sides(predictions(size), predictions(1))
