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
    """Why `weights.class` does not apply. If it does, the subject is left set up for it."""
    rows = easy_table(subject.schemas[0])
    if not isinstance(rows.truth[0], int | str):
        return NONE
    if "class_weight" in subject.signature.settings:
        costs = dict(zip(sorted(set(rows.truth)), cycle((25.0, 1.0, 3.0))))
        answer = subject.ask(replace(rows, class_weights=costs))
        if answer.failure and _finds_vector(subject):
            return ""
        if answer.failure and answer.failure.sort == "refused":
            return f"given class weights, the subject {answer.failure.what}"
        if subject.is_program and answer.values == subject.ask(rows).values:
            return "the program does not read class_weight"
        return "" if subject.takes_weights or _weighs_rows(subject) else NONE
    return "" if _finds_vector(subject) else NONE


def takes_balanced(subject: TableCaller) -> bool:
    """Whether class_weight="balanced" changes its answer on unequal classes."""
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
    """In a score such as macro F1, class weights may as well weigh each class's own score."""
    return subject.is_estimator or subject.is_pointwise


def _finds_vector(subject: TableCaller) -> bool:
    """Whether some setting is a vector whose entry k counts just where the label k is a truth."""
    schema = next((s for s in subject.schemas if as_vector(easy_table(s))), None)
    if schema is None or subject.is_program or subject.is_estimator:
        return False
    for name in sorted(_candidates(subject)):
        subject.class_vector = name
        if _weighs_rows(subject) and _goes_by_label(subject, easy_table(schema).unweighted()):
            return True
    subject.class_vector = ""
    return False


def _candidates(subject: TableCaller) -> Iterator[str]:
    """The settings that are None until they are given."""
    signature = subject.signature
    for name in signature.settings.keys() - {subject.weight_keyword, *subject.remote.target.params}:
        if _MAY_HOLD_THEM.search(name) and signature.values.get(name, "") is None:
            yield name


def _goes_by_label(subject: TableCaller, rows: Rows) -> bool:
    def is_moved_by(label: int, table: Rows) -> bool | None:
        ones = dict.fromkeys(sorted(set(rows.truth)), 1.0)
        even, uneven = (
            subject.ask(replace(table, class_weights=costs))
            for costs in (ones, ones | {label: 5.0})
        )
        return None if even.failure or uneven.failure else bool(gaps(even, uneven))

    def without(label: int) -> Rows:
        return rows.take(n for n, y in enumerate(rows.truth) if y != label)

    return all(is_moved_by(y, rows) and is_moved_by(y, without(y)) is False for y in (0, 1))
