"""Following every path through some code: it is run once for each way its comparisons can go."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from types import FrameType
from typing import Generic, TypeAlias, TypeVar

import z3

from learnlaws.symbolic.bytecode import watching
from learnlaws.symbolic.solver import EFFORT, MAX_SECONDS, Formula, Term, solve

T = TypeVar("T")
Decision: TypeAlias = tuple[Formula, bool]

_current: ContextVar["Run | None"] = ContextVar("run", default=None)


class Unproved(AssertionError):
    """The code does what is not modelled, a budget is spent, or z3 does not prove a claim.

    Creating one ends every run in progress, even if the code catches it.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        run = _current.get()
        while run:
            run.refusal, run = run.refusal or self, run.parent


@dataclass(frozen=True)
class Path(Generic[T]):
    """Where `conditions` and `side_conditions` hold, the code returns `result` or raises `error`.

    Where only `conditions` hold, nothing is known. They may be impossible, if z3 gave up on them.
    """

    conditions: tuple[Formula, ...]
    side_conditions: tuple[Formula, ...]
    result: T | None
    error: Exception | None


@dataclass
class Explorer:
    """Follows the paths that `assumptions` allow, within a budget. Exceeding it is `Unproved`.

    The budget is checked at each comparison, so it does not end a loop that makes none.
    """

    assumptions: Sequence[Formula] = ()
    max_paths: int = 10_000
    max_branches: int = 1_000  # on one path
    effort: int = EFFORT // 20  # to rule out one side of a branch
    deadline: float = inf  # by `time.monotonic`
    is_watched: bool = True  # for `is`, `type` and `id`, which halves the speed of Python

    def paths(self, code: Callable[[], T]) -> Iterator[Path[T]]:
        """Each path through `code()`. They cover every case only once the iterator has ended."""
        parent = _current.get()
        terms = parent.terms if parent else {}
        plans: list[list[Decision]] = [[]]
        for _ in range(self.max_paths):
            run = Run(self, parent, plans.pop(), terms)
            yield run.follow(code)
            plans += run.forks
            if not plans:
                return
        raise Unproved(f"the code has more than {self.max_paths:,} paths")

    def rules_out(self, condition: Formula, run: "Run") -> bool:
        """Whether this side of a branch is shown to be impossible, and so need not be followed."""
        formulas = [condition, *self.assumptions, *run.conditions, *run.side_conditions]
        seconds = min(MAX_SECONDS, self.deadline - monotonic())
        return solve(formulas, self.effort, seconds).is_impossible

    def on_branch(self, condition: Formula) -> None:
        """Called with each condition that a path takes."""

    def trusts(self, frame: FrameType) -> bool:
        """Whether this code may ask for the identity, type or text of an unknown, which differ from
        a number's. By default only this package may, and the arithmetic of fractions."""
        module = frame.f_globals.get("__name__", "")
        is_arithmetic = module == "fractions" and frame.f_code.co_name != "__new__"
        return is_arithmetic or module.startswith("learnlaws.symbolic.")

    def trusts_with_text(self, frame: FrameType) -> bool:
        """Whether this code may ask for the text of an unknown."""
        return self.trusts(frame)


@dataclass
class Run:
    """One execution of the code. Its first branches go as `planned`."""

    explorer: Explorer
    parent: "Run | None"
    planned: list[Decision]
    terms: dict[tuple[object, ...], tuple[Term, object]]  # see `build`
    decisions: list[Decision] = field(default_factory=list)
    conditions: list[Formula] = field(default_factory=list)
    side_conditions: list[Formula] = field(default_factory=list)
    known: dict[int, bool] = field(default_factory=dict)  # by the id of a simplified condition
    forks: list[list[Decision]] = field(default_factory=list)
    refusal: Unproved | None = None
    has_made_text: bool = False

    def follow(self, code: Callable[[], T]) -> Path[T]:
        """Run the code to its end."""
        result, error, token = None, None, _current.set(self)
        is_watched = self.explorer.is_watched and not self.parent
        try:
            with watching(self.explorer.trusts, _refuse_test) if is_watched else nullcontext():
                result = code()
        except Exception as raised:
            error = raised
        finally:
            _current.reset(token)
        if self.refusal:
            raise self.refusal
        if isinstance(error, Unproved | z3.Z3Exception | RecursionError | MemoryError):
            raise Unproved(f"the code could not be followed: {error}") from error
        if len(self.decisions) < len(self.planned):
            raise Unproved(_NOT_REPEATABLE)
        if self.has_made_text and error is None:  # The message of an error may show a number.
            raise Unproved("the code turns an unknown into text")
        return Path(tuple(self.conditions), tuple(self.side_conditions), result, error)

    def decide(self, condition: Formula) -> bool:
        """The truth of the condition on this path. If it is open, a later run takes it as false."""
        if self.refusal:
            raise self.refusal
        if monotonic() > self.explorer.deadline:
            raise Unproved("the time is up")
        opposite, key, opposite_key = build(_both_sides, condition)
        if isinstance(key, bool):
            return key
        if key not in self.known:
            answer = self._choose(condition, opposite)
            self.known |= {key: answer, opposite_key: not answer}
            self.decisions.append((condition, answer))
            self.conditions.append(condition if answer else opposite)
            self.explorer.on_branch(self.conditions[-1])
        return self.known[key]

    def _choose(self, condition: Formula, opposite: Formula) -> bool:
        if len(self.decisions) < len(self.planned):
            before, answer = self.planned[len(self.decisions)]
            if not condition.eq(before):
                raise Unproved(_NOT_REPEATABLE)
            return answer
        if len(self.decisions) >= self.explorer.max_branches:
            raise Unproved(f"a path has more than {self.explorer.max_branches:,} branches")
        for answer, other in (True, opposite), (False, condition):
            if self.explorer.rules_out(other, self):
                return answer
        self.forks.append([*self.decisions, (condition, False)])
        return True


_NOT_REPEATABLE = "the code takes other branches when it is run again: it is random or keeps state"


def _refuse_test(use: str) -> None:
    Unproved(f"{use}, which can tell an unknown from a number")  # The run remembers it.


def running() -> Run | None:
    """The run in progress, if there is one."""
    return _current.get()


def current_run() -> Run:
    """The run in progress."""
    if (run := _current.get()) is None:
        raise Unproved("an unknown is compared outside a run")
    return run


def decide(condition: Formula) -> bool:
    """Branch on the condition."""
    return current_run().decide(condition)


def require(condition: Formula) -> None:
    """Go on as if the condition held. Proving it is left to whoever reads the path."""
    required = current_run().side_conditions
    if not any(map(condition.eq, required)):
        required.append(condition)


def build(operation: Callable[..., T], *arguments: object) -> T:
    """`operation(*arguments)`, remembered while the paths are followed, as z3's Python is slow."""
    if (run := _current.get()) is None:
        return operation(*arguments)
    key = operation, *[(a.ast.value,) if isinstance(a, z3.AstRef) else a for a in arguments]
    if (found := run.terms.get(key)) is None:
        found = run.terms[key] = operation(*arguments), arguments  # Kept terms keep their address.
    return found[0]


def _both_sides(condition: Formula) -> tuple[Formula, bool | int, int]:
    """The opposite, and the ids of both in simplest form. A constant has its truth for an id."""
    opposite = z3.Not(condition)
    plain, other = build(z3.simplify, condition), build(z3.simplify, opposite)
    is_constant = z3.is_true(plain) or z3.is_false(plain)
    return opposite, z3.is_true(plain) if is_constant else plain.get_id(), other.get_id()
