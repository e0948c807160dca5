"""The pocket algorithm as people write it: every convention and known mistake.

With the default `Rules` it is the definition, and a test holds it to that.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain
from operator import add, gt, le, lt, mul, sub
from random import Random
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from learnlaws.laws.failures import Inapplicable

Vector: TypeAlias = tuple[float, ...]  # Binary fractions, on which floats are exact.
Order: TypeAlias = Literal[
    "random", "uniform", "first", "onwards", "cyclic", "rotated", "shuffled once", "reshuffled",
    "first of a shuffle",
]  # fmt: skip
CYCLES = ("cyclic", "rotated", "shuffled once", "reshuffled", "first of a shuffle")
MOST_STATES = 3000
MANY_ROWS = 40
ROUNDING = 1e-5  # of single precision, over a few updates
TOO_MANY_RUNS = "it has too many runs to list"
_COMPARISONS = {"<": lt, "<=": le, ">": gt}


@dataclass(frozen=True)
class Problem:
    """`start` is the subject's own starting vector, divided by its step size."""

    X: tuple[Vector, ...]
    y: tuple[int, ...]
    weights: tuple[float, ...] | None = None
    updates: int = 1
    start: Vector | None = None

    @property
    def row_weights(self) -> tuple[float, ...]:
        return self.weights or (1,) * len(self.y)

    def starting(self, w: Vector, step_size: float) -> "Problem":
        return replace(self, start=tuple(a / step_size for a in w))

    @property
    def origin(self) -> Vector:
        return self.start or (0,) * (len(self.X[0]) + 1)


@dataclass(frozen=True)
class Rules:
    """A score of zero predicts `zero_to_update` when looking for a mistake, and `zero_to_count`
    when counting errors; 0 is wrong for both labels, and None is right for both.

    The order "first" takes the first mistake, and "onwards" the first after a random row;
    "rotated" is cyclic from a random row. The fields after the order depart from the definition.
    """

    zero_to_update: int | None = -1
    zero_to_count: int | None = -1
    order: Order = "random"
    budget: Literal["updates", "visits", "passes", "after a pass"] = "updates"
    extra_updates: int = 0
    from_pocket: bool = False
    step: Literal[
        "plain", "weighted", "no bias", "two features", "not the last", "reversed", "no label"
    ] = "plain"
    errors: Literal["weighted", "unweighted", "squared", "swapped", "test"] = "weighted"
    truncates_weights: bool = False
    uncounted_row: int | None = None
    first_best: Literal["start", "infinite", "all wrong"] = "start"
    compare: Literal["<", "<=", ">"] = "<"
    best: Literal["least", "stale", "previous"] = "least"
    keep: Literal["at once", "after a pass", "previous", "old error"] = "at once"
    result: Literal[
        "pocket", "last", "last if replaced", "over the bias", "either sign", "bias last"
    ] = "pocket"


class Run(NamedTuple):
    """The row and the running vector of each update, and what is returned."""

    steps: tuple[tuple[int, Vector], ...]
    result: Vector


class State(NamedTuple):
    """`at` counts the rows visited in this pass, and `cycle` holds those of a shuffled order."""

    w: Vector
    pocket: Vector
    best: float
    spent: int = 0
    at: int = 0
    cycle: tuple[int, ...] = ()


def show(w: Sequence[float]) -> str:
    return f"({', '.join(f'{a + 0.0:.6g}' for a in w)})"


def score(w: Sequence[float], x: Vector) -> float:
    return w[0] + sum(map(mul, w[1:], x))


@lru_cache(maxsize=512)
def _margins(X: tuple[Vector, ...], y: tuple[int, ...]) -> Callable[[Vector], list[float]]:
    """y times the score, for each row. Runs under different rules meet the same vectors."""
    rows = _steps(X, y, "plain")
    if len(rows) > MANY_ROWS:
        table = np.array(rows, float)
        return lambda w: (table @ w).tolist()
    return cache(lambda w: [sum(map(mul, w, row)) for row in rows])


@lru_cache(maxsize=512)
def _mistakes(X: tuple[Vector, ...], y: tuple[int, ...]) -> Callable[..., tuple[int, ...]]:
    margins = _margins(X, y)

    @cache
    def mistakes(w: Vector, zero: int | None) -> tuple[int, ...]:
        signed = enumerate(margins(w))
        return tuple([n for n, a in signed if a < 0 or (a == 0 and zero not in (None, y[n]))])

    return mistakes


@lru_cache(maxsize=2048)
def _steps(X: tuple[Vector, ...], y: tuple[float, ...], step: str) -> list[Vector]:
    """What an update on each row adds to w."""
    kept = {"two features": 3, "not the last": len(X[0])}.get(step, len(X[0]) + 1)
    rows = ((int(step != "no bias"), *x)[:kept] + (0,) * (len(x) + 1 - kept) for x in X)
    sizes = ({"reversed": -label, "no label": 1}.get(step, label) for label in y)
    return [tuple([size * a for a in row]) for size, row in zip(sizes, rows, strict=True)]


