"""Laws of the surrogate losses, and of the true error of sign(s)."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Protocol, TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.ideal import Interval, ideal
from learnlaws.definitions.perceptron import predict
from learnlaws.definitions.risk import Example, Hypothesis, Sample, e_in, e_out, expected_error
from learnlaws.definitions.surrogates import (
    EQUAL_COSTS,
    Hinge,
    SignError,
    SquaredSurrogate,
    flip_likelihood,
    least_squares_line,
    sign,
)
from learnlaws.exact.numbers import Number, NumberLike, Rational
from learnlaws.laws.cases import scores as cases
from learnlaws.laws.cases import strategies as some
from learnlaws.laws.cases.bounds import Classifier, classifiers
from learnlaws.laws.cases.scores import AtOneInput
from learnlaws.laws.law import Sides, law

ScoreError: TypeAlias = Callable[[NumberLike, int], Number]
UnderCosts: TypeAlias = Callable[..., ScoreError]
Scored: TypeAlias = tuple[Costs, Fraction, int]
OfHinge: TypeAlias = Callable[[Hinge, Distribution[int]], Interval]
OfSquared: TypeAlias = Callable[[SquaredSurrogate, Distribution[int]], Interval]
Line: TypeAlias = Callable[..., tuple[Number, Number]]
Scorer: TypeAlias = Hypothesis[str, Fraction]


class Likelihood(Protocol):
    """The signature of `flip_likelihood`."""

    def __call__(self, h: Classifier, sample: Sample[str, int], /, *, keep: Fraction) -> Number: ...


_LABELS = "labels +1 and -1"
_UNSURE = st.fractions("1/12", "11/12", max_denominator=12)
_HALVES: list[Number] = [Fraction(k, 2) for k in range(-3, 4)]  # on and around the hinge's corners


def _given(costs: Costs) -> Mapping[str, Costs]:
    return some.unless_default("costs", costs, EQUAL_COSTS)


def _tried(claimed: Interval) -> list[Number]:
    """The halves, the ends of the claim, and a near miss outside each end."""
    near = Fraction(1, 10**6)
    return sorted({*_HALVES, claimed.low, claimed.high, claimed.low - near, claimed.high + near})


def _against_search(error: ScoreError, claimed: Interval, case: AtOneInput) -> Sides:
    expected = {s: expected_error(error, s, case.labels) for s in _tried(claimed)}
    least = min(expected.values())
    return Sides(
        [s for s in expected if s in claimed], [s for s, e in expected.items() if e == least]
    )


def _signs_are_ideal(claimed: Interval, case: AtOneInput) -> Sides:
    signs = {sign(s) for s in _tried(claimed) if s in claimed}
    return Sides(signs, ideal(case.costs, case.labels), "<=")


@law(
    "surrogate.true-error",
    cases.scored(),
    about=SignError,
    assumes=_LABELS,
    proved="all costs, and every score and label",
)
def true_error(sign_error: UnderCosts, case: Scored) -> Sides:
    """The true error of a score is the cost of the decision that a perceptron takes on it."""
    costs, s, y = case
    return Sides(sign_error(**_given(costs))(s, y), costs(predict((s,), ()), y))


@law(
    "surrogate.squared-bound",
    cases.scored(),
    about=SquaredSurrogate,
    assumes=_LABELS,
    proved="all costs, and every score and label",
)
def squared_bound(squared: UnderCosts, case: Scored) -> Sides:
    """The squared surrogate is at least the true error of sign(s), under the same costs."""
    costs, s, y = case
    return Sides(SignError(costs)(s, y), squared(**_given(costs))(s, y), "<=")


@law(
    "surrogate.hinge-bound",
    cases.scored(),
    about=Hinge,
    assumes=_LABELS,
    proved="all costs, and every score and label",
)
def hinge_bound(hinge: UnderCosts, case: Scored) -> Sides:
    """The hinge is at least the true error of sign(s), under the same costs."""
    costs, s, y = case
    return Sides(SignError(costs)(s, y), hinge(**_given(costs))(s, y), "<=")


@law(
    "surrogate.risk-bound",
    st.tuples(
        cases.costs_or_equal,
        some.functions(some.reals),
        cases.samples,
        some.distributions(st.tuples(some.xs, some.signs)),
    ),
    about=SignError,
    assumes=_LABELS,
    proved="every N and any number of examples in P, for all costs and any scores",
)
def risk_bound(
    sign_error: UnderCosts,
    case: tuple[Costs, Scorer, Sample[str, int], Distribution[Example[str, int]]],
) -> Sides:
    """The true E_in and E_out are at most those under either surrogate loss."""
    costs, h, sample, pairs = case
    true, surrogates = sign_error(**_given(costs)), (SquaredSurrogate(costs), Hinge(costs))
    within = [
        e_in(true, h, sample) <= min(e_in(error, h, sample) for error in surrogates),
        e_out(true, h, pairs) <= min(e_out(error, h, pairs) for error in surrogates),
    ]
    return Sides(within, [True, True])


@law(
    "surrogate.squared-ideal",
    cases.at_one_input(),
    about=SquaredSurrogate.minimisers,
    assumes=f"{_LABELS}; p = P(+1|x)",
    proved="all costs, every P(+1|x) and every score, ties included",
)
def squared_ideal(minimisers: OfSquared, case: AtOneInput) -> Sides:
    """The score of least expected squared surrogate is (R - A)/(R + A), with R = p false_reject
    and A = (1 - p) false_accept. If R = A = 0, all scores tie."""
    error = SquaredSurrogate(case.costs)
    return _against_search(error, minimisers(error, case.labels), case)


@law(
    "surrogate.hinge-ideal",
    cases.at_one_input(),
    about=Hinge.minimisers,
    assumes=_LABELS,
    proved="all costs, every P(+1|x) and every score, ties included",
)
def hinge_ideal(minimisers: OfHinge, case: AtOneInput) -> Sides:
    """The scores of least expected hinge are the ideal decisions, all scores between them if both
    are ideal, and all scores beyond one that costs nothing."""
    error = Hinge(case.costs)
    return _against_search(error, minimisers(error, case.labels), case)


@law(
    "surrogate.squared-sign",
    cases.at_one_input(),
    about=SquaredSurrogate.minimisers,
    assumes=_LABELS,
    proved="all costs, every P(+1|x) and every score, ties included",
)
def squared_sign(minimisers: OfSquared, case: AtOneInput) -> Sides:
    """The sign of any ideal squared score is an ideal decision under the same costs."""
    return _signs_are_ideal(minimisers(SquaredSurrogate(case.costs), case.labels), case)


@law(
    "surrogate.hinge-sign",
    cases.at_one_input(),
    about=Hinge.minimisers,
    assumes=_LABELS,
    proved="all costs, every P(+1|x) and every score, ties included",
)
def hinge_sign(minimisers: OfHinge, case: AtOneInput) -> Sides:
    """The sign of any ideal hinge score is an ideal decision under the same costs."""
    return _signs_are_ideal(minimisers(Hinge(case.costs), case.labels), case)


@law(
    "surrogate.least-squares",
    cases.on_a_line(),
    about=least_squares_line,
    assumes=f"{_LABELS}; two different x have labels with a cost",
    proved="every N and all costs",
)
def least_squares(line: Line, case: tuple[Costs, Sample[Rational, int]]) -> Sides:
    """The least squares line is a stationary point: its squared surrogate rises by as much
    for a step down in the bias or the slope as for a step up."""
    costs, sample = case
    bias, slope = line(sample, **_given(costs))

    def after(up: int, tilt: int) -> Number:
        return e_in(SquaredSurrogate(costs), lambda x: bias + up + (slope + tilt) * x, sample)

    return Sides([after(-1, 0), after(0, -1)], [after(+1, 0), after(0, +1)])


@law(
    "surrogate.flip-likelihood",
    st.tuples(classifiers, cases.samples, some.mostly(_UNSURE, some.probabilities)),
    about=flip_likelihood,
    assumes=f"{_LABELS}, each kept with probability λ",
    proved="every λ, on up to 4 examples with any pattern of mistakes",
)
def counts_mistakes(
    likelihood: Likelihood, case: tuple[Classifier, Sample[str, int], Fraction]
) -> Sides:
    """Under flip noise, an h with k mistakes on N examples has likelihood λ^(N - k) (1 - λ)^k."""
    h, sample, keep = case
    k = sum(h(x) != y for x, y in sample)
    return Sides(likelihood(h, sample, keep=keep), keep ** (len(sample) - k) * (1 - keep) ** k)


@law(
    "surrogate.likeliest",
    st.tuples(
        st.lists(classifiers, min_size=3, max_size=5, unique_by=repr),
        cases.samples,
        st.fractions("7/12", "11/12", max_denominator=12),
    ),
    about=flip_likelihood,
    assumes=f"{_LABELS}, each kept with probability λ; 1/2 < λ < 1",
)
def likeliest(
    likelihood: Likelihood, case: tuple[Sequence[Classifier], Sample[str, int], Fraction]
) -> Sides:
    """Under flip noise, the hypotheses of greatest likelihood are those of least 0/1 error."""
    hypotheses, sample, keep = case
    chances = [likelihood(h, sample, keep=keep) for h in hypotheses]
    errors = [e_in(zero_one, h, sample) for h in hypotheses]
    return Sides([c == max(chances) for c in chances], [e == min(errors) for e in errors])
