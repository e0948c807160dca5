"""A law is a named value that yields both sides of a claim. It knows no test runner."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc
from typing import Any, Literal

from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True)
class Sides:
    """What a law claims of one case: left == right, or left <= right.

    >>> Sides(1, 2).hold, Sides(1, 2, "<=").hold
    (False, True)
    """

    left: Any
    right: Any
    relation: Literal["==", "<="] = "=="

    @property
    def hold(self) -> bool:
        return bool(self.left == self.right if self.relation == "==" else self.left <= self.right)


@dataclass(frozen=True)
class Law:
    """For every case that `cases` draws, `sides(subject, case)` hold.

    `about` is the definition that obeys the law: the subject in our own tests and proofs.
    `assumes` is what the statement takes for granted. `proved` is the scope of the law's
    proof, and is empty where the law is property-tested only.
    """

    id: str
    statement: str
    cases: SearchStrategy[Any]
    sides: Callable[[Any, Any], Sides]
    about: Any = None
    assumes: str = ""
    proved: str = ""


def law(
    id: str, cases: SearchStrategy[Any], *, about: Any = None, assumes: str = "", proved: str = ""
) -> Callable[[Callable[[Any, Any], Sides]], Law]:
    """Declare a law from a function of (subject, case), whose docstring is the statement."""

    def declare(sides: Callable[[Any, Any], Sides]) -> Law:
        statement = " ".join((getdoc(sides) or id).split())
        return Law(id, statement, cases, sides, about, assumes, proved)

    return declare
