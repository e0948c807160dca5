"""The laws that a pocket's results obey, whichever conventions it follows."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from learnlaws.definitions.pocket import run
from learnlaws.laws.cases.pockets import SMALL, WIDE, repeated
from learnlaws.laws.failures import Failure, Inapplicable, NoAnswer
from learnlaws.laws.law import Harmless, Sides, Wording, law
from learnlaws.laws.pocket.outcomes import (
    AMBIGUOUS,
    PocketCase,
    Vector,
    outcomes,
    probability,
    training,
)
from learnlaws.laws.pocket.subject import OurPocket, Pocket, PocketCases
from learnlaws.solvers.training import AmbiguousSign, fractions

OURS: Pocket = OurPocket()
BUDGETS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 60, 120)
LARGE_ROWS = 500
FEWEST_RUNS_FOR_LARGE_CASES = 250
EXAMPLE = """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((0,), +1), ((1,), -1), ((2,), +1), ((3,), +1)]
"""
EXAMPLE_CHANCES = f"""{EXAMPLE}\
chances = outcome_distribution(sample, 1)
{{tuple(map(int, w)): str(p) for w, p in chances.masses.items()}}
"""


def no_noise(subject: Pocket) -> Harmless:
    """These laws allow for seeds and rounding themselves."""
    return Harmless.NOTHING


def show(w: Vector) -> str:
    """A vector, to six digits."""
    return f"({', '.join(f'{a + 0.0:.6g}' for a in w)})"


def worded(subject: Pocket, case: PocketCase, expected: str) -> Wording:
    """What the wording of each violation has in common."""
    budget = f"with a budget of {case.updates} update{'s' * (case.updates != 1)}"
    question = "run to its end" if subject.samples.separable_only else budget
    return Wording(names=("yours", "the definition"), expected=expected, question=question, calls=1)


def _errors(subject: Pocket, case: PocketCase, w: Vector) -> list[float]:
    """The total weight of its mistakes under each convention; none if rounding decides a sign."""
    with suppress(AmbiguousSign):
        rules = (training(case, r.to_count, r.exact_zeros) for r in subject.conventions.rules)
        return [float(each.error(fractions(w)) * len(case.y)) for each in rules]
    return []


class _Enumerable(PocketCases):
    """Cases on which every run can be listed."""

    def count(self, subject: Pocket, asked: int) -> int:
        """A fixed order shows one run of a case, where a random one shows several."""
        return asked if subject.conventions.is_random else 2 * asked

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> PocketCase:
        known = subject.conventions
        if n < len(known.unexplained):  # A wrong result among the first runs may be a rare one.
            return known.unexplained[n]
        updates = (1, 1, 2, 2, 2, 3, 3, 4, 4, 5)[10 * n // count]
        reach = SMALL if known.rules[0].exact_zeros and n % 4 else WIDE
        return subject.samples.short(random, random.randint(3, 5), updates, n % 3 != 0, reach)

    def large(self, subject: Pocket, seed: int) -> Iterator[PocketCase]:
        """Many rows with few updates, and then many updates on a few rows."""
        random, samples = Random(f"{seed} large"), subject.samples
        if samples.separable_only or subject.batch < FEWEST_RUNS_FOR_LARGE_CASES:
            return
        for size, updates in [(12, 3), (24, 2), (24, 2), (120, 1), (120, 1), (120, 1)]:
            yield samples.short(random, size, updates, False)
        for n in range(0 if samples.has_start else 12):
            few = samples.short(random, 5, 3, False)
            yield repeated(random, few, LARGE_ROWS, with_a_lone_row=n % 3 == 2)
        with suppress(NoAnswer):  # One that does not halt is faulted once, on separable data.
            subject.run(samples.separable(Random(0), 2, weighted=False))
            for least in (8, 8, 25, 60, 120):
                yield from _long_runs(subject, random, least)

    def smaller(self, subject: Pocket, case: PocketCase) -> Iterator[PocketCase]:
        budgets = () if subject.samples.separable_only else range(1, min(case.updates, 6))
        yield from (replace(case, updates=n) for n in budgets)
        yield from subject.samples.smaller(case)


def _long_runs(subject: Pocket, random: Random, least: int) -> list[PocketCase]:
    """A case with just the budget that separates it, so that the last update shows; and less."""
    sign = subject.conventions.rules[0].to_update
    for _ in range(60):
        case = subject.samples.close_rows(random)
        with suppress(Inapplicable, AmbiguousSign):
            rules = training(subject.with_start(case), sign, False)
            if least < (needed := len(list(run(rules, 2 * least, "cyclic", 0))) - 1) < 2 * least:
                return [replace(case, updates=needed), replace(case, updates=needed - 1)]
    return []


@dataclass(frozen=True)
class _Possible:
    """The results that some run gives, under one of the subject's conventions."""

    subject: Pocket
    case: PocketCase

    def __contains__(self, w: Vector) -> bool:
        return any(probability(w, self.case, rule) for rule in self.subject.conventions.rules)


