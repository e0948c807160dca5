"""Find the vector that a pocket starts from, and with it the step size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

import numpy as np

from learnlaws.laws.failures import Failure, NoAnswer
from learnlaws.laws.pocket.runner import Finder, Observation, Runner, Start
from learnlaws.laws.pocket.variants import MOST_STATES, Problem, Vector, same_direction, visited

FEWEST_MOVES = 3
RANDOM, REGRESSION = "a random start", "a start from linear regression"
Trial: TypeAlias = tuple[Problem, int, Vector]
"""A problem, a draw and the result."""


def without_updates(subject: Runner, problem: Problem, draw: int) -> Vector:
    return subject.run(replace(problem, updates=0), draw)


def without_mistakes(subject: Runner, problem: Problem, draw: int) -> Vector:
    """The start is right about a point under one of its labels, and is then returned as it is.

    That is the one result which two points share.
    """
    size, width = len(problem.y), len(problem.X[0])
    points = (tuple(a * (n + 1) for n in range(width)) for a in (1.0, -1.5))
    first, second = (
        {subject.run(Problem((x,) * size, (y,) * size, None, 1), draw) for y in (1, -1)}
        for x in points
    )
    if len(shared := first & second) != 1:
        raise NoAnswer(Failure("undefined", "returned no start"))
    return shared.pop()


def least_squares(subject: Runner, problem: Problem, draw: int) -> Vector:
    return regression(problem)


def regression(problem: Problem) -> Vector:
    X = np.c_[np.ones(len(problem.y)), problem.X]
    return tuple(np.linalg.lstsq(X, np.array(problem.y), rcond=None)[0].tolist())


def _is_reached(problem: Problem, w: Vector) -> bool:
    """One update more is allowed for, as that is a common slip."""
    vectors = islice(visited(replace(problem, updates=problem.updates + 1)), MOST_STATES)
    return any(same_direction(w, v) for v in vectors)


def moves(seen: Sequence[Observation]) -> tuple[int, int]:
    """How many results are reached by updates on mistakes, and how many differ from the start."""
    moved = [(problem, w) for problem, w in seen if not same_direction(w, problem.origin)]
    reached = sum(_is_reached(problem, w) for problem, w in moved)
    return reached, len(moved)


def find_start(
    subject: Runner, problems: Sequence[Problem], *, is_in_doubt: bool = False
) -> Start | None:
    """The start from which most results are reached by updates; None for w = 0.

    Unless it `is_in_doubt`, w = 0 is taken if all results are reached from there.
    """
    trials = [(problem, n, subject.run(problem, n)) for n, problem in enumerate(problems)]
    most, moved = moves([(problem, w) for problem, _, w in trials])
    if most == moved and not is_in_doubt:
        return None
    best, shown, is_plain = None, [], most >= FEWEST_MOVES
    for find in (without_updates, least_squares, without_mistakes):
        try:
            starts = [find(subject, problem, draw) for problem, draw, _ in trials]
        except NoAnswer:
            continue
        if find is not least_squares:
            shown.append(any(map(any, starts)))
        elif 2 * sum(map(same_direction, starts, (w for _, _, w in trials))) > len(trials):
            shown.append(True)  # It mostly returns the regression, which few updates improve on.
        for size in dict.fromkeys(_step_sizes(trials, starts) if any(map(any, starts)) else ()):
            reached, moved = moves(
                [
                    (problem.starting(start, size), w)
                    for (problem, _, w), start in zip(trials, starts, strict=True)
                ]
            )
            # Where w = 0 explains some results, another start must explain them all.
            if reached >= FEWEST_MOVES and (reached == moved or (reached > most and not is_plain)):
                most, best = reached, Start(_name(subject, find, trials, starts), find, size)
            if best and reached == moved:
                break
        if best and most == moved:
            break
    if best and best.find and not _is_repeatable(subject, best.find, trials):
        return Start("a start that changes from one call to the next")
    return (
        Start("a start that is not w = 0")
        if not (best or is_plain) and shown and all(shown)
        else best
    )


def _step_sizes(trials: Sequence[Trial], starts: Sequence[Vector]) -> Iterator[float]:
    """A result is the start plus a whole number of steps in its bias."""
    gaps = (abs(w[0] - start[0]) for (_, _, w), start in zip(trials, starts, strict=True))
    sizes = Counter(float(f"{gap:.4g}") for gap in gaps if gap > 1e-7)
    yield from (size for size, _ in sizes.most_common(2))
    yield from (min(sizes) / n for n in (1, 2) if sizes)


def _name(subject: Runner, find: Finder, trials: Sequence[Trial], starts: Sequence[Vector]) -> str:
    fitted = (regression(problem) for problem, _, _ in trials)
    if all(map(same_direction, starts, fitted)):
        return REGRESSION
    with suppress(NoAnswer):
        if any(find(subject, p, n + 1) != find(subject, p, n) for p, n, _ in trials):
            return RANDOM
    return "a start of its own"


def _is_repeatable(subject: Runner, find: Finder, trials: Sequence[Trial]) -> bool:
    problem, draw, _ = trials[-1]
    fresh = _Fresh(subject)
    with suppress(NoAnswer):
        before = find(fresh, problem, draw)
        for other, _, _ in trials:
            fresh.run(other)
        return find(fresh, problem, draw) == before
    return False


class _Fresh(Runner):
    """A subject may remember its answers to `run`."""

    def __init__(self, subject: Runner) -> None:
        self.subject = subject

    def runs(self, problem: Problem, draws: Sequence[int]) -> list[Vector]:
        return self.subject.runs(problem, draws)
