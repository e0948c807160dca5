"""Right code whose vectors are just those of a known mistake, and what tells the two apart."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from learnlaws.laws.failures import Inapplicable, NoAnswer, Question
from learnlaws.laws.pocket.conventions import ZERO
from learnlaws.laws.pocket.mistakes import LAST, ONE_TOO_MANY
from learnlaws.laws.pocket.variants import Machine, Problem, Rules, Vector, runs, same_direction
from learnlaws.verify.adapters.pocket.attempt import Attempt, Fit, first_problems
from learnlaws.verify.adapters.pocket.calling import Candidate
from learnlaws.verify.adapters.pocket.experiment import with_its_start

RUNS_WATCHED = 6


def told_apart(attempt: Attempt) -> Attempt:
    """The attempt as it is to be judged. Raises Question if the code may be right or wrong."""
    if attempt.shows(ONE_TOO_MANY) and not attempt.candidate.start:
        return _start_or_update(attempt)
    if attempt.shows(LAST) and attempt.candidate.form.has_test_data and _scores_a_pocket(attempt):
        raise Question(
            "returns its last vector, but with the test error of a pocket: have it return the "
            "pocket as well"
        )
    return attempt


def _start_or_update(attempt: Attempt) -> Attempt:
    """A start of y(1, x) is what one update makes of w = 0, so only its variables can tell."""
    by_update = _first_vector_is_an_update(attempt.candidate)
    if by_update and all(by_update):
        return attempt
    started = with_its_start(attempt)
    if by_update and 3 * sum(by_update) <= len(by_update):
        if not started.seen or not all(_holds_any(p.origin, _rows(p)) for p, _ in started.seen):
            raise Question("starts from one of its rows, but a budget of 0 does not return that")
        return started if started.fit == Fit.DEFINITION else started.explained()
    if started.candidate.start and started.fit == Fit.DEFINITION:
        raise Question("starts from y(1, x), or else makes one update too many: read which")
    return attempt


def _first_vector_is_an_update(candidate: Candidate) -> list[bool]:
    """For each of some runs, whether a line that makes its later vectors also made one row's."""
    watched = list(islice(_lines_that_made(candidate), RUNS_WATCHED))
    updating = {line for line, _ in watched}
    return [bool(updating & lines) for _, lines in watched]


def _lines_that_made(candidate: Candidate) -> Iterator[tuple[str, set[str]]]:
    """The first line that made a result of several rows, and all that made a vector of one.

    The bias is left out, as it may be kept apart.
    """
    for n, problem in enumerate(first_problems(candidate.problems)):
        rows = _rows(problem)
        with suppress(NoAnswer):
            w = candidate.run(problem, n)  # Watching is slow, so the result is looked at first.
            if not any(w[1:]) or _holds_any(w, rows):
                continue
            w, changes = candidate.watched(problem, n)
            first = next((line for line, held in changes if _holds_any(held, [w[1:]])), None)
            if first and any(w[1:]) and not _holds_any(w, rows):
                yield first, {line for line, held in changes if _holds_any(held, rows)}


def _rows(problem: Problem) -> list[Vector]:
    return [tuple(y * a for a in x) for x, y in zip(problem.X, problem.y, strict=True)]


def _holds_any(held: Sequence[float], vectors: Sequence[Vector]) -> bool:
    width = len(vectors[0])
    ends = (held[:width], held[-width:]) if len(held) - width in (0, 1) else ()
    return any(same_direction(tuple(end), w) for end in ends for w in vectors)


def _scores_a_pocket(attempt: Attempt) -> bool:
    """Whether one of its numbers goes by the test error of the pocket, and not of the last vector.

    It may be a count, a share or an accuracy.
    """
    assert attempt.explanation
    rules = replace(attempt.explanation.rules, result="pocket")
    for zero in ZERO:
        seen = list(_test_errors(attempt.candidate, replace(rules, zero_to_count=zero)))
        for name in {name for numbers, _, _ in seen for name in numbers}:
            by_pocket = _is_function((pocket, numbers.get(name)) for numbers, pocket, _ in seen)
            by_last = _is_function((last, numbers.get(name)) for numbers, _, last in seen)
            if by_pocket and not by_last:
                return True
    return False


def _test_errors(
    candidate: Candidate, rules: Rules
) -> Iterator[tuple[dict[str, float], float, float]]:
    """The single numbers that a run gave, its pocket's test error, and its last vector's."""
    for n, problem in enumerate(first_problems(candidate.problems)):
        with suppress(NoAnswer, Inapplicable):
            last, posed = candidate.run(problem, n), candidate.posed(problem, n)
            error = Machine(posed, replace(rules, errors="test")).error
            ends = ((run.steps[-1][1], run.result) for run, _ in runs(posed, rules) if run.steps)
            errors = {error(pocket) for w, pocket in ends if same_direction(last, w)}
            if len(errors) == 1:
                parts = candidate.explorer.parts(candidate.form, problem, n).items()
                numbers = {name: round(part[0], 9) for name, part in parts if len(part) == 1}
                yield numbers, errors.pop(), error(last)


def _is_function(pairs: Iterable[tuple[float, float | None]]) -> bool:
    distinct = set(pairs)
    return len(distinct) == len(dict(distinct))
