"""Divide a trace into training runs, and find the variable that is their pocket."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from learnlaws.course.watching.instrument import Site
from learnlaws.course.watching.trace import Error, Loop, Trace, Update, Value
from learnlaws.course.watching.values import Vector


@dataclass(frozen=True, eq=False)
class Run:
    """The updates that one execution of a training loop made.

    `choices` are the assignments that a comparison decides, by which the pocket takes a vector.
    Plain PLA has none.
    """

    trace: Trace
    loop: Loop
    updates: Sequence[Update]
    choices: Sequence[Site] = ()

    @property
    def pocket(self) -> str:
        """The name of the variable, or nothing."""
        return self.choices[0].name if self.choices else ""

    @cached_property
    def vectors(self) -> list[Vector]:
        """The start, and the result of each update."""
        return [self.updates[0].before, *(update.after for update in self.updates)]

    @cached_property
    def indices(self) -> dict[Vector, list[int]]:
        """Where each of its `vectors` comes."""
        found: dict[Vector, list[int]] = {}
        for n, vector in enumerate(self.vectors):
            found.setdefault(vector, []).append(n)
        return found

    @cached_property
    def later_values(self) -> list[Value]:
        """What the variables took `afterwards`."""
        times = {time for time, _ in self.afterwards}
        return [each for each in self.trace.values if each.time in times]

    @cached_property
    def returned(self) -> list[Value]:
        """What the loop's function returns."""
        return [v for v in self.later_values if v.site.name == f"{self.loop.site.function}return"]

    @cached_property
    def values(self) -> list[Value]:
        """What the variables took during the loop."""
        return [each for each in self.trace.values if self.loop.start <= each.time <= self.loop.end]

    @cached_property
    def error(self) -> Error | None:
        """The exception that ended the loop."""
        ending = (each for each in self.trace.errors if each.time == self.loop.end)
        return next((each for each in ending if self.loop.site.lines & set(each.places)), None)

    @property
    def is_complete(self) -> bool:
        """Whether the program itself ended the loop, without an exception."""
        loops = {
            loop for each in self.updates for loop in each.loops if loop.start >= self.loop.start
        }
        return not self.error and all(loop.outcome == "ended" for loop in loops)

    @cached_property
    def afterwards(self) -> list[tuple[int, Site]]:
        """The statements from the end of the loop to the next run, with a `return` inside it."""
        end, found = self.trace.next_update(self.loop.end), []
        for time, site in self.trace.visits:
            is_exit = site.kind == "return" and self.loop.site in site.loops
            if self.loop.end < time < end or (is_exit and time == self.loop.end):
                is_set = site.name and site.name == self.pocket and site.name not in site.reads
                if is_set and site not in self.choices:
                    break
                found.append((time, site))
        return found

    def was_compared(self, n: int) -> bool:
        """Whether the pocket's comparison, or one like it after the loop, followed update n."""
        start = self.updates[n].time
        end = min(self.trace.next_update(start), self.loop.end)
        guards = {site.guard for site in self.choices if site.guard}
        reads = {name for guard in guards for name in guard.reads}
        later = (site for _, site in self.afterwards if n == -1)
        return any(
            start < time <= end and site in guards for time, site in self.trace.visits
        ) or any(site in guards or (site.kind == "test" and site.reads & reads) for site in later)

    @property
    def returns_nothing(self) -> bool:
        """Whether the loop's function, having a local pocket, ends without a value."""
        name = f"{self.loop.site.function}return"
        is_local = self.pocket.startswith(self.loop.site.function)
        return is_local and all(site.name != name for _, site in self.afterwards)

    @property
    def bounds(self) -> set[int]:
        """The integers that the conditions of its loops mention."""
        loops = (loop for loop in self.updates[0].loops if loop.start >= self.loop.start)
        return {bound for loop in loops for bound in loop.bounds}


