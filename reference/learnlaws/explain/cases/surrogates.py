"""Cases for the stand-in errors."""

from fractions import Fraction as F

from learnlaws.definitions.costs import CIA, SUPERMARKET
from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.surrogates import (
    EQUAL_COSTS,
    Hinge,
    SignError,
    SquaredSurrogate,
    flip_likelihood,
    least_squares_line,
)
from learnlaws.explain.worked import Worked
from learnlaws.laws.cases.scores import AtOneInput
from learnlaws.laws.cases.strategies import Lookup

missed = (SUPERMARKET, F(-1, 2), 1)
scorer = Lookup(a=F(1, 2), b=F(2))
sample = [("a", 1), ("b", -1), ("a", 1)]
rules = [Lookup(a=1, b=1), Lookup(a=-1, b=-1)]
line = [(0, -1), (1, -1), (2, 1), (3, 1), (40, 1)]
smudged = AtOneInput(CIA, F(7, 10))
_SCORED = "costs, s, y"
_SEARCH = "ideal among the scores tried", "best, by search"
_SIGNS = "signs of the ideal scores", "ideal decisions"

# fmt: off
CASES = {
    "surrogate.true-error": Worked(missed, _SCORED, "true error", "cost of the decision"),
    "surrogate.squared-bound": Worked(missed, _SCORED, "true error", "c(y) (1 - ys)²"),
    "surrogate.hinge-bound": Worked(missed, _SCORED, "true error", "c(y) max(0, 1 - ys)"),
    "surrogate.risk-bound": Worked((EQUAL_COSTS, scorer, sample, empirical(sample[:2])),
        "costs, h, sample, P(x,y)", "E_in is bounded, E_out is", "claimed",
        lambda: {"E_in: true, hinge, squared": [
            e_in(error, scorer, sample) for error in (SignError(), Hinge(), SquaredSurrogate())]}),
    "surrogate.squared-ideal": Worked(AtOneInput(SUPERMARKET, F(7, 10)), "", *_SEARCH),
    "surrogate.hinge-ideal": Worked(AtOneInput(SUPERMARKET, F(1, 11)), "", *_SEARCH),
    "surrogate.squared-sign": Worked(smudged, "", *_SIGNS,
        lambda: {"the ideal score": SquaredSurrogate(CIA).minimisers(smudged.labels).low}),
    "surrogate.hinge-sign": Worked(smudged, "", *_SIGNS,
        lambda: {"the ideal score": Hinge(CIA).minimisers(smudged.labels).low}),
    "surrogate.least-squares": Worked((EQUAL_COSTS, line), "costs, sample",
        "E_in at bias - 1, at slope - 1", "at bias + 1, at slope + 1",
        lambda: {"bias, slope": least_squares_line(line)}),
    "surrogate.flip-likelihood": Worked((rules[0], sample, F(9, 10)), "h, sample, λ",
        "likelihood", "λ^(N - k) (1 - λ)^k"),
    "surrogate.likeliest": Worked((rules, sample, F(9, 10)), "hypotheses, sample, λ",
        "has the greatest likelihood", "has the least error",
        lambda: {"likelihoods": [flip_likelihood(h, sample, keep=F(9, 10)) for h in rules]}),
}
# fmt: on
