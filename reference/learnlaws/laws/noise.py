"""Laws of the noise in a target."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Protocol, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.distribution import Distribution, mean
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.risk import Hypothesis, X, e_out
from learnlaws.definitions.targets import Target, flip_noise, joint, noise
from learnlaws.exact.numbers import Number, Rational, exact
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.bounds import classifiers
from learnlaws.laws.law import Sides, law

Noise: TypeAlias = Callable[[Target[str, Rational], str], Distribution[Number]]

_keeps = st.just(Fraction(1, 2)) | some.probabilities


class FlipNoise(Protocol):
    """The signature of `flip_noise`."""

    def __call__(self, f: Callable[[X], int], /, *, keep: Rational) -> Target[X, int]: ...


@law(
    "noise.mean-zero",
    st.tuples(some.functions(some.distributions(some.reals)), some.xs),
    about=noise,
    assumes="real labels",
    proved="any number of labels, with any values and masses",
)
def mean_zero(noise: Noise, case: tuple[Target[str, Rational], str]) -> Sides:
    """The noise has mean zero at every x."""
    target, x = case
    residuals = noise(target, x)
    return Sides(mean(residuals), 0)


@law(
    "noise.flip",
    st.tuples(some.distributions(some.xs), classifiers, classifiers, some.probabilities),
    about=flip_noise,
    assumes="labels +1 and -1, each kept with probability λ",
    proved="every λ, any h and f, and any number of inputs, with any masses",
)
def flip(
    flip_noise: FlipNoise,
    case: tuple[Distribution[str], Hypothesis[str, int], Hypothesis[str, int], Fraction],
) -> Sides:
    """If h differs from f with probability μ, it differs from y with probability
    λμ + (1 - λ)(1 - μ)."""
    inputs, f, h, keep = case
    mu = inputs.expect(lambda x: h(x) != f(x))
    pairs = joint(inputs, flip_noise(f, keep=keep))
    return Sides(e_out(zero_one, h, pairs), keep * mu + (1 - keep) * (1 - mu))


@law(
    "noise.flip-half",
    st.tuples(st.sets(some.probabilities, min_size=2, max_size=3), _keeps),
    about=flip_noise,
    assumes="labels +1 and -1, each kept with probability λ",
    proved="every λ and μ",
)
def flip_half(flip_noise: FlipNoise, case: tuple[Iterable[Fraction], Fraction]) -> Sides:
    """The error under flip noise is the same for different μ exactly when λ = 1/2."""
    mus, keep = case
    errors = {flipped_error(flip_noise, mu, keep) for mu in mus}
    return Sides(len(errors) == 1, keep == exact("1/2"))


def flipped_error(flip_noise: FlipNoise, mu: Rational, keep: Rational) -> Number:
    """E_out of h(x) = x against a noisy f(x) = +1, where the two differ with probability μ."""
    pairs = joint(Distribution({-1: mu, +1: 1 - mu}), flip_noise(lambda x: +1, keep=keep))
    return e_out(zero_one, lambda x: x, pairs)
