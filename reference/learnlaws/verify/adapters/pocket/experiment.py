"""Settle how to call a subject: try the likely forms, and keep the one whose results make sense."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.failures import Failure, NoAnswer, Unanswered
from learnlaws.laws.pocket import mistakes
from learnlaws.laws.pocket.conventions import randomness, step_size_in
from learnlaws.laws.pocket.starts import (
    FEWEST_MOVES,
    RANDOM,
    find_start,
)
from learnlaws.verify.adapters.pocket.attempt import (
    PROBLEMS,
    Attempt,
    Fit,
    attempt_of,
    first_problems,
)
from learnlaws.verify.adapters.pocket.calling import MOST_HANGS, Candidate, Explorer
from learnlaws.verify.adapters.pocket.forms import Form, Layout

WIDTHS = (4, 2, 3)
MOST_FORMS, MOST_ANSWERING, MOST_EXAMINED = 400, 40, 8


def best_attempt(explorer: Explorer, forms: Sequence[Form], problems: Problems) -> Attempt:
    """Raises Unanswered if no form gives a vector."""
    failures: list[Failure] = []
    for width in WIDTHS:
        narrowed = replace(problems, widths=(width,), full_rank=True)
        attempts: list[Attempt] = []
        for attempt in islice(_attempts(explorer, forms, narrowed, failures), MOST_ANSWERING):
            if attempt.fit == Fit.DEFINITION:
                # Given a column of ones, code that never updates its own bias would look right.
                bare = (
                    a for a in attempts if attempt.candidate.form.layout.ones and _has_no_bias(a)
                )
                lame = (a for a in (b.explained() for b in bare) if a.shows(mistakes.NO_BIAS))
                return next(lame, attempt)
            form = attempt.candidate.form
            if not form.is_long_shot(problems.costs) and (attempt.fit or not form.guesses):
                attempts.append(attempt)
        if attempts:
            return _examined(_that_learn(attempts))
    raise Unanswered(_why_not(explorer, forms, failures))


def right_form(explorer: Explorer, forms: Sequence[Form], problems: Problems) -> Form | None:
    attempts = _attempts(explorer, forms, problems, [])
    return next((each.candidate.form for each in attempts if each.fit == Fit.DEFINITION), None)


def _attempts(
    explorer: Explorer, forms: Sequence[Form], problems: Problems, failures: list[Failure]
) -> Iterator[Attempt]:
    """One for each distinct set of results."""
    given, known = first_problems(problems), set()
    hung: set[object] = set()
    for form in forms[:MOST_FORMS]:
        # Each hang costs a time-out, and another container is unlikely to cure it.
        kind = form.method, form.given, form.layout.ones, form.layout.labels
        if len(explorer.losses) >= MOST_HANGS or kind in hung:
            continue
        try:
            readings = explorer.readings(form, given)
        except NoAnswer as stopped:
            failures.append(stopped.failure)
            hung |= {kind} if stopped.failure.is_lost else set()
            continue
        failures += [Failure("undefined", "gave no vector w")] * (not readings)
        for reading in readings:
            attempt = attempt_of(
                Candidate(explorer, replace(form, reading=reading), problems), given
            )
            results = tuple(w for _, w in attempt.seen)
            if 4 * len(results) >= len(given) and results not in known:
                known.add(results)
                yield attempt


def _has_no_bias(attempt: Attempt) -> bool:
    return not attempt.candidate.form.layout.ones and not any(w[0] for _, w in attempt.seen)


def _that_learn(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Data in a wrong shape may be broadcast in silence. Code then learns far less from it."""

    def shapeless(attempt: Attempt) -> Form:
        form = attempt.candidate.form
        return replace(form, layout=Layout(ones=form.layout.ones))

    def learns(attempt: Attempt) -> bool:
        rivals = (a for a in attempts if a is not attempt and shapeless(a) == shapeless(attempt))
        return all(attempt.training_error <= rival.training_error + 0.1 for rival in rivals)

    return list(filter(learns, attempts))


