"""Pick a few columns from a table, as text. The other columns may hold anything."""

import csv
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, repeat
from operator import add, itemgetter
from typing import NamedTuple

from learnlaws.files.cells import split
from learnlaws.files.columns import label_column
from learnlaws.files.header import MAX_HEADING, MISSING
from learnlaws.files.lines import FILLED, Line
from learnlaws.files.numbered import numbers_columns
from learnlaws.files.numerals import is_number
from learnlaws.files.separators import SEPARATORS, find_separator

CELLS_AT_ONCE = 2**20
NO_VALUE = MISSING - {"inf", "-inf"} | {"", "<na>", "#n/a", "-nan"}


class Picked(NamedTuple):
    """The line on which each row starts, and the cells of each column, which may be quoted."""

    lines: Sequence[int]
    columns: list[list[str]]
    separator: str
    notes: list[str]


class _Layout(NamedTuple):
    """`start` is the index of the first line below the header."""

    separator: str
    start: int
    width: int
    columns: list[int]


def pick(lines: list[str], names: list[str], separator: str | None, header: bool | None) -> Picked:
    """The columns with these names, or numbers from 1. The last of them holds numbers."""
    top = [Line(n, text) for n, text in enumerate(lines[:10_000], 1) if FILLED(text)]
    if not top:
        raise ValueError("no rows: the file is empty")
    notes = []
    if not (layout := _by_name(top, names, separator)):
        layout = _by_number(top, names, separator or find_separator(top), header)
        notes += [f"the rows were read from line {layout.start + 1}"] * (layout.start > 0)
    if len(set(layout.columns)) < len(names):
        raise ValueError("one column is named twice")
    end = len(lines)
    while end > layout.start and _is_no_row(Line(end, lines[end - 1]), layout):
        notes += [f"line {end} taken as a comment"] * bool(FILLED(lines[end - 1]))
        end -= 1
    body = lines[layout.start : end]
    return Picked(*(_plain(body, layout) or _quoted(body, layout)), layout.separator, notes)


def unquoted(cell: str) -> str:
    """The cell without its padding and quotes."""
    return cell.strip().strip('"').strip()


def _by_name(top: list[Line], names: list[str], separator: str | None) -> _Layout | None:
    """The header is the line that has most of the names. A sentence above it may have them too,
    but is not as wide as a row."""
    words = {name.strip().casefold() for name in names if not name.strip().isdecimal()}
    found: dict[tuple[int, ...], tuple[str, int, list[str]]] = {}
    for line in top[:MAX_HEADING] if words else ():
        for each in [separator] if separator else SEPARATORS.values():
            with suppress(ValueError):
                cells = split(line._replace(text=line.text.removeprefix("#")), each)
                named, is_split = len(words & set(map(str.casefold, cells))), len(cells) > 1
                fits = any(len(split(row, each)) == len(cells) for row in top[-5:] if row > line)
                rank = named, is_split and fits, is_split, each != " "
                found.setdefault(rank, (each, line.number, cells))
    if not found:
        return None
    separator, start, cells = found[max(found)]
    # The columns of `predict_proba` are named 0 and 1.
    columns = [
        cells.index(name)
        if name.isdecimal() and name in cells
        else label_column(tuple(cells), len(cells), name, ())
        for name in names
    ]
    return _Layout(separator, start, len(cells), columns)


def _by_number(top: list[Line], names: list[str], separator: str, header: bool | None) -> _Layout:
    """The rows start at the first line with a number in one of the columns."""
    rows = [(line, split(line, separator)) for line in top[:MAX_HEADING]]
    columns = [label_column(None, max(len(cells) for _, cells in rows), n, ()) for n in names]
    for line, cells in rows[bool(header) :]:
        if header is False or any(is_number(cells[j]) for j in columns if j < len(cells)):
            if header is None and line is top[0] and numbers_columns(list(filter(None, cells))):
                raise ValueError(
                    f"line {line.number}, {reprlib.repr(line.text)}, could be a row or a header "
                    "that numbers the columns: say which with --no-header or --header"
                )
            return _Layout(separator, line.number - 1, max(len(cells), max(columns) + 1), columns)
    raise ValueError(f"column {columns[-1] + 1} has no numbers")


def _is_no_row(line: Line, layout: _Layout) -> bool:
    """At the end of a file: an empty line, or a comment."""
    if not line.text.startswith("# "):
        return not FILLED(line.text)
    cells = split(line, layout.separator)
    return len(cells) < layout.width or not any(is_number(cells[j]) for j in layout.columns)


def _plain(body: list[str], layout: _Layout) -> tuple[Sequence[int], list[list[str]]] | None:
    """The columns, if each line is a row as it stands. A stray quote then does no harm."""
    separator, start, width, used = layout
    lines: Sequence[int] = range(start + 1, start + len(body) + 1)
    starts = set(map(itemgetter(slice(1)), body))  # These mostly show that no line is empty.
    if not (all(map(FILLED, starts)) or all(map(FILLED, body))):
        is_filled = list(map(FILLED, body))
        lines, body = list(compress(lines, is_filled)), list(compress(body, is_filled))
    if separator == " " or not all(
        map((width - 1).__eq__, map(str.count, body, repeat(separator)))
    ):
        return None
    columns: list[list[str]] = [[] for _ in used]
    step = CELLS_AT_ONCE // width + 1
    for n in range(0, len(body), step):
        text = separator.join(body[n : n + step])
        cells = text.split(separator)
        numbers = map(unquoted, set(cells[used[-1] :: width]) if '"' in text else ())
        if not all(is_number(cell) or cell.lower() in NO_VALUE for cell in numbers):
            return None  # A line is the rest of a quoted cell.
        for column, j in zip(columns, used, strict=True):
            column += cells[j::width]
    return lines, columns


def _quoted(body: list[str], layout: _Layout) -> tuple[Sequence[int], list[list[str]]]:
    """The same, where a quoted cell may hold separators and line breaks."""
    separator, start, width, used = layout
    texts = map(" ".join, map(str.split, body)) if separator == " " else body
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(
        map(add, texts, repeat("\n")), delimiter=separator, skipinitialspace=True, strict=True
    )
    lines, picked, wanted, line = [], list[str](), itemgetter(*used), start + 1
    try:
        for cells in reader:
            if len(cells) > width and any(map(str.strip, cells[width:])):
                raise ValueError(
                    f"line {line} has {len(cells)} cells, where the header has {width}. Name every "
                    "column, and put quotes around a cell that holds the separator"
                )
            if FILLED(body[line - start - 1]):
                lines.append(line)
                picked += wanted(cells if len(cells) >= width else cells + [""] * width)
            line = start + reader.line_num + 1
    except csv.Error:
        raise ValueError(f"line {line} has a quote that encloses no cell") from None
    return lines, [picked[j :: len(used)] for j in range(len(used))]
