"""A law is a named, typed value that yields both sides of a claim. It knows no test runner."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from inspect import getdoc
from random import Random
from typing import (
    TYPE_CHECKING,
    Any,
    Generic,
    Literal,
    TypeAlias,
    TypedDict,
    TypeVar,
    Unpack,
    overload,
)

if TYPE_CHECKING:  # Hypothesis is slow to import, and the verifier's own laws do without it.
    from hypothesis.strategies import SearchStrategy

Subject = TypeVar("Subject")
Case = TypeVar("Case")
Json: TypeAlias = Any
"""Data that a file or a subject gave us, of a shape that is yet to be checked."""

_RELATIONS: dict[str, Callable[..., object]] = {
    "==": operator.eq,
    "<=": operator.le,
    "in": lambda left, right: left in right,
}


@dataclass(frozen=True)
class Sides:
    """What a law claims of one case: left equals right, is at most right, or is one of right.

    >>> Sides(1, 2).hold, Sides(1, 2, "<=").hold, Sides(1, {1, 2}, "in").hold
    (False, True, True)
    """

    left: object
    right: object
    relation: Literal["==", "<=", "in"] = "=="

    @property
    def hold(self) -> bool:
        return bool(_RELATIONS[self.relation](self.left, self.right))


class Harmless(Flag):
    """What may differ between the sides without a fault. Each is shown by its own experiment."""

    NOTHING = 0
    SEED = auto()
    ROUNDING = auto()
    TOLERANCE = auto()
    TIES = auto()
    TIES_BY_POSITION = auto()
    ORDER = auto()


class Wording(TypedDict, total=False):
    """The parts of a counterexample that a law words for itself.

    `calls` is how many of its last calls show the violation; by default, all of them.
    """

    got: str
    expected: str
    names: tuple[str, str]
    question: str
    exact: str
    note: str
    mistakes: tuple[str, ...]
    calls: int


class Cases(ABC, Generic[Subject, Case]):
    """Cases drawn from a `random.Random`, to suit the subject.

    The verifier passes a seeded one, so that a run depends on its seed alone. In our own tests,
    Hypothesis passes its own.
    """

    enough = 5
    """The informative cases that a pass takes."""
    is_endless = True
    """Whether more can be drawn when too few were informative."""

    @abstractmethod
    def draw(self, subject: Subject, random: Random, n: int, count: int) -> Case:
        """Case n of `count`. The small ones come first."""

    @abstractmethod
    def to_json(self, case: Case) -> Mapping[str, object]: ...

    @abstractmethod
    def from_json(self, data: Mapping[str, Any]) -> Case: ...

    def count(self, subject: Subject, asked: int) -> int:
        """How many to draw, when the run asks for so many."""
        return asked

    def draw_more(self, subject: Subject, random: Random, n: int, count: int) -> Case:
        """Case n of those that are added when too few were informative."""
        return self.draw(subject, random, n % count, count)

    def large(self, subject: Subject, seed: int) -> Iterable[Case]:
        """The few costly cases, which come last."""
        return ()

    def smaller(self, subject: Subject, case: Case) -> Iterable[Case]:
        return ()

    def is_well_posed(self, subject: Subject, case: Case) -> bool:
        """Whether the case has one right answer beyond dispute, and is not singular."""
        return True

    def enlarged(self, subject: Subject, case: Case) -> Case | None:
        """For a model on real data: a case like this one, with enough rows to determine the fit."""
        return None

    def ordinary(self, subject: Subject, case: Case) -> Case | None:
        """A case like this one, but of an everyday size and with everyday values."""
        return None

    def ordinary_name(self, ordinary: Case) -> str:
        """What a report calls it."""
        return f"an ordinary table of {self.rows(ordinary):,} rows"

    def bent(self, case: Case, step: int) -> Case:
        """The case with its quantities changed smoothly, a little further at each step."""
        return case

    def table(self, case: Case) -> Mapping[str, Sequence[object]]:
        """The part of a case that reads as columns."""
        return {}

    def rows(self, case: Case) -> int:
        return len(next(iter(self.table(case).values()), ()))

    def sorts(self, case: Case) -> frozenset[str]:
        """What is unusual about a case, in words such as "tiny weights"."""
        return frozenset()


class _Details(TypedDict, Generic[Subject, Case], total=False):
    about: Subject
    assumes: str
    proved: str
    example: str
    needs: Callable[[Subject], str]
    control: Callable[[Subject, Case], object]
    harmless: Callable[[Subject], Harmless]
    wording: Callable[[Subject, Case, Sides], Wording]
    remark: Callable[[Subject], str]


@dataclass(frozen=True)
class Law(Generic[Subject, Case]):
    """For every case that `cases` draws, `sides(subject, case)` hold.

    `about` is our own subject, which obeys the law in our tests and proofs. `assumes` is what the
    statement takes for granted. `proved` is the scope of the law's proof, if it has one.
    `example` is a worked example in Python, one statement a line.

    The rest is for the verifier. `needs` says why the law does not apply to a subject, or is
    empty. `control` is an answer that should differ from the right side; where it does not, the
    case could not have failed. `harmless` replaces the subject's usual sources of noise.
    `wording` describes a violation, and `remark` a pass.
    """

    id: str
    statement: str
    cases: "SearchStrategy[Case] | Cases[Subject, Case]"
    sides: Callable[[Subject, Case], Sides]
    about: Subject | None = None
    assumes: str = ""
    proved: str = ""
    example: str = ""
    needs: Callable[[Subject], str] | None = None
    control: Callable[[Subject, Case], object] | None = None
    harmless: Callable[[Subject], Harmless] | None = None
    wording: Callable[[Subject, Case, Sides], Wording] | None = None
    remark: Callable[[Subject], str] | None = None

    @property
    def definition(self) -> object:
        """The function that the law is about: our subject, or the one that it wraps."""
        return getattr(self.about, "definition", self.about)

    @property
    def strategy(self) -> "SearchStrategy[Case]":
        """The cases, for Hypothesis to try on our own subject."""
        from hypothesis import strategies as st

        cases, about = self.cases, self.about
        if not isinstance(cases, Cases):
            return cases
        assert about is not None
        count = cases.count(about, 100)
        return st.builds(
            lambda random, n: cases.draw(about, random, n, count),
            st.randoms(use_true_random=True),
            st.integers(0, count - 1),
        )


# Without the first form, a law that names no subject could take none.
@overload
def law(
    id: str, cases: "SearchStrategy[Case]", *, assumes: str = "", proved: str = ""
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]: ...
@overload
def law(
    id: str,
    cases: "SearchStrategy[Case] | Cases[Subject, Case]",
    **details: Unpack[_Details[Subject, Case]],
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]: ...
def law(
    id: str,
    cases: "SearchStrategy[Case] | Cases[Subject, Case]",
    **details: Unpack[_Details[Subject, Case]],
) -> Callable[[Callable[[Subject, Case], Sides]], Law[Subject, Case]]:
    """Declare a law from a function of (subject, case), whose docstring is the statement.

    The keywords are the further fields of `Law`.
    """

    def declare(sides: Callable[[Subject, Case], Sides]) -> Law[Subject, Case]:
        statement = " ".join((getdoc(sides) or id).split())
        return Law(id, statement, cases, sides, **details)

    return declare