def _examined(attempts: Sequence[Attempt]) -> Attempt:
    """Look for a start other than w = 0, and for known mistakes."""
    best = max(attempts, key=_merit)
    reached, moved = best.moves
    if 4 * reached > moved:
        plain, started = _with_its_mistakes(attempts), with_its_start(best)
        if not (start := started.candidate.start):
            return plain
        if reached == moved:  # A random start of one row is what one update too many looks like.
            is_own = start.name != RANDOM and randomness(best.candidate, best.seen)[0]
            return started if is_own and started.fit == Fit.DEFINITION else plain
        started = started.explained() if started.fit == Fit.UPDATES else started
        return started if started.fit > max(plain.fit, Fit.UPDATES) else plain
    tried = []
    for attempt in attempts[:MOST_EXAMINED]:
        tried.append(with_its_start(attempt))
        if tried[-1].fit == Fit.DEFINITION:
            return tried[-1]
    return _with_its_mistakes([*tried, *attempts[MOST_EXAMINED:]])


def _merit(attempt: Attempt) -> tuple[bool, int]:
    reached, _ = attempt.moves
    return reached >= FEWEST_MOVES, reached + attempt.possible


def _with_its_mistakes(attempts: Sequence[Attempt]) -> Attempt:
    moving = [attempt for attempt in attempts if attempt.fit] or attempts
    fewest = min(attempt.candidate.form.guesses for attempt in moving)
    plain = [attempt for attempt in moving if attempt.candidate.form.guesses == fewest]
    ranked = sorted(plain, key=_merit, reverse=True)[:2]
    # The likeliest form is examined whatever its results: its mistake may be a gross one.
    for other in (*sorted(plain, key=lambda attempt: -attempt.moves[0])[:2], attempts[0]):
        ranked += [other] * (other not in ranked)
    for only_one, some in ((True, ranked), (False, ranked[:2])):
        examined = [attempt.explained(only_one=only_one) for attempt in some]
        if explained := [attempt for attempt in examined if attempt.fit == Fit.MISTAKES]:
            return _pocket_beside(max(explained, key=_evenness), plain)
    return ranked[0] if ranked[0].fit else attempts[0].explained(only_one=True)


def _evenness(attempt: Attempt) -> tuple[bool, bool, int]:
    """A wrong call often repeats one update, which gives multiples of the right vectors.

    Code that learns a bias of its own wants no column of ones, though it runs on one.
    """
    assert attempt.explanation
    is_even = bool(step_size_in(attempt.seen, attempt.explanation.rules))
    has_bias = not attempt.candidate.form.layout.ones and not _has_no_bias(attempt)
    return is_even, has_bias, attempt.moves[0]


def _pocket_beside(found: Attempt, attempts: Sequence[Attempt]) -> Attempt:
    """Code may give its last vector as well as its pocket, and the mistake is then the pocket's."""
    form = found.candidate.form
    others = (
        attempt
        for attempt in attempts
        if replace(attempt.candidate.form, reading=form.reading) == form
        and attempt.possible > found.possible
    )
    other = max(others, key=lambda attempt: attempt.possible, default=None)
    return other.explained() if other and found.shows(mistakes.LAST) else found


def with_its_start(attempt: Attempt) -> Attempt:
    """Some starts are seldom improved on, except with outliers or with larger features."""
    explorer, form = attempt.candidate.explorer, attempt.candidate.form
    found, plain = attempt, replace(attempt.candidate.problems, from_zero=False)
    for problems in (plain, replace(plain, outliers=True), replace(plain, scale=16)):
        candidate = Candidate(explorer, form, problems)
        given = first_problems(problems, 2 * PROBLEMS)
        with suppress(NoAnswer):
            explorer.is_unseeded |= len(set(candidate.runs(given[0], [0, 0]))) > 1
            candidate.form = replace(form, follows_seed=explorer.is_unseeded)
            if not (start := find_start(candidate, given, is_in_doubt=True)):
                return found
            candidate.start = start
            if not start.find:
                found = found if found.candidate.start else Attempt(candidate, [])
                continue
            found = attempt_of(candidate, given)
            if 8 * found.moves[0] >= len(given):
                break
    return found


def _why_not(explorer: Explorer, forms: Sequence[Form], failures: Sequence[Failure]) -> str:
    if any(failure.sort == "undefined" for failure in failures):
        return "ran, but neither returned nor kept a vector w"
    for name, why in explorer.outline.unloaded.items():
        if any(f"NameError: name {name!r}" in failure.what for failure in failures):
            return f"needs {name} ({why})"
    if not forms:
        return "has no parameters or globals that could take the data"
    what = failures[0].what if failures else "gave a vector on too few of them"
    return f"gave no answer: called as {forms[0].describe(explorer.outline.name)}, it {what}"
