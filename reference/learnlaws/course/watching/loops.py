"""Follow a program's loops: cut long ones short, and stop one that never ends.

Everything goes by counts, so that no result depends on the clock.
"""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count, cycle, repeat
from traceback import walk_stack
from types import CodeType, FrameType
from typing import TypeVar

import numpy as np

from learnlaws.course.watching.instrument import WATCHER, Site
from learnlaws.course.watching.trace import Loop, Trace
from learnlaws.course.watching.values import vector

T = TypeVar("T")
IDLE_TIME, IDLE_TURNS = 8000, 30
"""What a loop must spend without an update, twice over, to be taken for endless."""
MOST_TIME, MOST_CUTS = 200_000, 5
"""A loop is cut after this time, and the program is stopped after so many that made no update."""


class Stop(BaseException):
    """Ends an execution. It is no Exception, so that the program is unlikely to catch it."""


@dataclass(frozen=True)
class Limits:
    """A loop is cut after so many `updates`; or `finishing`, if it plainly ends by then.

    The program is stopped soon after the loops `until` have all trained.
    """

    updates: int
    finishing: int = 0
    until: frozenset[Site] = frozenset()


@dataclass
class _Progress:
    frame: FrameType
    turns_at_update: int = 0
    states: set[object] = field(default_factory=set)
    changed: tuple[int, int] = (0, 0)  # The time and the turn of the last new state.


class LoopWatcher:
    """`data_size` gives the bytes read so far: loops over a large file get more time."""

    def __init__(self, sites: list[Site], limits: Limits, data_size: Callable[[], int]) -> None:
        self.trace, self.time, self.loops = Trace(), 0, dict[Loop, _Progress]()
        self._sites, self._limits, self._data_size = sites, limits, data_size
        self._last_update = self._cuts = 0
        self._visited: set[int] = set()
        self._trained: set[Site] = set()
        self._on_turn: Callable[[], None] | None = None

    def visit(self, index: int) -> None:
        """A statement was reached."""
        self.time += 1
        if index not in self._visited:
            self._visited.add(index)
            self.trace.visits.append((self.time, self._sites[index]))

    def each(self, index: int, items: Iterable[T]) -> Generator[T, None, None]:
        """The items of a `for` loop, until the loop is cut short."""
        self.visit(index)
        loop = Loop(site := self._sites[index], self.time)
        self.loops[loop] = _Progress(sys._getframe(2 if site.kind == "while" else 1))
        try:
            for item in items:
                self.time += 1
                if self._on_turn:
                    self._on_turn()
                is_idle = self.time - self._last_update > IDLE_TIME
                if is_idle and isinstance(items, repeat | cycle | count):
                    self._stop_if_endless(loop)
                if (loop.updates or is_idle) and self._is_spent(loop):
                    loop.outcome = "cut"
                    return
                loop.turns += 1
                yield item
        finally:
            del self.loops[loop]
            loop.end = self.time
            if loop.updates:
                self._visited.clear()
                self._trained.add(site)

    def turns(self, index: int) -> closing[Generator[bool, None, None]]:
        """The iterations of a `while` loop."""
        return closing(self.each(index, repeat(True)))

    def turn(self, turns: Iterator[bool]) -> bool:
        """False once a `while` loop is cut short."""
        return next(turns, False)

    def count_update(self, loops: Iterable[Loop], is_start: bool) -> None:
        """An update was made within these loops."""
        self._visited.clear()
        self._last_update = self.time
        for loop in loops:
            if progress := self.loops.get(loop):
                progress.turns_at_update = loop.turns
            if progress and not loop.updates:
                found = _evaluated(progress.frame, loop.site.bounds)
                loop.bounds = {int(a) for a in found if isinstance(a, int | np.integer)}
                loop.mode = _mode(progress.frame)
            loop.updates += 1
            loop.starts += is_start

    def _is_spent(self, loop: Loop) -> bool:
        limits, idle = self._limits, self.time - self._last_update
        idle_turns = loop.turns - self.loops[loop].turns_at_update
        if loop.updates:
            last = max((n for n in loop.bounds if n <= limits.finishing), default=0)
            may_finish = abs(loop.turns - loop.updates) <= 1 and loop.updates <= last + 1
            is_long = loop.updates >= limits.updates * (1 + 3 * (loop.starts < 2 and last > 0))
            is_slow = self._last_update - loop.start > 3 * MOST_TIME and loop.updates > 3
            is_idle = idle > 5 * IDLE_TIME and idle_turns > (
                5 * IDLE_TURNS if idle < MOST_TIME else 9
            )
            return is_slow or is_idle or (is_long and not may_finish)
        if not loop.turns or loop.turns % 16:
            return False
        is_training = any(each.updates for each in self.loops)
        if limits.until and limits.until <= self._trained and not is_training:
            raise Stop
        if min(idle, self.time - loop.start) < MOST_TIME + 3 * self._data_size():
            return False
        self._cuts += 1
        if self._cuts > MOST_CUTS or is_training:
            for each in self.loops:
                each.outcome = "cut"
            raise Stop
        return True

    def _stop_if_endless(self, loop: Loop) -> None:
        """It is, if after an update its conditions have long met no new value."""
        if not any(each.updates for each in self.loops):
            return
        progress = self.loops[loop]
        own = getattr(progress.frame.f_locals.get("self"), "__dict__", {})  # A method may test it.
        counters = [value for value in own.values() if isinstance(value, int)]
        state = (*map(vector, _evaluated(progress.frame, loop.site.operands)), *counters)
        time, turns = progress.changed
        if state not in progress.states or time <= self._last_update:
            progress.states.add(state)
            progress.changed = self.time, loop.turns
        elif self.time - time > IDLE_TIME and loop.turns - turns > IDLE_TURNS:
            for each in self.loops:
                each.outcome = "endless"
            self.trace.endless = loop.site
            raise Stop


def _mode(frame: FrameType) -> tuple[object, ...]:
    callers = [n for each, n in walk_stack(frame.f_back) if WATCHER in each.f_globals]
    given = map(frame.f_locals.get, frame.f_code.co_varnames[: frame.f_code.co_argcount])
    return (*callers, *(value for value in given if isinstance(value, bool | str)))


def _evaluated(frame: FrameType, expressions: Iterable[CodeType]) -> Iterator[object]:
    names = {**frame.f_globals, **frame.f_locals}
    for code in expressions:
        with suppress(Exception):
            yield eval(code, names)
