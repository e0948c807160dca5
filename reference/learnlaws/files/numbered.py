"""A first row of whole numbers: an example, or the header that pandas gives to unnamed columns."""

import reprlib
from collections.abc import Callable, Sequence

from learnlaws.files.cells import Grid, extent, sampled, split
from learnlaws.files.labels import first_labels, label_of
from learnlaws.files.numerals import is_number
from learnlaws.files.row_names import COUNTERS, SERIAL, UNNAMED, counts_rows, is_count

MANY_ROWS = 8  # Above fewer, a first row is often the shortest by chance.


def numbers_columns(numbers: list[str]) -> bool:
    """0, 1, 2 or 1, 2, 3; or 0, 1, 0 or 0, 0, 1, where a series was joined to a frame."""
    count = [str(n) for n in range(len(numbers) + 1)]
    usual = count[:-1], count[1:], [*count[:-2], "0"], ["0", *count[:-2]]
    return len(numbers) > 1 and numbers in usual


def is_numbered_header(
    grid: Grid, label_in: Callable[[tuple[str, ...]], int], known: Sequence[str]
) -> bool:
    """Whether the first row is such a header. Raises if it could as well be an example.

    `label_in` finds the label's column. For a test file, `known` are the training file's names.
    """
    top, rest = grid.rows[0], grid._replace(rows=grid.rows[1:])
    if not rest.rows or extent(split(top, grid.separator)) < grid.width:
        return False
    names = grid.cells(top)
    numbers = list(filter(is_number, names))
    if not numbers or not all(map(SERIAL.fullmatch, numbers)):
        return False
    in_order, counts = numbers_columns(numbers), is_count(numbers, len(numbers))
    if UNNAMED.fullmatch(names[0]) or COUNTERS.fullmatch(names[0]):
        # An empty first cell may also be a missing value.
        return bool(names[0]) or in_order or counts or counts_rows(rest, 0)
    if in_order and len(numbers) > 5:
        return True
    if not in_order and (len(set(numbers)) < len(numbers) or numbers != names):
        return False

    label = label_in(tuple(names))
    labels = first_labels((rest.cells(line)[label] for line in rest.rows), 2)
    if len(labels) == 2 and label_of(names[label]) not in labels:
        return in_order  # Otherwise it is refused as a third label, which may be a typo.
    if not is_number(names[label]) or (len(set(numbers)) < len(numbers) and names[label] != "0"):
        return False  # pandas repeats a name only where it joined the labels to the features.

    below = [[cell.lstrip("+-") for cell in grid.cells(line)] for line in sampled(rest.rows)]
    columns = list(zip(*below, strict=True))
    # No example has the label 1 among 1.0 and 0.0, or the features 0, 1, 2 among decimals.
    are_decimal = [not any(map(SERIAL.fullmatch, cells)) for cells in columns]
    if in_order and (are_decimal[label] or sum(are_decimal) > 2):
        return True
    # A name stands out if every cell below it is longer, as with 1 above 0.25 or above 4500.
    stands_out = [min(map(len, cells)) > len(n) for n, cells in zip(names, columns, strict=True)]
    is_typed = " " in top.text or bool(grid.notes) or counts_rows(grid, 0)
    are_small = max(map(int, numbers)) < max(20, 2 * grid.width)
    is_unlike = any(stands_out) if are_small else sum(stands_out) >= max(3, grid.width - 1)
    if (
        sorted(names) == sorted(known)
        or (in_order and len(numbers) > 2 and counts and numbers[0] == "0")
        or (not is_typed and (numbers == ["0", "1"] or (len(numbers) > 3 and (in_order or counts))))
        or (is_unlike and (len(rest.rows) >= MANY_ROWS or ((in_order or counts) and not is_typed)))
    ):
        raise ValueError(
            f"line {top.number}, {reprlib.repr(top.text.strip())}, could be an example or a header "
            "that numbers the columns: say which with --no-header or --header"
        )
    return False
