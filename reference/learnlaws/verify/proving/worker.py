"""Carry out one task in the subject's process: follow every path, and check the law on each."""

import base64
import json
import math
import pickle
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from fractions import Fraction
from functools import partial
from pathlib import Path as FilePath
from typing import Any

from learnlaws.definitions.ideal import Interval
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Sides
from learnlaws.symbolic.paths import Path, Unproved
from learnlaws.verify.proving.arithmetic import sharing_results
from learnlaws.verify.proving.claims import CLAIMS, tables_of
from learnlaws.verify.proving.quotients import Quotient, QuotientExplorer, float_at
from learnlaws.verify.proving.state import owner_of
from learnlaws.verify.proving.subject import SymbolicSubject
from learnlaws.verify.proving.task import Outcome, Task
from learnlaws.verify.proving.variables import Point, TooLarge, expression, point_where

MOST_BRANCHES = 200
MOST_FAILING_PATHS = 4
HOLDS, FAILS = "holds", "fails"
NO_ANSWER = "neither side is a finite number"


def attempt(subject: object, params: Mapping[str, object], packed: str) -> str:
    """Carry out a pickled task, and return its outcome as JSON."""
    task: Task = pickle.loads(base64.b64decode(packed))
    try:
        outcome = _outcome(SymbolicSubject(subject, params, task), task)
    except TooLarge as error:
        outcome = Outcome("too large", str(error))
    except Unproved as error:
        outcome = Outcome("not followed", f"{error}{_place(error)}")
    return json.dumps(asdict(outcome))


def _outcome(subject: SymbolicSubject, task: Task) -> Outcome:
    seen: list[str] = []
    failing: list[Mapping[str, object]] = []
    try:
        for path in _paths(subject, task):
            if path.error:
                raise Unproved(f"the definition cannot be run on this: {path.error!r}")
            seen.append(str(path.result))
            if path.result == FAILS:
                for seed in range(2):
                    point = point_where(map(expression, path.conditions), seed)
                    failing += (_at(point, rows).to_json() for rows in subject.tables)
            if seen.count(FAILS) == MOST_FAILING_PATHS:
                break
            if len(seen) > task.most_paths:
                raise TooLarge(f"there are more than {task.most_paths:,} paths")
    except Unproved:
        if not failing:
            raise
    if failing:
        return Outcome("refuted", tables=failing)
    weights, exceptions = CLAIMS[task.law].weights(task), sorted(set(seen) - {HOLDS})
    return Outcome("proved", "", len(seen), HOLDS not in seen, weights, exceptions)


def _paths(subject: SymbolicSubject, task: Task) -> Iterator[Path[str]]:
    claim, explorer = CLAIMS[task.law], QuotientExplorer(max_branches=MOST_BRANCHES)

    def check(case: object) -> str:
        subject.tables.clear()
        with sharing_results():
            try:
                return _verdict(claim.sides(subject, case))
            except Inapplicable as unmet:
                return str(unmet).partition(",")[0]

    for rows in tables_of(task):
        for case in claim.cases(task, rows):
            yield from explorer.paths(partial(check, case))


def _verdict(sides: Sides) -> str:
    left, right = sides.left, sides.right
    if left is None or right is None:
        return NO_ANSWER if left is right else FAILS
    if isinstance(right, Interval) and right.low is right.high:
        right = right.low
    # With no unknown left, as for labels without weights, the subject has computed in floats.
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return HOLDS if math.isclose(left, right, rel_tol=1e-14, abs_tol=1e-15) else FAILS
    return HOLDS if sides.hold else FAILS


def _at(point: Point, rows: Rows) -> Rows:
    def number(cell: Any) -> Any:
        return float_at(point, cell) if isinstance(cell, Quotient | Fraction) else cell

    columns = {name: tuple(map(number, cells)) for name, cells in rows.columns.items()}
    return Rows(columns, rows.weights and tuple(map(number, rows.weights)), number(rows.factor))


def _place(error: BaseException) -> str:
    """Name the last line of the subject's own code that the error passed through."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        is_ours = str(frame.f_globals.get("__name__", "learnlaws.")).startswith("learnlaws.")
        if owner_of(frame) == "subject" and not is_ours:
            return f" (at {FilePath(frame.f_code.co_filename).name}:{line})"
    return ""
