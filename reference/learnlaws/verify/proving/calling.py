"""Call the subject on unknowns, and check that floats take the same path to the same answer."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any, TypeAlias

import numpy as np

from learnlaws.symbolic.paths import Unproved
from learnlaws.verify.proving.arithmetic import is_finite
from learnlaws.verify.proving.arrays import Symbolic, cells_of
from learnlaws.verify.proving.following import SymbolicTrace, Trace
from learnlaws.verify.proving.quotients import Value, float_at, logging_conditions
from learnlaws.verify.proving.variables import Expression, Point, point_where
from learnlaws.verify.subject.places import one_line

POINTS_TRIED = 3
"""On the edge of a branch, rounding may take floats the other way, so other points are tried."""

Arguments: TypeAlias = Callable[[Point | None], Mapping[str, object]]
"""Returns the variables of a call as floats at a point, or without one as unknowns."""


@dataclass(frozen=True)
class Caller:
    """The subject, and its fixed parameters."""

    subject: object
    params: Mapping[str, object]

    def answer(
        self, source: str, arguments: Arguments, assumed: Sequence[Expression] = ()
    ) -> "Value | list[Value] | None":
        """Follow one path through a call. None if it raises, or gives NaN or an infinity."""
        with logging_conditions() as conditions:
            followed = self._run(SymbolicTrace(), source, arguments(None))
        for seed in range(POINTS_TRIED):
            point = point_where([*assumed, *conditions], seed)
            real = self._run(Trace(), source, arguments(point))
            if not (difference := _difference(followed, real, point)):
                cells = _cells(followed)
                return cells.tolist() if all(map(is_finite, cells.flat)) else None
        raise Unproved(difference)

    def _run(self, trace: Trace, source: str, arguments: Mapping[str, object]) -> Trace:
        names = {"np": np, "copy": copy, "subject": self.subject, "seed": 0}
        trace.run(_compiled(source), names | {"params": copy.deepcopy(self.params)}, arguments)
        return trace


@cache
def _compiled(source: str) -> CodeType:
    return compile(source, "call", "exec")


def _cells(trace: Trace) -> Any:
    """Return the result's numbers, or NaN if the call raised."""
    result: Any = math.nan if trace.error or trace.result is None else trace.result
    parts = result if type(result) in (list, tuple) else [result]
    are_numbers = (isinstance(x, Symbolic | int | float | np.number | np.bool_) for x in parts)
    if not (all(are_numbers) or type(result) is np.ndarray) or cells_of(result).ndim > 1:
        raise Unproved(f"its answer is a {result.__class__.__name__}, and not a number")
    return cells_of(result)


def _difference(followed: Trace, real: Trace, point: Point) -> str:
    """Say how the call on unknowns differs from that on floats, if it does."""
    if type(followed.error) is not type(real.error):
        where = "unknowns" if followed.error else "floats"
        return f"only on {where}, the code raises {one_line(followed.error or real.error)}"
    if followed.steps != real.steps:
        return "the code takes another path on floats than on unknowns"
    ours, theirs = ([float_at(point, x) for x in _cells(each).flat] for each in (followed, real))
    if len(ours) != len(theirs) or not all(map(_agree, ours, theirs)):
        return "the code gives another answer on floats than on unknowns"
    return ""


def _agree(ours: float, theirs: float) -> bool:
    has_number = math.isfinite(ours) or math.isfinite(theirs)
    return not has_number or math.isclose(ours, theirs, rel_tol=1e-9, abs_tol=1e-12)