class RunFinder:
    """It remembers which statements make updates, as a short run would not show that again."""

    def __init__(self, sites: Sequence[Site]) -> None:
        self._sites, self._updating = sites, set[Site]()

    def runs(self, trace: Trace) -> list[Run]:
        """A loop with several candidates for its pocket gives a run for each."""
        reached, continued = ({each[n] for each in trace.updates} for n in (3, 2))
        links = [u.site for u in trace.updates if u.before in reached and u.after in continued]
        links += (each.site for each in trace.updates if not any(each.before))
        counts = Counter(site.name for site in links)
        self._updating |= {site for site in links if counts[site.name] > 1}
        names = {site.name for site in self._updating}
        updates = [each for each in trace.updates if each.site.name in names]
        found = [
            run for sites in self._choices(trace, updates) for run in _kept(trace, updates, sites)
        ]
        taken = {update.time for run in found for update in run.updates}
        found += _plain(trace, [update for update in updates if update.time not in taken])
        return list(filter(_is_explained, found))

    def _choices(self, trace: Trace, updates: list[Update]) -> Iterator[list[Site]]:
        """For each variable that takes the running vector's values, where it is chosen to."""
        around = {test for update in updates for test in update.site.tests}
        vectors = {v for update in updates for v in (update.before, update.after)}
        holders = {
            each.site.name
            for each in trace.values
            if not vectors.isdisjoint((each.value, each.value[1:], each.value[:-1]))
        }
        by_name = defaultdict(list)
        for site in self._sites:
            is_chosen = site.guard and site.guard not in around and site not in self._updating
            if is_chosen and site.name in holders and site.kind in ("assign", "entry"):
                by_name[site.name].append(site)
        return iter(by_name.values())


def _kept(trace: Trace, updates: list[Update], choices: list[Site]) -> Iterator[Run]:
    """A run is the outermost loop in which the pocket is compared, and is not set afresh."""
    name, guards = choices[0].name, {site.guard for site in choices}
    loops = {loop for site in choices for loop in site.loops}
    reached = {update.after for update in updates if any(update.after)}
    copies = {
        each.time for each in trace.values if each.site.name == name and each.value in reached
    }
    compared = [time for time, site in trace.visits if site in guards]
    resets = [
        time
        for time, site in trace.visits
        if site.name == name and site not in choices and site.kind == "assign"
        if time not in copies or loops.isdisjoint(site.loops)
    ]
    groups: dict[Loop, list[Update]] = defaultdict(list)
    for update in updates:
        if loop := next((each for each in update.loops if not each.spans(resets)), None):
            groups[loop].append(update)
    last = updates[0]
    for loop, own in groups.items():
        # A loop that goes on from an earlier one, with the same pocket, is no run of its own.
        was_reset = any(last.time < time < own[0].time for time in resets)
        resumes, last = last.after == own[0].before and not was_reset, own[-1]
        if not resumes and (loop.spans(compared) or loop.site in loops):
            yield Run(trace, loop, own, choices)


def _plain(trace: Trace, updates: list[Update]) -> Iterator[Run]:
    """A run is a chain of updates, in the outermost loop that has no other."""
    chains: list[list[Update]] = []
    for update in updates:
        last = chains[-1][-1] if chains else None
        if not (last and last.after == update.before and set(last.loops) & set(update.loops)):
            chains.append([])
        chains[-1].append(update)
    for chain in chains:
        others = [other[0].time for other in chains if other is not chain]
        shared = (loop for loop in chain[0].loops if loop in chain[-1].loops)
        if loop := next((each for each in shared if not each.spans(others)), None):
            yield Run(trace, loop, chain)


def _is_explained(run: Run) -> bool:
    """Whether its updating statements changed w in no other way, which would have been missed."""
    sites, known = {(u.site, u.site.name) for u in run.updates}, set(run.vectors[1:])
    own = (each for each in run.values if (each.site, each.name) in sites)
    return all(each.value in known for each in own if len(each.value) == len(run.vectors[0]))
