"""A table's columns of labels, scores and weights. Its other columns may hold anything."""

import csv
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnlaws.files.cells import split
from learnlaws.files.columns import label_column
from learnlaws.files.formats import read_text
from learnlaws.files.header import MAX_HEADING, MISSING
from learnlaws.files.labels import Labels, label_of, read_labels
from learnlaws.files.lines import FILLED, Line, split_lines
from learnlaws.files.numbered import numbers_columns
from learnlaws.files.numerals import CellText, decimal_mark, is_number, plain
from learnlaws.files.output import plural
from learnlaws.files.separators import SEPARATORS, find_separator

CELLS_AT_ONCE = 2**20
NO_VALUE = MISSING - {"inf", "-inf"} | {"", "<na>", "#n/a", "-nan"}


class ScoreOptions(NamedTuple):
    """The columns, by name or by number from 1, and what settles a file that is in doubt."""

    label: str
    score: str
    weight: str | None = None
    positive: str | None = None
    drop_missing: bool = False
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


class ScoreTable(NamedTuple):
    """The rows that have all their values. A truth is +1 or -1."""

    scores: NDArray[np.float64]
    truths: NDArray[np.int8]
    weights: NDArray[np.float64] | None
    labels: Labels
    notes: list[str]


class _Layout(NamedTuple):
    """`start` is the index of the first line below the header."""

    separator: str
    start: int
    width: int
    columns: list[int]


def read_scores(path: Path | str, options: ScoreOptions, like: Labels | None = None) -> ScoreTable:
    """Read a file. For a test file, `like` are the labels of the first one."""
    try:
        return _table(Path(path), options, like)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _table(path: Path, options: ScoreOptions, like: Labels | None) -> ScoreTable:
    text = read_text(path, options.encoding, options.sheet)
    lines = split_lines(text.text)
    layout = _layout(lines, text.separator or options.separator, options, text.has_header)
    numbers, columns = _plain_cells(lines, layout) or _quoted_cells(lines, layout)
    roles = dict(zip(("label", "score", "weight"), columns, strict=False))
    mark = options.decimal or _mark(numbers, columns[1:], layout.separator)
    values = {role: _floats(role, numbers, roles[role], mark) for role in list(roles)[1:]}
    spellings = {cell: _unquoted(cell) for cell in set(roles["label"])}
    missing = {role: np.isnan(column) for role, column in values.items()}
    if absent := {cell for cell, label in spellings.items() if label.lower() in NO_VALUE}:
        missing["label"] = np.fromiter(map(absent.__contains__, roles["label"]), bool)
    is_kept = ~np.any(list(missing.values()), axis=0)
    notes = list(text.notes)
    if dropped := len(numbers) - int(is_kept.sum()):
        n = int(is_kept.argmin())
        role = next(role for role in roles if role in missing and missing[role][n])
        if not options.drop_missing:
            raise ValueError(
                f"line {numbers[n]}: the {role} is missing; --drop-missing leaves out such rows "
                f"({dropped:,} here)"
            )
        notes.append(
            f"{path.name}: dropped {dropped:,} {plural('row', dropped)} with a missing value, "
            f"the first on line {numbers[n]}"
        )
        numbers, roles["label"] = (list(compress(c, is_kept)) for c in (numbers, roles["label"]))  # type: ignore[assignment]
        values = {role: column[is_kept] for role, column in values.items()}
    if not numbers:
        raise ValueError("no row has all its values" if dropped else "no rows below the header")
    if (weights := values.get("weight")) is not None and (weights.min() < 0 or not weights.any()):
        is_negative = f"line {numbers[int((weights < 0).argmax())]}: the weight is negative"
        raise ValueError(is_negative if weights.any() else "all weights are zero")
    truths, labels = _truths(numbers, roles["label"], options.positive, like)
    return ScoreTable(values["score"], truths, weights, labels, notes)


def _layout(
    lines: list[str], separator: str | None, options: ScoreOptions, has_header: bool
) -> _Layout:
    """The header is the line that has the names, or else whatever is above the first score."""
    names = [name for name in (options.label, options.score, options.weight) if name is not None]
    top = [Line(n, text) for n, text in enumerate(lines[:10_000], 1) if FILLED(text)]
    words = {name.strip().casefold() for name in names if not name.strip().isdecimal()}
    found = []
    for line in top[:MAX_HEADING] if words else ():
        for each in [separator] if separator else SEPARATORS.values():
            with suppress(ValueError):
                cells = split(line._replace(text=line.text.removeprefix("#")), each)
                named = words & {cell.casefold() for cell in cells}
                # A sentence above the table may name the columns too, but a row is not as wide.
                below = (len(split(row, each)) for row in top[-5:] if row > line)
                found.append(
                    (len(named), len(cells) > 1 and len(cells) in below, line, each, cells)
                )
    if found:
        *_, line, separator, cells = max(
            found, key=lambda each: (*each[:2], len(each[4]) > 1, each[3] != " ")
        )
        columns = [label_column(tuple(cells), len(cells), name, ()) for name in names]
        layout = _Layout(separator, line.number, len(cells), columns)
    else:
        header = has_header or options.header
        layout = _numbered(top, separator or find_separator(top), names, header)
    if len(set(layout.columns)) < len(names):
        raise ValueError("one column is named twice, among the label, the score and the weight")
    return layout