class Machine:
    """These rules on this problem, as a move from state to state. A move visits one row."""

    def __init__(self, problem: Problem, rules: Rules) -> None:
        self.problem, self.rules = problem, rules
        self.size, self.weights = len(problem.y), problem.row_weights
        self._mistakes = self._counted = _mistakes(problem.X, problem.y)
        if rules.errors == "test":  # The test set that we hand over has every other label flipped.
            flipped = tuple(y * (-1) ** n for n, y in enumerate(problem.y))
            self._counted = _mistakes(problem.X, flipped)
        if rules.truncates_weights:
            self.weights = tuple(map(int, self.weights))
        if rules.errors == "swapped":
            self.weights = tuple(max(self.weights) + min(self.weights) - a for a in self.weights)
        power = {"unweighted": 0, "squared": 2}.get(rules.errors, 1)
        self._costs = [weight**power for weight in self.weights]
        if rules.uncounted_row is not None:
            self._costs[rules.uncounted_row] = 0
        sizes = tuple(map(mul, problem.y, self.weights)) if rules.step == "weighted" else problem.y
        self._steps = _steps(problem.X, sizes, rules.step)
        self._is_cycle, self._compare = rules.order in CYCLES, _COMPARISONS[rules.compare]
        self._has_weightless_rows = not all(self.weights)
        self._errors: dict[Vector, float] = {}

    def error(self, w: Vector) -> float:
        if (error := self._errors.get(w)) is None:
            rows = self._counted(w, self.rules.zero_to_count)
            error = self._errors[w] = sum([self._costs[n] for n in rows])
        return error

    def start(self) -> State:
        w = self.problem.origin
        firsts = {"start": self.error(w), "infinite": math.inf, "all wrong": sum(self._costs)}
        return State(w, w, firsts[self.rules.first_best])

    def wrong(self, state: State) -> Sequence[int]:
        w = state.pocket if self.rules.from_pocket else state.w
        rows = self._mistakes(w, self.rules.zero_to_update)
        return [n for n in rows if self.weights[n]] if self._has_weightless_rows else rows

    def odds(self, state: State) -> Mapping[int, float]:
        """The rows that may be visited next. There are none at the end of a run."""
        rules, rows = self.rules, range(self.size)
        is_spent = state.spent >= self.problem.updates + rules.extra_updates
        if is_spent and not (rules.budget == "after a pass" and state.at):
            return {}
        if not (wrong := self.wrong(state)):
            return {}
        if rules.order == "cyclic":
            return {state.at: 1}
        if rules.order == "rotated" and state.cycle:
            return {(state.cycle[0] + state.at) % self.size: 1}
        if self._is_cycle and state.at < len(state.cycle) and rules.order != "reshuffled":
            return {state.cycle[state.at]: 1}
        if self._is_cycle:
            return {n: 1 for n in rows if n not in state.cycle}
        if rules.budget == "visits":
            wrong = [n for n in rows if self.weights[n] or rules.order != "random"]
        if rules.order == "onwards":
            return Counter(next((n for n in wrong if n >= row), wrong[0]) for row in rows)
        if rules.order == "first":
            return {wrong[0]: 1}
        return {n: self.weights[n] if rules.order == "random" else 1 for n in wrong}

    def visit(self, state: State, row: int, is_mistake: bool) -> State:
        rules, (w, pocket, best, spent, at, cycle) = self.rules, state
        if self._is_cycle:
            at = (at + 1) % self.size
            if rules.order == "reshuffled":
                cycle = tuple(sorted((*cycle, row))) if at else ()
            elif rules.order == "rotated":
                cycle = cycle or (row,)
            elif rules.order != "cyclic" and row not in cycle:
                cycle = (*cycle, row)
            if rules.order == "first of a shuffle" and is_mistake:
                at = 0
        spent += at == 0 if rules.budget == "passes" else is_mistake or rules.budget == "visits"
        if is_mistake:
            w = tuple(map(add, pocket if rules.from_pocket else w, self._steps[row]))
        if at == 0 if rules.keep == "after a pass" else is_mistake:
            now = self.error(state.w if rules.keep == "old error" else w)
            if self._compare(now, best):
                pocket = state.w if rules.keep == "previous" else w
                best = best if rules.best == "stale" else now
            best = now if rules.best == "previous" else best
        return State(w, pocket, best, spent, at, cycle)

    def results(self, state: State) -> list[Vector]:
        """What may be returned at the end of a run; each is as likely."""
        w, pocket, result = state.w, state.pocket, self.rules.result
        if self.rules.keep in ("after a pass", "old error") and not self.wrong(state):
            pocket = w
        if result == "last" or (result == "last if replaced" and pocket != self.problem.origin):
            return [w]
        if result == "over the bias" and pocket[0] < 0:
            return [tuple(-a for a in pocket)]
        if result == "either sign":
            return [pocket, tuple(-a for a in pocket)]
        return [(*pocket[1:], pocket[0]) if result == "bias last" else pocket]


