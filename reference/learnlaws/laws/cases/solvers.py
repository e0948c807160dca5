"""The games that a solver is tested on, each stored as the solver's arguments."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias

from learnlaws.exact.numbers import exact

ROUNDING = Fraction(1, 10**5)

Arguments: TypeAlias = Mapping[str, Any]
Units: TypeAlias = Sequence[Sequence[float]]
"""For each player, a factor and a shift of its payoffs."""


class Malformed(Exception):
    """An answer is not a strategy profile. Holds the law that it breaks, and what was expected."""

    def __init__(self, law: str, expected: str) -> None:
        self.law, self.expected = law, expected


class Games(ABC):
    """A family of games: how to draw and shrink them, and how to score an answer."""

    @abstractmethod
    def draw(self, random: Random, progress: float) -> Arguments:
        """Draw a game. Games grow as `progress` goes from 0 to 1."""

    @abstractmethod
    def size(self, game: Arguments) -> int:
        """Return the number of choices that measures the game's size."""

    @abstractmethod
    def traits(self, game: Arguments) -> Mapping[str, bool]:
        """Return which special cases the game is, of those that a solver may not support."""

    @abstractmethod
    def rescaled(self, game: Arguments, units: Units) -> Arguments:
        """Apply a positive affine map to each player's payoffs."""

    @abstractmethod
    def smaller(self, game: Arguments) -> Iterator[Arguments]:
        """Yield shrink candidates."""

    @abstractmethod
    def regrets(self, game: Arguments, result: object) -> Iterator[tuple[Fraction, Fraction]]:
        """Yield each player's regret in each profile, with its payoff range. Raises Malformed."""

    @abstractmethod
    def table(self, game: Arguments) -> Mapping[str, Sequence[object]]:
        """Return the game as columns, for a report."""

    def caption(self, game: Arguments) -> str:
        """Return any part of the game that the columns do not show."""
        return ""

    def tags(self, game: Arguments) -> list[str]:
        """Return labels for the game's special cases and size."""
        larger = [f"games with over {n} choices" for n in range(1, self.size(game))]
        return [*(f"games {trait}" for trait, has in self.traits(game).items() if has), *larger]


def mixture(given: Sequence[object]) -> list[Fraction]:
    """Validate probabilities, given as numbers or strings such as "3/4", and normalise them."""
    try:
        chances = [Fraction(p) if isinstance(p, float) else exact(p) for p in given]
    except (ValueError, OverflowError):
        raise Malformed("probabilities", "finite numbers") from None
    if any(p < -ROUNDING for p in chances) or not 1 - ROUNDING <= sum(chances) <= 1 + ROUNDING:
        raise Malformed("probabilities", "numbers from 0 to 1 that add up to 1")
    chances = [max(p, Fraction(0)) for p in chances]
    return [p / sum(chances) for p in chances]
