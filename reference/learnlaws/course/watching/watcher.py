"""Follow a program's variables, and notice each change of a vector by a multiple of a row."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import NamedTuple, TypeVar

import numpy as np

from learnlaws.course.watching.instrument import WATCHER, Site
from learnlaws.course.watching.loops import Limits, LoopWatcher
from learnlaws.course.watching.matching import Inputs, candidates
from learnlaws.course.watching.stubs import Missing
from learnlaws.course.watching.trace import Loop, Update, Value
from learnlaws.course.watching.values import Vector, parts, tables, vector

T = TypeVar("T")


class _Assignment(NamedTuple):
    """`bases` are the vectors that the statement may have added a row to."""

    site: Site
    holder: object
    bases: list[Vector]
    time: int
    loops: tuple[Loop, ...]


class Watcher(LoopWatcher):
    """A site that changes far more often than w does is of no interest, and is muted for speed."""

    Missing = Missing

    def __init__(self, sites: list[Site], limits: Limits, data_size: Callable[[], int]) -> None:
        super().__init__(sites, limits, data_size)
        self._held: dict[str, tuple[_Assignment, Vector]] = {}
        self._unfinished: dict[str, _Assignment] = {}
        self._reached: dict[Vector, Update] = {}
        self._changes, self._misses = Counter[Site](), Counter[Site]()
        self._muted: set[Site] = set()
        self._updating: set[str] = set()

    def see(self, index: int, value: T) -> T:
        """A variable or a parameter was assigned, or a value is returned."""
        self.visit(index)
        if (site := self._sites[index]) not in self._muted:
            if self._unfinished and site.kind != "return":
                self.flush(lambda name, whole: whole is value or name in site.reads)
            if site.kind == "parameter" and site.function not in self._updating:
                self._count_change(site)
            self._take(site.name, self._assignment(site, value))
        return value

    def see_entry(self, index: int, whole: object, entry: Callable[[], object]) -> None:
        """Part of a collection was assigned. A vector is read once all its entries have been."""
        self.visit(index)
        if (site := self._sites[index]) in self._muted:
            return
        with suppress(Exception):
            if not isinstance(item := entry(), float | int) and not vector(whole) and vector(item):
                self._take(f"{site.name}[]", self._assignment(site, item))
                return
        earlier, now = self._unfinished.get(site.name), self._assignment(site, whole)
        loops = tuple(loop for loop in now.loops if loop.site not in site.entry_loops)
        bases = (earlier and earlier.bases) or now.bases
        self._unfinished[site.name], self._on_turn = (
            now._replace(bases=bases, loops=loops),
            self.flush,
        )

    def flush(self, is_due: Callable[[str, object], bool] = lambda name, whole: True) -> None:
        """Read the vectors that were assigned in parts, unless their loop is still running."""
        for name, each in list(self._unfinished.items()):
            filling = (n for n in self.loops if n.site in each.site.entry_loops)
            if all(loop.start > each.time for loop in filling) and is_due(name, each.holder):
                self._take(name, self._unfinished.pop(name))
        self._on_turn = self.flush if self._unfinished else None

    def _assignment(self, site: Site, holder: object) -> _Assignment:
        names = (name for read in site.reads for name in (read, f"{read}[]")) if site.adds else ()
        held = sorted((n != site.name, self._held[n][1]) for n in names if n in self._held)
        bases = [value for _, value in held if len(value) > 1]  # Its own target comes first.
        return _Assignment(site, holder, bases, self.time, tuple(self.loops))

    def _count_change(self, site: Site) -> None:
        self._changes[site] += 1
        if self._changes[site] > 150 + 4 * len(self.trace.updates):
            self._muted.add(site)

    def _take(self, name: str, new: _Assignment) -> None:
        old, old_value = self._held.pop(name, (None, ()))
        site, value = new.site, vector(new.holder)
        if value != old_value:
            self._count_change(site)
        has_parts = site.kind != "parameter" and (isinstance(new.holder, tuple) or not value)
        if has_parts and len(name) < len(site.name) + 20:
            for source, part in parts(new.holder):
                self._take(name + source, new._replace(holder=part, bases=[]))
        if not value:
            return
        self._held[name] = new, value
        is_latest = bool(self.trace.updates) and value == self.trace.updates[-1].after
        is_copy = value in new.bases and (is_latest or site.guard is site)
        if (not is_copy and self._match(new, value)) or value != old_value or site.guard:
            self.trace.values.append(Value(new.time, site, name, value))
        if old and old.holder is new.holder and value != old_value:
            for other, (its, its_value) in self._held.items():
                if its_value == old_value and vector(its.holder) == value:
                    self._held[other] = its, value
                    self.trace.values.append(Value(new.time, its.site, other, value, True))

    def _match(self, new: _Assignment, after: Vector) -> bool:
        """Whether it is an update of one of its bases, which is then recorded."""
        for before in (base for base in new.bases if len(base) == len(after) and base != after):
            last = self.trace.updates[-1] if self.trace.updates else None
            if last and (last.before, last.after) == (before, after) and last.site is not new.site:
                return False  # Another statement has computed it, and this one stores it.
            earlier, misses = self._reached.get(before), self._misses[new.site]
            is_same_data = earlier and not set(new.loops).isdisjoint(earlier.loops)
            rows = _matched(earlier.rows if earlier and is_same_data else (), before, after)
            # Searching all variables is slow, so a site that keeps failing is tried ever less.
            may_search = misses < 12 or misses.bit_count() == 1
            if not rows and may_search and np.isfinite([before, after]).all():
                rows = _matched(candidates(tables(_variables()), before, after), before, after)
            self._misses[new.site] = 0 if rows and (earlier or not any(before)) else misses + 1
            if rows:
                self._reached[after] = Update(new.time, new.site, before, after, rows, new.loops)
                self.trace.updates.append(self._reached[after])
                self._updating.add(new.site.function)
                # Other arithmetic on a row may match too, but it never goes on from its result.
                if earlier or not any(before) or not all(loop.updates for loop in new.loops):
                    self.count_update(new.loops, is_start=not earlier)
                return True
        return False


def _matched(
    inputs: Iterable[Inputs], before: Vector, after: Vector
) -> dict[Inputs, dict[int, float]]:
    return {each: rows for each in inputs if (rows := each.matches(before, after))}


def _variables() -> list[object]:
    """The values of the program's variables, innermost first."""
    frame: FrameType | None = sys._getframe()
    scopes: list[dict[str, object]] = []
    while frame := frame and frame.f_back:
        scopes += [frame.f_locals, frame.f_globals] if WATCHER in frame.f_globals else []
    return [value for names in scopes for name, value in names.items() if name[:2] != "__"]
