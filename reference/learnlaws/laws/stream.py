"""The law of streaming metrics."""

from learnlaws.laws.cases.forms import BATCHED_TABLES
from learnlaws.laws.cases.rows import DataForm, Rows
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Sides, Wording, law
from learnlaws.laws.weights.subject import OurRunningError, RunningSubject, WeightedSubject

OURS: WeightedSubject = OurRunningError()


def _needs_batches(subject: WeightedSubject) -> str:
    can_split = isinstance(subject, RunningSubject) and subject.batch_forms
    return "" if can_split else "it takes a row at a time, and can be neither merged nor read twice"


def _wording(subject: WeightedSubject, rows: Rows, sides: Sides) -> Wording:
    left = {DataForm.MERGED: "merged", DataForm.READ: "read after each batch"}.get(
        rows.form, "in batches"
    )
    names = left, "in one pass"
    note = " ".join(f"Part {n} has seen no rows." for n in rows.empty_parts)
    return Wording(names=names, note=note) if note else Wording(names=names)


@law(
    "stream.batches",
    BATCHED_TABLES,
    about=OURS,
    assumes="the metric starts afresh; no batch is empty, though a merged metric may be",
    needs=_needs_batches,
    control=lambda subject, rows: subject.answer(rows.in_batches()[-1].plain()),
    wording=_wording,
    example="""
from statistics import mean
batches = [[1, 0, 0], [1]]  # the errors on four rows
mean(map(mean, batches))  # a violation: the mean of the batches' means
mean(sum(batches, []))  # one pass
""",
)
def batches(subject: WeightedSubject, rows: Rows) -> Sides:
    """Any split of the rows into batches, and any merge of the parts, equals one pass."""
    if not rows.batches:
        raise Inapplicable("not a case of this law")
    return Sides(subject.answer(rows), subject.answer(rows.plain()))