def one_run(problem: Problem, rules: Rules, random: Random) -> Run:
    machine = Machine(problem, rules)
    state, steps = machine.start(), []
    while odds := machine.odds(state):
        wrong = machine.wrong(state)
        [row] = random.choices(list(odds), list(odds.values()))
        state = machine.visit(state, row, row in wrong)
        if row in wrong:
            steps.append((row, state.w))
    return Run(tuple(steps), random.choice(machine.results(state)))


@lru_cache(maxsize=1024)
def _runs(problem: Problem, rules: Rules) -> list[tuple[Run, float]] | None:
    machine, found, work = Machine(problem, rules), [], 0
    states: dict[State, tuple[tuple[tuple[int, Vector], ...], float]] = {machine.start(): ((), 1)}
    while states:
        if (work := work + len(states)) > MOST_STATES:
            return None
        earlier, states = states, {}
        for state, (steps, chance) in earlier.items():
            if not (odds := machine.odds(state)):
                results = machine.results(state)
                found += [(Run(steps, w), chance / len(results)) for w in results]
                continue
            wrong, total = machine.wrong(state), sum(odds.values())
            for row, share in odds.items():
                later = machine.visit(state, row, row in wrong)
                path = (*steps, (row, later.w)) if row in wrong else steps
                path, before = states.get(later, (path, 0))
                states[later] = path, before + chance * share / total
    return found


def runs(problem: Problem, rules: Rules) -> list[tuple[Run, float]]:
    """Every run with its chance. Of those that reach the same state, one stands for all."""
    if (found := _runs(problem, rules)) is None:
        raise Inapplicable(TOO_MANY_RUNS)
    return found


def visited(problem: Problem) -> Iterator[Vector]:
    """Each vector that some run reaches by updates, whatever its order and its sign(0)."""
    mistakes, vectors = _mistakes(problem.X, problem.y), {problem.origin}
    steps, weights = _steps(problem.X, problem.y, "plain"), problem.row_weights
    for _ in range(problem.updates):
        moves = ((w, steps[n]) for w in vectors for n in mistakes(w, 0) if weights[n])
        vectors = {tuple(map(add, w, step)) for w, step in moves}
        yield from vectors


@lru_cache(maxsize=4096)
def is_clear(problem: Problem) -> bool:
    """Whether no run meets a score of about zero, other than at a start of w = 0.

    With a step size such as 0.1, rounding decides the sign of such a score.
    """
    vectors = enumerate(chain([problem.start] if problem.start else [], visited(problem)))
    return not any(n > MOST_STATES or is_near_zero(problem, w) for n, w in vectors)


def started(problem: Problem, start: Vector, step_size: float = 1) -> Problem:
    """From this start. Raises Inapplicable unless the problem is then clear."""
    if not is_clear(posed := problem.starting(start, step_size)):
        raise Inapplicable("rounding decides a sign")
    return posed


def is_near_zero(problem: Problem, w: Vector) -> bool:
    margins = _margins(problem.X, problem.y)(w)
    return min(map(abs, margins)) <= ROUNDING * max(map(abs, w)) + 1e-12


@lru_cache(maxsize=8192)
def _outcomes(problem: Problem, rules: Rules) -> Mapping[Vector, float] | None:
    if (found := _runs(problem, rules)) is None:
        return None
    first: dict[Vector, Vector] = {}
    chances: dict[Vector, float] = {}
    for (_, w), chance in found:
        w = first.setdefault(_direction(w), w)
        chances[w] = chances.get(w, 0) + chance
    return chances


def outcomes(problem: Problem, rules: Rules) -> Mapping[Vector, float]:
    """The chance of each result. Positive multiples classify alike, so they count as one."""
    if (found := _outcomes(problem, rules)) is None:
        raise Inapplicable(TOO_MANY_RUNS)
    return found


@lru_cache(maxsize=2**15)
def _direction(w: Vector) -> Vector:
    """Scaled so that its largest entry is ±1; or zeros."""
    size = max(map(abs, w))
    return tuple([round(a / size, 9) if size >= 1e-12 else 0 for a in w])


def same_direction(given: Vector, w: Vector) -> bool:
    """Up to a step size, and single-precision rounding."""
    return bool(max(map(abs, map(sub, _direction(given), _direction(w)))) < ROUNDING)


def chance_of(given: Vector, problem: Problem, rules: Rules) -> float:
    return sum([p for w, p in outcomes(problem, rules).items() if same_direction(given, w)])
