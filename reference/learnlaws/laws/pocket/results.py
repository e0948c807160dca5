"""The laws that a pocket's results obey, whichever conventions it follows."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise
from random import Random

from learnlaws.laws.cases import pockets
from learnlaws.laws.failures import Failure, Inapplicable, NoAnswer
from learnlaws.laws.law import Cases, Harmless, Json, Sides, Wording, law
from learnlaws.laws.pocket import frequencies
from learnlaws.laws.pocket.conventions import fit
from learnlaws.laws.pocket.diagnosis import diagnose
from learnlaws.laws.pocket.frequencies import Frequency, Plausible, roughly_fits
from learnlaws.laws.pocket.mistakes import suspects
from learnlaws.laws.pocket.subject import OurPocket, Pocket
from learnlaws.laws.pocket.variants import Problem, Vector, chance_of, outcomes, score, show

OURS: Pocket = OurPocket()
NEVER_ENDS = "This behaves as if the loop went on looking for a mistake when there is none left."
NO_EXIT = "This behaves as if a mistake were drawn without checking that there is one left."
SHUFFLED = "A shuffled cycle would differ too: for one, use --skip pocket.distribution."
BUDGETS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 60, 120)
MOST_RUNS_LISTED = 10**5

_POCKET = """
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((0,), +1), ((1,), -1), ((2,), +1), ((3,), +1)]
"""
_CHANCES = f"""{_POCKET}\
chances = outcome_distribution(sample, 1)
{{tuple(map(int, w)): str(p) for w, p in chances.masses.items()}}
"""


class _Problems(Cases[Pocket, Problem]):
    lists_runs = False

    def to_json(self, case: Problem) -> Mapping[str, Json]:
        return asdict(case)

    def from_json(self, data: Mapping[str, Json]) -> Problem:
        X, weights = tuple(map(tuple, data["X"])), data["weights"] and tuple(data["weights"])
        if self.lists_runs and len(X) ** min(data["updates"], 30) > MOST_RUNS_LISTED:
            raise ValueError("it has too many runs to list")
        return Problem(X, tuple(data["y"]), weights, data["updates"])

    def table(self, case: Problem) -> Mapping[str, Sequence[object]]:
        table = {"row": list(range(1, len(case.y) + 1)), "X": case.X, "y": case.y}
        return {**table, "weight": case.weights} if case.weights else table


def _worded(problem: Problem, expected: str) -> Wording:
    budget = f"with a budget of {problem.updates} update{'s' * (problem.updates != 1)}"
    return Wording(names=("yours", "the definition"), expected=expected, question=budget, calls=1)


def _exactly(subject: Pocket) -> Harmless:
    """These laws allow for seeds and rounding themselves."""
    return Harmless.NOTHING


def _errors(subject: Pocket, problem: Problem, w: Vector) -> list[int]:
    """The weighted error under each convention; none if rounding could decide a sign."""
    known, scores = subject.conventions, [score(w, x) for x in problem.X]
    rounding = max(1e-5 * max(map(abs, w)), 1e-12)
    if not known.is_exact and any(w) and min(map(abs, scores)) <= rounding:
        return []
    rows = list(zip(scores, problem.y, problem.row_weights, strict=True))
    return [
        sum(weight for s, y, weight in rows if y * (s or rules.zero_to_count) <= 0)
        for rules in known.rules
    ]


class _ShortRuns(_Problems):
    lists_runs = True

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        updates = (1, 1, 2, 2, 2, 3, 3, 4, 4, 5)[10 * n // count]
        weighted = subject.takes_weights and n % 3 != 0
        clear = not subject.conventions.is_exact or n % 4 == 0
        return pockets.noisy(random, random.randint(3, 5), updates, weighted, clear=clear)

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        shorter = (replace(case, updates=n) for n in range(1, case.updates))
        is_suitable = partial(pockets.is_suitable, clear=not subject.conventions.is_exact)
        return filter(is_suitable, (*shorter, *pockets.smaller(case)))


@dataclass(frozen=True)
class _Where:
    """The vectors that pass a test."""

    test: Callable[[Vector], bool]

    def __contains__(self, w: Vector) -> bool:
        return self.test(w)


def _unreachable(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    right = sorted(outcomes(problem, subject.conventions.rules[0]))
    words = _worded(problem, " or ".join(map(show, right)))
    if isinstance(w := sides.left, tuple):
        words.update({"got": show(w), "note": diagnose(subject.conventions, problem, w)})
    return words


@law(
    "pocket.reachable",
    _ShortRuns(),
    about=OURS,
    assumes="the start is w = 0; any order, rule for sign(0) or positive scale passes",
    harmless=_exactly,
    wording=_unreachable,
    remark=lambda pocket: (
        pocket.conventions.description + ", no weights" * (not pocket.takes_weights)
    ),
    example=f"""{_CHANCES}\
