"""A column of two labels, as +1 and -1."""

import reprlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.exact.numbers import exact
from learnlaws.files.numerals import NUMBER, CellText

CODINGS = (("1", "-1"), ("1", "0"), ("true", "false"), ("yes", "no"))  # accept, reject


class Labels(NamedTuple):
    """Both `used` and `positive` are in the form that `label_of` gives."""

    signs: list[int]
    used: frozenset[str]
    positive: str


@lru_cache(maxsize=16)
def label_of(cell: str) -> str:
    """The canonical spelling of a label.

    >>> label_of("+1.0"), label_of("Yes")
    ('1', 'yes')
    """
    return str(exact(cell.replace(",", "."), "a label")) if NUMBER.fullmatch(cell) else cell.lower()


def first_labels(cells: Iterable[str], count: int) -> set[str]:
    """The first `count` distinct labels, or all if there are fewer."""
    labels = set()
    for cell in cells:
        labels.add(label_of(cell))
        if len(labels) == count:
            break
    return labels


def read_labels(cells: list[CellText], positive: str | None, *, must_occur: bool = True) -> Labels:
    """Map labels to ±1. Without `positive`, the label to accept, they are one of the `CODINGS`.

    >>> read_labels([CellText(1, "+1"), CellText(2, "0"), CellText(3, "1.0")], None).signs
    [1, -1, 1]
    >>> read_labels([CellText(1, "R"), CellText(2, "M")], "m").signs
    [-1, 1]
    """
    written = Counter(cell.text for cell in cells)
    label = {text: label_of(text) for text in written}
    rows: Counter[str] = Counter()
    for text, times in written.items():
        rows[label[text]] += times
    spelt = {label[text]: text for text in reversed(written)}
    if len(rows) > 2:
        # The two that fit the most rows, so that the message points at the odd one out.
        commonest = tuple(found for found, _ in rows.most_common(2))
        two = max((*CODINGS, commonest), key=lambda pair: sum(rows[found] for found in pair))
        line, odd = next(cell for cell in cells if label[cell.text] not in two)
        is_top = line == cells[0].line and len(rows) == 3
        advice = (
            "if the line is a header, say --header" if is_top else "--label names another column"
        )
        one, other = (reprlib.repr(spelt.get(found, found))[1:-1] for found in two)
        raise ValueError(
            f"line {line}: the label {reprlib.repr(odd)} is neither {one} nor {other}. A table has "
            f"two labels, and this column has {len(rows):,}; {advice}"
        )
    listed = " and ".join(reprlib.repr(spelt[found]) for found in rows)
    summary = f"the labels are {listed}" if len(rows) == 2 else f"every label is {listed}"
    accept = next((coding[0] for coding in CODINGS if set(rows) <= set(coding)), None)
    if positive is not None:
        usual, accept = accept, label_of(positive.strip())
        if must_occur and accept not in rows and accept != usual:
            raise ValueError(f"{summary}, but --positive is {reprlib.repr(positive)}")
    if accept is None:
        raise ValueError(
            f"{summary}: name the one to accept with --positive, or another column with --label"
        )
    signs = [ACCEPT if label[cell.text] == accept else REJECT for cell in cells]
    return Labels(signs, frozenset(rows), accept)
