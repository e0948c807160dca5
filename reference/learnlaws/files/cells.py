"""The lines of a table, split into cells, and the columns that the rows fill."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from learnlaws.files.lines import Line
from learnlaws.files.numerals import BOOLEANS, NUMBER, SPACES, is_number

WORD_LABELS = {"true", "false", "yes", "no"}
NARROW_GROUPS = re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}([{SPACES}]\d{{3}})+(?!\d)")


class Grid(NamedTuple):
    """The rows of a file. They are split on demand, since all the cells may not fit in memory."""

    header: tuple[str, ...] | None
    rows: list[Line]
    cells: Callable[[Line], list[str]]
    width: int
    separator: str
    notes: list[str]

    def column(self, column: int) -> list[str]:
        """The first thousand cells of a column."""
        return [self.cells(line)[column] for line in self.rows[:1000]]


def split(line: Line, separator: str) -> list[str]:
    """The cells of a line, without quotes or padding.

    >>> split(Line(1, '"age, years", 2,'), ",")
    ['age, years', '2', '']
    """
    text = line.text
    if separator == " ":
        # Beside ordinary spaces, a no-break or thin one in 45 000 separates no cells.
        if not text.isascii() and (" " in text or "\t" in text):
            text = NARROW_GROUPS.sub(lambda number: "".join(number[0].split()), text)
        if '"' not in text:
            return text.split()
        text = " ".join(text.split())
    if '"' not in text:
        cells = text.split(separator)
        if text.isascii() and " " not in text and (separator == "\t" or "\t" not in text):
            return cells
    else:
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise ValueError(f"line {line.number}: {error}") from None
    return list(map(str.strip, cells))


def extent(cells: list[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)


def cells_in(line: Line, separator: str, columns: range) -> list[str]:
    """The cells of a row, which must fill no other columns."""
    cells = split(line, separator)
    if len(cells) < columns.stop or extent(cells) > columns.stop:
        raise ValueError(
            f"line {line.number} has {extent(cells)} cells, where most rows have {columns.stop}"
        )
    if any(cells[: columns.start]):
        raise ValueError(f"line {line.number} fills a first column that other rows leave empty")
    return cells[columns.start : columns.stop]


def sampled(lines: list[Line]) -> list[Line]:
    """Up to 100 evenly spaced lines, and fewer if they are very long."""
    wanted = max(3, min(100, 10**6 // len(lines[-1].text))) if lines else 1
    return lines[:: len(lines) // wanted + 1]


def find_columns(lines: list[Line], separator: str) -> range:
    """The columns that most rows fill."""
    cut = [split(line, separator) for line in sampled(lines)]
    rows = [row for row in cut if count_values(row)]
    if not rows:
        raise ValueError("no rows of numbers, separated by spaces, tabs, commas or semicolons")
    # A tie goes to the later rows, since the first may be a header that is one name short.
    width = Counter(map(extent, reversed(rows))).most_common(1)[0][0]
    margin = min(next(n for n, cell in enumerate(row) if cell) for row in rows)
    return range(margin, width)


def mostly_values(line: Line) -> bool:
    """Whether most of its words are numbers or labels, and it is not a comment."""
    words = re.findall(r'[^\s;,|"]+', line.text)  # A row may have the wrong separator.
    return 2 * sum(map(is_value, words)) > len(words) and not line.text.startswith("#")


def is_value(word: str) -> bool:
    """Whether it is a number, or a word such as true or no."""
    return NUMBER.fullmatch(word) is not None or word.lower() in WORD_LABELS


def count_values(cells: list[str]) -> int:
    """How many of the cells are numbers or booleans."""
    return sum(is_number(cell) or cell.lower() in BOOLEANS for cell in cells)
