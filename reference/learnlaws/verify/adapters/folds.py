"""Two folds that depend only on a row's values, for a model that cross-validates."""

from learnlaws.laws.cases.rows import Cell, Rows
from learnlaws.verify.subject.signature import Signature

SPLITS = "[(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in (0, 1)]"
FEWEST_DISTINCT_ROWS = 4


def cv_settings(signature: Signature) -> list[str]:
    """Return the outermost `cv` parameters. Nested ones see only some of the rows."""
    found = [name for name in signature.settings if name.rpartition("__")[2] == "cv"]
    outermost = ["cv"] if "cv" in found else found
    return [name for name in outermost if signature.values.get(name) != "prefit"]


def distinct(rows: Rows) -> set[tuple[Cell, ...]]:
    """Return the distinct rows that have a positive weight and no NaN."""
    return set(map(rows.records.__getitem__, rows.counted))


def folds(rows: Rows) -> list[int]:
    """Assign the distinct rows to alternate folds, by target. Copies of a row share its fold.

    >>> folds(Rows({"X": ((0.0,), (2.0,), (0.0,), (1.0,)), "y": (0, 1, 0, 0)}))
    [0, 0, 0, 1]
    """
    ordered = sorted(distinct(rows), key=lambda record: record[::-1])
    fold = {record: rank % 2 for rank, record in enumerate(ordered)}
    return [fold.get(record, n % 2) for n, record in enumerate(rows.records)]
