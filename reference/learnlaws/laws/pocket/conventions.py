"""Recognise a pocket's conventions from a first set of runs."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from random import Random

from learnlaws.laws.failures import Inapplicable, NoAnswer
from learnlaws.laws.pocket.explanation import explain, likelihood
from learnlaws.laws.pocket.mistakes import Mistake
from learnlaws.laws.pocket.runner import Observation, Runner
from learnlaws.laws.pocket.variants import Problem, Rules, Vector, chance_of, runs, same_direction

ZERO: dict[int | None, str] = {
    -1: "sign(0) = -1",
    1: "sign(0) = +1",
    0: "a zero score is a mistake",
}
# The consistent ones first: among conventions that fit equally well, the first is named.
CONSISTENT = [Rules(zero, zero) for zero in ZERO]
CONVENTIONS = [*CONSISTENT, *(Rules(a, b) for a, b in permutations(ZERO, 2))]


@dataclass(frozen=True)
class Conventions:
    """`rules` are the conventions that explain all that was `seen`, likeliest first.

    For a wrong pocket, which none explains, they hold the nearest one, and `shape` is that one
    with the known mistakes that do explain it.

    A subject `is_exact` if its arithmetic is, so that it can be tried on scores of exactly zero.
    It `is_seeded` if the same seed gives the same result. `refuted` is as in `explain`.
    """

    seen: Sequence[Observation]
    rules: Sequence[Rules]
    shape: Rules
    step_size: float | None = None
    is_exact: bool = False
    is_random: bool = True
    is_seeded: bool = False
    refuted: Counter[Rules] = field(default_factory=Counter)

    def allows(self, problem: Problem, w: Vector) -> bool:
        return any(chance_of(w, problem, rules) for rules in self.rules)

    @cached_property
    def unexplained(self) -> list[Problem]:
        return [each[0] for each in self.seen if not count_possible([each], self.rules[0])]

    @property
    def explain_all(self) -> bool:
        return not self.unexplained

    @property
    def is_cyclic(self) -> bool:
        cyclic = replace(self.shape, order="cyclic")
        return not self.is_random and count_possible(self.seen, cyclic) == len(self.seen)

    def describe(self, subject: Runner) -> str:
        rules, problems = self.rules[0], subject.problems
        fixed = "cyclic order" if self.is_cyclic else "a fixed order"
        zero = ZERO[rules.zero_to_update]
        if rules.zero_to_count != rules.zero_to_update:
            zero += f" for updates but {ZERO[rules.zero_to_count]} for errors"
        parts = [
            "plain PLA" * problems.separable_only,
            ("random order" if self.is_random else fixed) * bool(self.seen),
            # From another start a score of exactly zero hardly ever comes up.
            subject.start.name if subject.start else zero,
            f"step size {self.step_size:g}" if self.step_size not in (None, 1) else "",
            "a rescaled result" if not self.step_size and self.seen and self.explain_all else "",
            "costs {}:{} for a false accept and a false reject".format(*problems.costs)
            if problems.costs
            else "",
        ]
        return ", ".join(filter(None, parts))


def recognise(subject: Runner, suspects: Sequence[Mistake], random: Random) -> Conventions:
    seen = subject.observe(random, 60)
    is_random, is_seeded = randomness(subject, seen)
    refuted = Counter[Rules]()
    known = _fitted(seen, suspects, is_random, refuted, misses=2)
    size = subject.start.step_size if subject.start else step_size_in(seen, known.shape)
    is_exact = not subject.start and size is not None and math.frexp(size)[0] == 0.5
    if is_exact:
        seen = [*seen, *subject.observe(random, 60, clear=False)]
        known = _fitted(seen, suspects, is_random, refuted, misses=0)
    if is_random and subject.start:  # The start alone may be what is random.
        fixed = (replace(known.shape, order="cyclic"), replace(known.shape, order="first"))
        is_random = all(count_possible(seen, rules) < len(seen) for rules in fixed)
    return replace(
        known,
        step_size=size,
        is_exact=is_exact,
        is_random=is_random,
        is_seeded=is_seeded,
        refuted=refuted,
    )


def randomness(subject: Runner, seen: Sequence[Observation]) -> tuple[bool, bool]:
    """Whether its results vary at all, and whether one seed always gives the same."""
    problems = (replace(problem, start=None) for problem, _ in seen[-30:])
    try:
        again = [subject.runs(problem, (0, 0, 1, 2)) for problem in problems]
    except NoAnswer:  # It answered these before, so it is random. The laws report the failure.
        return True, False
    is_seeded = bool(seen) and all(first == second for first, second, *_ in again)
    return any(len(set(results)) > 1 for results in again), is_seeded


def count_possible(seen: Sequence[Observation], rules: Rules) -> int:
    """How many of the results these rules could give, as far as their runs can be listed."""
    count = len(seen)
    for problem, w in seen:
        with suppress(Inapplicable):
            count -= not chance_of(w, problem, rules)
    return count


def _fitted(
    seen: Sequence[Observation],
    suspects: Sequence[Mistake],
    is_random: bool,
    refuted: Counter[Rules],
    misses: int,
) -> Conventions:
    fits = {r: (count_possible(seen, r), likelihood(seen, r)) for r in CONVENTIONS}
    ranked = sorted(CONVENTIONS, key=fits.__getitem__, reverse=True)
    if perfect := [rules for rules in ranked if fits[rules][0] == len(seen)]:
        return Conventions(seen, perfect, perfect[0])
    # Wrong code may fit an unusual convention by accident, so prefer one that a mistake explains.
    misses = min(misses, len(seen) - fits[ranked[0]][0] - 1)
    if found := explain(
        seen, CONSISTENT, suspects, is_random=is_random, misses=misses, refuted=refuted
    ):
        return Conventions(seen, [found.convention], found.rules)
    nearest = next(rules for rules in ranked if rules in CONSISTENT)
    return Conventions(seen, [nearest], nearest)


def step_size_in(seen: Sequence[Observation], rules: Rules) -> float | None:
    """The one factor between each result and a vector that unit steps give."""
    common: set[float] | None = None
    for problem, given in seen:
        with suppress(Inapplicable):
            alike = (w for (_, w), _ in runs(problem, rules) if any(w) and same_direction(given, w))
            factors = {float(f"{max(map(abs, given)) / max(map(abs, w)):.5g}") for w in alike}
            common = (factors if common is None else common & factors) if factors else common
    return max(common) if common else None
