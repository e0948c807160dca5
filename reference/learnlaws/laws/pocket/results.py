"""The laws that a pocket's results obey, whichever conventions it follows."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise
from random import Random

from learnlaws.laws.cases.pockets import repeated
from learnlaws.laws.failures import Failure, Inapplicable, NoAnswer
from learnlaws.laws.law import Sides, Wording, law
from learnlaws.laws.pocket.common import (
    EXAMPLE,
    EXAMPLE_CHANCES,
    NO_RESULTS,
    OURS,
    ProblemCases,
    exactly,
    naming,
    worded,
)
from learnlaws.laws.pocket.diagnosis import diagnose, tell
from learnlaws.laws.pocket.draws import distribution
from learnlaws.laws.pocket.mistakes import (
    NEVER_ENDS,
    NO_EXIT,
)
from learnlaws.laws.pocket.subject import Pocket
from learnlaws.laws.pocket.variants import (
    Machine,
    Problem,
    Vector,
    is_clear,
    is_near_zero,
    outcomes,
)

BUDGETS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 60, 120)
COSTLY = 0.1  # A subject that gets less than this share of the usual runs gets no large cases.
HOMEWORK_ROWS = 500
MOST_RESULTS_SHOWN = 6


def _errors(subject: Pocket, problem: Problem, w: Vector) -> list[float]:
    """The weighted error under each convention; none if rounding could decide a sign."""
    known = subject.conventions
    if not known.is_exact and any(w) and is_near_zero(problem, w):
        return []
    return [Machine(problem, rules).error(w) for rules in known.rules]


class _Listed(ProblemCases):
    """Problems on which every run can be listed."""

    def count(self, subject: Pocket, asked: int) -> int:
        """A fixed order shows one run of a problem, where a random one shows several."""
        return asked if subject.conventions.is_random else 2 * asked

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        # A wrong result among the first runs may be a rare one, so its problem is tried again.
        known = subject.conventions
        if n < len(known.unexplained):
            return replace(known.unexplained[n], start=None)
        updates = (1, 1, 2, 2, 2, 3, 3, 4, 4, 5)[10 * n // count]
        clear = not known.is_exact or n % 4 == 0
        shape = random.randint(3, 5), updates, n % 3 != 0
        return subject.telling(partial(subject.problems.short, random, *shape, clear=clear))

    def large(self, subject: Pocket, seed: int) -> Iterator[Problem]:
        """Many rows with few updates, and then many updates on a few rows."""
        random, problems = Random(f"{seed} large"), subject.problems
        if problems.separable_only or subject.share < COSTLY:
            return
        for size, updates in [(12, 3), (24, 2), (24, 2), (120, 1), (120, 1), (120, 1)]:
            problem = problems.like_homework(random, size, updates, 0.2)
            yield from [problem] * is_clear(problem)
        for n in range(0 if problems.outliers else 12):
            few = problems.noisy(random, 5, 3, False, clear=True)
            yield repeated(random, few, HOMEWORK_ROWS, with_a_lone_row=n % 3 == 2)
        plain, zero = replace(problems, scale=1), subject.conventions.rules[0].zero_to_update
        for least in (8, 8, 25, 60, 120) if _halts(subject) else ():
            found = [None if problems.full_rank else plain.slow(random, least, zero)]
            if subject.start or problems.full_rank:
                found.append(plain.slow_from_a_start(random, least, zero, subject.posed))
            for slow in filter(None, found):
                yield from (slow, replace(slow, updates=slow.updates - 1))

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        problems, clear = subject.problems, not subject.conventions.is_exact
        budgets = () if problems.separable_only else range(1, min(case.updates, 6))
        shorter = (replace(case, updates=n) for n in budgets)
        is_suitable = partial(problems.is_suitable, clear=clear)
        return filter(is_suitable, chain(shorter, problems.smaller(case)))


def _halts(subject: Pocket) -> bool:
    """One that does not is faulted for it once, by the law of separable data."""
    with suppress(NoAnswer):
        return bool(subject.run(subject.problems.separable(Random(0), 2, weighted=False)))
    return False


@dataclass(frozen=True)
class _Possible:
    """The results that some run on this problem gives."""

    problem: Problem
    allows: Callable[[Problem, Vector], bool]

    def __contains__(self, w: Vector) -> bool:
        return self.allows(self.problem, w)


def _unreachable(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    if not isinstance(sides.left, tuple) or not isinstance(sides.right, _Possible):
        return worded(subject, problem, "a vector")
    w, posed, known = sides.left, sides.right.problem, subject.conventions
    right = [tuple((known.step_size or 1) * a for a in v) for v in outcomes(posed, known.rules[0])]
    shown = [*map(subject.written, sorted(right)[:MOST_RESULTS_SHOWN])]
    shown += [f"one of {len(right) - len(shown)} others"] * (len(right) > len(shown))
    found = diagnose(subject, posed, w)
    words = worded(subject, problem, " or ".join(shown))
    words.update(naming(found.mistakes if found else (), tell(subject, posed, w, found)))
    words["got"] = subject.written(w)
    return words


@law(
    "pocket.reachable",
    _Listed(),
    about=OURS,
    assumes="any order, start, step size, rule for sign(0) or positive scale passes",
    harmless=exactly,
    wording=_unreachable,
    remark=lambda pocket: (
        f"recognised: {pocket.conventions.describe(pocket)}"
        + ", no weights" * (not pocket.problems.are_weighted)
    ),
    example=f"""{EXAMPLE_CHANCES}\
