"""Vectors for errors, mini-targets and weights."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NotRequired, TypeAlias, TypedDict, Unpack

from learnlaws.definitions import ideal as targets
from learnlaws.definitions import risk
from learnlaws.definitions import weights as weighted
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import NumericError, PointwiseError
from learnlaws.exact.numbers import exact
from learnlaws.files.costs import MEASURES
from learnlaws.files.vectors import mistakes as m
from learnlaws.files.vectors.case import Case, Expected, Mistake, described_as

CIA = {"false_accept": 1000, "false_reject": 1}
SUPERMARKET = {"false_accept": 1, "false_reject": 10}
E = (
    " By `measure`, e(p, y) is: zero-one, 1 if p != y, else 0; squared, (p - y)^2; absolute,"
    " |p - y|; costs, costs.false_accept if p = 1 and y = -1, costs.false_reject if p = -1 and"
    " y = 1, else 0."
)


Column: TypeAlias = Sequence[float]


class ErrorKeys(TypedDict):
    """The keys of an input that name its pointwise error."""

    measure: str
    costs: NotRequired[dict[str, int]]


def _error(given: ErrorKeys) -> NumericError:
    return Costs(**given["costs"]) if "costs" in given else MEASURES[given["measure"]]


def _terms(
    predictions: Column, truths: Column, measure: ErrorKeys
) -> tuple[NumericError, risk.Hypothesis[int, float], risk.Sample[int, float]]:
    """The error, a hypothesis that makes these predictions, and the sample."""
    return _error(measure), predictions.__getitem__, list(enumerate(truths))


@described_as("The mean of e(predictions[n], truths[n])." + E)
def e_in(predictions: Column, truths: Column, **measure: Unpack[ErrorKeys]) -> Expected:
    """E_in of these predictions."""
    return {"equals": risk.e_in(*_terms(predictions, truths, measure))}


@described_as(
    "The sum of weights[n] e(predictions[n], truths[n]), over the sum of the weights." + E
)
def error_per_weight(
    predictions: Column, truths: Column, weights: Column, **measure: Unpack[ErrorKeys]
) -> Expected:
    """The weighted error over Σ w."""
    return {"equals": weighted.error_per_weight(*_terms(predictions, truths, measure), weights)}


@described_as("The sum of weights[n] e(predictions[n], truths[n]), over the number of rows." + E)
def error_per_example(
    predictions: Column, truths: Column, weights: Column, **measure: Unpack[ErrorKeys]
) -> Expected:
    """The weighted error over N."""
    return {"equals": weighted.error_per_example(*_terms(predictions, truths, measure), weights)}


@described_as(
    "A prediction p with the least sum of weights[n] e(p, truths[n]); under costs, 1 or -1." + E
)
def ideal(truths: Column, weights: Column, **measure: Unpack[ErrorKeys]) -> Expected:
    """The ideal predictions: one, a set or an interval."""
    masses: dict[float, Fraction] = defaultdict(Fraction)
    for y, weight in zip(truths, weights, strict=True):
        masses[y] += exact(weight)
    error: PointwiseError[float, float] = _error(measure)
    best = targets.ideal(error, Distribution(masses))
    if isinstance(best, targets.Interval):
        return {"equals": best.low} if best.low == best.high else {"between": [best.low, best.high]}
    return {"equals": min(best)} if len(best) == 1 else {"one_of": sorted(best)}


def _case(
    name: str,
    mistake: Mistake,
    operation: Callable[..., Expected],
    measure: str | dict[str, int],
    *columns: Column,
) -> Case:
    """`measure` is a name, or the two costs. The columns are the operation's arguments in order."""
    given = (
        {"measure": measure} if isinstance(measure, str) else {"measure": "costs", "costs": measure}
    )
    names = ("truths", "weights") if operation is ideal else ("predictions", "truths", "weights")
    return Case(name, mistake, operation, **given, **dict(zip(names, columns, strict=False)))


# fmt: off
ERRORS = [  # predictions, truths
    _case("zero-one", m.ACCURACY, e_in, "zero-one", [1, 1, 1], [1, -1, 1]),
    _case("three-classes", m.LABEL_DISTANCE, e_in, "zero-one", [0, 1, 2], [2, 1, 1]),
    _case("squared", m.ROOT, e_in, "squared", [1, 5], [2, 2]),
    _case("large-offset", m.EXPANDED, e_in, "squared", [10**9 + 1], [10**9]),
    _case("absolute", m.SIGNED, e_in, "absolute", [0, 3], [1, 1]),
    _case("mean", m.NO_DIVISION, e_in, "absolute", [0.5, 2, 2], [0, 1, 2]),
    _case("cia", m.SWAPPED_COSTS, e_in, CIA, [1, 1, -1], [-1, -1, 1]),
    _case("supermarket", m.SWAPPED_COSTS, e_in, SUPERMARKET, [-1, 1], [1, 1]),
]

MINI_TARGETS = [  # truths, weights
    _case("mode", m.MEAN, ideal, "zero-one", [1, 2, 3], [2, 7, 1]),
    _case("two-modes", m.MEDIAN, ideal, "zero-one", [1, 2, 3], [2, 1, 2]),
    _case("repeated-label", m.UNMERGED, ideal, "zero-one", [1, 2, 1], [2, 3, 2]),
    _case("mean", m.MODE, ideal, "squared", [1, 2, 3], [2, 7, 1]),
    _case("median", m.MODE, ideal, "absolute", [1, 2, 3, 4], [10, 35, 15, 40]),
    _case("heavy-median", m.UNWEIGHTED, ideal, "absolute", [1, 2, 3], [3, 1, 1]),
    _case("median-interval", m.MEAN, ideal, "absolute", [0, 1, 2, 25], [1, 1, 1, 1]),
    _case("weightless-labels", m.ZERO_AS_ONE, ideal, "absolute", [0, 1, 2], [1, 0, 0]),
    _case("cia", m.MODE, ideal, CIA, [1, -1], [7, 3]),
    _case("supermarket", m.SWAPPED_COSTS, ideal, SUPERMARKET, [1, -1], [1, 9]),
    _case("on-the-threshold", m.UNDECIDED, ideal, SUPERMARKET, [1, -1], [1, 10]),
]

WEIGHTS = [  # predictions, truths, weights
    _case("copies", m.UNWEIGHTED, error_per_weight, "zero-one", [1, 1], [1, -1], [1, 3]),
    _case("per-weight", m.BY_ROWS, error_per_weight, "zero-one", [1, 1], [1, -1], [1, 1000]),
    _case("per-example", m.BY_WEIGHT, error_per_example, "zero-one", [1, 1], [1, -1], [1, 1000]),
    _case("zero", m.ZERO_AS_ONE, error_per_weight, "absolute", [1, 9], [0, 0], [2, 0]),
    _case("fractions", m.TRUNCATED, error_per_weight, "zero-one", [1, 1], [1, -1], [1.5, 0.25]),
    _case("squared", m.SQUARED_WEIGHTS, error_per_weight, "squared", [1, 2], [0, 0], [1, 3]),
    _case("costs", m.UNWEIGHTED, error_per_example, CIA, [1, -1], [-1, 1], [2, 5]),
    _case("billions", m.INT32, error_per_weight, "zero-one", [1, 1], [1, -1], [2 * 10**9, 10**9]),
]
# fmt: on
