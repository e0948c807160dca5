"""The weight laws as Hypothesis laws, with our own weighted error as their subject."""

from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from learnlaws.definitions.errors import squared
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import duplicate, error_per_weight
from learnlaws.laws import aims
from learnlaws.laws.aims import Layout
from learnlaws.laws.law import Law, Sides
from learnlaws.laws.layouts import REALS, THREE
from learnlaws.laws.rewrites import REWRITES, Rewrite
from learnlaws.laws.rows import Rows


@st.composite
def tables(draw: st.DrawFn, layout: Layout, max_rows: int = 6) -> Rows:
    """Tables of these columns, with whole positive weights that favour ties and heavy rows."""
    size, weights = draw(st.integers(2, max_rows)), draw(st.sampled_from(aims.WEIGHTS))
    return aims.draw_rows(draw(st.randoms(use_true_random=False)), layout, size, weights)


def _sides(law: Rewrite, weighted_error: Callable[..., object], case: Rows) -> Sides:
    """Row weights go to the weighted error; the plain E_in takes what has none."""

    def answer(rows: Rows) -> object:
        sample = list(zip(rows.columns["y_pred"], rows.truth, strict=True))
        if rows.class_weights:
            costs = [rows.class_weights[y] for y in rows.truth]
            copies = duplicate(
                sample, [w * c for w, c in zip(rows.row_weights, costs, strict=True)]
            )
            return e_in(squared, lambda x: x, copies)
        if rows.weights is None:
            return e_in(squared, lambda x: x, sample)
        return weighted_error(squared, lambda x: x, sample, rows.row_weights)

    return Sides(answer(case), answer(law.rewrite(case)))


def _of_our_own_definition(law: Rewrite) -> Law:
    layout = {"y_true": THREE, "y_pred": REALS}
    cases = st.builds(law.aim, st.randoms(use_true_random=False), st.just(layout), tables(layout))
    sides = partial(_sides, law)
    return Law(law.id, law.statement, cases, sides, error_per_weight, proved=law.proved)


LAWS = tuple(map(_of_our_own_definition, REWRITES))
