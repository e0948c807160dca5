"""What the laws of results ask of a pocket, and our own pocket as one such subject."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from random import Random
from typing import SupportsFloat

from learnlaws.definitions.pocket import pocket
from learnlaws.laws.pocket.conventions import Conventions, observe
from learnlaws.laws.pocket.variants import Problem, Vector


class Pocket(ABC):
    """Code that returns a vector, of which nothing else is seen. A draw is one of its seeds."""

    takes_weights = True
    seed = 0

    @abstractmethod
    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        """Fresh runs. Raises NoAnswer."""

    def run(self, problem: Problem, draw: int = 0) -> Vector:
        return self.runs(problem, [draw])[0]

    def counts(self, problem: Problem, draws: range) -> Counter[Vector]:
        """How often each result comes up. No draw is run twice."""
        results = self._results.setdefault(problem, [])
        results += self.runs(problem, range(len(results), draws.stop))
        return Counter(results[draws.start : draws.stop])

    @cached_property
    def _results(self) -> dict[Problem, list[Vector]]:
        return {}

    @cached_property
    def conventions(self) -> Conventions:
        return observe(self.runs, self.takes_weights, Random(f"conventions {self.seed}"))


class OurPocket(Pocket):
    def __init__(self, definition: Callable[..., Iterable[SupportsFloat]] = pocket) -> None:
        self.definition = definition

    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        given = list(zip(problem.X, problem.y, strict=True)), problem.updates, problem.weights
        return [tuple(map(float, self.definition(*given, seed=draw))) for draw in draws]
