"""The small data sets that a pocket is tried on."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from learnlaws.laws.pocket.variants import Problem, Rules, Vector, run, runs, score

# On the small grid, scores of exactly zero are common; on the wide one they are rare.
SMALL, WIDE = 3, 12


def noisy(random: Random, size: int, updates: int, weighted: bool, *, clear: bool) -> Problem:
    """Data that no line separates, so that a run uses its whole budget."""
    while True:
        X = _inputs(random, size, WIDE if clear else SMALL)
        if clear and updates > 2:  # Code that keeps w in an array of ints goes wrong on halves.
            X = tuple(tuple(a / 2 for a in x) for x in X)
        y = tuple(random.choice((-1, 1)) for _ in X)
        problem = Problem(X, y, _weights(random, size) if weighted else None, updates)
        if is_suitable(problem, clear=clear):
            return problem


def separable(random: Random, size: int, weighted: bool) -> Problem:
    while True:
        X = _inputs(random, size, SMALL)
        line = (random.randint(-2, 1) + 0.5, *(random.randint(-2, 2) for _ in X[0]))
        y = tuple(1 if score(line, x) > 0 else -1 for x in X)
        if len(set(y)) == 2:
            # PLA halts within (R/ρ)² updates, and the margin is at least 1/2 over |line|.
            bound = 4 * max(1 + sum(a * a for a in x) for x in X) * sum(a * a for a in line)
            weights = tuple(random.randint(1, 4) for _ in X) if weighted else None
            return Problem(X, y, weights, int(bound) + 1)


def is_suitable(problem: Problem, *, clear: bool) -> bool:
    """Whether it is noisy; and if `clear`, whether no run meets a zero score after the start.

    With a step size such as 0.1, rounding decides the sign of such a score.
    """
    rules = Rules(0, 0, "cyclic")
    if len(run(replace(problem, updates=60), rules, lambda rows, odds: rows[0]).steps) < 60:
        return False
    every_run = runs(problem, Rules(0, 0)) if clear else []
    return all(score(w, x) for (steps, _), _ in every_run for _, w in steps for x in problem.X)


def smaller(problem: Problem) -> Iterator[Problem]:
    X, y, weights = problem.X, problem.y, problem.weights
    for n in range(len(y) if len(y) > 2 else 0):
        kept = weights and weights[:n] + weights[n + 1 :]
        yield replace(problem, X=X[:n] + X[n + 1 :], y=y[:n] + y[n + 1 :], weights=kept)
    if len(X[0]) > 1:
        yield from (replace(problem, X=tuple((x[n],) for x in X)) for n in range(len(X[0])))
    if weights:
        yield replace(problem, weights=None)
    if any(abs(a) > SMALL for x in X for a in x):
        yield replace(problem, X=tuple(tuple(int(a / 2) for a in x) for x in X))


def _inputs(random: Random, size: int, reach: int) -> tuple[Vector, ...]:
    width = random.choice((1, 2)) if size > 3 else 1
    return tuple(tuple(random.randint(-reach, reach) for _ in range(width)) for _ in range(size))


def _weights(random: Random, size: int) -> tuple[int, ...]:
    """No two sets of rows weigh the same, so rounding cannot break a tie between errors."""
    weights = (
        [2**n for n in range(size)] if size <= 6 else [random.randint(1, 4) for _ in range(size)]
    )
    if size > 4 and random.random() < 0.3:
        weights[-1] = 0
    return tuple(random.sample(weights, size))
