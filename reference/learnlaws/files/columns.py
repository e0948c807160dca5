"""Which columns of a table are its features, its label and its weight."""

import re
import reprlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from learnlaws.files.cells import Grid
from learnlaws.files.labels import first_labels
from learnlaws.files.numbered import numbers_columns
from learnlaws.files.row_names import row_name_columns

LABEL_NAMES = re.compile(r"labels?|targets?|y_true|标签|標籤")
LIKELY_LABEL_NAMES = re.compile(r"y|class|outcome|response|(.*[ _.])?(label|target)|类别|類別")


class Columns(NamedTuple):
    """The role of each column. Columns count from 0."""

    header: tuple[str, ...] | None
    width: int
    features: tuple[int, ...]
    label: int
    row_names: range
    weight: int | None = None

    @property
    def numeric(self) -> tuple[int, ...]:
        """The features, and then the weight if there is one."""
        return self.features if self.weight is None else (*self.features, self.weight)

    @property
    def used(self) -> tuple[int, ...]:
        """The numeric columns, and then the label."""
        return *self.numeric, self.label

    def are_reordered(self, other: "Columns") -> bool:
        """Whether the used columns stand in another order than in `other`."""
        ours = [j for _, j in sorted(zip(other.used, self.used, strict=True))]
        return ours != sorted(ours)

    def is_headed_by(self, cells: list[str]) -> bool:
        """Whether these cells repeat the header, with or without that of the row names."""
        names = list(self.header or ())
        return cells in (names, names[len(self.row_names) :])


def label_column(
    header: tuple[str, ...] | None, width: int, label: str | int | None, ignore: Sequence[str | int]
) -> int:
    """The column that `label` names, or else the last that is not ignored."""
    if label is not None:
        return _position(label, header, width)
    return max({*range(width)} - {_position(name, header, width) for name in ignore}, default=0)


def positions(grid: Grid, names: Sequence[str | int]) -> set[int]:
    """The columns, from 0, that these names or numbers from 1 refer to."""
    return {_position(name, grid.header, grid.width) for name in names}


def chosen(
    grid: Grid,
    label: str | int | None,
    ignore: Sequence[str | int],
    kept: Collection[int],
    weight: str | int | None = None,
) -> Columns:
    """The columns of a training file. Those that are `kept` are features, whatever their names.

    `ignore` includes the `weight`, which is neither a feature nor, by default, the label.
    """
    target = label_column(grid.header, grid.width, label, ignore)
    weighed = positions(grid, [] if weight is None else [weight])
    if target in weighed:
        raise ValueError(f"column {target + 1} cannot be both the label and the weight")
    row_names = range(min(row_name_columns(grid) if grid.rows else 0, target, *kept, *weighed))
    others = {target, *row_names, *positions(grid, ignore)}
    features = tuple(j for j in range(grid.width) if j not in others)
    if not features:
        raise ValueError("a table needs a label column and at least one feature column")
    if label is None and grid.header:
        _check_label(grid, target, [column for column in features if column not in kept])
    return Columns(grid.header, grid.width, features, target, row_names, *weighed)


def matched(grid: Grid, like: Columns, path: Path) -> Columns:
    """The columns of a test file: by name if both files have a header, else by position."""
    ours, theirs = _folded(grid.header), _folded(like.header)
    if numbers_columns(ours[row_name_columns(grid) :]) and not any(map(str.isdecimal, theirs)):
        ours = []  # pandas' 0,1,2 gives only positions.
    if grid.width == like.width and (not ours or not theirs or ours == theirs):
        return like._replace(header=grid.header)
    skipped = len(like.row_names)
    # A column that training kept as a feature may look like row names.
    row_names = range(min(row_name_columns(grid), grid.width - like.width + skipped))
    if grid.width - len(row_names) != like.width - skipped:
        raise ValueError(f"{grid.width} columns, but {path} has {like.width}")
    ours, theirs = ours[len(row_names) :], theirs[skipped:]
    if not ours or not theirs or ours == theirs:
        order: Sequence[int] = range(grid.width - len(row_names))
    elif len(set(theirs)) < len(theirs):
        raise ValueError(f"the header differs from that of {path}, which repeats a name")
    elif absent := set(theirs) - set(ours):
        raise ValueError(
            f"the header differs from that of {path}: no column {reprlib.repr(min(absent))}; "
            f"the columns are {reprlib.repr(list(grid.header or ()))}"
        )
    else:
        position_of = {name: j for j, name in enumerate(ours)}
        order = [position_of[name] for name in theirs]
    *numeric, label = (len(row_names) + order[j - skipped] for j in like.used)
    weight = None if like.weight is None else numeric.pop()
    return Columns(grid.header, grid.width, tuple(numeric), label, row_names, weight)


def _check_label(grid: Grid, last: int, features: Sequence[int]) -> None:
    """Refuse to take the last column for the label if the header names another one so."""
    names = _folded(grid.header)
    is_named = LABEL_NAMES.fullmatch(names[last]) or LIKELY_LABEL_NAMES.fullmatch(names[last])
    for column in features:
        name = names[column]
        # A coordinate y, or a class of travel, is a feature.
        is_likely = LIKELY_LABEL_NAMES.fullmatch(name) and not (name == "y" and "x" in names)
        if LABEL_NAMES.fullmatch(name) or (
            is_likely and not is_named and len(first_labels(grid.column(column), 3)) < 3
        ):
            raise ValueError(
                f"is the label column {column + 1}, {name!r}, or column {last + 1}, "
                f"{reprlib.repr(names[last])}? Say --label {column + 1} or --label {last + 1}"
            )


def _folded(header: tuple[str, ...] | None) -> list[str]:
    return [name.casefold() for name in header or ()]


def _position(name: str | int, header: tuple[str, ...] | None, width: int) -> int:
    """A number counts from 1, even if the header numbers the columns from 0."""
    wanted = str(name).strip().casefold()
    if wanted.isdecimal() and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    found = [j for j, title in enumerate(_folded(header)) if title == wanted]
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are named {name!r}")
    if found:
        return found[0]
    names = f"are {reprlib.repr(list(header))}" if header else "have no names"
    raise ValueError(f"no column {name!r}: the columns {names}, and go from 1 to {width}")
