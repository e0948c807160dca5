"""What stands above the rows of a table: a title, a header of names, and units."""

import re
import reprlib
from functools import partial
from itertools import dropwhile, takewhile

from learnlaws.files.cells import WORD_LABELS, Grid, cells_in, extent, mostly_values, split
from learnlaws.files.lines import Line
from learnlaws.files.numbered import numbers_columns
from learnlaws.files.numerals import BOOLEANS, is_number
from learnlaws.files.row_names import SENTENCE, first_is_index

MAX_HEADING = 30
MISSING = {"nan", "inf", "-inf", "na", "n/a", "null", "none", "?"}
DIGIT = re.compile(r"\d")
UNIT = re.compile(r"\(.*\)|\[.*\]|[-–—%]*")  # as no column is named


def read_heading(
    lines: list[Line], separator: str, columns: range, *, first_is_ignored: bool, header: bool
) -> Grid:
    """The rows below the title and a header of names. A closing comment is no row either.

    With `header`, the first of two lines that could be the header is taken.
    """
    title, top = _heading(lines, separator, columns.stop, header)
    rows = lines[len(title) + bool(top) :]
    cells = partial(cells_in, separator=separator, columns=columns)
    closing = list(takewhile(lambda line: line.text.startswith("# "), reversed(rows)))
    if len(closing) < len(rows):
        del rows[len(rows) - len(closing) :]
    grid = Grid(tuple(cells(top)) if top else None, rows, cells, len(columns), separator, [])
    if rows and not top and columns.start == 0:
        # R's write.table gives the column of row names no place in the header.
        first = rows[0] if len(split(rows[0], separator)) == grid.width - 1 else None
        below = grid._replace(rows=rows[bool(first) :])
        # pandas' to_string puts the name of the index on a line of its own, below the header.
        has_index_name = len(title) > 1 and len(title[-1].text.split()) == 1
        above = title[:-1] if has_index_name and title[-2].text.startswith(" ") else title
        short = first or (above[-1] if above else None)
        if (
            short
            and _is_one_short(short, below)
            and first_is_index(short, below, is_ignored=first_is_ignored)
        ):
            grid, top = below._replace(header=("", *split(short, separator))), short
    for line in sorted({*title, *([top] if top else [])}):
        part = "a title" if top is None or line < top else "units"
        what = "the header" if line is top else f"{part}: {reprlib.repr(line.text.strip())}"
        grid.notes.append(f"line {line.number} taken as {what}")
    if rows[-1:] != lines[-1:] and rows:
        grid.notes.append(f"line {closing[-1].number} and any below it taken as a comment")
    return grid


def headed(grid: Grid) -> Grid:
    """The grid with its first row as the header."""
    top, *rows = grid.rows
    names = tuple(grid.cells(_uncommented(top)))
    notes = [*grid.notes, f"line {top.number} taken as the header"]
    return grid._replace(header=names, rows=rows, notes=notes)


def _heading(
    lines: list[Line], separator: str, width: int, first_wins: bool
) -> tuple[list[Line], Line | None]:
    """The lines of title and units, and the header. One that could be a mistyped row is neither."""
    above: list[Line] = []
    names: dict[Line, list[str]] = {}  # of each line that has one for each column
    for line in takewhile(lambda line: not mostly_values(line), lines[:MAX_HEADING]):
        cells = split(_uncommented(line), separator)
        if names and above[-1] in names and _holds_values(cells):
            break
        above.append(line)
        if extent(cells) == width and not _holds_values(cells):
            names[line] = cells[:width]
    # The header is the last of these lines, or the one before it if the last gives units.
    options = [line for line in above[-2:] if line in names]
    if above and above[-1] not in names and (separator == " " or above[-1].text.startswith("#")):
        options = []
    if not options:
        return list(takewhile(lambda line: not _like_a_row(line, separator, width), above)), None
    top = options[0]
    if len(options) == 2 and not _gives_units(names[options[1]], names[top]):
        is_title = top.text.startswith("#") or SENTENCE.fullmatch(top.text.strip())
        if is_title or top.number + 1 < options[1].number or not _are_names(names[top]):
            top = options[1]
        elif not first_wins:
            raise ValueError(
                f"lines {top.number} and {options[1].number} could each be the header. If the "
                "second gives units, say --header; if the first is a title, start it with #"
            )
    return [line for line in above if line is not top], _uncommented(top)


def _uncommented(line: Line) -> Line:
    return Line(line.number, line.text.removeprefix("#"))


def _are_names(cells: list[str]) -> bool:
    """Whether they differ, and none is blank or a unit, apart from an index at the left."""
    names = list(dropwhile(lambda cell: not cell, cells))
    return len(set(names)) == len(names) and not any(map(UNIT.fullmatch, names))


def _gives_units(cells: list[str], above: list[str]) -> bool:
    return _are_names(above) and not _are_names(cells)


def _is_one_short(line: Line, below: Grid) -> bool:
    """Whether this line could name every column but the first."""
    names = split(line, below.separator)
    if (
        line.text.startswith("#")
        or not below.rows
        or not 1 < extent(names) == len(names) == below.width - 1
    ):
        return False
    are_values = _holds_values(names) or all(name[0].isdigit() for name in names if name)
    return not are_values or numbers_columns(list(filter(is_number, names)))


def _holds_values(cells: list[str]) -> bool:
    if any(map(is_number, cells)) or any(cell.lower() in WORD_LABELS for cell in cells[-1:]):
        return True
    # One such word among names is a name, and Na is sodium. A row has only its label beside them.
    words = sum(cell != "Na" and cell.lower() in {*MISSING, *BOOLEANS} for cell in cells)
    return words >= max(1, sum(map(bool, cells)) - 1)


def _like_a_row(line: Line, separator: str, width: int) -> bool:
    if line.text.startswith("#"):
        return False
    cells = split(line, separator)
    if separator != " ":
        return extent(cells) > 1
    return _holds_values(cells) and (len(cells) == width or all(map(DIGIT.search, cells)))
