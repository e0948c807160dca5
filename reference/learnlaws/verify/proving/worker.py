"""Carry out one task in the subject's process: follow every path, and check the law on each."""

import base64
import math
import pickle
import traceback
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from os.path import basename
from typing import Protocol

from learnlaws.definitions.ideal import Interval
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Sides
from learnlaws.symbolic.paths import Path, Unproved
from learnlaws.verify.proving.arithmetic import sharing_results
from learnlaws.verify.proving.calling import Caller
from learnlaws.verify.proving.quotients import QuotientExplorer
from learnlaws.verify.proving.state import owner_of
from learnlaws.verify.proving.tables import TableProof
from learnlaws.verify.proving.task import DefinitionTask, Outcome, TableTask
from learnlaws.verify.proving.variables import Point, TooLarge, expression, point_where

MOST_BRANCHES = 200
MOST_FAILING_PATHS = 4
HOLDS, FAILS = "holds", "fails"
NO_ANSWER = "neither side is a finite number"


class Proof(Protocol):
    """One law on the unknowns of one size. A side is None if it is not a finite number."""

    has_size: bool

    @property
    def scope(self) -> str:
        """What the cases cover, in words."""

    def cases(self) -> Iterator[object]:
        """Yield the cases that together cover the scope."""

    def sides(self, case: object) -> Sides:
        """Follow one path through the law. Raises Inapplicable."""

    def at(self, point: Point) -> Iterator[object]:
        """Yield the cases for the judge that the last path suggests, on these numbers."""


def attempt(subject: object, params: Mapping[str, object], packed: str) -> str:
    """Carry out a pickled task, and return its pickled outcome."""
    task = pickle.loads(base64.b64decode(packed))
    try:
        outcome = _outcome(_proof(Caller(subject, params), task), task.most_paths)
    except TooLarge as error:
        outcome = Outcome("too large", str(error))
    except Unproved as error:
        outcome = Outcome("not followed", f"{error}{_place(error)}")
    return base64.b64encode(pickle.dumps(outcome)).decode()


def _proof(caller: Caller, task: TableTask | DefinitionTask) -> Proof:
    if isinstance(task, TableTask):
        return TableProof(caller, task)
    from learnlaws.verify.proving.definitions import DefinitionProof  # It imports Hypothesis.

    return DefinitionProof(caller, task)


def _outcome(proof: Proof, most_paths: int) -> Outcome:
    seen: list[str] = []
    failing: list[object] = []
    try:
        for path in _paths(proof):
            if path.error:
                raise Unproved(f"the definition cannot be run on unknowns: {path.error!r}")
            seen.append(str(path.result))
            for seed in range(2 * (path.result == FAILS)):
                failing += proof.at(point_where(map(expression, path.conditions), seed))
            if seen.count(FAILS) == MOST_FAILING_PATHS:
                break
            if len(seen) > most_paths:
                raise TooLarge(f"there are more than {most_paths:,} paths")
    except Unproved:
        if not failing:
            raise
    if failing:
        return Outcome("refuted", cases=failing)
    return Outcome(
        "proved",
        paths=len(seen),
        scope=proof.scope,
        exceptions=sorted(set(seen) - {HOLDS}),
        is_vacuous=HOLDS not in seen,
        is_last=not proof.has_size,
    )


def _paths(proof: Proof) -> Iterator[Path[str]]:
    def check(case: object) -> str:
        with sharing_results():
            try:
                return _verdict(proof.sides(case))
            except Inapplicable as unmet:
                return str(unmet).partition(",")[0]

    for case in proof.cases():
        yield from QuotientExplorer(max_branches=MOST_BRANCHES).paths(partial(check, case))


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


def _place(error: BaseException) -> str:
    """Name the last line of the subject's own code that the error passed through."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if owner_of(frame) == "subject" and frame.f_code.co_filename != "call":
            return f" (at {basename(frame.f_code.co_filename)}:{line})"
    return ""
