"""Test how often each pocket comes up against its exact chance."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from learnlaws.laws.pocket.variants import Vector, same_direction

FALSE_ALARM_RATE = 1e-4
PROBLEMS = 5
RUNS = 2500  # In one batch. The first picks a suspect, and only later ones are evidence.
MOST_BATCHES = 12
# One suspect a problem, on one side, looked at after each batch: a union bound.
CRITICAL_EXPONENT = math.log(PROBLEMS * MOST_BATCHES / FALSE_ALARM_RATE)

Counts: TypeAlias = Callable[[range], Counter[Vector]]
"""How often each result comes up under these seeds."""


def chernoff_exponent(count: int, runs: int, chance: float) -> float:
    """N times the KL divergence. A count this far out on one side has chance at most e^-that.

    >>> chernoff_exponent(50, 100, 0.5), round(chernoff_exponent(10, 10, 0.5) / math.log(2))
    (0.0, 10)
    """
    cells = (count, runs * chance), (runs - count, runs * (1 - chance))
    return sum(n * math.log(n / max(expected, 1e-12)) for n, expected in cells if n)


class Frequency(NamedTuple):
    w: Vector
    times: int
    runs: int


@dataclass(frozen=True)
class Plausible:
    """The frequencies that this chance gives, but for an excess (or a lack) beyond luck."""

    chance: float
    suspects_excess: bool

    def exponent(self, seen: Frequency) -> float:
        is_suspected_side = (seen.times > seen.runs * self.chance) == self.suspects_excess
        return chernoff_exponent(seen.times, seen.runs, self.chance) * is_suspected_side

    def __contains__(self, seen: Frequency) -> bool:
        return self.exponent(seen) < CRITICAL_EXPONENT


def least_likely(counts: Counts, chances: Mapping[Vector, float]) -> tuple[Frequency, Plausible]:
    """The result whose frequency in the first batch is furthest from its chance."""
    first = counts(range(RUNS))
    strays = [given for given in first if not any(same_direction(given, w) for w in chances)]
    found = []
    for w, chance in [*chances.items(), *((given, 0.0) for given in strays[:3])]:
        seen = Frequency(w, _times(first, w), RUNS)
        found.append((seen, Plausible(chance, seen.times > RUNS * chance)))
    return max(found, key=lambda pair: pair[1].exponent(pair[0]))


def roughly_fits(counts: Counts, chances: Mapping[Vector, float]) -> bool:
    """For naming a convention or a mistake, never for a violation."""
    seen, plausible = least_likely(counts, chances)
    return plausible.exponent(seen) < 9


def retested(counts: Counts, chances: Mapping[Vector, float]) -> tuple[Frequency, Plausible]:
    """The least likely result, counted on fresh seeds for as long as it stays unlikely."""
    seen, plausible = least_likely(counts, chances)
    for batch in range(1, MOST_BATCHES + 1):
        if plausible.exponent(seen) < (2 if batch == 1 else (batch - 1.8) / 2):
            break
        fresh = range(RUNS, (batch + 1) * RUNS)
        seen = Frequency(seen.w, _times(counts(fresh), seen.w), len(fresh))
        if seen not in plausible:
            break
    return seen, plausible


def _times(counts: Counter[Vector], w: Vector) -> int:
    return sum(n for given, n in counts.items() if same_direction(given, w))
