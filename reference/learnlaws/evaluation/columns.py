"""Read labels, scores and weights from arrays or a data frame."""

from typing import Any

import numpy as np

from learnlaws.exact.numbers import is_missing
from learnlaws.files.labels import Labels, label_of, read_labels
from learnlaws.files.numerals import BOOLEANS, CellText
from learnlaws.files.output import plural
from learnlaws.solvers.scored import Scored, as_column, scored
from learnlaws.solvers.sums import Array


def picked(data: Any, given: dict[str, Any], where: str) -> dict[str, Array]:
    """The column for each role: an array, or a name in `data`."""
    found = {}
    for role, column in given.items():
        if isinstance(column, str):
            try:
                column = data[column]
            except (LookupError, TypeError, ValueError):
                raise ValueError(f"{where} has no column {column!r}") from None
        if len(shape := getattr(column, "shape", ())) > 1:
            raise ValueError(f"the {role}s must be one column, but have the shape {shape}")
        found[role] = as_column(column, f"the {role}s")
    if len({len(column) for column in found.values()}) > 1:
        lengths = ", ".join(f"{len(column)} {role}s" for role, column in found.items())
        raise ValueError(f"the lengths differ: {lengths}")
    return found


def read_rows(
    columns: dict[str, Array], positive: object, like: Labels | None, drop_missing: bool
) -> tuple[Scored, Labels, list[str]]:
    """The rows, their labels and any notes. For test rows, `like` are the labels of the others."""
    is_kept = np.ones(len(columns["label"]), bool)
    for role, column in columns.items():
        if column.dtype.kind in "OU":
            is_there = np.array([not (x is None or is_missing(x) or x == "") for x in column], bool)
        else:
            is_there = column == column
        if not (drop_missing or is_there.all()):
            raise ValueError(
                f"the {role} at index {is_there.argmin()} is missing; "
                "drop_missing=True leaves such rows out"
            )
        is_kept &= is_there
    if not is_kept.any():
        raise ValueError("there are no rows")
    values, scores, *weights = (column[is_kept] for column in columns.values())
    texts = values.astype(str) if values.dtype == object else values
    distinct, positions = np.unique(texts, return_inverse=True)
    labels = _labels(list(map(_text, distinct)), positive, like)
    rows = scored(scores, np.array(labels.signs)[positions], weights[0] if weights else None)
    dropped = len(is_kept) - len(scores)
    return (
        rows,
        labels,
        [f"dropped {dropped:,} {plural('row', dropped)} with a missing value"] * bool(dropped),
    )


def _text(label: object) -> str:
    """In Python, True is the label 1."""
    return BOOLEANS.get(str(label).lower(), str(label))


def _labels(distinct: list[str], positive: object, like: Labels | None) -> Labels:
    """As in a file. Only the wording of an error differs."""
    found = [*dict.fromkeys([*map(label_of, distinct), *(like.used if like else ())])]
    if len(found) > 2:
        raise ValueError(f"there must be two labels, not {len(found):,}: {found[:5]}")
    accept = like.positive if like else None if positive is None else _text(positive)
    try:
        return read_labels([CellText(0, text) for text in distinct], accept, must_occur=not like)
    except ValueError as error:
        message = str(error).replace(", or another column with --label", "")
        raise ValueError(message.replace("--positive", "`positive`")) from None
