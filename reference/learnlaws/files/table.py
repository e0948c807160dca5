"""Labelled examples from a table. Whatever is not read as data is named in a note."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from learnlaws.exact.numbers import exact
from learnlaws.files.cells import Grid, find_columns
from learnlaws.files.columns import Columns, chosen, label_column, matched, positions
from learnlaws.files.formats import Contents, read_contents
from learnlaws.files.header import headed, read_heading
from learnlaws.files.labels import read_labels
from learnlaws.files.libsvm import is_libsvm, read_libsvm, sparse_features
from learnlaws.files.lines import Line
from learnlaws.files.numbered import is_numbered_header
from learnlaws.files.numerals import MARKS, CellText, decimal_mark, plain, plain_row
from learnlaws.files.row_names import check_features
from learnlaws.files.separators import SEPARATORS, check_unsplit, find_separator
from learnlaws.solvers.decimals import Decimals

MAX_CELLS = 200_000_000
MAX_COLUMNS = 100_000


@dataclass(frozen=True)
class Table:
    """The features `xs` and the labels `ys` (+1 or -1) of a file, and how it was read."""

    path: Path
    xs: Decimals
    ys: list[int]
    lines: list[int]  # Where each example stands in the file.
    columns: Columns
    labels: frozenset[str]
    positive: str
    encoding: str
    separator: str
    decimal_mark: str | None  # None if no number has one.
    indices: range | None  # Those of the features, in a LIBSVM file.
    notes: tuple[str, ...]
    weights: list[Fraction] | None = None  # Those of the rows, if a column gives them.

    @cached_property
    def sample(self) -> list[tuple[tuple[Fraction, ...], int]]:
        """The pairs (x, y). For a large table, `Prepared.from_decimals(xs, ys)` needs far less."""
        _check_size(len(self.xs), self.xs.width + 1)
        return list(zip(self.xs, self.ys, strict=True))

    @property
    def header(self) -> tuple[str, ...] | None:
        """The name of every column, if the file gives them."""
        return self.columns.header

    @property
    def features(self) -> list[str]:
        """The names of the features: x1, x2, ... if there is no header."""
        if self.header is None:
            return [f"x{n + 1}" for n in range(len(self.columns.features))]
        return [self.header[column] for column in self.columns.features]


class _Options(NamedTuple):
    label: str | int | None
    ignore: Sequence[str | int]
    keep: Sequence[str | int]
    like: Table | None
    positive: str | None
    header: bool | None
    separator: str | None
    decimal: str | None
    weight: str | int | None


def read_table(
    path: Path | str,
    label: str | int | None = None,
    ignore: Sequence[str | int] = (),
    like: Table | None = None,
    *,
    keep: Sequence[str | int] = (),
    positive: str | int | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    weight: str | int | None = None,
) -> Table:
    """Read a file. Columns go by name or by number from 1; the label is by default the last.

    `like` is the training table when this is its test file, whose columns and labels must then
    match. `positive` is the label to accept, and `weight` the column of the rows' weights.
    The rest settle what a file may leave in doubt:
    which features to `keep` although they may be an index, whether it has a `header`, its
    `separator` ("tab", "space", "comma", "semicolon" or "bar"), its `decimal` mark ("point" or
    "comma"), its `encoding` (or several, as in "utf-8,cp1252") and the `sheet` of a workbook.
    """
    accept = like.positive if like else None if positive is None else str(positive)
    marks = _named(separator, SEPARATORS, "separator"), _named(decimal, MARKS, "decimal mark")
    ignore = ignore if weight is None else [*ignore, weight]
    options = _Options(label, ignore, keep, like, accept, header, *marks, weight)
    try:
        contents = read_contents(Path(path), encoding, sheet)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    try:
        return _table(Path(path), contents, options)
    except ValueError as error:
        hint = "" if encoding or str(error).isascii() else _encoding_hint(contents, like)
        raise ValueError(f"{path}: {error}{hint}") from None


def _named(name: str | None, choices: dict[str, str], what: str) -> str | None:
    if name is not None and name not in choices:
        raise ValueError(f"the {what} must be one of {', '.join(choices)}, not {name!r}")
    return None if name is None else choices[name]


def _encoding_hint(contents: Contents, like: Table | None) -> str:
    """A name or a label may fail to match because it was garbled, here or in the training file."""
    for name in contents.encoding, (like or contents).encoding:
        if not name.startswith("utf"):
            return (
                f". Text that is not Unicode was read as {name}; if that garbled it, try "
                f"--encoding utf-8,{'gbk' if name == 'cp1252' else 'cp1252'} or utf-8,big5"
            )
    return ""


class _Body(NamedTuple):
    """What the dense and the sparse reader both find."""

    xs: Decimals
    labels: list[CellText]
    columns: Columns
    separator: str
    mark: str | None
    indices: range | None
    notes: list[str]
    weights: list[Fraction] | None = None


def _table(path: Path, contents: Contents, options: _Options) -> Table:
    like, is_sparse = options.like, is_libsvm(contents.lines)
    if like and is_sparse != bool(like.indices):
        raise ValueError(f"of this file and {like.path}, only one is in LIBSVM format")
    body = _sparse(contents.lines, options) if is_sparse else _dense(contents, options)
    ys, used, positive = read_labels(body.labels, options.positive, must_occur=like is None)
    if like and len({*used, *like.labels, like.positive}) > 2:
        ours, theirs = (" and ".join(sorted(found)) for found in (used, like.labels))
        raise ValueError(f"this file has the labels {ours}, but {like.path} has {theirs}")
    notes = [*contents.notes, *body.notes]
    if len(used) == 1:
        notes.append(f"only one class: every label is {min(used)}")
    lines = [label.line for label in body.labels]
    saved_as = contents.encoding, body.separator, body.mark, body.indices
    return Table(
        path,
        body.xs,
        ys,
        lines,
        body.columns,
        used,
        positive,
        *saved_as,
        tuple(notes),
        body.weights,
    )


def _sparse(lines: list[Line], options: _Options) -> _Body:
    if options.label is not None:
        raise ValueError("a LIBSVM file has its label first, and takes no --label")
    if options.weight is not None:
        raise ValueError("a LIBSVM file has no column of weights, and takes no --weight")
    like, mark = options.like, options.decimal or "."
    rows, indices, notes = read_libsvm(lines, like.indices if like else None)
    _check_size(0, len(indices) + 1)  # Its zeros are not stored.
    shape = Grid(None, [], lambda _: [], len(indices) + 1, "", [])
    columns = like.columns if like else chosen(shape, shape.width, options.ignore, ())
    xs = sparse_features(rows, indices, columns.features, mark)
    return _Body(xs, [row.label for row in rows], columns, "", mark, indices, notes)


def _dense(contents: Contents, options: _Options) -> _Body:
    grid, like = _grid(contents, options), options.like
    notes, known = list(grid.notes), None
    if like:
        columns = matched(grid, like.columns, like.path)
        if columns.are_reordered(like.columns):
            notes.append(f"columns matched to {like.path} by name")
        if like.separator == grid.separator:
            known = like.decimal_mark or ""
    else:
        kept = positions(grid, options.keep)
        columns = chosen(grid, options.label, options.ignore, kept, options.weight)
        check_features(grid, columns.features, kept)
        if not (options.separator or contents.separator):
            check_unsplit(grid, columns.features)
    notes += [f"column {c + 1} taken as row names, not as a feature" for c in columns.row_names]
    rows, labels = _picked(grid, columns)
    mark = options.decimal or decimal_mark(rows, grid.separator, known)
    if mark == ",":
        notes.append("commas read as decimal marks")
    weights = None
    if columns.weight is not None:
        parts = [(line, text.rpartition("\t")) for line, text in rows]
        rows = [Line(line, x) for line, (x, _, _) in parts]
        weights = [
            _weight(CellText(line, w), columns.weight, mark or ".") for line, (_, _, w) in parts
        ]
        if not any(weights):
            raise ValueError(f"all the weights in column {columns.weight + 1} are zero")
        notes.append(f"each row counts by its weight, in column {columns.weight + 1}")
    xs = Decimals(tuple(plain_row(row, mark or ".", columns.features) for row in rows))
    return _Body(xs, labels, columns, grid.separator, mark, None, notes, weights)


def _weight(cell: CellText, column: int, mark: str) -> Fraction:
    name = f"line {cell.line}, column {column + 1}: the weight"
    if not cell.text:
        raise ValueError(f"{name} is missing")
    if (text := plain(cell.text, mark)) is None:
        raise ValueError(f"{name} must be a number, not {reprlib.repr(cell.text)}")
    if (weight := exact(text, name)) < 0:
        raise ValueError(f"{name} must not be negative, but is {cell.text}")
    return weight


def _grid(contents: Contents, options: _Options) -> Grid:
    lines, like, header = contents.lines, options.like, contents.has_header or options.header
    separator = contents.separator or options.separator or find_separator(lines)
    columns = find_columns(lines, separator)
    _check_size(len(lines), columns.stop)
    is_ignored = 0 not in like.columns.used if like else "1" in map(str, options.ignore)
    grid = read_heading(lines, separator, columns, first_is_ignored=is_ignored, header=bool(header))
    if header is False and grid.header:
        raise ValueError(f"--no-header was given, but the columns have names: {grid.notes[-1]}")

    def label_in(names: tuple[str, ...]) -> int:
        if like:  # counted from the right, since only one of the files may have row names
            return max(len(names) - like.columns.width + like.columns.label, 0) % len(names)
        return label_column(names, len(names), options.label, options.ignore)

    if grid.rows and not grid.header and header is not False:
        repeats = like is not None and like.columns.is_headed_by(grid.cells(grid.rows[0]))
        known = like.header[len(like.columns.row_names) :] if like and like.header else ()
        if header or repeats or is_numbered_header(grid, label_in, known):
            grid = headed(grid)
    if not grid.rows:
        raise ValueError("no rows of numbers")
    return grid


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"{columns:,} columns are more than the limit of {MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"{rows:,} × {columns:,} is more than the limit of {MAX_CELLS:,} cells")


def _picked(grid: Grid, columns: Columns) -> tuple[list[Line], list[CellText]]:
    """Each row's features and weight, joined by tabs, and its label."""
    rows, labels, features = [], [], columns.numeric
    span = slice(features[0], features[-1] + 1)
    are_adjacent = features == tuple(range(grid.width)[span])
    for line in grid.rows:
        cells = grid.cells(line)
        x = cells[span] if are_adjacent else [cells[column] for column in features]
        text = "\t".join(x)
        if text.count("\t") >= len(x):  # No number holds a tab, so this cell is refused later.
            text = "\t".join(cell.replace("\t", "→") for cell in x)
        if not cells[columns.label]:
            raise ValueError(f"line {line.number}, column {columns.label + 1}: the cell is empty")
        rows.append(Line(line.number, text))
        labels.append(CellText(line.number, cells[columns.label]))
    return rows, labels
