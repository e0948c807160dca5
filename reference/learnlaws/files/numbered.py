"""A first row of whole numbers: an example, or the header that pandas gives to unnamed columns."""

import re
import reprlib
from collections.abc import Callable, Sequence
from math import prod
from statistics import fmean

from learnlaws.files.cells import Grid, extent, split, spread
from learnlaws.files.labels import label_of
from learnlaws.files.numerals import is_number
from learnlaws.files.row_names import ENOUGH, RESET, SERIAL, UNNAMED, count_rows, numbers_rows

DECIMAL = re.compile(r"[+-]?\d*[.,]\d+([eE][+-]?\d+)?")


def numbers_columns(numbers: list[str]) -> bool:
    """0, 1, 2 or 1, 2, 3; or 0, 1, 0 or 0, 0, 1, where a series was joined to a frame."""
    joined = any(_joined(len(numbers), place) == numbers for place in (0, len(numbers) - 1))
    return joined or (len(numbers) > 1 and count_rows(numbers))


def is_numbered(
    grid: Grid, label_in: Callable[[tuple[str, ...]], int], known: Sequence[str]
) -> bool:
    """Whether the first row is such a header. Raises if it could as well be an example.

    `label_in` finds the label's column. For a test file, `known` are the training file's names.
    """
    top, rest = grid.rows[0], grid.rows[1:]
    if not rest or extent(split(top, grid.separator)) < grid.width:
        return False
    names = grid.cells(top)
    numbers = list(filter(is_number, names))
    if not numbers or not all(map(SERIAL.fullmatch, numbers)):
        return False
    in_order = numbers_columns(numbers)
    if UNNAMED.fullmatch(names[0]) or RESET.fullmatch(names[0]):
        # An empty first cell may also be a missing value.
        has_index = numbers_rows(grid._replace(rows=rest), 0)
        return bool(names[0]) or in_order or _are_reordered(numbers) or has_index
    if in_order and len(numbers) > 5:
        return True
    if not in_order and (len(set(numbers)) < len(numbers) or numbers != names):
        return False

    place = label_in(tuple(names))
    labels = _two_labels(grid, place)
    if label_of(names[place]) not in labels:
        if len(labels) == 2:
            return in_order  # Otherwise it is refused as a third label, which may be a typo.
    elif not is_number(names[place]):
        return False
    if len(set(numbers)) < len(numbers) and names != _joined(len(names), place):
        return False  # pandas repeats a name only where the labels were joined to the features.

    below = list(zip(*map(grid.cells, spread(rest)), strict=True))
    has_decimals = [all(map(DECIMAL.fullmatch, cells)) for cells in below]
    # No example has the label 1 among 1.0 and 0.0, or the features 0, 1, 2 among decimals.
    if in_order and (has_decimals[place] or (len(numbers) > 3 and sum(has_decimals) > 2)):
        return True
    if sorted(names) == sorted(known) or _could_be_header(grid, numbers, below, sum(has_decimals)):
        raise ValueError(
            f"line {top.number}, {reprlib.repr(top.text.strip())}, could be an example or a header "
            "that numbers the columns: say which with --no-header or --header"
        )
    return False


def _could_be_header(
    grid: Grid, numbers: list[str], below: Sequence[Sequence[str]], decimal_columns: int
) -> bool:
    """Whether the first row is too much like a header, or too unlike the rest, to pass as data."""
    top, size = grid.rows[0], len(below[0])
    in_order = numbers_columns(numbers)
    are_small = max(map(int, numbers)) < 2 * grid.width
    all_decimals = decimal_columns == grid.width - 1
    if size >= ENOUGH and decimal_columns and (are_small or (all_decimals and grid.width > 2)):
        return True
    if size > 2 and all_decimals and are_small and " " not in top.text:
        return in_order or grid.width > 2
    if in_order and len(numbers) > 2 and numbers == _counting(len(numbers)):
        return True
    if size >= ENOUGH and _is_far_below(numbers, below):
        return True
    if " " in top.text or grid.notes or count_rows(grid.column(0)):  # as in a typed file
        return False
    if numbers == ["0", "1"] or (len(numbers) > 3 and (in_order or _are_reordered(numbers))):
        return True
    # 0,1,0 and 1,2,0 are also usual rows, so they are doubted only if the others are unlike them.
    shares = [cells.count(name) / size for name, cells in zip(grid.cells(top), below, strict=True)]
    if len(numbers) > 2 and _are_reordered(numbers):
        return prod(shares) < 1 / 200
    return in_order and size >= ENOUGH and sum(share < 1 / 20 for share in shares) > 1


def _is_far_below(numbers: list[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether they are small, and one is far less than the whole numbers in its column."""
    if len(numbers) < len(below) or max(map(int, numbers)) >= 20:
        return False
    share = max(
        fmean(bool(SERIAL.fullmatch(cell)) and int(cell) > 3 * int(name) + 10 for cell in cells)
        for name, cells in zip(numbers, below, strict=True)
    )
    return share == 1 or (share > 1 / 2 and len(numbers) > 3 and _are_reordered(numbers))


def _two_labels(grid: Grid, place: int) -> set[str]:
    """The first two that occur below the first row."""
    labels = set()
    for line in grid.rows[1:]:
        labels.add(label_of(grid.cells(line)[place]))
        if len(labels) == 2:
            break
    return labels


def _counting(size: int) -> list[str]:
    return [str(n) for n in range(size)]


def _joined(size: int, place: int) -> list[str]:
    """The names of a frame, with a series joined to it at this place."""
    names = _counting(size - 1)
    return [*names[:place], "0", *names[place:]]


def _are_reordered(numbers: list[str]) -> bool:
    return count_rows(sorted(numbers, key=int))
