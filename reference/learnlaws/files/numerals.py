"""Numbers as a table writes them, with either decimal mark and with thousands marks."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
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
AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)  # 1.234: a decimal, or 1234
WHOLE = re.compile(r"[+-]?\d+", re.ASCII)
NO_PROOF = re.compile(rf"(?:(?:{AMBIGUOUS.pattern}|[^.,\t]*)\t)*+", re.ASCII)
# What `Decimals` reads, and is far within the limit on exponents.
_PLAIN = r"[+-]?+(?:\d{1,99}+\.?+\d{0,99}+|\.\d{1,99}+)(?:[eE][+-]?+\d{1,2}+)?+"
PLAIN_ROW = re.compile(rf"(?:{_PLAIN}\t)*+{_PLAIN}", re.ASCII)


class CellText(NamedTuple):
    """The text of a cell, and the number of its line."""

    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line} has {reprlib.repr(self.text)}"


def is_grouped(cell: str) -> bool:
    """Whether it can be read as a number with thousands marks."""
    return any(pattern.fullmatch(cell) for pattern in GROUPED.values())


def is_number(cell: str) -> bool:
    """Whether it is a number under either decimal mark.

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


def decimal_mark(rows: Sequence[Line], separator: str, known: str | None) -> str | None:
    """The decimal mark of rows whose cells are joined by tabs, or None if no cell has one.

    Raises where 1.234 could be a decimal or 1234. For a test file, `known` is the mark of its
    training file, or "" if that has none.
    """
    if proof := next(_proofs(rows), None):
        mark = "." if plain(proof.text, ".") else ","
        _check_one_mark(rows, proof, OTHER[mark])
        return mark
    if not any("." in text or "," in text for _, text in rows):
        return known or None
    usual = known or ("," if separator == ";" else ".")
    # Between commas a point seldom marks thousands, so there 61.375 beside 72 is a decimal.
    digits = 2 if known or separator == "," else 1
    # For each column: its distinct cells, and the first line of each.
    columns: list[dict[str, int]] = [{} for _ in rows[0].text.split("\t")]
    for line, text in rows:
        for cells, cell in zip(columns, text.split("\t"), strict=True):
            cells.setdefault(cell, line)
    has_whole = separator != "," and any(all(map(WHOLE.fullmatch, cells)) for cells in columns)
    for cells in columns:
        if not (marked := list(filter(AMBIGUOUS.fullmatch, cells))):
            continue
        whole = [cell.lstrip("+-") for cell in cells if WHOLE.fullmatch(cell)]
        # A writer that pads 45 to 45.000 would also pad 950.
        padded = [cell for cell in marked if cell.endswith("0")]
        is_round = padded == marked and any(cell.endswith("00") for cell in padded)
        is_uneven = any(padded or len(cell) > digits for cell in whole)
        suspects = [cell for cell in marked if usual not in cell and not known]
        if known == "" or is_uneven or (has_whole and is_round and not known):
            suspects = padded or marked
        if suspects:
            suspect = CellText(cells[suspects[0]], suspects[0])
            raise ValueError(
                f"{suspect}: is that a decimal or a thousands mark? "
                "Give the decimal mark with --decimal point or --decimal comma"
            )
    return usual


def plain_row(row: Line, mark: str, columns: Sequence[int]) -> str:
    """The row with every cell made `plain`. `columns` are the cells' positions in the file."""
    pointed = row.text if "." in row.text else row.text.replace(mark, ".")
    if OTHER[mark] not in row.text and PLAIN_ROW.fullmatch(pointed):  # The fast path.
        return pointed
    cells = []
    for column, cell in zip(columns, row.text.split("\t"), strict=True):
        try:
            cells.append(_checked(cell, mark))
        except ValueError as error:
            raise ValueError(f"line {row.number}, column {column + 1}: {error}") from None
    return "\t".join(cells)


@lru_cache(2**12)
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
    return ("." in cell or "," in cell) and not AMBIGUOUS.fullmatch(cell) and is_number(cell)


def _proofs(rows: Sequence[Line]) -> Iterator[CellText]:
    for line, text in rows:
        if ("." in text or "," in text) and not NO_PROOF.fullmatch(text + "\t"):
            yield from (CellText(line, cell) for cell in text.split("\t") if _proves(cell))


def _check_one_mark(rows: Sequence[Line], proof: CellText, other: str) -> None:
    """Below 2,5 a cell 1.234 may be a typo, unless one such as 1.234,5 shows thousands marks."""
    with_other = [row for row in rows if other in row.text]
    if not with_other or any(other in c.text and is_grouped(c.text) for c in _proofs(with_other)):
        return
    proven = {j for _, text in rows for j, cell in enumerate(text.split("\t")) if _proves(cell)}
    for line, text in with_other:
        for j, cell in enumerate(text.split("\t")):
            if other in cell and j in proven and AMBIGUOUS.fullmatch(cell):
                raise ValueError(
                    f"{proof} but {CellText(line, cell)}: use one decimal mark, or if {other!r} "
                    f"marks thousands, say --decimal {'point' if other == ',' else 'comma'}"
                )
