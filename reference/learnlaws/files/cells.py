"""The text of a table, cut into cells: the separator, the decimal mark, the title and header."""

import csv
import re
import reprlib
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from learnlaws.definitions.arithmetic import exact

NUMBER = re.compile(r"[+-]?(\d+\.?|\d*[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
PLAIN = re.compile(r"([+-]?\d{1,30})[.,](\d{1,30})", re.ASCII)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
MISSING = {"nan", "inf", "-inf", "na", "n/a", "null", "none", "?"}
WORD_LABELS = {"true", "false", "yes", "no"}
DIGIT = re.compile(r"\d")
MAX_HEADING = 30
SEPARATORS = (";", ",", "\t", " ")  # A space stands for any run of spaces and tabs.


class Line(NamedTuple):
    number: int
    text: str


def split(line: Line, separator: str) -> list[str]:
    """The cells of a line, without quotes or padding.

    >>> split(Line(1, '"age, years", 2,'), ",")
    ['age, years', '2', '']
    """
    text = " ".join(line.text.split()) if separator == " " else line.text
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise ValueError(f"line {line.number}: {error}") from None
    return [cell.strip() for cell in cells]


def extent(cells: list[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1]), 0)


def layout(lines: list[Line]) -> tuple[str, range]:
    """The separator that finds the most numbers, and the columns that most rows fill."""
    spread = lines[:: len(lines) // 100 + 1]
    cut = {separator: [split(line, separator) for line in spread] for separator in SEPARATORS}
    separator = max(cut, key=lambda s: sum(_numbers(row) for row in cut[s] if len(row) > 1))
    rows = [row for row in cut[separator] if _numbers(row)]
    if not rows:
        raise ValueError("no rows of numbers, separated by spaces, tabs, commas or semicolons")
    width = Counter(map(extent, rows)).most_common(1)[0][0]
    margin = min(next(n for n, cell in enumerate(row) if cell) for row in rows)
    return separator, range(margin, width)


def heading(lines: list[Line], separator: str, width: int) -> tuple[list[Line], Line | None]:
    """The title lines and the header. A line that could be a mistyped row is neither."""
    title: list[Line] = []
    header = None
    for line in takewhile(lambda line: not _mostly_values(line), lines[:MAX_HEADING]):
        uncommented = Line(line.number, line.text.removeprefix("#"))
        cells = split(uncommented, separator)
        if header and _holds_values(cells):
            break
        if header:
            title.append(header)
        if extent(cells) == width and not _holds_values(cells):
            header = uncommented
        else:
            header = None
            title.append(line)
    # If no header follows, a line that looks like a row is read as data, not as a title.
    plain = takewhile(lambda line: not _like_a_row(line, separator, width), title)
    return title if header else list(plain), header


def decimal_comma(cells: Iterable[tuple[int, str]], separator: str) -> bool:
    """Whether these (line, cell) write 0,5 for a half. Refuses where 1,234 could be either."""
    first: dict[str, str] = {}
    # The marks known to be decimal. A semicolon separator implies a decimal comma.
    decimal = {","} if separator == ";" else {"."}
    for line, cell in cells:
        mark = "," if "," in cell else "." if "." in cell else ""
        if mark and not (mark in first and mark in decimal) and NUMBER.fullmatch(cell):
            first.setdefault(mark, f"line {line} has {reprlib.repr(cell)}")
            if not THOUSANDS.fullmatch(cell):
                decimal.add(mark)
    if len(first) == 2:
        both = " but ".join(first.values())
        raise ValueError(f"{both}: use one decimal mark, and no thousands separator")
    for mark in first.keys() - decimal:
        raise ValueError(
            f"{first[mark]}: is that a decimal or a thousands mark? "
            "Add a 0 to the end of a decimal, or remove the thousands marks"
        )
    return "," in first


def read_number(cell: str) -> Fraction:
    """The exact value of a decimal.

    >>> read_number("0,1"), read_number("-2.5E-3")
    (Fraction(1, 10), Fraction(-1, 400))
    """
    if plain := PLAIN.fullmatch(cell):  # A shortcut for most cells.
        whole, decimals = plain.groups()
        return Fraction(int(whole + decimals), 10 ** len(decimals))
    found = NUMBER.fullmatch(cell)
    if not found:
        raise ValueError(f"{reprlib.repr(cell)} is not a number" if cell else "the cell is empty")
    text = cell.replace(",", ".")
    if len(text) > 100 or len(found[2] or "") > 4:  # Only these can exceed the exponent limit.
        return exact(text, "the number")
    return Fraction(*Decimal(text).as_integer_ratio())


def _numbers(cells: list[str]) -> int:
    return sum(NUMBER.fullmatch(cell) is not None for cell in cells)


def _holds_values(cells: list[str]) -> bool:
    labelled = any(cell.lower() in WORD_LABELS for cell in cells[-1:])
    return labelled or any(NUMBER.fullmatch(cell) or cell.lower() in MISSING for cell in cells)


def _mostly_values(line: Line) -> bool:
    words = re.findall(r'[^\s;,"]+', line.text)  # A row may have the wrong separator.
    values = _numbers(words) + sum(word.lower() in WORD_LABELS for word in words)
    return 2 * values > len(words) and not line.text.startswith("#")


def _like_a_row(line: Line, separator: str, width: int) -> bool:
    if line.text.startswith("#"):
        return False
    cells = split(line, separator)
    if separator != " ":
        return extent(cells) > 1
    return _holds_values(cells) and (len(cells) == width or all(map(DIGIT.search, cells)))