def _unreachable(subject: Pocket, case: PocketCase, sides: Sides) -> Wording:
    if not isinstance(sides.left, tuple) or not isinstance(sides.right, _Possible):
        return worded(subject, case, "a vector")
    right = sorted(outcomes(sides.right.case, subject.conventions.rules[0]))
    shown = [show(tuple(subject.step_size * a for a in w)) for w in right[:6]]
    shown += [f"one of {len(right) - 6} others"] * (len(right) > 6)
    note = "Any positive multiple passes. For Python code, `learnlaws grade FILE` shows the line."
    return worded(subject, case, " or ".join(shown)) | Wording(got=show(sides.left), note=note)


@law(
    "pocket.reachable",
    _Enumerable(),
    about=OURS,
    assumes="any order, start, step size, rule for sign(0) or positive scale passes",
    harmless=no_noise,
    wording=_unreachable,
    remark=lambda subject: f"recognised: {subject.describe()}",
    example=f"""{EXAMPLE_CHANCES}\
chances(pocket(sample, 1, seed=0))  # what a right pocket returns is among them
chances((1, 1))  # no draw gives this one: a violation
""",
)
def reachable(subject: Pocket, case: PocketCase) -> Sides:
    """The result is a pocket that some sequence of draws could give."""
    known = subject.conventions
    for draw in range((6 if known.is_seeded else 20) if known.is_random else 1):
        possible = _Possible(subject, subject.with_start(case, draw))
        if (w := subject.run(case, draw)) not in possible:
            break
    return Sides(w, possible, "in")


