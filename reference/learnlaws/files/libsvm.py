"""LIBSVM format: a label, and then index:value for each feature that is not 0."""

import re
import reprlib
from collections.abc import Sequence
from typing import NamedTuple

from learnlaws.files.cells import sampled
from learnlaws.files.lines import Line
from learnlaws.files.numerals import CellText, plain_row
from learnlaws.solvers.decimals import SparseDecimals

LIKE_A_ROW = re.compile(r"\s*[^\s:]+(\s+qid:\d+)?(\s+\d+:[^\s:;]+)+\s*", re.ASCII)
ROW = re.compile(r"\s*+[^\s:]++(?:\s++\d{1,18}+:[^\s:]++)*+\s*+", re.ASCII)
QUERY = re.compile(r"\sqid:\d+")


class SparseRow(NamedTuple):
    """One line: its label, its indices, and their values joined by tabs."""

    label: CellText
    indices: tuple[int, ...]
    values: str


def is_libsvm(lines: list[Line]) -> bool:
    """Whether most lines that hold more than a label are in this format."""
    texts = [text for _, text in _uncommented(sampled(lines)) if len(text.split(maxsplit=1)) > 1]
    return 2 * sum(LIKE_A_ROW.fullmatch(text) is not None for text in texts) > len(texts)


def read_libsvm(
    lines: list[Line], training: range | None
) -> tuple[list[SparseRow], range, list[str]]:
    """The rows, the features' indices, and notes. A test file has the indices of its `training`."""
    rows = list(map(_row, _uncommented(lines)))
    found = {index for row in rows for index in row.indices}
    own = range(min(min(found), 1), max(found) + 1)
    indices = training or own
    if own.start < indices.start or (own.start, own.stop) == (indices.start + 1, indices.stop + 1):
        raise ValueError(
            f"its indices go from {own[0]} to {own[-1]}, but those of the training file from "
            f"{indices[0]} to {indices[-1]}: save both with the same first index or, if both "
            "count from 0, add 0:0 to a line of the file that lacks that index"
        )
    notes = [f"read as LIBSVM, with the indices {indices[0]} to {indices[-1]}"]
    if unseen := sum(index not in indices for index in found):
        notes.append(f"features that the training file lacks have the weight 0: {unseen:,}")
    return rows, indices, notes


def sparse_features(
    rows: list[SparseRow], indices: range, features: Sequence[int], mark: str
) -> SparseDecimals:
    """The matrix of these `features`, which are positions in `indices`."""
    column_of = {indices[feature]: column for column, feature in enumerate(features)}
    texts, columns = [], []
    for label, used, text in rows:
        pairs = zip(used, text.split("\t"), strict=False)
        values = {index: value for index, value in pairs if index in column_of}
        line = Line(label.line, "\t".join(values.values()))
        texts.append(plain_row(line, mark, [i - indices.start for i in values]) if values else "")
        columns.append(tuple(map(column_of.__getitem__, values)))
    return SparseDecimals(tuple(texts), tuple(columns), len(features))


def _uncommented(lines: list[Line]) -> list[Line]:
    cut = (Line(n, text.partition("#")[0]) for n, text in lines)
    return [
        Line(n, QUERY.sub("", text) if "qid" in text else text) for n, text in cut if text.strip()
    ]


def _row(line: Line) -> SparseRow:
    if not ROW.fullmatch(line.text):
        raise ValueError(
            f"line {line.number}, {reprlib.repr(line.text.strip())}, is not a label and then pairs "
            "index:value, as the other lines are"
        )
    label, *words = re.findall(r"[^\s:]+", line.text, re.ASCII)
    indices = tuple(map(int, words[::2]))
    if len(set(indices)) < len(indices):
        raise ValueError(f"line {line.number} has an index twice")
    return SparseRow(CellText(line.number, label), indices, "\t".join(words[1::2]))
