"""Labelled examples from a table of text. Whatever is not read as data is named in a note."""

import gc
import re
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from learnlaws.files.cells import Line, decimal_comma, extent, heading, layout, read_number, split
from learnlaws.files.labels import read_labels, same_coding

MAX_CHARACTERS = 100_000_000
MAX_CELLS = 5_000_000


@dataclass(frozen=True)
class Table:
    path: Path
    sample: list[tuple[tuple[Fraction, ...], int]]
    lines: list[int]  # Where each example stands in the file.
    header: tuple[str, ...] | None
    feature_columns: tuple[int, ...]
    label_column: int
    ignored_columns: tuple[int, ...]
    labels: frozenset[str]
    notes: tuple[str, ...]

    @property
    def features(self) -> list[str]:
        if self.header is None:
            return [f"x{n + 1}" for n in range(len(self.feature_columns))]
        return [self.header[column] for column in self.feature_columns]


def read_table(
    path: Path | str,
    label: str | int | None = None,
    ignore: Sequence[str | int] = (),
    like: Table | None = None,
) -> Table:
    """Read a file. Columns go by name or by number from 1; the label is by default the last.

    `like` is the training table when this is its test file, whose columns must then match.
    """
    collecting = gc.isenabled()
    gc.disable()  # Searching millions of new fractions for cycles would take a third of the time.
    try:
        table = _read(Path(path), label, ignore, like)
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not UTF-8 text; save it as CSV UTF-8") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    finally:
        if collecting:
            gc.enable()
    if like and not same_coding(table.labels, like.labels):
        ours, theirs = (" and ".join(sorted(t.labels)) for t in (table, like))
        raise ValueError(f"{path} has the labels {ours}, but {like.path} has {theirs}")
    if len(table.labels) == 1:
        note = f"only one class: every label is {min(table.labels)}"
        return replace(table, notes=(*table.notes, note))
    return table


def _read(
    path: Path, label: str | int | None, ignore: Sequence[str | int], like: Table | None
) -> Table:
    lines = _lines(path)
    separator, columns = layout(lines)
    if len(lines) * columns.stop > MAX_CELLS:
        raise ValueError(f"more than the limit of {MAX_CELLS:,} cells")
    title, top = heading(lines, separator, columns.stop)
    notes = [f"line {n} taken as a title: {reprlib.repr(text.strip())}" for n, text in title]
    header = tuple(_cells(top, separator, columns)) if top else None
    if top:
        notes.append(f"line {top.number} taken as the header")
    body = lines[len(title) + bool(top) :]
    rows = [(line.number, _cells(line, separator, columns)) for line in body]
    if not rows:
        raise ValueError("no rows of numbers")

    if like is None:
        ignored = [_column(name, header, len(columns)) for name in ignore]
        kept = [c for c in range(len(columns)) if c not in ignored]
        target = max(kept, default=0) if label is None else _column(label, header, len(columns))
        features = [c for c in kept if c != target]
    else:
        place = _places(like, header, len(columns))
        if place != sorted(place):
            notes.append(f"columns matched to {like.path} by name")
        features = [place[c] for c in like.feature_columns]
        target, ignored = place[like.label_column], [place[c] for c in like.ignored_columns]
    if not features:
        raise ValueError("a table needs a label column and at least one feature column")
    for c in features:
        if header and not header[c]:
            raise ValueError(f"column {c + 1} has no name; if it counts rows, use --ignore {c + 1}")
    if decimal_comma(((n, row[c]) for n, row in rows for c in features), separator):
        notes.append("commas read as decimal marks")

    xs = _numbers(rows, features, target)
    ys, labels = read_labels([(n, row[target]) for n, row in rows])
    sample, numbers = list(zip(xs, ys, strict=True)), [n for n, _ in rows]
    chosen = tuple(features), target, tuple(ignored)
    return Table(path, sample, numbers, header, *chosen, labels, tuple(notes))


def _numbers(
    rows: list[tuple[int, list[str]]], features: list[int], target: int
) -> list[tuple[Fraction, ...]]:
    """The features of each (line, cells). An empty label is refused here, with its column."""
    value = lru_cache(maxsize=2**10)(read_number)  # A repeated value is parsed and stored once.
    xs = []
    for line, row in rows:
        x = []
        for column in features:
            try:
                x.append(value(row[column]))
            except ValueError as error:
                raise ValueError(f"line {line}, column {column + 1}: {error}") from None
        if not row[target]:
            raise ValueError(f"line {line}, column {target + 1}: the cell is empty")
        xs.append(tuple(x))
    return xs


def _lines(path: Path) -> list[Line]:
    """The lines that hold more than separators."""
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_CELLS:
        raise ValueError(
            f"more than the limit of {MAX_CHARACTERS:,} characters or {MAX_CELLS:,} lines"
        )
    filled = re.compile(r'[^\s;,"]').search
    lines = text.replace("\N{MINUS SIGN}", "-").split("\n")
    return [Line(n, line) for n, line in enumerate(lines, 1) if filled(line)]


def _cells(line: Line, separator: str, columns: range) -> list[str]:
    cells = split(line, separator)
    if len(cells) < columns.stop or extent(cells) > columns.stop:
        raise ValueError(
            f"line {line.number} has {extent(cells)} cells, where most rows have {columns.stop}"
        )
    if any(cells[: columns.start]):
        raise ValueError(f"line {line.number} fills a first column that other rows leave empty")
    return cells[columns.start : columns.stop]


def _column(name: str | int, header: tuple[str, ...] | None, width: int) -> int:
    wanted = str(name).strip().casefold()
    found = [c for c, title in enumerate(header or ()) if title.casefold() == wanted]
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are named {name!r}")
    if found:
        return found[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    names = f"are {reprlib.repr(list(header))}" if header else "have no names"
    raise ValueError(f"no column {name!r}: the columns {names}, and go from 1 to {width}")


def _places(like: Table, header: tuple[str, ...] | None, width: int) -> list[int]:
    """Where each column of `like` is here: by name if both have a header, else by position."""
    theirs = len({*like.feature_columns, like.label_column, *like.ignored_columns})
    if width != theirs:
        raise ValueError(f"{width} columns, but {like.path} has {theirs}")
    if not header or not like.header or str(header).casefold() == str(like.header).casefold():
        return list(range(width))
    try:
        places = [_column(name, header, width) for name in like.header]
    except ValueError as error:
        raise ValueError(f"the header differs from that of {like.path}: {error}") from None
    if len(set(places)) < width:
        raise ValueError(f"the header differs from that of {like.path}, which repeats a name")
    return places
