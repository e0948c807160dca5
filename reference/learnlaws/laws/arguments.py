"""The law that a call leaves its arguments alone."""

from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import Tables, with_weightless_rows
from learnlaws.laws.law import Harmless, Sides, Wording, law
from learnlaws.laws.notation import rounded
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.laws.weights.tables import OURS


def _as_other_laws_call_it(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Then most of the answers are known already."""
    weightless = with_weightless_rows(subject, random, schema, rows)
    return random.choice((rows, rows, weightless, rows.unweighted()))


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
    Tables(_as_other_laws_call_it),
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
