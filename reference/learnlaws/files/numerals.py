"""Numbers as a table writes them, with either decimal mark and with thousands marks."""

import re
import reprlib
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from learnlaws.exact.numbers import exact
from learnlaws.files.lines import Line

MARKS = {"point": ".", "comma": ","}
OTHER = {".": ",", ",": "."}
SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}"
BOOLEANS = {"true": "1", "false": "0"}

NUMBER = re.compile(r"[+-]?(\d+\.?|\d*[.,]\d+)([eE][+-]?\d+)?", re.ASCII)  # no thousands marks
# By decimal mark: a number with thousands marks.
GROUPED = {
    mark: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}([{other}'’ {SPACES}])\d{{3}}(\1\d{{3}})*([{mark}]\d+)?", re.ASCII
    )
    for mark, other in OTHER.items()
}
EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)  # 1.234: a decimal, or 1234
WHOLE = re.compile(r"[+-]?\d+", re.ASCII)
NO_PROOF = re.compile(rf"(?:(?:{EITHER.pattern}|[^.,\t]*)\t)*+", re.ASCII)
SHAPE = str.maketrans("23456789", "1" * 8)  # What a mark means depends only on the zeros.
# What `Decimals` reads, and is far within the limit on exponents.
_PLAIN = r"[+-]?+(?:\d{1,99}+\.?+\d{0,99}+|\.\d{1,99}+)(?:[eE][+-]?+\d{1,2}+)?+"
PLAIN_ROW = re.compile(rf"(?:{_PLAIN}\t)*+{_PLAIN}", re.ASCII)
WAY_OUT = "Give the decimal mark with --decimal point or --decimal comma"


class Cell(NamedTuple):
    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line} has {reprlib.repr(self.text)}"

    @property
    def mark(self) -> str:
        return "," if "," in self.text else "." if "." in self.text else ""


def is_grouped(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in GROUPED.values())


def is_number(cell: str) -> bool:
    """With whichever marks.

    >>> [is_number(cell) for cell in ("-2,5E3", "45 000", "1.234,5", "45 00", "nan")]
    [True, True, True, False, False]
    """
    return NUMBER.fullmatch(cell) is not None or is_grouped(cell)


def plain(cell: str, mark: str) -> str | None:
    """The number with a decimal point and no thousands marks, if `mark` can be its decimal mark.

    >>> plain("1.234", ","), plain("1.234", "."), plain("0,5", "."), plain("True", ".")
    ('1234', '1.234', None, '1')
    """
    if grouped := GROUPED[mark].fullmatch(cell):
        return cell.replace(grouped[1], "").replace(",", ".")
    if NUMBER.fullmatch(cell) and OTHER[mark] not in cell:
        return cell.replace(",", ".")
    return BOOLEANS.get(cell.lower())


def decimal_mark(
    rows: Sequence[Line], separator: str, known: str | None, large: Collection[int]
) -> str | None:
    """The decimal mark of rows whose cells are joined by tabs, or None if no cell has one.

    Raises where 1.234 could be a decimal or 1234. For a test file, `known` is the mark of a
    training file saved in the same way, and `large` are the columns in which that has thousands.
    """
    proof = next(_proofs(rows), None)
    proven = None if proof is None else "." if plain(proof.text, ".") else ","
    if not any(re.search(r"[.,]\d{3}(?!\d)", row.text) for row in rows):
        return proven or known
    usual = known or ("," if separator == ";" else ".")
    columns = _columns_without_proof(rows)
    if proof and proven:
        _check_one_mark(rows, proof, OTHER[proven], columns)
    beside_whole = separator != "," and any(
        all(WHOLE.fullmatch(cell.text) for cell in column) for column in columns.values()
    )
    found = proven or known
    for place, column in columns.items():
        doubts = [cell for cell in column if EITHER.fullmatch(cell.text)]
        if not doubts:
            continue
        # A writer that pads 45 to 45.000 would also pad 950.
        padded = [cell for cell in doubts if cell.text.endswith("0")]
        digits = max(
            (len(c.text.lstrip("+-")) for c in column if WHOLE.fullmatch(c.text)), default=0
        )
        are_round = padded == doubts and any(c.text.endswith("00") for c in padded)
        if proven:
            suspects = [c for c in padded if c.mark == proven and digits == 3 and are_round]
        elif known or (separator == "," and all(cell.mark == "." for cell in doubts)):
            # Here a decimal is so much likelier that 61.375 beside 72 is one.
            is_uneven = digits > 2 or (padded and digits) or place in large
            suspects, found = [c for c in padded or doubts if c.mark == usual and is_uneven], usual
        elif digits > 1 or (padded and digits) or (beside_whole and are_round) or place in large:
            suspects = padded or doubts
        else:
            suspects, found = [cell for cell in doubts if cell.mark != usual], usual
        if suspects:
            raise ValueError(f"{suspects[0]}: is that a decimal or a thousands mark? {WAY_OUT}")
    return found