chances(pocket(sample, 1, seed=0))  # what a right pocket returns is among them
chances((1, 1))  # no draw gives this one: a violation
""",
)
def reachable(subject: Pocket, problem: Problem) -> Sides:
    """The result is a pocket that some sequence of draws could give."""
    known = subject.conventions
    possible = _Where(partial(known.allows, problem))
    for draw in range((6 if known.is_seeded else 20) if known.is_random else 1):
        if (w := subject.run(problem, draw)) not in possible:
            break
    return Sides(w, possible, "in")


class _Separable(_Problems):
    def count(self, subject: Pocket, asked: int) -> int:
        return math.ceil(asked / 5)

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        return pockets.separable(random, 2 + 8 * n // count, subject.takes_weights and n % 3 != 0)

    def large(self, subject: Pocket, seed: int) -> Iterator[Problem]:
        """For a pocket that stops at a small share of mistakes."""
        random = Random(f"{seed} separable")
        for n, size in enumerate([30, 60, 120] * 3):
            yield pockets.separable(random, size, subject.takes_weights and n > 2)

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        return (p for p in pockets.smaller(case) if len(p.y) < len(case.y) and len(set(p.y)) == 2)


def _not_halted(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    words = _worded(problem, "halts with error 0")
    if not isinstance(failure := sides.left, Failure):
        words["got"] = f"{show(subject.run(problem))}, with error {sides.left}"
    elif subject.conventions.seen:  # Otherwise it fails on noisy data too, for another reason.
        raised = failure.what.startswith("raised")
        words["note"] = NEVER_ENDS if failure.sort == "hung" else NO_EXIT if raised else ""
    return words


@law(
    "pocket.separable",
    _Separable(),
    about=OURS,
    assumes="some vector separates the sample with a margin",
    harmless=_exactly,
    wording=_not_halted,
    example="""
from learnlaws.definitions.pocket import *
sample = [((-1,), -1), ((1,), -1), ((2,), +1)]
[str(step.error) for step in trace(sample, 100, order="cyclic")]  # it stops early, at 0
""",
)
def separable(subject: Pocket, problem: Problem) -> Sides:
    """On separable data, with enough updates, it halts with no mistakes."""
    if not (errors := _errors(subject, problem, subject.run(problem))):
        raise Inapplicable("rounding decides a sign")
    return Sides(min(errors), 0)


class _LongRuns(_Problems):
    def count(self, subject: Pocket, asked: int) -> int:
        return max(self.enough, asked // 10)

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        weighted = subject.takes_weights and n % 3 != 0
        return pockets.noisy(random, 4 + 20 * n // count, 1, weighted, clear=True)

    def smaller(self, subject: Pocket, case: Problem) -> Iterator[Problem]:
        return (p for p in pockets.smaller(case) if pockets.is_suitable(p, clear=False))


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
    if not known.is_seeded:
        return "its seed cannot be fixed: it takes no seed, and ignores the global ones"
    # Two results that are each right can only get worse if they come from different runs.
    for problem, _ in known.seen if known.explain_all and known.is_random else ():
        pair = problem, replace(problem, updates=max(1, problem.updates - 1))
        with suppress(NoAnswer):
            results = [(each, subject.run(each)) for each in pair]
            later, earlier = ((_errors(subject, *result) or [0])[0] for result in results)
            if later > earlier > 0 and all(known.allows(*result) for result in results):
                return "under one seed, it draws different rows for different budgets"
    return ""


def _got_worse(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    if isinstance(sides.left, Failure):
        return Wording(names=("yours", "the definition"), expected="a pocket", calls=1)
    longer, shorter = _budgets_to_compare(subject, problem)
    return Wording(
        got=f"{show(subject.run(longer))}, with error {sides.left}",
        expected=f"{show(subject.run(shorter))}, with error {sides.right}",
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
    harmless=_exactly,
    wording=_got_worse,
    example=f"""{_POCKET}\
