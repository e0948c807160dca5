"""Leading columns that name or number the rows, as pandas and R save them. They are no features."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, pairwise, takewhile
from math import gcd

from learnlaws.files.cells import Grid, extent, split, spread
from learnlaws.files.lines import Line
from learnlaws.files.numerals import NUMBER, is_number

# What a column without a name is called once pandas or readr has read it and saved it again.
UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)*|\.\.\.\d+")
RESET = re.compile(r"index|level_\d+")  # what pandas' reset_index calls it
# Names that a feature could also have, so the cells must agree.
IDS = re.compile(r"(row|.*[ _.])?id|(?-i:.*[a-z]I[dD])|row[ _.]?names?|编号", re.IGNORECASE)
COUNTERS = re.compile(r"index|idx|row|n[or]\.?|序号", re.IGNORECASE)
FROM_R = re.compile(r"X(\.\d+)?")  # what R calls a column without a name
SERIAL = re.compile(r"\d{1,18}", re.ASCII)
QUOTED_NAME = re.compile(r'"\d+"[\s,;]+[^\s,;"][^"]*("[^"]*")?\s*')
SMALL = re.compile(r"[+-]?1?\d", re.ASCII)  # as in a table that is made up by hand
ENOUGH = 8  # With fewer rows, a feature may well count them by chance.
MANY = 50  # With fewer rows, a feature such as age may well have no value twice.
YEARS = range(1800, 2101)
SENTENCE = re.compile(r"[A-Z][a-z]+( [a-z]{2,})+")


def count_rows(cells: list[str]) -> bool:
    """Whether they are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(cells == [str(n) for n in range(start, start + len(cells))] for start in (0, 1))


def are_distinct_names(cells: list[str]) -> bool:
    """All different, and each a word or a serial number."""
    return len(set(cells)) == len(cells) and all(
        SERIAL.fullmatch(cell) or not NUMBER.fullmatch(cell) for cell in cells
    )


def is_quoted_name(line: Line) -> bool:
    """R quotes a row's number, and no other number."""
    return QUOTED_NAME.fullmatch(line.text) is not None


def row_name_columns(grid: Grid) -> int:
    """How many columns at the left are known to name the rows. Two columns are always left."""
    if grid.header is None:
        are_quoted = grid.width > 2 and all(map(is_quoted_name, grid.rows[:ENOUGH]))
        return int(are_quoted and are_distinct_names(grid.column(0)))
    places = range(grid.width - 2)
    return len(list(takewhile(lambda place: _names_rows(grid, place), places)))


def first_names_rows(top: Line, below: Grid, *, is_ignored: bool) -> bool:
    """Whether column 1 names the rows below a line that is one name short, as in R's write.table.

    If not, the line is a title. Raises where it cannot be told.
    """
    first, is_prose = below.column(0), SENTENCE.fullmatch(top.text.strip())
    if is_quoted_name(below.rows[0]):
        return True
    if is_prose and not count_rows(first):
        return False
    are_serial = all(map(SERIAL.fullmatch, first))
    # A title is seldom indented or cut by commas, so below such a line row names may repeat.
    is_header = below.separator != " " or top.text.startswith(" ")
    if are_serial and not is_prose:
        runs = _runs(list(map(int, first)))
        if count_rows(first) or (is_header and 0 < 3 * runs <= len(first)):
            return True
    if not (are_distinct_names(first) or (are_serial and is_header) or numbers_rows(below, 0)):
        return False
    if is_ignored or below.rows[0].text.startswith('"') or not any(map(is_number, first)):
        return True
    raise ValueError(
        f"line {top.number} has {extent(split(top, below.separator))} cells, where most rows have "
        f"{below.width}. If column 1 names the rows, use --ignore 1; if the line is a title, start "
        "it with #; if a number has a thousands mark, remove that"
    )


def check_features(grid: Grid, features: Sequence[int], kept: Collection[int]) -> None:
    """Refuse a feature that may be row names, unless it is `kept`."""
    for place in sorted({*features} - {*kept}):
        name, column = _name(grid, place), place + 1
        if grid.header and (
            not name or (UNNAMED.fullmatch(name) and are_distinct_names(grid.column(place)))
        ):
            raise ValueError(
                f"column {column} has no name; if it counts rows, use --ignore {column}, "
                f"and if it is a feature, --keep {column}"
            )
        if place == features[0] and len(features) > 1 and _may_be_index(grid, features):
            raise ValueError(
                f"column {column} may number the rows, as an index that pandas or R saved does. "
                f"Leave it out with --ignore {column}, or make it a feature with --keep {column}"
            )