def _numbered(top: list[Line], separator: str, names: list[str], header: bool | None) -> _Layout:
    if not top:
        raise ValueError("no rows: the file is empty")
    width = max(len(split(line, separator)) for line in top[:MAX_HEADING])
    columns = [label_column(None, width, name, ()) for name in names]
    for line in top[:MAX_HEADING]:
        cells = split(line, separator)
        score = cells[columns[1]] if len(cells) > columns[1] else "a title"
        has_values = is_number(score) or (score.lower() in NO_VALUE and any(map(is_number, cells)))
        if has_values and header and line is top[0]:
            return _Layout(separator, line.number, len(cells), columns)
        if (
            has_values
            and header is None
            and numbers_columns(list(filter(None, cells)))
            and line is top[0]
            and len(cells) > 2
        ):
            raise ValueError(
                f"line {line.number}, {reprlib.repr(line.text)}, could be a row or a header that "
                "numbers the columns: say which with --no-header or --header"
            )
        if has_values:
            return _Layout(
                separator, line.number - 1, max(len(cells), *(j + 1 for j in columns)), columns
            )
    raise ValueError(f"column {columns[1] + 1} has no numbers, so it cannot be the score")


def _plain_cells(lines: list[str], layout: _Layout) -> tuple[Sequence[int], list[list[str]]] | None:
    """The lines' numbers and the columns, if each line has just the header's separators.

    A quote then encloses no separator, so a stray one in free text does no harm.
    """
    separator, start, width, used = layout
    end = next((n for n in range(len(lines), start, -1) if FILLED(lines[n - 1])), start)
    body = lines[start:end]
    if separator == " " or set(map(str.count, body, repeat(separator))) != {width - 1}:
        return None
    columns: list[list[str]] = [[] for _ in used]
    step = CELLS_AT_ONCE // width + 1
    for n in range(0, len(body), step):
        cells = separator.join(body[n : n + step]).split(separator)
        for column, j in zip(columns, used, strict=True):
            column += cells[j::width]
    numbers: Sequence[int] = range(start + 1, end + 1)
    if not all(map(FILLED, set(columns[0]))):  # A spreadsheet saves an empty row with separators.
        is_filled = list(map(FILLED, body))
        return list(compress(numbers, is_filled)), [list(compress(c, is_filled)) for c in columns]
    return numbers, columns


def _quoted_cells(lines: list[str], layout: _Layout) -> tuple[Sequence[int], list[list[str]]]:
    """The same, where a quoted cell may hold separators and line breaks."""
    _, _, width, used = layout
    numbers, columns = [], [list[str]() for _ in used]
    for number, cells in _records(lines, layout):
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise ValueError(
                f"line {number} has {len(cells)} cells, where the header has {width}; "
                "a cell that holds the separator needs quotes"
            )
        numbers.append(number)
        for column, j in zip(columns, used, strict=True):
            column.append(cells[j] if j < len(cells) else "")
    return numbers, columns


def _records(lines: list[str], layout: _Layout) -> Iterator[tuple[int, list[str]]]:
    separator, start, *_ = layout
    body = lines[start:] if separator != " " else [" ".join(x.split()) for x in lines[start:]]
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(
        (f"{x}\n" for x in body), delimiter=separator, skipinitialspace=True, strict=True
    )
    read = 0
    try:
        for cells in reader:
            if FILLED(body[read]) and not body[read].startswith("# "):
                yield start + read + 1, cells
            read = reader.line_num
    except csv.Error:
        raise ValueError(
            f"line {start + read + 1} has a quote that does not enclose a cell"
        ) from None


def _unquoted(cell: str) -> str:
    return cell.strip().strip('"').strip()


def _mark(numbers: Sequence[int], columns: list[list[str]], separator: str) -> str:
    if separator == "," and not any("," in "".join(column) for column in columns):
        return "."
    texts = map("\t".join, zip(*(map(_unquoted, column) for column in columns), strict=True))
    return decimal_mark(list(map(Line, numbers, texts)), separator, None) or "."


def _floats(role: str, numbers: Sequence[int], cells: list[str], mark: str) -> NDArray[np.float64]:
    """NaN stands for a missing value."""

    def read(cell: str) -> float:
        text = _unquoted(cell)
        if text.lower() in NO_VALUE:
            return np.nan
        if not np.isfinite(value := float(plain(text, mark) or "inf")):
            at = CellText(numbers[cells.index(cell)], text)
            raise ValueError(f"{at} as its {role}, which is not a finite number")
        return value

    if mark == "." and "_" not in "".join(cells):
        with suppress(ValueError):
            if not np.isinf(values := np.fromiter(map(float, cells), float, len(cells))).any():
                return values
    known = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return np.fromiter(map(known.__getitem__, cells), float, len(cells))


def _truths(
    numbers: Sequence[int], cells: list[str], positive: str | None, like: Labels | None
) -> tuple[NDArray[np.int8], Labels]:
    spelt = {cell: _unquoted(cell) for cell in dict.fromkeys(cells)}
    if len(set(map(label_of, spelt.values()))) > 2:  # Only all the rows show the odd one out.
        read_labels([CellText(n, spelt[c]) for n, c in zip(numbers, cells, strict=True)], positive)
    texts = [CellText(0, text) for text in spelt.values()]
    labels = read_labels(texts, like.positive if like else positive, must_occur=not like)
    if like and len({*labels.used, *like.used, like.positive}) > 2:
        ours, theirs = (" and ".join(sorted(each.used)) for each in (labels, like))
        raise ValueError(f"it has the labels {ours}, but the first file has {theirs}")
    sign = dict(zip(spelt, labels.signs, strict=True))
    return np.fromiter(map(sign.__getitem__, cells), np.int8, len(cells)), labels
