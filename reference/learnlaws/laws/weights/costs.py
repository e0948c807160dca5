"""Laws for weights that are costs: each multiplies its row's error, and N stays the same."""

from dataclasses import replace
from fractions import Fraction

from learnlaws.definitions.weights import error_per_example
from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.tables import Tables, with_factor
from learnlaws.laws.law import Sides, Wording, law
from learnlaws.laws.notation import rounded
from learnlaws.laws.weights import tables
from learnlaws.laws.weights.subject import OurError, WeightedSubject

OURS: WeightedSubject = OurError(error_per_example)


def mean_weight(rows: Rows) -> Fraction:
    """Return Σw/N, exactly."""
    return sum(map(Fraction, rows.row_weights)) / Fraction(len(rows))


def _needs_mean(subject: WeightedSubject) -> str:
    if subject.is_estimator:
        return tables.needs_fractions(subject) or subject.why_not_normalised()
    return tables.needs_weights(subject)


def _per_example_wording(subject: WeightedSubject, rows: Rows, sides: Sides) -> Wording:
    if subject.is_estimator:
        return Wording(names=(f"weights divided by {mean_weight(rows)}", "rows repeated"))
    share = "" if subject.why_not_normalised() else f"{mean_weight(rows)} × "
    note = tables.BEFORE_SCALING * bool(share)
    return Wording(names=("weighted", f"{share}rows repeated"), note=note)


@law(
    "weights.per-example",
    Tables(has_nan=False),
    about=OURS,
    assumes="integer weights; a sum, which does not divide by N, equals that of the copies",
    proved="every N, any h and pointwise error",
    needs=_needs_mean,
    control=tables.without_weights,
    harmless=tables.ties_too,
    wording=_per_example_wording,
)
def per_example(subject: WeightedSubject, rows: Rows) -> Sides:
    """The per-example error is Σw/N times the plain error on the copies."""
    tables.assume(not any(weight % 1 for weight in rows.row_weights))
    share = Fraction(1) if subject.why_not_normalised() else mean_weight(rows)
    if subject.is_estimator:  # Its loss is not observable, so divide the weights instead.
        prices = replace(rows, factor=rows.factor / share)
        return Sides(subject.answer(prices), subject.answer(rows.repeated()))
    weighted, on_copies = subject.answer(rows), subject.answer(rows.repeated())
    return Sides(weighted, subject.combination([(share, on_copies)]))


def _parts(rows: Rows) -> list[Rows]:
    """Split the weights into two non-proportional vectors that add up to them."""
    weights = list(enumerate(map(float, rows.weights or (1,) * len(rows))))
    return [rows.weighted(w * (0.25, 0.75)[(n + k) % 2] for n, w in weights) for k in (0, 1)]


def _needs_error(subject: WeightedSubject) -> str:
    """Frequency-weighted sums are linear too, and no other law catches a rounded sum."""
    if subject.is_estimator:
        return "a fitted model is not a loss, and need not be linear"
    is_by_meaning = subject.meaning == "cost"
    return tables.needs_fractions(subject) or ("" if is_by_meaning else subject.why_no_total())


def _linear_wording(subject: WeightedSubject, rows: Rows, sides: Sides) -> Wording:
    u, v = (rounded(part.row_weights) for part in _parts(rows))
    times = "" if rows.factor == 1 else f"{rows.factor:g} × "
    return Wording(
        names=("weighted", f"{times}(under u + under v)"),
        note=f"The weights are {times}(u + v), with u = {u} and v = {v}; the code tries each.",
    )


@law(
    "weights.linear",
    Tables(with_factor, has_nan=False),
    about=OURS,
    assumes="fractional weights, which are costs or go into a sum over the rows",
    proved="every N, any h and pointwise error",
    needs=_needs_error,
    control=tables.without_weights,
    harmless=tables.ties_too,
    wording=_linear_wording,
)
def linear(subject: WeightedSubject, rows: Rows) -> Sides:
    """The error under the weights c(u + v) is c times the sum of its errors under u and under v."""
    whole = subject.answer(rows)
    terms = [(exact(rows.factor), subject.answer(part)) for part in _parts(rows)]
    return Sides(whole, subject.combination(terms))