def numbers_rows(grid: Grid, place: int) -> bool:
    """Whether the cells look like an index: whole, sliced, joined, shuffled or resampled."""
    is_varied = len(set(grid.column(place))) >= ENOUGH  # If not, a pass over the file is spared.
    if not (numbers := _whole_numbers(grid, place) if is_varied else []):
        return False
    size, low, high, distinct = len(numbers), min(numbers), max(numbers), len(set(numbers))
    if low in YEARS and high in YEARS:
        return False
    if len(steps := {b - a for a, b in pairwise(numbers)}) == 1:
        # 10, 20, 30 is a scale, and 18, 19, 20 may be ages.
        return steps == {1} and (low <= 1 or high > 120 or size >= MANY)
    if runs := _runs(numbers):  # Hours and grids also start again, but often.
        return size >= runs * max(ENOUGH, runs + 1)
    starts_near_zero = low * size <= 5 * high
    if distinct == size:
        # N draws from M numbers are all different with a chance of about exp(-N²/2M).
        if size >= MANY:
            return size**2 >= 4 * (high - low)
        return starts_near_zero and size**2 >= 10 * high
    # N draws from N rows find about 63% of them. So may a feature, but then the next is like it.
    is_resampled = size >= 30 and 0.85 * size <= high < size and 0.5 < distinct / size < 0.75
    if not (is_resampled and starts_near_zero):
        return False
    return not size / 2 < max(_whole_numbers(grid, place + 1), default=0) < 2 * size


def _may_be_index(grid: Grid, features: Sequence[int]) -> bool:
    """Whether the first feature has both the name, if any, and the cells of an index."""
    place, *others = features
    name = _name(grid, place)
    is_from_r = FROM_R.fullmatch(name) and "Y" not in (grid.header or ())
    is_suspect = is_from_r or IDS.fullmatch(name) or COUNTERS.fullmatch(name)
    if not (is_suspect if grid.header else place == 0):
        return False
    return numbers_rows(grid, place) or _stands_out(grid, place, others)


def _stands_out(grid: Grid, place: int, others: Sequence[int]) -> bool:
    """Whether a short index or a thin sample of one would explain a column unlike the `others`."""
    cells = grid.column(place)
    if not len(set(cells)) == len(cells) > 2 or not all(map(SERIAL.fullmatch, cells)):
        return False
    rows = list(map(grid.cells, spread(grid.rows)))
    rest = [[row[j] for row in rows] for j in others]
    if count_rows(cells) and cells != ["1", "2", "3"]:  # which is typed too often
        return not all(map(SMALL.fullmatch, chain(*rest)))
    if count_rows(sorted(cells, key=int)) and all(map(_has_fraction, chain(*rest))):
        return True
    with_fractions = sum(any(map(_has_fraction, column)) for column in rest)
    return 2 * with_fractions > len(rest) and _could_be_sampled(list(map(int, cells)))


def _could_be_sampled(numbers: list[int]) -> bool:
    """Whether different numbers are spread as rows drawn from a table are, or are long like ids."""
    size, low, high = len(numbers), min(numbers), max(numbers)
    is_scale = len({b - a for a, b in pairwise(numbers)}) == 1 or gcd(*numbers) % 5 == 0
    if is_scale or (low in YEARS and high in YEARS):
        return False
    if high <= 120:  # Ages start higher, and counts soon repeat.
        return size > 5 and 6 * low <= high and size**2 >= 2 * high
    starts_near_zero = low * size <= 5 * high and (high >= 1000 or 3 * low < high)
    return starts_near_zero or low >= 10**5


def _names_rows(grid: Grid, place: int) -> bool:
    name = _name(grid, place)
    if UNNAMED.fullmatch(name) or RESET.fullmatch(name):
        is_quoted = place == 0 and is_quoted_name(grid.rows[0])  # R calls a repeat of 3 "3.1".
        return is_quoted or not any(map(_has_fraction, grid.column(place)))
    if IDS.fullmatch(name) and are_distinct_names(grid.column(place)):
        return True
    is_from_r = FROM_R.fullmatch(name) and name != "X"  # X alone is too usual a feature.
    is_suspect = is_from_r or IDS.fullmatch(name) or COUNTERS.fullmatch(name)
    return bool(is_suspect) and count_rows(grid.column(place))


def _whole_numbers(grid: Grid, place: int) -> list[int]:
    """Every cell of the column, or none if one is not a whole number."""
    cells = (grid.cells(line)[place] for line in grid.rows)
    numbers = list(map(int, takewhile(SERIAL.fullmatch, cells)))
    return numbers if len(numbers) == len(grid.rows) else []


def _runs(numbers: list[int]) -> int:
    """How many times they count up from 0, or 0 if they do anything else."""
    count_up = numbers[0] == 0 and all(b in (0, a + 1) for a, b in pairwise(numbers))
    return numbers.count(0) if count_up else 0


def _name(grid: Grid, place: int) -> str:
    return grid.header[place] if grid.header else ""


def _has_fraction(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None and re.search(r"[.,]\d*[1-9]", cell) is not None