chances(pocket(sample, 1, seed=0))  # what a right pocket returns is among them
chances((1, 1))  # no draw gives this one: a violation
""",
)
def reachable(subject: Pocket, problem: Problem) -> Sides:
    """The result is a pocket that some sequence of draws could give."""
    known = subject.conventions
    for draw in range((6 if known.is_seeded else 20) if known.is_random else 1):
        possible = _Possible(subject.posed(problem, draw), known.allows)
        if (w := subject.run(problem, draw)) not in possible:
            break
    return Sides(w, possible, "in")


class _Separable(ProblemCases):
    def count(self, subject: Pocket, asked: int) -> int:
        return max(2 * self.enough, math.ceil(asked / 5))

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        return subject.problems.separable(random, 2 + 8 * n // count, n % 3 != 0)

    def large(self, subject: Pocket, seed: int) -> Iterator[Problem]:
        """For a pocket that stops at a small share of mistakes."""
        random, problems = Random(f"{seed} separable"), subject.problems
        if subject.share < COSTLY:
            return
        yield from (
            problems.separable(random, size, n > 2) for n, size in enumerate([30, 60, 120] * 2)
        )
        for _ in range(12):
            tried = (problems.separable(random, 4, False) for _ in range(3))
            few = min(tried, key=lambda problem: problem.updates)
            yield repeated(random, few, HOMEWORK_ROWS, with_a_lone_row=True)

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        fewer = (p for p in subject.problems.smaller(case) if len(p.y) < len(case.y))
        return (problem for problem in fewer if len(set(problem.y)) == 2)


def _to_the_end(subject: Pocket, problem: Problem) -> tuple[Problem, Vector]:
    """Its result under a budget that is enough. The problem's own is enough from w = 0."""
    w, updates = subject.run(problem), problem.updates
    if not min(_errors(subject, problem, w), default=0):
        return problem, w
    if start := subject.start:  # From w, PLA halts within (R/ρ)² + 2|w|/ρ updates.
        w = start.find(subject, problem, 0) if start.find else (10**3,)
        updates += math.ceil(2 * math.hypot(*w) / start.step_size * math.sqrt(updates))
    if subject.problems.separable_only:  # Its safeguard may count visits.
        updates *= 10 * len(problem.y)
    return (longer := replace(problem, updates=updates)), subject.run(longer)


