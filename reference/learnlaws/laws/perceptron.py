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
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.cases.training import Point, Setting, Update
from learnlaws.laws.law import Sides, law

UpdateRule: TypeAlias = Callable[[VectorLike, VectorLike, int], Vector]
Predict: TypeAlias = Callable[..., int]

SEPARABLE = "some u separates the sample with margin ρ > 0; every |(1, x)| is at most R"


def norm2(v: Iterable[Number | int]) -> Number:
    """|v|²."""
    return total(each(lambda v_i: v_i * v_i, v))


def most_updates(u: Point, run: Setting) -> int:
    """|w₀/η - R² u/(ρ|u|)|² / R² rounded down, for the start w₀ and the step size η.

    R = max |(1, x)|, and ρ = min y u·(1, x) / |u| is the margin. From w₀ = 0 this is (R/ρ)².

    >>> run = Setting([((-1,), -1), ((1,), +1)], updates=1000)
    >>> most_updates((0, 1), run), most_updates((0, 1), run._replace(start=(0, -100)))
    (2, 5202)
    """
    margin = min(exact(score(u, x)) * y for x, y in run.sample)
    radius2 = max(exact(norm2(prepended(1, x))) for x, _ in run.sample)
    pairs = zip(run.first_w, u, strict=True)
    gap = [exact(w_i) / run.step_size - radius2 * u_i / margin for w_i, u_i in pairs]
    return int(exact(norm2(gap)) / radius2)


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
    """An update on a mistake, under any sign(0), raises |w|² by at most |(1, x)|², which is at
    most R²."""
    _, w, x, y = case
    missed = y if y * score(w, x) <= 0 else -y
    return Sides(norm2(update(w, x, missed)), norm2(w) + norm2(prepended(1, x)), "<=")


def _from_zero(run: Setting) -> Setting:
    return Setting(run.sample, run.updates, seed=run.seed, sign_of_zero=run.sign_of_zero)


@law(
    "perceptron.convergence",
    some.separable().map(lambda case: (case[0], _from_zero(case[1]))),
    about=update,
    assumes=SEPARABLE,
    proved="any sample in any dimension and any sign(0), by induction on the updates",
)
def convergence(update: UpdateRule, case: tuple[Point, Setting]) -> Sides:
    """From w = 0, whichever mistakes are picked, none is left after at most (R/ρ)² updates."""
    u, run = case
    w, random = (ZERO,) * len(u), Random(run.seed)
    for _ in range(most_updates(u, run)):
        if not (wrong := mistakes(w, run.sample, sign_of_zero=run.sign_of_zero)):
            break
        w = update(w, *run.sample[random.choice(wrong)])
    return Sides(mistakes(w, run.sample, sign_of_zero=run.sign_of_zero), [])


@law(
    "perceptron.step-size",
    st.tuples(
        some.runs().map(lambda run: run.sample),
        st.sampled_from(["1/10", "1/3", "2", "1000"]).map(exact),
        some.signs_of_zero,
    ),
    about=predict,
    assumes="the start is w = 0; the step size is positive",
    proved="any sample in any dimension and any sign(0), by induction on the updates",
)
def step_size(predict: Predict, case: tuple[Sample[Point, int], Fraction, int]) -> Sides:
    """A constant step size changes no prediction, at any point of the run."""
    sample, size, sign_of_zero = case
    options = unless_default("sign_of_zero", sign_of_zero, -1)

    def predictions(size: Rational) -> list[list[int]]:
        w: list[Rational] = [0] * (1 + len(sample[0][0]))
        seen = []
        for x, y in [*sample] * 3:
            if predict(w, x, **options) != y:
                w = [w_i + size * y * x_i for w_i, x_i in zip(w, (1, *x), strict=True)]
            seen.append([predict(w, x, **options) for x, _ in sample])
        return seen

    return Sides(predictions(size), predictions(1))