[str(Training(sample).error(pocket(sample, budget, seed=1))) for budget in range(6)]
[str(step.error) for step in trace(sample, 5, seed=1)]  # the running vector's error may rise
""",
)
def monotone(subject: Pocket, problem: Problem) -> Sides:
    """Under one seed, a larger budget never gives a larger error."""
    budgets = _budgets_to_compare(subject, problem)
    later, earlier = (_errors(subject, each, subject.run(each))[0] for each in budgets)
    return Sides(later, earlier, "<=")


class _ManyOutcomes(_Problems):
    lists_runs = True
    # The rows and updates of each problem. One update shows the draw itself; more show its state.
    SHAPES = ((4, 1), (5, 1), (4, 2), (5, 2), (5, 3))
    enough = frequencies.PROBLEMS
    is_endless = False

    def count(self, subject: Pocket, asked: int) -> int:
        return frequencies.PROBLEMS

    def draw(self, subject: Pocket, random: Random, n: int, count: int) -> Problem:
        """Of some problems, the one whose result says most about the draws."""

        def entropy(problem: Problem) -> float:
            chances = outcomes(problem, subject.conventions.rules[0]).values()
            return -sum(p * math.log(p) for p in chances)

        shape = *self.SHAPES[n], subject.takes_weights
        return max((pockets.noisy(random, *shape, clear=True) for _ in range(40)), key=entropy)


def _why_no_fresh_draws(subject: Pocket) -> str:
    if not subject.conventions.is_random:
        return "its order is deterministic, so its results have no distribution"
    drawn, random = subject.conventions.rules[0], Random(f"{subject.seed} cycles")
    cycles = replace(drawn, order="shuffled once"), replace(drawn, order="reshuffled")

    def distance_from_cycles(problem: Problem) -> float:
        chances, others = outcomes(problem, drawn), (outcomes(problem, cycle) for cycle in cycles)
        return min(max(abs(p - other.get(w, 0)) for w, p in chances.items()) for other in others)

    tried = (pockets.noisy(random, 4, 3, False, clear=True) for _ in range(40))
    problem = max(tried, key=distance_from_cycles)
    counts = partial(subject.counts, problem)
    with suppress(NoAnswer):
        is_drawn, *is_cycle = (roughly_fits(counts, outcomes(problem, r)) for r in (drawn, *cycles))
        if any(is_cycle) and not is_drawn:
            return "recognised: a shuffled cycle, which does not draw each mistake afresh"
    return ""


def _wrong_odds(subject: Pocket, problem: Problem, sides: Sides) -> Wording:
    seen, plausible, known = sides.left, sides.right, subject.conventions
    if not isinstance(seen, Frequency) or not isinstance(plausible, Plausible):
        return _worded(problem, "a pocket")
    share, chance = seen.times / seen.runs, plausible.chance
    fitting = (
        words
        for words, rules in suspects(known.rules)
        if abs(chance_of(seen.w, problem, rules) - share) < abs(chance - share) / 2
        and fit(known.seen, rules)[0] == len(known.seen)
        and roughly_fits(partial(subject.counts, problem), outcomes(problem, rules))
    )
    words = _worded(problem, f"{chance:.3f}")
    words["question"] += f", how often the pocket is {show(seen.w)}"
    words["got"] = f"{share:.3f} of {seen.runs:,} runs"
    words["exact"] = str(Fraction(chance).limit_denominator(10**6))
    words["note"] = next(fitting, SHUFFLED if known.explain_all else "")
    return words


@law(
    "pocket.distribution",
    _ManyOutcomes(),
    about=OURS,
    assumes="mistakes are drawn at random, in proportion to their weights",
    needs=_why_no_fresh_draws,
    harmless=_exactly,
    wording=_wrong_odds,
    remark=lambda subject: (
        f"{frequencies.RUNS:,} runs or more each; false-alarm rate {frequencies.FALSE_ALARM_RATE:g}"
    ),
    example=f"""{_CHANCES}\
from collections import Counter
Counter(tuple(map(int, pocket(sample, 1, seed=seed))) for seed in range(300))
""",
)
def distribution(subject: Pocket, problem: Problem) -> Sides:
    """Over many seeds, each pocket comes up with its exact probability."""
    counts, rules = partial(subject.counts, problem), subject.conventions.rules
    tests = (Sides(*frequencies.retested(counts, outcomes(problem, each)), "in") for each in rules)
    likeliest = next(tests)
    # It is enough that one convention fits.
    return next((sides for sides in chain([likeliest], tests) if sides.hold), likeliest)


LAWS = (reachable, separable, monotone, distribution)
