"""Labelled examples from a table of text. Whatever is not read as data is named in a note."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from learnlaws.files.cells import Grid, find_columns
from learnlaws.files.columns import Columns, chosen, label_column, matched, places_of
from learnlaws.files.header import headed, read_heading
from learnlaws.files.labels import read_labels
from learnlaws.files.libsvm import is_libsvm, read_libsvm
from learnlaws.files.lines import Line, read_lines
from learnlaws.files.numbered import is_numbered
from learnlaws.files.numerals import MARKS, Cell, decimal_mark, plain_rows
from learnlaws.files.row_names import check_features, numbers_rows
from learnlaws.files.separators import SEPARATORS, check_uncut, find_separator
from learnlaws.solvers.decimals import Decimals

MAX_CELLS = 200_000_000
MAX_COLUMNS = 100_000


@dataclass(frozen=True)
class Table:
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

    @cached_property
    def sample(self) -> list[tuple[tuple[Fraction, ...], int]]:
        """The pairs (x, y). For a large table, `Prepared.from_decimals(xs, ys)` needs far less."""
        return list(zip(self.xs, self.ys, strict=True))

    @property
    def header(self) -> tuple[str, ...] | None:
        return self.columns.header

    @property
    def feature_columns(self) -> tuple[int, ...]:
        return self.columns.features

    @property
    def label_column(self) -> int:
        return self.columns.label

    @property
    def ignored_columns(self) -> tuple[int, ...]:
        return tuple(sorted({*range(self.columns.width)} - {*self.columns.used}))

    @property
    def features(self) -> list[str]:
        if self.header is None:
            return [f"x{n + 1}" for n in range(len(self.feature_columns))]
        return [self.header[column] for column in self.feature_columns]


class _Options(NamedTuple):
    label: str | int | None
    ignore: Sequence[str | int]
    keep: Sequence[str | int]
    like: Table | None
    positive: str | None
    header: bool | None
    separator: str | None
    decimal: str | None
    encoding: str | None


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
) -> Table:
    """Read a file. Columns go by name or by number from 1; the label is by default the last.

    `like` is the training table when this is its test file, whose columns and labels must then
    match. `positive` is the label to accept. The rest settle what a file may leave in doubt:
    which features to `keep` although they look like row names, whether it has a `header`, its
    `separator` ("tab", "space", "comma", "semicolon" or "bar"), its `decimal` mark ("point" or
    "comma") and its `encoding` (or several to try in turn, as in "utf-8,cp1252").
    """
    accept = like.positive if like else None if positive is None else str(positive)
    marks = _named(separator, SEPARATORS, "separator"), _named(decimal, MARKS, "decimal mark")
    options = _Options(label, ignore, keep, like, accept, header, *marks, encoding)
    try:
        return _read(Path(path), options)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _named(name: str | None, choices: dict[str, str], what: str) -> str | None:
    if name is not None and name not in choices:
        raise ValueError(f"the {what} must be one of {', '.join(choices)}, not {name!r}")
    return None if name is None else choices[name]


def _read(path: Path, options: _Options) -> Table:
    lines, encoding = read_lines(path, options.encoding)
    try:
        return _table(path, lines, encoding, options)
    except ValueError as error:
        # A name or a label may fail to match because it was garbled, here or in the training file.
        both = encoding, options.like.encoding if options.like else encoding
        legacy = next((name for name in both if not name.startswith("utf")), None)
        if legacy is None or options.encoding or str(error).isascii():
            raise
        other = "gbk" if legacy == "cp1252" else "cp1252"
        raise ValueError(
            f"{error}. Text that is not Unicode was read as {legacy}; if that garbled it, try "
            f"--encoding utf-8,{other}"
        ) from None


def _table(path: Path, lines: list[Line], encoding: str, options: _Options) -> Table:
    like = options.like
    grid, indices = _sparse(lines, options) if is_libsvm(lines) else (_dense(lines, options), None)
    if like and bool(indices) != bool(like.indices):
        raise ValueError(f"of this file and {like.path}, only one is in LIBSVM format")
    notes = [] if encoding.startswith("utf") else [f"text read as {encoding}"]
    notes += grid.notes

    if like:
        columns = matched(grid, like.columns, like.path)
        if columns.are_reordered(like.columns):
            notes.append(f"columns matched to {like.path} by name")
    else:
        kept = places_of(grid, options.keep)
        columns = chosen(grid, options.label, options.ignore, kept)
        if not indices:
            check_features(grid, columns.features, kept)
        start = grid._replace(rows=grid.rows[:1000])  # enough for a note
        if columns.features[0] == 0 and not kept and grid.width > 2 and numbers_rows(start, 0):
            notes.append("column 1 may number the rows, and is a feature; --ignore 1 leaves it out")
        if options.separator is None:
            check_uncut(grid, columns.features)
    notes += [f"column {c + 1} taken as row names, not as a feature" for c in columns.row_names]

    rows, labels = _picked(grid, columns)
    mark = options.decimal or ("." if indices else _decimal_mark(rows, grid.separator, like))
    if mark == ",":
        notes.append("commas read as decimal marks")
    xs = Decimals(tuple(plain_rows(rows, mark or ".", columns.features)))
    ys, used, positive = read_labels(labels, options.positive, must_occur=like is None)
    if like and len({*used, *like.labels, like.positive}) > 2:
        ours, theirs = (" and ".join(sorted(found)) for found in (used, like.labels))
        raise ValueError(f"this file has the labels {ours}, but {like.path} has {theirs}")
    if len(used) == 1:
        notes.append(f"only one class: every label is {min(used)}")
    numbers = [row.number for row in rows]
    saved_as = encoding, grid.separator, mark
    return Table(path, xs, ys, numbers, columns, used, positive, *saved_as, indices, tuple(notes))


def _decimal_mark(rows: list[Line], separator: str, like: Table | None) -> str | None:
    known = like.decimal_mark if like and like.separator == separator else None
    example = like.xs[0] if like else ()
    large = {place for place, x in enumerate(example) if x.denominator == 1 and abs(x) >= 1000}
    return decimal_mark(rows, separator, known, large)


def _sparse(lines: list[Line], options: _Options) -> tuple[Grid, range]:
    if options.label is not None:
        raise ValueError("a LIBSVM file has its label first, and takes no --label")
    grid, indices = read_libsvm(lines, options.like.indices if options.like else None)
    _check_size(len(grid.rows), grid.width)
    return grid, indices


def _dense(lines: list[Line], options: _Options) -> Grid:
    like = options.like
    separator = options.separator or find_separator(lines)
    columns = find_columns(lines, separator)
    _check_size(len(lines), columns.stop)
    is_ignored = 0 not in like.columns.used if like else "1" in map(str, options.ignore)
    grid = read_heading(lines, separator, columns, first_is_ignored=is_ignored)
    if options.header is False and grid.header:
        raise ValueError(f"--no-header was given, but the columns have names: {grid.notes[-1]}")

    def label_in(names: tuple[str, ...]) -> int:
        if like:  # counted from the right, since only one of the files may have row names
            return max(len(names) - like.columns.width + like.columns.label, 0) % len(names)
        return label_column(names, len(names), options.label, options.ignore)

    if grid.rows and not grid.header and options.header is not False:
        repeats = like is not None and like.columns.is_headed_by(grid.cells(grid.rows[0]))
        known = like.header[len(like.columns.row_names) :] if like and like.header else ()
        if options.header or repeats or is_numbered(grid, label_in, known):
            grid = headed(grid)
    if not grid.rows:
        raise ValueError("no rows of numbers")
    return grid


def _check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"{columns:,} columns are more than the limit of {MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"{rows:,} × {columns:,} is more than the limit of {MAX_CELLS:,} cells")


def _picked(grid: Grid, columns: Columns) -> tuple[list[Line], list[Cell]]:
    """Each row's features, joined by tabs, and its label."""
    rows, labels, features = [], [], columns.features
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
        labels.append(Cell(line.number, cells[columns.label]))
    return rows, labels
