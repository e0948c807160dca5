"""What a kind of solver provides: its games, and the regrets in an answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar

from learnlaws.definitions.arithmetic import exact
from learnlaws.verify.results import rounded

ROUNDING = Fraction(1, 10**5)

Request = Mapping[str, Any]


class Flaw(Exception):
    """The law that an answer breaks, and what was expected in its place."""

    def __init__(self, law: str, expected: str) -> None:
        self.law, self.expected = law, expected


class Games(ABC):
    """The games of one kind, each held as the request that asks for its solution."""

    kind: ClassVar[str]

    @abstractmethod
    def draw(self, random: Random, progress: float) -> Request:
        """Larger as `progress` goes from 0 to 1."""

    @abstractmethod
    def size(self, game: Request) -> int: ...

    @abstractmethod
    def rescaled(self, game: Request, units: Sequence[tuple[float, float]]) -> Request: ...

    @abstractmethod
    def smaller(self, game: Request) -> Iterator[Request]: ...

    @abstractmethod
    def regrets(self, game: Request, result: Any) -> Iterator[tuple[Fraction, Fraction]]:
        """Each player's regret in each profile, with the range of its payoffs. Raises Flaw."""

    @abstractmethod
    def table(self, game: Request) -> Mapping[str, Sequence[Any]]: ...

    def show(self, result: Any) -> str:
        return rounded(result)

    def caption(self, game: Request) -> str:
        return ""


def mixture(given: Sequence[Any]) -> list[Fraction]:
    """Numbers or strings such as "3/4", checked, and then made to add up to exactly 1."""
    try:
        chances = [Fraction(p) if isinstance(p, float) else exact(p) for p in given]
    except (ValueError, OverflowError):
        raise Flaw("probabilities", "finite numbers") from None
    if any(p < -ROUNDING for p in chances) or not 1 - ROUNDING <= sum(chances) <= 1 + ROUNDING:
        raise Flaw("probabilities", "numbers from 0 to 1 that add up to 1")
    chances = [max(p, Fraction(0)) for p in chances]
    return [p / sum(chances) for p in chances]
