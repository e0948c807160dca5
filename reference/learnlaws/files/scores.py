"""A table's columns of labels, scores and weights."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnlaws.files.cells import is_value
from learnlaws.files.formats import read_text
from learnlaws.files.labels import Labels, label_of, read_labels
from learnlaws.files.lines import Line, split_lines
from learnlaws.files.numerals import CellText, decimal_mark, plain
from learnlaws.files.output import plural
from learnlaws.files.picking import NO_VALUE, pick, unquoted


class ScoreOptions(NamedTuple):
    """The columns, by name or by number from 1, and what settles a file that is in doubt."""

    label: str
    score: str
    weight: str | None = None
    positive: str | None = None
    drop_missing: bool = False
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None


class ScoreTable(NamedTuple):
    """The rows that have all their values. A truth is +1 or -1."""

    scores: NDArray[np.float64]
    truths: NDArray[np.int8]
    weights: NDArray[np.float64] | None
    labels: Labels
    notes: list[str]


def read_scores(path: Path | str, options: ScoreOptions, like: Labels | None = None) -> ScoreTable:
    """Read a file. For a test file, `like` are the labels of the first one."""
    try:
        return _table(Path(path), options, like)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _table(path: Path, options: ScoreOptions, like: Labels | None) -> ScoreTable:
    text = read_text(path, options.encoding, options.sheet)
    given = {"label": options.label, "score": options.score, "weight": options.weight}
    names = {role: name for role, name in given.items() if name is not None}
    numbers, columns, separator, remarks = pick(
        split_lines(text.text),
        list(names.values()),
        text.separator or options.separator,
        text.has_header or options.header,
    )
    roles = dict(zip(names, columns, strict=True))
    has_no_comma = separator == "," and '"' not in text.text
    mark = options.decimal or ("." if has_no_comma else _mark(numbers, columns[1:], separator))
    values = {role: _floats(role, numbers, roles[role], mark) for role in list(roles)[1:]}
    spellings = {cell: unquoted(cell) for cell in set(roles["label"])}
    missing = {role: np.isnan(column) for role, column in values.items()}
    # Beside a class that is a word, such as "fraud", "none" is a class too.
    accept = like.positive if like else options.positive or "1"
    no_label = NO_VALUE if is_value(accept) else NO_VALUE - {"none"}
    if absent := {cell for cell, label in spellings.items() if label.lower() in no_label}:
        missing["label"] = np.fromiter(map(absent.__contains__, roles["label"]), bool)
    is_kept = ~np.any(list(missing.values()), axis=0)
    notes = [f"{path.name}: {note}" for note in (*text.notes, *remarks)]
    if dropped := len(numbers) - int(is_kept.sum()):
        n = int(is_kept.argmin())
        role = next(role for role in roles if role in missing and missing[role][n])
        if not options.drop_missing:
            raise ValueError(
                f"line {numbers[n]}: the {role} is missing; --drop-missing leaves out such rows "
                f"({dropped:,} here)"
            )
        notes.append(
            f"{path.name}: dropped {dropped:,} {plural('row', dropped)} with a missing value, "
            f"the first on line {numbers[n]}"
        )
        numbers, roles["label"] = (list(compress(c, is_kept)) for c in (numbers, roles["label"]))  # type: ignore[assignment]
        values = {role: column[is_kept] for role, column in values.items()}
    if not numbers:
        raise ValueError("no row has all its values" if dropped else "no rows below the header")
    if (weights := values.get("weight")) is not None and (weights.min() < 0 or not weights.any()):
        is_negative = f"line {numbers[int((weights < 0).argmax())]}: the weight is negative"
        raise ValueError(is_negative if weights.any() else "all weights are zero")
    truths, labels = _truths(numbers, roles["label"], options.positive, like)
    return ScoreTable(values["score"], truths, weights, labels, notes)


def _mark(numbers: Sequence[int], columns: list[list[str]], separator: str) -> str:
    if separator == "," and not any("," in "".join(column) for column in columns):
        return "."
    texts = map("\t".join, zip(*(map(unquoted, column) for column in columns), strict=True))
    return decimal_mark(list(map(Line, numbers, texts)), separator, None) or "."


def _floats(role: str, numbers: Sequence[int], cells: list[str], mark: str) -> NDArray[np.float64]:
    """NaN stands for a missing value."""

    def read(cell: str) -> float:
        text = unquoted(cell)
        if text.lower() in NO_VALUE:
            return np.nan
        if not np.isfinite(value := float(plain(text, mark) or "inf")):
            at = CellText(numbers[cells.index(cell)], text)
            raise ValueError(f"{at} as its {role}, which is not a finite number")
        return value

    if mark == "." and "_" not in "".join(cells):
        with suppress(ValueError):
            if not np.isinf(values := np.fromiter(map(float, cells), float, len(cells))).any():
                return values
    known = {cell: read(cell) for cell in dict.fromkeys(cells)}
    return np.fromiter(map(known.__getitem__, cells), float, len(cells))


def _truths(
    numbers: Sequence[int], cells: list[str], positive: str | None, like: Labels | None
) -> tuple[NDArray[np.int8], Labels]:
    spelt = {cell: unquoted(cell) for cell in dict.fromkeys(cells)}
    if len(set(map(label_of, spelt.values()))) > 2:  # Only all the rows show the odd one out.
        read_labels([CellText(n, spelt[c]) for n, c in zip(numbers, cells, strict=True)], positive)
    texts = [CellText(0, text) for text in spelt.values()]
    labels = read_labels(texts, like.positive if like else positive, must_occur=not like)
    if like and len({*labels.used, *like.used, like.positive}) > 2:
        ours, theirs = (" and ".join(sorted(each.used)) for each in (labels, like))
        raise ValueError(f"it has the labels {ours}, but the first file has {theirs}")
    sign = dict(zip(spelt, labels.signs, strict=True))
    return np.fromiter(map(sign.__getitem__, cells), np.int8, len(cells)), labels