def plain_rows(rows: Sequence[Line], mark: str, columns: Sequence[int]) -> Iterator[str]:
    """Each row with every cell made `plain`. `columns` are the cells' places in the file."""
    converted = lru_cache(2**12)(partial(_checked, mark=mark))
    for line, text in rows:
        pointed = text if "." in text else text.replace(mark, ".")
        if OTHER[mark] not in text and PLAIN_ROW.fullmatch(pointed):  # A shortcut for most rows.
            yield pointed
            continue
        cells = []
        for column, cell in zip(columns, text.split("\t"), strict=True):
            try:
                cells.append(converted(cell))
            except ValueError as error:
                raise ValueError(f"line {line}, column {column + 1}: {error}") from None
        yield "\t".join(cells)


def _checked(cell: str, mark: str) -> str:
    if not cell:
        raise ValueError("the cell is empty")
    if (text := plain(cell, mark)) is not None:
        if not PLAIN_ROW.fullmatch(text):
            exact(text, "the number")  # which refuses too large an exponent
        return text
    if is_number(cell):
        raise ValueError(f"{reprlib.repr(cell)} does not use {mark!r}: use one decimal mark")
    raise ValueError(f"{reprlib.repr(cell)} is not a number; --ignore leaves a column out")


def _proves(cell: str) -> bool:
    """Whether it is a number under one decimal mark only."""
    return ("." in cell or "," in cell) and not EITHER.fullmatch(cell) and is_number(cell)


def _proofs(rows: Sequence[Line]) -> Iterator[Cell]:
    for line, text in rows:
        if ("." in text or "," in text) and not NO_PROOF.fullmatch(text + "\t"):
            yield from (Cell(line, cell) for cell in text.split("\t") if _proves(cell))


def _columns_without_proof(rows: Sequence[Line]) -> dict[int, list[Cell]]:
    """For each column in which no cell shows the decimal mark, the first cell of each shape."""
    seen: dict[int, dict[str, Cell]] = {j: {} for j in range(rows[0].text.count("\t") + 1)}
    for line, text in rows:
        shapes = text.translate(SHAPE).split("\t")
        new = [j for j, column in seen.items() if shapes[j] not in column]
        cells = text.split("\t") if new else []
        for j in new:
            seen[j][shapes[j]] = Cell(line, cells[j])
            if _proves(cells[j]):
                del seen[j]
        if not seen:
            break
    return {j: list(column.values()) for j, column in seen.items()}


def _check_one_mark(
    rows: Sequence[Line], proof: Cell, other: str, columns: dict[int, list[Cell]]
) -> None:
    """Below 2,5 a cell 1.234 may be a slip, unless one such as 1.234,5 shows thousands marks."""
    with_other = [row for row in rows if other in row.text]
    if any(other in cell.text and is_grouped(cell.text) for cell in _proofs(with_other)):
        return
    for line, text in with_other:
        for j, cell in enumerate(text.split("\t")):
            if other in cell and j not in columns and EITHER.fullmatch(cell):
                raise ValueError(
                    f"{proof} but {Cell(line, cell)}: use one decimal mark, or if {other!r} marks "
                    f"thousands, say so with --decimal {'point' if other == ',' else 'comma'}"
                )
