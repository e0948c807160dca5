"""What the verifier asks a worker to prove, and what the worker answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from learnlaws.laws.cases.rows import Cell
from learnlaws.laws.oracle import Oracle

Range: TypeAlias = Literal["real", "positive", "probability"]
Column: TypeAlias = Range | tuple[Cell, ...]
"""The range of a column's unknowns, or its labels, of which every combination is tried."""


@dataclass(frozen=True)
class Task:
    """One law, on all the tables of one size.

    `weighted` and `unweighted` are the adapter's source for a call, or "" if it has no such call.
    `not_normalised` is why scaling the weights may change the subject's answer, or "".
    """

    law: str
    rows: int
    columns: Mapping[str, Column]
    weight_field: str
    weighted: str
    unweighted: str
    oracle: Oracle | None
    not_normalised: str
    most_paths: int


@dataclass(frozen=True)
class Outcome:
    """How a task ended.

    proved: the law holds on all its `paths`, but for the `exceptions`, for these `weights`.
      It `is_vacuous` if every path is an exception.
    refuted: it fails on real numbers near one of the `tables`, which are given as JSON.
    too large: the budget ran out, or z3 gave up.
    not followed: the code does something that is not modelled.
    """

    status: Literal["proved", "refuted", "too large", "not followed"]
    reason: str = ""
    paths: int = 0
    is_vacuous: bool = False
    weights: str = ""
    exceptions: Sequence[str] = ()
    tables: Sequence[Mapping[str, Any]] = ()
