"""The record of one execution. Time is counted in statements and loop iterations."""

import sys
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from learnlaws.course.watching.instrument import Site
from learnlaws.course.watching.matching import Inputs
from learnlaws.course.watching.values import Vector


@dataclass(eq=False)
class Loop:
    """One execution of a loop. `bounds` are the integers that its conditions mention.

    `starts` counts those of its `updates` that began from no earlier update's result. `mode` tells
    apart the ways in which its function is called: the callers' lines, and its switches.
    """

    site: Site
    start: int
    end: int = sys.maxsize
    turns: int = 0
    updates: int = 0
    starts: int = 0
    mode: tuple[object, ...] = ()
    outcome: Literal["ended", "cut", "endless"] = "ended"
    bounds: set[int] = field(default_factory=set)

    def spans(self, times: list[int]) -> bool:
        """Whether it was running at any of these times."""
        return any(self.start < time <= self.end for time in times)


class Update(NamedTuple):
    """A vector changed by a multiple of a row. `rows` has the matches in each candidate table."""

    time: int
    site: Site
    before: Vector
    after: Vector
    rows: dict[Inputs, dict[int, float]]
    loops: tuple[Loop, ...]


class Value(NamedTuple):
    """A variable took a value. If it `is_alias`, that was by an update under another name."""

    time: int
    site: Site
    name: str
    value: Vector
    is_alias: bool = False


class Error(NamedTuple):
    """An exception that reached the top level, with the program's lines in its traceback."""

    time: int
    places: list[str]
    exception: BaseException

    @property
    def what(self) -> str:
        """Its type and the start of its message."""
        text = f"{type(self.exception).__name__}: {self.exception}".removeprefix("Missing: ")
        return text.splitlines()[0][:150]

    def __str__(self) -> str:
        return ": ".join([*self.places[-1:], self.what])


@dataclass
class Trace:
    """`visits` has the first execution of each site since the last update or its loop's end.

    `endless` is the loop in which the program was stuck, if it was.
    """

    updates: list[Update] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    visits: list[tuple[int, Site]] = field(default_factory=list)
    errors: list[Error] = field(default_factory=list)
    endless: Site | None = None
    end: int = 0

    def next_update(self, time: int) -> int:
        """The time of the first update after this time."""
        return next((each.time for each in self.updates if each.time > time), self.end + 1)
