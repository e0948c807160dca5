"""Learn from a few plain calls which inputs a subject accepts, and how costly it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from learnlaws.laws.aims import Layout, Pool
from learnlaws.laws.rows import Cell, Rows
from learnlaws.verify.kind import Unanswered
from learnlaws.verify.target import CannotVerify
from learnlaws.verify.weighing.answers import Answer, widest_gap
from learnlaws.verify.weighing.asker import Asker

T = TypeVar("T")


@dataclass(frozen=True)
class Effort:
    """Cases a law, seeds a side for a random subject, and calls to spend on shrinking."""

    cases: int
    draws: int
    calls_to_shrink: int


# By the number of function calls that one answer takes, which does not depend on the clock.
EFFORTS = {
    500: Effort(500, 12, 2000),
    1_600: Effort(240, 12, 1000),
    3_000: Effort(160, 8, 500),
    7_000: Effort(100, 6, 300),
    20_000: Effort(48, 4, 150),
    70_000: Effort(20, 3, 60),
    500_000: Effort(12, 3, 30),
}
LEAST_EFFORT = Effort(10, 2, 20)


def domain_of(domains: Mapping[str, T], name: str) -> T:
    if name not in domains:
        raise CannotVerify(f"the domain of this kind is one of {', '.join(domains)}; not {name!r}")
    return domains[name]


def probe(layout: Layout, variant: int = 0, size: int = 15) -> Rows:
    """An easy table: every class well represented, no outliers, light weights."""
    random = Random(variant)

    def column(pool: Pool) -> tuple[Cell, ...]:
        values = random.sample(pool.values, len(pool.values))
        if variant and pool.holds_labels:
            values.append(values[0])
        return tuple(random.sample((values * size)[:size], size))

    columns = {name: column(pool) for name, pool in layout.items()}
    weights = tuple(float(random.randint(1, 3)) for _ in range(size))
    return Rows(columns, weights, queries=columns.get("X", ())[:6])


class Prober:
    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self._complaint = ""
        self._has_answered = False

    def answer(self, rows: Rows) -> Answer | None:
        """Without weights or with them: a subject that fails on just one is for the laws."""
        failures = []
        for table in (rows.unweighted(), rows):
            answer = self.asker.ask(table)
            if not answer.failure:
                self._has_answered = True
                return answer
            failures.append(answer.failure)
        # A program may well die on the words that it was not written for, but not on everything.
        dies = not self._has_answered and self.asker.subject.losses >= 6
        if all(failure.sort == "lost" for failure in failures) and (dies or failures[0].hung):
            raise Unanswered(failures[0].what)
        self._complaint = self._complaint or failures[0].what
        return None

    def accepted(self, layouts: Iterable[Layout]) -> list[Layout]:
        """Those that it answers; but not by dividing by zero, if there are others."""
        answers = [(layout, answer) for layout in layouts if (answer := self.answer(probe(layout)))]
        calm = [layout for layout, answer in answers if not answer.met_arithmetic_error]
        return calm or [layout for layout, _ in answers]

    def responds(self, layout: Layout) -> bool:
        """Whether it answers, and its answer depends on the data."""
        first = self.answer(probe(layout))
        others = (self.answer(probe(layout, variant)) for variant in (1, 2, 3))
        return bool(first and any(o and widest_gap(first, o).relative > 1e-9 for o in others))

    def unanswered(self) -> Unanswered:
        return Unanswered(f"answered none of the inputs tried; on the first it {self._complaint}")


def needs_whole_weights(asker: Asker, rows: Rows) -> bool:
    failure = asker.ask(rows).failure
    if not failure or failure.sort == "lost":
        return False
    return not replace(asker, whole_weights=True).ask(rows).failure


def fewest_rows(asker: Asker, layout: Layout) -> int:
    """Some models need eight rows for their clusters, or five of each class for their folds."""
    prober = Prober(asker)
    return next((size for size in (3, 6, 10) if prober.answer(probe(layout, size=size))), 15)


def effort(asker: Asker, rows: Rows) -> Effort:
    if asker.subject.target.command:  # Its calls cannot be counted.
        return EFFORTS[3_000 if asker.is_fitted else 500]
    rows = rows.unweighted() if asker.ask(rows).failure else rows
    request = asker.request(rows) | {"count_work": True}
    work = asker.subject.ask(asker.kind, request).work
    work //= 2 if asker.is_fitted else 1  # People wait longer for a model than for a formula.
    return next((effort for most, effort in EFFORTS.items() if work <= most), LEAST_EFFORT)