def _not_halted(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    if not isinstance(failure := sides.left, Failure):
        problem, w = _to_the_end(subject, problem)
        got = Wording(got=f"{subject.written(w)}, with error {sides.left}")
        return worded(subject, problem, "halts with error 0") | got
    words = worded(subject, problem, "halts with error 0")
    # Otherwise it fails on noisy data too, or goes wrong before it gets to the end.
    if subject.conventions.seen and subject.conventions.shape.step == "plain":
        raised = failure.what.startswith("raised")
        words |= naming([NEVER_ENDS] if failure.sort == "hung" else [NO_EXIT] * raised)
    return words


@law(
    "pocket.separable",
    _Separable(),
    about=OURS,
    assumes="some vector separates the sample with a margin",
    harmless=exactly,
    wording=_not_halted,
    example="""
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((1,), -1), ((2,), +1)]
[str(step.error) for step in trace(sample, 100, order="cyclic")]  # it stops early, at 0
""",
)
def separable(subject: Pocket, problem: Problem) -> Sides:
    """On separable data, with enough updates, it halts with no mistakes."""
    if not (errors := _errors(subject, *_to_the_end(subject, problem))):
        raise Inapplicable("rounding decides a sign")
    return Sides(min(errors), 0)


class _LongRuns(ProblemCases):
    def count(self, subject: Pocket, asked: int) -> int:
        return max(self.enough, asked // 10)

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        return subject.problems.noisy(random, 4 + 20 * n // count, 1, n % 3 != 0, clear=True)

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        is_suitable = partial(subject.problems.is_suitable, clear=False)
        return filter(is_suitable, subject.problems.smaller(case))


def _budgets_to_compare(subject: Pocket, problem: Problem) -> tuple[Problem, Problem]:
    """The larger and the smaller of two budgets: the first two between which the error rises
    under every convention, or else the last two between which it stays or falls.
    """
    found = None
    for shorter, longer in pairwise(replace(problem, updates=n) for n in BUDGETS):
        old, new = (_errors(subject, each, subject.run(each)) for each in (shorter, longer))
        if old and new and all(a < b for a, b in zip(old, new, strict=True)):
            return longer, shorter
        found = (longer, shorter) if old and new and new[0] <= old[0] else found
    if found is None:
        raise Inapplicable("rounding decides a sign")
    return found


def _why_no_common_draws(subject: Pocket) -> str:
    known = subject.conventions
    if subject.problems.separable_only:
        return "plain PLA keeps no pocket"
    if not known.is_seeded:
        return "two runs under one seed did not give the same result" if known.seen else NO_RESULTS
    # Two results that are each right can only get worse if they come from different runs.
    for posed, _ in known.seen if known.explain_all and known.is_random else ():
        problem = replace(posed, start=None)
        pair = problem, replace(problem, updates=max(1, problem.updates - 1))
        with suppress(NoAnswer, Inapplicable):
            results = [(subject.posed(each), subject.run(each)) for each in pair]
            later, earlier = ((_errors(subject, *result) or [0])[0] for result in results)
            if later > earlier > 0 and all(known.allows(*result) for result in results):
                return "under one seed, it draws different rows for different budgets"
    return ""


def _got_worse(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    if isinstance(sides.left, Failure):
        return Wording(names=("yours", "the definition"), expected="a pocket", calls=1)
    longer, shorter = _budgets_to_compare(subject, problem)
    return Wording(
        got=f"{subject.written(subject.run(longer))}, with error {sides.left}",
        expected=f"{subject.written(subject.run(shorter))}, with error {sides.right}",
        names=(f"budget {longer.updates}", f"budget {shorter.updates}"),
        question="under one seed",
        calls=2,
    )


@law(
    "pocket.monotone",
    _LongRuns(),
    about=OURS,
    assumes="a seed fixes the draws, whatever the budget",
    needs=_why_no_common_draws,
    harmless=exactly,
    wording=_got_worse,
    example=f"""{EXAMPLE}\
[str(Training(sample).error(pocket(sample, budget, seed=1))) for budget in range(6)]
[str(step.error) for step in trace(sample, 5, seed=1)]  # the running vector's error may rise
""",
)
def monotone(subject: Pocket, problem: Problem) -> Sides:
    """Under one seed, a larger budget never gives a larger error."""
    budgets = _budgets_to_compare(subject, problem)
    later, earlier = (_errors(subject, each, subject.run(each))[0] for each in budgets)
    return Sides(later, earlier, "<=")


LAWS = (reachable, separable, monotone, distribution)
