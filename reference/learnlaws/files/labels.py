"""A column of labels, as +1 and -1."""

import reprlib
from collections import Counter

from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.files.cells import NUMBER, read_number

CODINGS = (("1", "-1"), ("1", "0"), ("true", "false"), ("yes", "no"))  # accept, reject


def read_labels(cells: list[tuple[int, str]]) -> tuple[list[int], frozenset[str]]:
    """The signs of these (line, cell), and the labels that the column uses.

    >>> signs, used = read_labels([(1, "+1"), (2, "0"), (3, "1.0")])
    >>> signs, sorted(used)
    ([1, -1, 1], ['0', '1'])
    """
    written = Counter(cell for _, cell in cells)
    label = {c: str(read_number(c)) if NUMBER.fullmatch(c) else c.lower() for c in written}
    # The coding that fits the most rows, so that the message points at the odd one out.
    accept, reject = max(CODINGS, key=lambda two: sum(written[c] for c in label if label[c] in two))
    for line, cell in cells:
        if label[cell] not in (accept, reject):
            raise ValueError(
                f"line {line}: the label {reprlib.repr(cell)} is neither {accept} nor {reject}. "
                "Labels are 1/-1, 1/0, true/false or yes/no; --label names another column"
            )
    return [ACCEPT if label[c] == accept else REJECT for _, c in cells], frozenset(label.values())


def same_coding(one: frozenset[str], other: frozenset[str]) -> bool:
    """A file with one class agrees with any coding that has its label."""
    return any(one | other <= set(coding) for coding in CODINGS)
