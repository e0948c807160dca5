"""Decide what a subject is meant to be, and whether we are sure enough of its call to fault it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from learnlaws.exact.numbers import numerators
from learnlaws.files.costs import NAMED, read_costs
from learnlaws.laws.cases.pockets import Problems
from learnlaws.laws.failures import Question, Unanswered
from learnlaws.laws.pocket.mistakes import LAST
from learnlaws.verify.adapters.pocket.attempt import (
    Attempt,
    Fit,
    attempt_of,
    first_problems,
)
from learnlaws.verify.adapters.pocket.calling import Candidate, Explorer
from learnlaws.verify.adapters.pocket.experiment import best_attempt, right_form
from learnlaws.verify.adapters.pocket.forms import Form
from learnlaws.verify.adapters.pocket.lookalikes import told_apart
from learnlaws.verify.adapters.pocket.outline import Outline
from learnlaws.verify.subject.remote import Remote

ALGORITHMS = ("pocket", "pla")


@dataclass(frozen=True)
class Silent:
    """A subject that is plainly called in this form, and hung or died on every call."""

    form: Form
    what: str


def class_costs(text: str | None) -> tuple[int, int] | None:
    """Of a false accept and of a false reject, as the whole numbers in the same ratio.

    >>> class_costs("cia"), class_costs("0.5,2"), class_costs("1,1")
    ((1000, 1), (1, 4), None)
    """
    if text is None:
        return None
    costs = read_costs(text)
    (accept, reject), _ = numerators([costs.false_accept, costs.false_reject])
    if not accept or not reject:
        raise ValueError("a pocket is checked under costs above 0")
    return None if accept == reject else (accept, reject)


def settle(remote: Remote, outline: Outline, seed: int, algorithm: str | None) -> Attempt | Silent:
    """Raises Unanswered where we cannot tell."""
    explorer = partial(Explorer, remote, outline, seed)
    pockets = outline.forms(remote.target, is_pla=False)
    found: Attempt | Silent
    if algorithm == "pla":
        found = _as_pla(explorer())
    elif algorithm or outline.speaks_of_pocket:
        found = _as_pocket(explorer(), pockets)
    elif outline.is_named_pla:
        found = _kept_vector(explorer(), pockets) or _as_pla(explorer())
    else:
        try:
            found = _as_pocket(explorer(), pockets)
        except Unanswered:
            found = _as_pla(explorer())
    found = told_apart(found) if isinstance(found, Attempt) else found
    if isinstance(found, Attempt) and found.fit < Fit.DEFINITION:
        _refuse_built_in_costs(found.candidate)
        _refuse_second_budget(found)
        _refuse_if_unsure(found, outline.name)
    return found


def _search(explorer: Explorer, forms: Sequence[Form], *, is_pla: bool) -> Attempt | Silent:
    problems = Problems(costs=class_costs(explorer.remote.target.costs), separable_only=is_pla)
    try:
        return best_attempt(explorer, forms, problems)
    except Unanswered:
        if explorer.losses and forms[0].is_usual:
            return Silent(forms[0], explorer.losses[0].what)
        raise


def _as_pocket(explorer: Explorer, forms: Sequence[Form]) -> Attempt | Silent:
    if not forms and explorer.outline.forms(explorer.remote.target, is_pla=True):
        raise Unanswered("has no budget of updates that can be set")
    return _search(explorer, forms, is_pla=False)


def _as_pla(explorer: Explorer) -> Attempt | Silent:
    found = _search(
        explorer, explorer.outline.forms(explorer.remote.target, is_pla=True), is_pla=True
    )
    if isinstance(found, Attempt):
        pla, budget = found.candidate, found.candidate.form.taker("updates")
        noisy = replace(pla.problems, separable_only=False)
        if budget and budget.is_constant and not _on(pla, pla.form, noisy).seen:
            pla.form = pla.form.without("updates")  # It did not stop, so that was no budget.
    return found


def _kept_vector(explorer: Explorer, forms: Sequence[Form]) -> Attempt | None:
    """Whatever its name, code that keeps an earlier vector on noisy data is a pocket."""
    with suppress(Unanswered):
        found = _search(explorer, forms, is_pla=False)
        if isinstance(found, Attempt) and found.fit and not found.shows(LAST):
            return found if found.explanation or found.possible > 0.75 * len(found.seen) else None
    return None


def _on(old: Candidate, form: Form, problems: Problems) -> Attempt:
    candidate = Candidate(old.explorer, form, problems)
    candidate.start = old.start
    return attempt_of(candidate, first_problems(problems))


def _refuse_built_in_costs(candidate: Candidate) -> None:
    form, weights = candidate.form, candidate.form.taker("weights")
    if candidate.problems.costs or form.taker("false accept") or (weights and weights.is_required):
        return
    for name in NAMED:
        problems = replace(candidate.problems, costs=class_costs(name))
        costly = _on(candidate, form.without("weights"), problems)
        free = replace(costly, seen=[(replace(p, weights=None), w) for p, w in costly.seen])
        if costly.fit == Fit.DEFINITION > free.fit:
            raise Question(f"seems to have class costs built in: give them, as in --costs {name}")


def _refuse_second_budget(attempt: Attempt) -> None:
    """A parameter that is named like a budget may be a safeguard, a seed or a number of runs."""
    old, found = attempt.candidate, attempt.explanation
    budget, remote, outline = old.form.taker("updates"), old.explorer.remote, old.explorer.outline
    if not budget or old.problems.separable_only or (found and found.rules.budget == "updates"):
        return
    forms = outline.forms(remote.target, is_pla=False, in_source=True)
    forms = [form for form in forms if not form.guesses and form.layout.container == "array"]
    explorer = Explorer(remote, outline, old.explorer.first_seed, is_warm=True)
    if form := right_form(explorer, forms[:12], old.problems):
        raise Question(
            f"is right when called as {form.describe(outline.name)}, but {budget.name} does not "
            "count its updates: see whether it was meant to"
        )


def _refuse_if_unsure(attempt: Attempt, name: str) -> None:
    """A call that we got wrong must not be held against the subject."""
    form, start = attempt.candidate.form, attempt.candidate.start
    if form.is_usual:
        return
    if start and not start.find:
        raise Unanswered(f"has {start.name}, and its runs could not be followed")
    budget = form.taker("updates")
    has_budget = attempt.candidate.problems.separable_only or (budget and budget.is_named_budget)
    reached, moved = attempt.moves
    is_ours = attempt.fit == Fit.UPDATES and (has_budget or reached == moved)
    if attempt.fit < Fit.MISTAKES and (
        form.guesses or not (is_ours or (has_budget and attempt.explanation))
    ):
        raise Unanswered(
            f"gave vectors that no updates on its mistakes explain, called as {form.describe(name)}"
        )
