"""The weight laws. Each rewrites a table into another that says the same thing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from learnlaws.laws import aims
from learnlaws.laws.aims import Layout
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
    contrast=lambda rows: rows.weighted(w or sum(rows.row_weights) for w in rows.row_weights),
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
