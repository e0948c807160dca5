"""Laws of the decision stump under flip noise."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.hypothesis_sets import Stump, stumps
from learnlaws.definitions.risk import Sample, e_in, e_out
from learnlaws.definitions.stump import learn_stump, stump_e_out
from learnlaws.definitions.targets import flip_noise, joint
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.law import Sides, law

Formula: TypeAlias = Callable[..., Number]
Learner: TypeAlias = Callable[[Sample[int, int]], Stump]

_eighths = st.integers(-12, 12).map(lambda n: Fraction(n, 8))
_USUAL_NOISE = Fraction(1, 5)
_noises = st.just(_USUAL_NOISE) | st.integers(0, 10).map(lambda n: Fraction(n, 10))
_samples = st.lists(st.tuples(st.integers(-3, 3), some.signs), min_size=1, max_size=8)


@law(
    "stump.e-out",
    st.tuples(st.builds(Stump, _eighths, some.signs), _noises),
    about=stump_e_out,
    assumes="θ is a multiple of 1/8, so that h and sign(x) are constant on each of 16 equal cells",
    proved="every θ and noise level, on the three intervals into which 0 and θ cut [-1, 1]",
)
def by_cells(formula: Formula, case: tuple[Stump, Fraction]) -> Sides:
    """The formula for a stump's E_out is its chance of a mistake, for θ within [-1, 1] or not."""
    h, noise = case
    middles = empirical(Fraction(n, 16) for n in range(-15, 16, 2))
    pairs = joint(middles, flip_noise(Stump(Fraction(0)), keep=1 - noise))
    options = unless_default("noise", noise, _USUAL_NOISE)
    return Sides(formula(h, **options), e_out(zero_one, h, pairs))


@law("stump.least-e-in", _samples, about=learn_stump)
def least_e_in(learn: Learner, sample: Sample[int, int]) -> Sides:
    """The learnt stump labels the sample as the first of all the stumps with the least E_in."""
    xs = [x for x, _ in sample]
    best = min(stumps(xs), key=lambda h: e_in(zero_one, h, sample))
    return Sides(list(map(learn(sample), xs)), list(map(best, xs)))
