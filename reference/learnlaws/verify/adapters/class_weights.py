"""Find by experiment how a subject takes class weights: a dictionary, a vector, or "balanced"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from learnlaws.laws.cases.classes import Balanced, as_vector
from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.judge.answers import gaps

NONE = "the subject has no class weights to set"
_MAY_HOLD_THEM = re.compile(r"(?i)weight|alpha|cost")


def why_none(subject: TableCaller) -> str:
    """Return why `weights.class` does not apply, or ""."""
    if subject.class_vector:
        return ""
    rows = easy_table(subject.schemas[0])
    if "class_weight" not in subject.signature.settings or not isinstance(rows.truth[0], int | str):
        return NONE
    answer = subject.ask(_weighed(rows))
    if answer.failure and answer.failure.category == "refused":
        return f"given class weights, the subject {answer.failure.what}"
    if subject.is_program and answer.values == subject.ask(rows).values:
        return "the program does not read class_weight"
    return "" if subject.takes_weights or (not answer.failure and _weighs_rows(subject)) else NONE


def _weighed(rows: Rows) -> Rows:
    return replace(rows, class_weights=dict(zip(rows.classes, cycle((25.0, 1.0, 3.0)))))


def takes_balanced(subject: TableCaller) -> bool:
    """True if class_weight="balanced" changes the answer on imbalanced classes."""
    if subject.is_program or "class_weight" not in subject.signature.settings:
        return False
    for variant in (1, 2, 3):
        rows = easy_table(subject.schemas[0], variant).unweighted()
        if not isinstance(rows.truth[0], int | str):
            return False
        balanced = subject.ask(Balanced.of(rows))
        if balanced.failure or gaps(balanced, subject.ask(rows)):
            return not balanced.failure
    return False


def _weighs_rows(subject: TableCaller) -> bool:
    """False for a score such as macro F1, where class weights may weight per-class scores."""
    return subject.is_estimator or subject.is_pointwise


def find_vector(subject: TableCaller) -> None:
    """Set `class_vector` to a parameter whose entry k matters only if the label k is a target."""
    names = sorted(_candidates(subject)) if subject.signature.is_function else []
    rows = next(filter(as_vector, map(easy_table, subject.schemas)), None) if names else None
    if not rows or ("class_weight" in names and not subject.ask(_weighed(rows)).failure):
        return
    for name in names:
        subject.class_vector = name
        if _weighs_rows(subject) and _goes_by_label(subject, rows.unweighted()):
            return
    subject.class_vector = ""


def _candidates(subject: TableCaller) -> Iterator[str]:
    """Yield the parameters that default to None and are named like class weights."""
    signature = subject.signature
    for name in signature.settings.keys() - {subject.weight_keyword, *subject.remote.target.params}:
        if _MAY_HOLD_THEM.search(name) and signature.values.get(name, "") is None:
            yield name


def _goes_by_label(subject: TableCaller, rows: Rows) -> bool:
    def is_moved_by(label: int, table: Rows) -> bool | None:
        ones = dict.fromkeys(rows.classes, 1.0)
        even, uneven = (
            subject.ask(replace(table, class_weights=costs))
            for costs in (ones, ones | {label: 5.0})
        )
        return None if even.failure or uneven.failure else bool(gaps(even, uneven))

    def without(label: int) -> Rows:
        return rows.take(n for n, y in enumerate(rows.truth) if y != label)

    return all(is_moved_by(y, rows) and is_moved_by(y, without(y)) is False for y in (0, 1))
