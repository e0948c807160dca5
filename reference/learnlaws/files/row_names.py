"""Index columns, which name the rows and are no features.

A header, quoting or a count of the rows shows one. How the values are spread never does.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile

from learnlaws.files.cells import Grid, extent, sampled, split
from learnlaws.files.lines import Line
from learnlaws.files.numerals import NUMBER, is_number

# What a column without a name is called once pandas or readr has read it and saved it again.
UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)*|\.\.\.\d+")
# Names of an index that a feature could also have.
IDS = re.compile(r"(row|.*[ _.])?id|(?-i:.*[a-z]I[dD])|row[ _.]?names?|编号", re.IGNORECASE)
COUNTERS = re.compile(r"index|level_\d+|idx|row|n[or]\.?|序号|(?-i:X\.\d+)", re.IGNORECASE)
SERIAL = re.compile(r"\d{1,18}", re.ASCII)
# R quotes a row's number, and no other number. It calls a repeat of row 3 "3.1".
QUOTED_NAME = re.compile(r'"\d+(\.\d+)*"[\s,;]+[^\s,;"].*')
SENTENCE = re.compile(r"[A-Z][a-z]+( [a-z]{2,})+")


def is_count(cells: Iterable[str], size: int) -> bool:
    """Whether the cells are 0 to size - 1, or 1 to size, in any order.

    >>> is_count(["2", "0", "1"], 3), is_count(["2", "0", "3"], 3)
    (True, False)
    """
    numbers = set(map(int, takewhile(SERIAL.fullmatch, cells)))
    return len(numbers) == size > 0 and min(numbers) <= 1 and max(numbers) - min(numbers) < size


def counts_rows(grid: Grid, column: int) -> bool:
    """Whether this column is a count of the rows, in any order."""
    size, start = len(grid.rows), grid.column(column)
    cells = (grid.cells(line)[column] for line in grid.rows)
    return len(set(start)) == len(start) and is_count(cells, size)


def row_name_columns(grid: Grid) -> int:
    """How many columns at the left are known to be an index. Two columns are always left."""
    if grid.header is None:
        return int(grid.width > 2 and _is_quoted(grid))
    return len(list(takewhile(lambda column: _is_index(grid, column), range(grid.width - 2))))


def first_is_index(top: Line, below: Grid, *, is_ignored: bool) -> bool:
    """Whether column 1 is an index, below a line that is one name short, as in R's write.table.

    If not, the line is a title. Raises where it could be either.
    """
    first, is_prose = below.column(0), SENTENCE.fullmatch(top.text.strip())
    # pandas' to_string leaves the header blank above the index.
    is_aligned = top.text.startswith(" " * len(first[0])) and len(top.text) == len(
        below.rows[0].text
    )
    if _is_quoted(below) or is_aligned:
        return True
    counts = counts_rows(below, 0)
    if not counts and (is_prose or _has_fractions(first)):
        return False
    are_words = below.rows[0].text.startswith('"') or not any(map(is_number, first))
    if is_ignored or are_words or (counts and not is_prose):
        return True
    raise ValueError(
        f"line {top.number} has {extent(split(top, below.separator))} cells, where most rows have "
        f"{below.width}. If column 1 is an index, use --ignore 1; if the line is a title, start "
        "it with #; if a number has a thousands mark, remove that"
    )


def check_features(grid: Grid, features: Sequence[int], kept: Collection[int]) -> None:
    """Refuse a feature that may be an index, unless it is `kept`."""
    for column in sorted({*features} - {*kept}):
        name = grid.header[column] if grid.header else None
        if name is not None and UNNAMED.fullmatch(name):
            doubt = "has no name"
        elif column != features[0] or len(features) == 1:
            continue
        elif name and (IDS.fullmatch(name) or COUNTERS.fullmatch(name)):
            doubt = "" if _has_fractions(grid.column(column)) else f"is named {name!r}"
        else:
            doubt = "counts the rows" if _is_bare_count(grid, column) else ""
        if doubt:
            raise ValueError(
                f"column {column + 1} {doubt}, so it may be an index. Leave it out with "
                f"--ignore {column + 1}, or make it a feature with --keep {column + 1}"
            )


def _is_index(grid: Grid, column: int) -> bool:
    name = grid.header[column] if grid.header else ""
    if UNNAMED.fullmatch(name):
        return True
    if not (IDS.fullmatch(name) or COUNTERS.fullmatch(name)):
        return False
    cells = grid.column(column)
    is_key = IDS.fullmatch(name) or not any(map(is_number, cells))
    is_unique = len(set(cells)) == len(cells) and not _has_fractions(cells)
    return bool(is_key and is_unique) or counts_rows(grid, column)


def _is_bare_count(grid: Grid, column: int) -> bool:
    """Whether it counts the rows without a header, or under X, as R renames an unnamed column."""
    if grid.header:
        could_be = grid.header[column] == "X" and "Y" not in grid.header
    else:  # 1 to 4 is usual in a typed example: pandas counts from 0, and R quotes.
        could_be = column == 0 and (len(grid.rows) > 4 or "0" in grid.column(0))
    return could_be and len(grid.rows) > 2 and counts_rows(grid, column)


def _is_quoted(grid: Grid) -> bool:
    return all(QUOTED_NAME.fullmatch(line.text) for line in sampled(grid.rows))


def _has_fractions(cells: list[str]) -> bool:
    return any(NUMBER.fullmatch(cell) and re.search(r"[.,]\d*[1-9]", cell) for cell in cells)
