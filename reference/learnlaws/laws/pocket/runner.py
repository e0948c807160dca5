"""Code that trains a perceptron, of which only the returned vector is seen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeAlias

from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.failures import Failure, Inapplicable, NoAnswer, Unanswered
from learnlaws.laws.pocket.variants import Problem, Vector, show, started

Observation: TypeAlias = tuple[Problem, Vector]
Finder: TypeAlias = Callable[["Runner", Problem, int], Vector]
"""The vector that a subject starts from, on this problem and under this seed."""


@dataclass(frozen=True)
class Start:
    """A starting vector other than w = 0. Without `find`, its runs cannot be followed."""

    name: str
    find: Finder | None = None
    step_size: float = 1


class Runner(ABC):
    """A draw is one of its seeds."""

    problems = Problems()
    start: Start | None = None

    @abstractmethod
    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        """Fresh runs. Raises NoAnswer."""

    def run(self, problem: Problem, draw: int = 0) -> Vector:
        return self.runs(problem, [draw])[0]

    def written(self, w: Vector) -> str:
        """With its entries in the subject's own order."""
        return show(w)

    def posed(self, problem: Problem, draw: int = 0) -> Problem:
        """The problem with the subject's start. Raises Inapplicable if no run can be listed."""
        if not self.start:
            return problem
        if not self.start.find:
            raise Inapplicable("its starting vector could not be seen")
        try:
            start = self.start.find(self, problem, draw)
        except NoAnswer:
            raise Inapplicable("its starting vector could not be seen") from None
        return started(problem, start, self.start.step_size)

    def telling(self, draw: Callable[[], Problem]) -> Problem:
        return self.problems.telling(draw, self.posed if self.start else None)

    def observe(
        self,
        random: Random,
        count: int,
        *,
        clear: bool = True,
        sizes: Sequence[int] = (3, 4, 4, 5, 5),
        most_updates: int = 3,
    ) -> list[Observation]:
        """Its results on short runs. Raises Unanswered if there is none."""
        shapes = (
            (random.choice(sizes), 1 + most_updates * n // count, n % 2 == 1) for n in range(count)
        )
        draws = (partial(self.problems.short, random, *shape, clear=clear) for shape in shapes)
        seen, failures = self.tried_on(map(self.telling, draws))
        if len(failures) == count:
            raise Unanswered(
                f"answered none of the inputs tried; on the first it {failures[0].what}"
            )
        return seen

    def tried_on(self, problems: Iterable[Problem]) -> tuple[list[Observation], list[Failure]]:
        """Its results and its failures, up to the first hang: each of those costs a time-out."""
        seen: list[Observation] = []
        failures: list[Failure] = []
        for n, problem in enumerate(problems):
            try:
                # The first draws of one seed are alike on every problem, so the seeds vary too.
                w = self.run(problem, n)
                with suppress(Inapplicable):
                    seen.append((self.posed(problem, n), w))
            except NoAnswer as stopped:
                if stopped.failure.is_lost:
                    break
                failures.append(stopped.failure)
        return seen, failures
