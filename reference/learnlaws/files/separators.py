"""Which mark separates the cells of a table, when a space or a comma may also be inside one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile

from learnlaws.files.cells import (
    Grid,
    count_values,
    extent,
    is_value,
    mostly_values,
    sampled,
    split,
)
from learnlaws.files.lines import Line
from learnlaws.files.numerals import CellText, is_grouped

# In the order that settles a tie. A space stands for any run of spaces and tabs.
SEPARATORS = {"semicolon": ";", "tab": "\t", "comma": ",", "space": " ", "bar": "|"}
BLANK = re.compile(r"[^\S\t]")
LEADING_ZERO = re.compile(r"0\d\d([.,]\d+)?")


def find_separator(lines: list[Line]) -> str:
    """The separator that yields the most numeric cells."""
    some = sampled(lines)

    def found(separator: str) -> int:
        with suppress(ValueError):  # With the wrong one, a cell can be too long for `csv`.
            rows = [split(line, separator) for line in some]
            return sum(count_values(row) for row in rows if len(row) > 1)
        return 0

    separator = max(SEPARATORS.values(), key=found)
    return _tab_or_space(some) if separator == " " else separator


def check_unsplit(grid: Grid, features: Sequence[int]) -> None:
    """Refuse two columns that look like the halves of numbers such as 45 000 or 45,000."""
    if grid.header or grid.separator not in (" ", ","):
        return
    rows = [grid.cells(line) for line in sampled(grid.rows)]
    for j in sorted(set(features) & {j + 1 for j in features}):
        pairs = [row[j - 1] + grid.separator + row[j] for row in rows]
        if all(map(is_grouped, pairs)) and any(LEADING_ZERO.fullmatch(row[j]) for row in rows):
            raise ValueError(
                f"{CellText(grid.rows[0].number, pairs[0])}: is that one number with a thousands "
                "mark, or two? Remove the marks, or if it is two, name the --separator"
            )


def _tab_or_space(lines: list[Line]) -> str:
    """Spaces find more values than tabs do, but they may be inside cells: 45 000, or Room 12."""
    start = len(lines) - len(list(dropwhile(lambda line: not mostly_values(line), lines)))
    above, rows = (lines[:start], lines[start:]) if lines[start:] else (lines[:1], lines[1:])
    if not rows or not all("\t" in line.text.strip() for line in rows):
        return " "
    spaced = [
        CellText(n, c) for n, text in rows for c in split(Line(n, text), "\t") if BLANK.search(c)
    ]
    groups = [cell for cell in spaced if is_grouped(cell.text)]
    if any(_holds_several(cell.text) for cell in spaced if not is_grouped(cell.text)):
        return " "
    by_space = {len(split(line, " ")) for line in rows}
    if not groups or len(by_space) > 1:
        return "\t"
    if any(LEADING_ZERO.fullmatch(word) for cell in groups for word in cell.text.split()):
        return "\t"
    by_tab = {extent(split(line, "\t")) for line in rows}
    fits = {
        separator
        for separator, widths in (("\t", by_tab), (" ", by_space))
        for line in above[-1:]
        if extent(split(Line(line.number, line.text.removeprefix("#")), separator)) in widths
    }
    if len(fits) == 1:  # The header tells.
        return fits.pop()
    raise ValueError(
        f"{groups[0]}: is that one number with a thousands mark, or two? "
        "Say --separator tab for one, or --separator space for two"
    )


def _holds_several(cell: str) -> bool:
    values = list(filter(is_value, cell.split()))
    return len(values) > 1 or any("." in value for value in values)
