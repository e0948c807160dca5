"""What the verifier asks a worker to prove, and what the worker answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from learnlaws.laws.cases.rows import Cell
from learnlaws.laws.oracle import Oracle

Range: TypeAlias = Literal["real", "nonnegative", "positive", "probability"]
Column: TypeAlias = Range | tuple[Cell, ...]
"""The range of a column's unknowns, or its labels, of which every combination is tried."""


@dataclass(frozen=True, kw_only=True)
class Task:
    """One law, on all the cases of one size."""

    most_paths: int
    rows: int = 1


@dataclass(frozen=True, kw_only=True)
class TableTask(Task):
    """A law of a metric or a statistic.

    `weighted` and `unweighted` are the adapter's source for a call, or "" if it has no such call.
    `not_normalised` is why scaling the weights may change the subject's answer, or "".
    """

    law: str
    columns: Mapping[str, Column]
    weight_field: str
    weighted: str
    unweighted: str
    oracle: Oracle | None
    not_normalised: str


@dataclass(frozen=True, kw_only=True)
class DefinitionTask(Task):
    """The comparison with a definition. `source` calls the subject on `given` and `then`."""

    definition: str
    source: str


@dataclass(frozen=True)
class Outcome:
    """How a task ended.

    proved: the law holds on all its `paths`, which cover the `scope`, but for the `exceptions`.
      It `is_vacuous` if every path is one of those, and `is_last` if the cases have no size.
    refuted: it fails on real numbers, at or near one of the `cases`.
    too large: the budget ran out, or z3 gave up.
    not followed: the code does something that is not modelled.
    """

    status: Literal["proved", "refuted", "too large", "not followed"]
    reason: str = ""
    paths: int = 0
    scope: str = ""
    exceptions: Sequence[str] = ()
    is_vacuous: bool = False
    is_last: bool = False
    cases: Sequence[object] = ()
