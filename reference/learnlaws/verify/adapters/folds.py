"""Two folds that follow the rows, for a model that cross-validates."""

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.subject.signature import Signature

SPLITS = "[(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in (0, 1)]"
FEWEST_DISTINCT_ROWS = 4


def cv_settings(signature: Signature) -> list[str]:
    """The outermost ones: those within them see only some of the rows."""
    found = [name for name in signature.settings if name.rpartition("__")[2] == "cv"]
    outermost = ["cv"] if "cv" in found else found
    return [name for name in outermost if signature.values.get(name) != "prefit"]


def dealt(rows: Rows) -> dict[str, int]:
    """The distinct rows that have weight, dealt to the folds in the order of their targets."""
    kept = (n for n, weight in enumerate(rows.row_weights) if weight and n not in rows.missing)
    records = rows.records
    distinct = sorted({records[n][::-1] for n in kept})
    return {repr(record[::-1]): rank % 2 for rank, record in enumerate(distinct)}


def folds(rows: Rows) -> list[int]:
    """A row's fold depends on its cells alone, so its copies and parts all share it.

    >>> folds(Rows({"X": ((0.0,), (2.0,), (0.0,), (1.0,)), "y": (0, 1, 0, 0)}))
    [0, 0, 0, 1]
    """
    fold = dealt(rows)
    return [fold.get(repr(record), n % 2) for n, record in enumerate(rows.records)]
