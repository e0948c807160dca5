"""A law is a named, typed value that yields both sides of a claim. It knows no test runner."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc
from typing import Generic, Literal, TypeVar, overload

from hypothesis.strategies import SearchStrategy

Subject = TypeVar("Subject")
Case = TypeVar("Case")

_RELATIONS: dict[str, Callable[..., object]] = {"==": operator.eq, "<=": operator.le}


@dataclass(frozen=True)
class Sides:
    """What a law claims of one case: left == right, or left <= right.

    >>> Sides(1, 2).hold, Sides(1, 2, "<=").hold
    (False, True)
    """

    left: object
    right: object
    relation: Literal["==", "<="] = "=="

    @property
    def hold(self) -> bool:
        return bool(_RELATIONS[self.relation](self.left, self.right))


@dataclass(frozen=True)
class Law(Generic[Subject, Case]):
    """For every case that `cases` draws, `sides(subject, case)` hold.

    `about` is the definition that obeys the law: the subject in our own tests and proofs.
    `assumes` is what the statement takes for granted. `proved` is the scope of the law's
    proof, and is empty where the law is property-tested only.
    """

    id: str
    statement: str
    cases: SearchStrategy[Case]
    sides: Callable[[Subject, Case], Sides]
    about: Subject | None = None
    assumes: str = ""
    proved: str = ""


@overload
def law(
    id: str, cases: SearchStrategy[Case], *, assumes: str = "", proved: str = ""
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]: ...
@overload
def law(
    id: str, cases: SearchStrategy[Case], *, about: Subject, assumes: str = "", proved: str = ""
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]: ...
def law(
    id: str,
    cases: SearchStrategy[Case],
    *,
    about: Subject | None = None,
    assumes: str = "",
    proved: str = "",
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]:
    """Declare a law from a function of (subject, case), whose docstring is the statement."""

    def declare(sides: Callable[[Subject, Case], Sides]) -> Law[Subject, Case]:
        statement = " ".join((getdoc(sides) or id).split())
        return Law(id, statement, cases, sides, about, assumes, proved)

    return declare
