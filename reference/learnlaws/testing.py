"""The public API for test files: run the laws under pytest, and write laws of your own."""

from hypothesis import strategies as st

from learnlaws.laws.cases import strategies
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import (
    POSITIVE,
    PROBABILITIES,
    REALS,
    THREE,
    WORDS,
    ZERO_ONE,
    Pool,
    Schema,
)
from learnlaws.laws.cases.tables import WEIGHTS, draw_rows
from learnlaws.laws.law import Law, Sides, law
from learnlaws.verify.suite import law_tests, subject

__all__ = [
    "POSITIVE",
    "PROBABILITIES",
    "REALS",
    "THREE",
    "WORDS",
    "ZERO_ONE",
    "Law",
    "Pool",
    "Rows",
    "Sides",
    "law",
    "law_tests",
    "strategies",
    "subject",
    "tables",
]


@st.composite
def tables(draw: st.DrawFn, layout: Schema, max_rows: int = 6) -> Rows:
    """A strategy for tables of these columns. Integer weights favour ties and heavy rows."""
    size, weights = draw(st.integers(2, max_rows)), draw(st.sampled_from(WEIGHTS))
    return draw_rows(draw(st.randoms(use_true_random=False)), layout, size, weights)
