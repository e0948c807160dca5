"""The pocket algorithm as people write it: every convention and known mistake.

With the default `Rules` it is the definition, and a test holds it to that.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

Vector = tuple[float, ...]  # Whole numbers and halves, on which floats are exact.
# Given options and their odds, returns one of the options.
Choose = Callable[[Sequence[int], Sequence[int]], int]


@dataclass(frozen=True)
class Problem:
    X: tuple[Vector, ...]
    y: tuple[int, ...]
    weights: tuple[int, ...] | None = None
    updates: int = 1

    @property
    def row_weights(self) -> tuple[int, ...]:
        return self.weights or (1,) * len(self.y)


@dataclass(frozen=True)
class Rules:
    """A score of zero predicts `zero_to_update` when looking for a mistake, and `zero_to_count`
    when counting errors; 0 is wrong for both labels. The other fields depart from the definition.
    """

    zero_to_update: int = -1
    zero_to_count: int = -1
    order: Literal["random", "uniform", "cyclic", "shuffled once", "reshuffled"] = "random"
    budget: Literal["updates", "visits", "passes"] = "updates"
    extra_updates: int = 0
    step: Literal["plain", "weighted", "from pocket", "no bias"] = "plain"
    keep: Literal["better", "ties", "first", "unweighted", "stale", "previous", "passes"] = "better"
    result: Literal["pocket", "last", "last if replaced", "either sign", "bias last"] = "pocket"

    @property
    def convention(self) -> "Rules":
        return Rules(self.zero_to_update, self.zero_to_count)


class Run(NamedTuple):
    """The row and the running vector of each update, and what is returned."""

    steps: tuple[tuple[int, Vector], ...]
    result: Vector


def show(w: Sequence[float]) -> str:
    return f"({', '.join(f'{a + 0.0:.6g}' for a in w)})"


def score(w: Sequence[float], x: Vector) -> float:
    return w[0] + sum(a * b for a, b in zip(w[1:], x, strict=True))


@lru_cache(maxsize=4096)
def mistakes(problem: Problem, w: Vector, zero: int) -> tuple[int, ...]:
    rows = enumerate(zip(problem.X, problem.y, strict=True))
    return tuple(n for n, (x, y) in rows if y * (score(w, x) or zero) <= 0)


def error(problem: Problem, w: Vector, rules: Rules) -> int:
    wrong = mistakes(problem, w, rules.zero_to_count)
    return len(wrong) if rules.keep == "unweighted" else sum(problem.row_weights[n] for n in wrong)


def run(problem: Problem, rules: Rules, choose: Choose) -> Run:
    size, weights = len(problem.y), problem.row_weights
    start: Vector = (0,) * (len(problem.X[0]) + 1)
    w = pocket = start
    best: float = math.inf if rules.keep == "first" else error(problem, w, rules)
    steps: list[tuple[int, Vector]] = []
    visits = _visits(size, rules, choose)
    budget = problem.updates * (size if rules.budget == "passes" else 1) + rules.extra_updates
    for turn in range(1, budget + 1):
        base = pocket if rules.step == "from pocket" else w
        wrong = [n for n in mistakes(problem, base, rules.zero_to_update) if weights[n]]
        if not wrong:
            pocket = base if rules.keep == "passes" else pocket
            break
        if rules.budget != "updates":
            n = next(visits)
        elif rules.order in ("random", "uniform"):
            n = choose(wrong, [weights[n] if rules.order == "random" else 1 for n in wrong])
        else:
            n = next(n for n in visits if n in wrong)
        if n in wrong:
            stride = problem.y[n] * (weights[n] if rules.step == "weighted" else 1)
            x = (int(rules.step != "no bias"), *problem.X[n])
            w = tuple(a + stride * b for a, b in zip(base, x, strict=True))
            steps.append((n, w))
        now = error(problem, w, rules)
        if rules.keep != "passes" or turn % size == 0:
            if now < best or (now == best and rules.keep == "ties"):
                pocket = w
            best = {"stale": best, "previous": now}.get(rules.keep, min(best, now))
    if rules.result == "either sign":
        sign = choose((1, -1), (1, 1))
        return Run(tuple(steps), tuple(sign * a for a in pocket))
    returned = {
        "last": w,
        "last if replaced": w if pocket != start else start,
        "bias last": (*pocket[1:], pocket[0]),
    }
    return Run(tuple(steps), returned.get(rules.result, pocket))


def _visits(size: int, rules: Rules, choose: Choose) -> Iterator[int]:
    """The rows in the order in which they are looked at, for ever."""
    rows = list(range(size))
    shuffle = rules.order in ("shuffled once", "reshuffled")
    while rules.order in ("random", "uniform"):
        yield choose(rows, [1] * size)
    while True:
        left, rows = rows, []
        while left:
            rows.append(choose(left, [1] * len(left)) if shuffle else left[0])
            left = [n for n in left if n != rows[-1]]
            yield rows[-1]
        shuffle = rules.order == "reshuffled"


@lru_cache(maxsize=256)
def runs(problem: Problem, rules: Rules) -> list[tuple[Run, float]]:
    """Every run with its chance, by trying each option at each choice."""
    found = []
    pending: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    (path, chance), depth = pending[0], 0

    def choose(options: Sequence[int], odds: Sequence[int]) -> int:
        nonlocal path, chance, depth
        depth += 1
        if depth > len(path):
            shares = [chance * each / sum(odds) for each in odds]
            pending.extend(((*path, n), p) for n, p in zip(options[1:], shares[1:], strict=True))
            path, chance = (*path, options[0]), shares[0]
        return path[depth - 1]

    while pending:
        (path, chance), depth = pending.pop(), 0
        found.append((run(problem, rules, choose), chance))
    return found


def outcomes(problem: Problem, rules: Rules) -> dict[Vector, float]:
    """The chance of each result. Positive multiples classify alike, so they count as one."""
    first: dict[Vector, Vector] = {}
    chances: dict[Vector, float] = {}
    for (_, w), chance in runs(problem, rules):
        w = first.setdefault(tuple(a / (max(map(abs, w)) or 1) for a in w), w)
        chances[w] = chances.get(w, 0) + chance
    return chances


def same_direction(given: Sequence[float], w: Sequence[float]) -> bool:
    """Up to a step size, and single-precision rounding."""
    size, length = max(map(abs, given)), max(map(abs, w))
    if size < 1e-12 or length == 0:
        return size < 1e-12 and length == 0
    return all(abs(a / size - b / length) < 1e-5 for a, b in zip(given, w, strict=True))


def chance_of(given: Sequence[float], problem: Problem, rules: Rules) -> float:
    return sum(p for w, p in outcomes(problem, rules).items() if same_direction(given, w))
