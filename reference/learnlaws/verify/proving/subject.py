"""The subject that the laws call on unknowns. Every call is checked against one on floats."""

import copy
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NoReturn, cast

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.oracle import Oracle
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.symbolic.paths import Unproved
from learnlaws.verify.proving.arithmetic import is_finite, read
from learnlaws.verify.proving.arrays import Array, Symbolic, cells_of
from learnlaws.verify.proving.following import SymbolicTrace, Trace
from learnlaws.verify.proving.quotients import Value, float_at, logging_conditions
from learnlaws.verify.proving.task import Task
from learnlaws.verify.proving.variables import Point, point_where
from learnlaws.verify.subject.places import one_line

POINTS_TRIED = 3
"""On the edge of a branch, rounding may take floats the other way, so other points are tried."""


class SymbolicSubject(WeightedSubject):
    """Calls the subject by the adapter's source. An answer is a number, or None if it has none."""

    def __init__(self, subject: object, params: Mapping[str, object], task: Task) -> None:
        self._subject, self._params, self._task = subject, params, task
        self._code = {s: compile(s, "call", "exec") for s in (task.weighted, task.unweighted)}
        self.oracle = task.oracle and _on_reals(task.oracle)
        self.tables: list[Rows] = []
        """The tables that it has been called on."""

    def answer(self, rows: Rows) -> "Value | None":
        """Follow one path through the subject, and check that floats take the same."""
        self.tables.append(rows)
        with logging_conditions() as conditions:
            followed = self._run(SymbolicTrace(), rows, None)
        for seed in range(POINTS_TRIED):
            point = point_where(conditions, seed)
            if not (difference := _difference(followed, self._run(Trace(), rows, point), point)):
                answer = _number(followed)
                return answer if is_finite(answer) else None
        raise Unproved(difference)

    value = answer

    def combination(self, terms: Iterable[tuple[Fraction, object]]) -> object:
        """Return Σ c × answer, or None if an answer is missing."""
        listed = list(terms)
        return None if any(answer is None for _, answer in listed) else super().combination(listed)

    def why_not_normalised(self) -> str:
        """Return what the adapter found."""
        return self._task.not_normalised

    def value_of_arrays(self, recipe: object) -> NoReturn:
        """No law that is proved calls this."""
        raise NotImplementedError

    modified = value_of_arrays  # type: ignore[assignment]

    def _run(self, trace: Trace, rows: Rows, point: Point | None) -> Trace:
        task = self._task
        is_weighted = bool(task.weighted) and (rows.is_weighted or not task.unweighted)
        weights = {task.weight_field: rows.row_weights} if is_weighted else {}
        names: dict[str, Any] = {"np": np, "copy": copy, "suppress": suppress, "random": random}
        names |= {"subject": self._subject, "seed": 0, "params": copy.deepcopy(self._params)}
        names |= {name: _array(cells, point) for name, cells in {**rows.columns, **weights}.items()}
        trace.run(self._code[task.weighted if is_weighted else task.unweighted], names)
        return trace


@dataclass(frozen=True)
class _JustAbove:
    """A threshold that only a greater score reaches."""

    value: float

    def __le__(self, score: Value) -> bool:
        return score > self.value


def _on_reals(oracle: Oracle) -> Oracle:
    """The threshold of `score > 0.5` was found as the next float, but no real number is next."""
    if oracle.threshold is None:
        return oracle
    simple = round(oracle.threshold, 12)
    threshold: Any = _JustAbove(simple) if oracle.threshold > simple else simple
    return replace(oracle, threshold=threshold)


def _array(cells: Sequence[object], point: Point | None) -> object:
    if type(cells[0]) in (int, str):
        return np.array(cells)
    values = [read(cell) for cell in cells]
    if point:
        return np.array([float_at(point, value) for value in values])
    return Array(np.array(values, object))


def _number(trace: Trace) -> Value:
    """Return the result as a number, which is NaN if the call raised."""
    result: Any = math.nan if trace.error or trace.result is None else trace.result
    is_number = isinstance(result, Symbolic | int | float | np.generic | np.ndarray)
    if not is_number or isinstance(result, str) or cells_of(result).ndim:
        raise Unproved("its answer is not one number")
    return cast("Value", cells_of(result).item())


def _difference(followed: Trace, real: Trace, point: Point) -> str:
    """Say how the call on unknowns differs from that on floats, if it does."""
    if type(followed.error) is not type(real.error):
        where = "unknowns" if followed.error else "floats"
        return f"only on {where}, the code raises {one_line(followed.error or real.error)}"
    if followed.steps != real.steps:
        return "the code takes another path on floats than on unknowns"
    ours, theirs = float_at(point, _number(followed)), float_at(point, _number(real))
    if math.isfinite(ours) or math.isfinite(theirs):
        is_close = math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-12)
        return "" if is_close else "the code gives another answer on floats than on unknowns"
    return ""
