"""The weight laws. Each rewrites a table into another that says the same thing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from hypothesis import strategies as st

from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.errors import squared
from learnlaws.definitions.weights import error_per_weight
from learnlaws.laws import aims
from learnlaws.laws.aims import Layout
from learnlaws.laws.law import Law, Sides
from learnlaws.laws.layouts import REALS, THREE
from learnlaws.laws.rows import Rows


@dataclass(frozen=True)
class Rewrite:
    """A subject answers the same on a case and on `rewrite(case)`.

    `aim` turns a table with whole positive weights into a case. `contrast` is a table that
    should get another answer; where it does not, the weights could not have mattered, and the
    case shows nothing.
    """

    id: str
    statement: str
    names: tuple[str, str]
    rewrite: Callable[[Rows], Rows]
    aim: Callable[[Random, Layout, Rows], Rows] = lambda random, layout, rows: rows
    applies: Callable[[Rows], bool] = lambda rows: True
    contrast: Callable[[Rows], Rows] = Rows.unweighted
    proved: str = ""


def _class_weights_as_row_weights(rows: Rows) -> Rows:
    weights = (w * rows.class_weights[y] for w, y in zip(rows.row_weights, rows.truth, strict=True))
    return rows.unweighted().weighted(weights)


DUPLICATION = Rewrite(
    "weights.duplication",
    "A row of weight k counts as k copies of that row.",
    ("weighted", "rows repeated"),
    Rows.repeated,
    applies=lambda rows: max(rows.row_weights) > 1,
    proved="every N and all whole weights; the making of the copies, for 3 rows",
)
ZERO = Rewrite(
    "weights.zero",
    "A row of weight zero counts as no row at all.",
    ("weighted", "rows removed"),
    lambda rows: rows.take(n for n, weight in enumerate(rows.row_weights) if weight),
    aim=aims.with_weightless_rows,
    applies=lambda rows: min(rows.row_weights) == 0 < max(rows.row_weights),
    contrast=lambda rows: rows.weighted(weight or 1.0 for weight in rows.row_weights),
    proved="every N",
)
UNIT = Rewrite(
    "weights.unit",
    "Weights that are all 1 give the same answer as no weights.",
    ("weights of 1", "no weights"),
    Rows.unweighted,
    aim=lambda random, layout, rows: rows.weighted([1.0] * len(rows)),
    contrast=lambda rows: rows.weighted(w + 4 * (n % 3) for n, w in enumerate(rows.row_weights)),
    proved="every N",
)
ORDER = Rewrite(
    "weights.order",
    "The order of the rows does not matter, as long as each keeps its weight.",
    ("in this order", "reordered"),
    # Neither a reversal nor a rotation: weights that are reversed or shifted would commute.
    lambda rows: rows.take([*range(1, len(rows), 2), *range(0, len(rows), 2)]),
    applies=lambda rows: len(rows) > 1,
    proved="every N",
)
SCALE = Rewrite(
    "weights.scale",
    "For a normalised function, multiplying every weight by one factor changes nothing.",
    ("weights scaled", "as they were"),
    lambda rows: replace(rows, factor=1),
    aim=aims.with_factor,
    proved="every N",
)
CLASS = Rewrite(
    "weights.class",
    "A weight on a class counts as that weight on each of its rows.",
    ("class weights", "row weights"),
    _class_weights_as_row_weights,
    aim=aims.with_class_weights,
    contrast=lambda rows: replace(rows, class_weights={}),
)
REWRITES = (DUPLICATION, ZERO, UNIT, ORDER, SCALE, CLASS)


@st.composite
def tables(draw: st.DrawFn, layout: Layout, max_rows: int = 6) -> Rows:
    """Tables of these columns, with whole positive weights that favour ties and heavy rows."""
    size, weights = draw(st.integers(2, max_rows)), draw(st.sampled_from(aims.WEIGHTS))
    return aims.draw_rows(draw(st.randoms(use_true_random=False)), layout, size, weights)


def _sides(law: Rewrite, definition: Callable[..., object], case: Rows) -> Sides:
    def answer(rows: Rows) -> object:
        sample = [(exact(x), y) for x, y in zip(rows.columns["y_pred"], rows.truth, strict=True)]
        costs = [exact(rows.class_weights.get(y, 1)) for y in rows.truth]
        weights = [exact(w) * cost for w, cost in zip(rows.row_weights, costs, strict=True)]
        return definition(squared, lambda x: x, sample, weights)

    return Sides(answer(case), answer(law.rewrite(case)))


def _of_our_own_definition(law: Rewrite) -> Law:
    layout = {"y_true": THREE, "y_pred": REALS}
    cases = st.builds(law.aim, st.randoms(use_true_random=False), st.just(layout), tables(layout))
    sides = partial(_sides, law)
    return Law(law.id, law.statement, cases, sides, error_per_weight, proved=law.proved)


LAWS = tuple(map(_of_our_own_definition, REWRITES))
