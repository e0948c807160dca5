"""The `arguments.` laws: a call does not mutate its arguments, or depend on their container."""

from random import Random

from learnlaws.laws.cases.forms import MISSING_TABLES, FormTables
from learnlaws.laws.cases.rows import WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import Tables, with_zero_weight_rows
from learnlaws.laws.law import Harmless, Sides, Wording, law
from learnlaws.laws.notation import rounded
from learnlaws.laws.weights.subject import OurSkippingError, WeightedSubject
from learnlaws.laws.weights.tables import OURS, assume

OUR_SKIPPING: WeightedSubject = OurSkippingError()
_OTHER_TYPES = (*WEIGHT_TYPES, DataForm.INTEGER_VALUES)


def _as_other_laws_call_it(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Reuse the tables of other laws, whose replies are mostly cached."""
    with_zeros = with_zero_weight_rows(subject, random, schema, rows)
    return random.choice((rows, rows, with_zeros, rows.unweighted()))


class _AnyTables(Tables):
    def is_well_posed(self, subject: WeightedSubject, case: Rows) -> bool:
        return True


def _wording(subject: WeightedSubject, rows: Rows, sides: Sides) -> Wording:
    name, (before, after) = next(iter(subject.modified(rows).items()))
    return Wording(
        got=rounded(after),
        expected=rounded(before),
        names=("after the call", "before"),
        question=f"the argument {name}",
    )


@law(
    "arguments.unmodified",
    _AnyTables(_as_other_laws_call_it),
    about=OURS,
    assumes="the call returns",
    needs=lambda subject: "a program is given copies" if subject.gets_copies else "",
    harmless=lambda subject: Harmless.NOTHING,
    wording=_wording,
    example="""
import numpy as np
careless = lambda values, weights: float(values @ np.divide(weights, weights.sum(), out=weights))
weights = np.array([1.0, 3.0])
careless(np.array([0.0, 4.0]), weights)  # the right mean
weights.tolist()  # a violation: they were [1.0, 3.0]
""",
)
def unmodified(subject: WeightedSubject, rows: Rows) -> Sides:
    """A call leaves the arrays that it was given as they were."""
    return Sides(list(subject.modified(rows)), [])


def _needs_forms(subject: WeightedSubject) -> str:
    if subject.gets_copies:
        return "a program is given JSON"
    return "" if subject.forms else "it takes no other form of its data"


@law(
    "arguments.form",
    FormTables(needs_weights=False),
    about=OURS,
    assumes="the subject takes that form",
    needs=_needs_forms,
    # Both sides have the same row order. Another dtype rounds differently, and so breaks ties
    # differently.
    harmless=lambda subject: (subject.harmless | Harmless.TIES) & ~Harmless.ORDER,
    wording=lambda subject, rows, _: Wording(
        names=(f"as {rows.form}", "as float64" if rows.form in _OTHER_TYPES else "as plain arrays")
    ),
    remark=lambda subject: ", ".join(subject.forms),
    example="""
import numpy as np
total = lambda weights: weights @ np.ones_like(weights)  # of booleans, this is True
values, kept = np.array([2.0, 6.0, 50.0]), np.array([True, True, False])
float(values @ kept / total(kept))  # a violation
float(values @ kept / total(kept.astype(float)))
""",
)
def form(subject: WeightedSubject, rows: Rows) -> Sides:
    """The same data in another form give the same answer."""
    assume(rows.form != DataForm.BOOLEAN or set(rows.row_weights) <= {0, 1})
    if rows.form == DataForm.INTEGER_VALUES:
        assume(not rows.missing and rows.columns == rows.mapped(round).columns)
    return Sides(subject.answer(rows), subject.answer(rows.plain()))


@law(
    "arguments.missing",
    MISSING_TABLES,
    about=OUR_SKIPPING,
    assumes="the subject skips NaN, or masked values",
    needs=lambda subject: (
        "" if subject.skips_nan or subject.skips_masked else "it skips neither NaN nor masked rows"
    ),
    wording=lambda subject, rows, _: Wording(
        names=("with nan masked" if rows.form else "with nan", "those rows removed")
    ),
    remark=lambda subject: ", ".join(
        ["NaN"] * subject.skips_nan + ["masks"] * subject.skips_masked
    ),
    example="""
import numpy as np
values, weights = np.array([2.0, 6.0, np.nan]), np.array([1.0, 1.0, 6.0])
float(np.nansum(values * weights) / weights.sum())  # a violation: the skipped row's weight counts
float(np.average(values[:2], weights=weights[:2]))
""",
)
def missing(subject: WeightedSubject, rows: Rows) -> Sides:
    """A row that is skipped, for being NaN or masked, counts as no row at all."""
    assume(0 < len(rows.missing) < len(rows))
    kept = rows.take(n for n in range(len(rows)) if n not in rows.missing)
    return Sides(subject.answer(rows), subject.answer(kept.plain()))