class _Separable(PocketCases):
    def count(self, subject: Pocket, asked: int) -> int:
        return max(2 * self.enough, math.ceil(asked / 5))

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> PocketCase:
        return subject.samples.separable(random, 2 + 8 * n // count, n % 3 != 0)

    def large(self, subject: Pocket, seed: int) -> Iterator[PocketCase]:
        """For a pocket that stops at a small share of mistakes."""
        random, samples = Random(f"{seed} separable"), subject.samples
        if subject.batch < FEWEST_RUNS_FOR_LARGE_CASES:
            return
        for n, size in enumerate([30, 60, 120] * 2):
            yield samples.separable(random, size, n > 2)
        for _ in range(12):
            tried = (samples.separable(random, 4, False) for _ in range(3))
            few = min(tried, key=lambda case: case.updates)
            yield repeated(random, few, LARGE_ROWS, with_a_lone_row=True)

    def smaller(self, subject: Pocket, case: PocketCase) -> Iterator[PocketCase]:
        fewer = (each for each in subject.samples.smaller(case) if len(each.y) < len(case.y))
        return (each for each in fewer if len(set(each.y)) == 2)


def _to_the_end(subject: Pocket, case: PocketCase) -> tuple[PocketCase, Vector]:
    """Its result under a budget that is enough. The case's own is enough from w = 0."""
    w, updates = subject.run(case), case.updates
    if not min(_errors(subject, case, w), default=0):
        return case, w
    # From w, PLA halts within (R/ρ)² + 2|w|/ρ updates.
    updates += math.ceil(2 * math.hypot(*subject.with_start(case).origin) * math.sqrt(updates))
    if subject.samples.separable_only:  # Its safeguard may count visits.
        updates *= 10 * len(case.y)
    return (longer := replace(case, updates=updates)), subject.run(longer)


def _not_halted(subject: Pocket, case: PocketCase, sides: Sides) -> Wording:
    if isinstance(sides.left, Failure):
        return worded(subject, case, "halts with error 0")
    case, w = _to_the_end(subject, case)
    got = Wording(got=f"{show(w)}, with error {sides.left:g}")
    return worded(subject, case, "halts with error 0") | got


@law(
    "pocket.separable",
    _Separable(),
    about=OURS,
    assumes="some vector separates the sample with a margin",
    harmless=no_noise,
    wording=_not_halted,
    example="""
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((1,), -1), ((2,), +1)]
[str(step.error) for step in trace(sample, 100, order="cyclic")]  # it stops early, at 0
""",
)
def separable(subject: Pocket, case: PocketCase) -> Sides:
    """On separable data, with enough updates, it halts with no mistakes."""
    if not (errors := _errors(subject, *_to_the_end(subject, case))):
        raise Inapplicable(AMBIGUOUS)
    return Sides(min(errors), 0)


class _Noisy(PocketCases):
    def count(self, subject: Pocket, asked: int) -> int:
        return max(self.enough, asked // 10)

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> PocketCase:
        return subject.samples.short(random, 4 + 20 * n // count, 1, n % 3 != 0)

    def smaller(self, subject: Pocket, case: PocketCase) -> Iterator[PocketCase]:
        return subject.samples.smaller(case)


def _budgets_to_compare(subject: Pocket, case: PocketCase) -> tuple[PocketCase, PocketCase]:
    """The larger and the smaller of two budgets: the first two between which the error rises
    under every convention, or else the last two between which it stays or falls.
    """
    found = None
    for shorter, longer in pairwise(replace(case, updates=n) for n in BUDGETS):
        old, new = (_errors(subject, case, subject.run(each)) for each in (shorter, longer))
        if old and new and all(a < b for a, b in zip(old, new, strict=True)):
            return longer, shorter
        found = (longer, shorter) if old and new and new[0] <= old[0] else found
    if found is None:
        raise Inapplicable(AMBIGUOUS)
    return found


def _why_no_common_draws(subject: Pocket) -> str:
    known, random = subject.conventions, Random(f"{subject.seed} budgets")
    if subject.samples.separable_only:
        return "plain PLA keeps no pocket"
    if not known.is_seeded:
        return "two runs under one seed did not give the same result"
    # Two results that are each right can only get worse if they come from different runs.
    for n in range(120 if known.is_random and not known.unexplained else 0):
        case = subject.samples.short(random, 5, 2 + n % 2, False)
        with suppress(NoAnswer, Inapplicable):
            runs = [(each, subject.run(each)) for each in (case, replace(case, updates=1 + n % 2))]
            later, earlier = ((_errors(subject, case, w) or [0])[0] for _, w in runs)
            are_right = (w in _Possible(subject, subject.with_start(each)) for each, w in runs)
            if later > earlier > 0 and all(are_right):
                return "under one seed, it draws different rows for different budgets"
    return ""


def _got_worse(subject: Pocket, case: PocketCase, sides: Sides) -> Wording:
    if isinstance(sides.left, Failure):
        return Wording(names=("yours", "the definition"), expected="a pocket", calls=1)
    longer, shorter = _budgets_to_compare(subject, case)
    return Wording(
        got=f"{show(subject.run(longer))}, with error {sides.left:g}",
        expected=f"{show(subject.run(shorter))}, with error {sides.right:g}",
        names=(f"budget {longer.updates}", f"budget {shorter.updates}"),
        question="under one seed",
        calls=2,
    )


@law(
    "pocket.monotone",
    _Noisy(),
    about=OURS,
    assumes="a seed fixes the draws, whatever the budget",
    needs=_why_no_common_draws,
    harmless=no_noise,
    wording=_got_worse,
    example=f"""{EXAMPLE}\
[str(Training(sample).error(pocket(sample, budget, seed=1))) for budget in range(6)]
[str(step.error) for step in trace(sample, 5, seed=1)]  # the running vector's error may rise
""",
)
def monotone(subject: Pocket, case: PocketCase) -> Sides:
    """Under one seed, a larger budget never gives a larger error."""
    budgets = _budgets_to_compare(subject, case)
    later, earlier = (_errors(subject, case, subject.run(each))[0] for each in budgets)
    return Sides(later, earlier, "<=")
