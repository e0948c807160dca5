"""The games that a solver is tried on, each held as the arguments that the solver gets."""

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
    """An answer that is no profile of strategies: the law that it breaks, and what was expected."""

    def __init__(self, law: str, expected: str) -> None:
        self.law, self.expected = law, expected


class Games(ABC):
    """One family of games, and the regrets in an answer to one of them."""

    @abstractmethod
    def draw(self, random: Random, progress: float) -> Arguments:
        """Larger as `progress` goes from 0 to 1."""

    @abstractmethod
    def size(self, game: Arguments) -> int: ...

    @abstractmethod
    def traits(self, game: Arguments) -> Mapping[str, bool]:
        """Whether the game has each of the traits that a solver's domain may leave out."""

    @abstractmethod
    def rescaled(self, game: Arguments, units: Units) -> Arguments: ...

    @abstractmethod
    def smaller(self, game: Arguments) -> Iterator[Arguments]: ...

    @abstractmethod
    def regrets(self, game: Arguments, result: object) -> Iterator[tuple[Fraction, Fraction]]:
        """Each player's regret in each profile, with the range of its payoffs. Raises Malformed."""

    @abstractmethod
    def table(self, game: Arguments) -> Mapping[str, Sequence[object]]: ...

    def caption(self, game: Arguments) -> str:
        return ""

    def sorts(self, game: Arguments) -> list[str]:
        larger = [f"games with over {n} choices" for n in range(1, self.size(game))]
        return [*(f"games {trait}" for trait, has in self.traits(game).items() if has), *larger]


def mixture(given: Sequence[object]) -> list[Fraction]:
    """Numbers or strings such as "3/4", checked, and then made to add up to exactly 1."""
    try:
        chances = [Fraction(p) if isinstance(p, float) else exact(p) for p in given]
    except (ValueError, OverflowError):
        raise Malformed("probabilities", "finite numbers") from None
    if any(p < -ROUNDING for p in chances) or not 1 - ROUNDING <= sum(chances) <= 1 + ROUNDING:
        raise Malformed("probabilities", "numbers from 0 to 1 that add up to 1")
    chances = [max(p, Fraction(0)) for p in chances]
    return [p / sum(chances) for p in chances]
