"""Verify one target: load it, settle its kind, and run each law in turn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from learnlaws.verify.engine import Search
from learnlaws.verify.kind import Kind, Options, Plan, Skip, Unanswered
from learnlaws.verify.kinds import KINDS
from learnlaws.verify.results import Report, Result
from learnlaws.verify.subject import Subject
from learnlaws.verify.target import CannotVerify, Target

MOST_CASES = 100_000
Progress = Callable[[str, int], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report as far as it had got."""

    def __init__(self, report: Report) -> None:
        self.report = report


def verify(
    target: Any,
    *,
    kind: str | None = None,
    params: Mapping[str, Any] | None = None,
    matches: str | None = None,
    laws: Sequence[str] = (),
    skip: Sequence[str] = (),
    seed: int = 0,
    domain: str | None = None,
    cases: int | None = None,
    timeout: float = 10,
    progress: Progress = lambda law, total: None,
) -> Report:
    """Run the laws on a function, an estimator, or a target such as "numpy:average".

    The keywords are the options of `learnlaws verify`. `progress` is called after each case,
    with the law's id and its number of cases. Raises CannotVerify for a bad target or option.

    >>> verify("numpy:average", matches="mean", cases=30).passed
    True
    """
    if kind is not None and kind not in KINDS:
        raise CannotVerify(f"unknown kind {kind!r}; the kinds are {', '.join(KINDS)}")
    if cases is not None and not 1 <= cases <= MOST_CASES:
        raise CannotVerify(f"the number of cases must be from 1 to {MOST_CASES:,}")
    if not 0 < timeout <= 3600:
        raise CannotVerify("the time-out must be above 0 and at most 3600 seconds")
    results: list[Result] = []
    found, interrupted = "", False
    with Subject(Target(target, params or {}), timeout) as subject:
        chosen = KINDS[kind] if kind else _infer_kind(subject)
        ids = _select(chosen, laws, skip, matches)
        try:
            plan = chosen.plan(subject, Options(seed, matches, domain, cases))
            found = plan.domain
            for result in _results(subject, chosen, plan, ids, progress):
                results.append(result)
            unreached = ""
        except Unanswered as error:
            unreached = f"the subject {error}"
        except KeyboardInterrupt:
            unreached, interrupted = "interrupted before it was run", True
    results += [
        Result(i, chosen.laws[i], "inconclusive", 0, unreached) for i in ids[len(results) :]
    ]
    shown = {name: repr(value) for name, value in subject.target.params.items()}
    name, remarks = subject.target.name, tuple(subject.remarks)
    report = Report(name, chosen.name, seed, tuple(results), shown, found, remarks, interrupted)
    if interrupted:
        raise Interrupted(report)
    return report


def _results(
    subject: Subject, kind: Kind, plan: Plan, ids: Sequence[str], progress: Progress
) -> Iterator[Result]:
    for law in ids:
        check = plan.check(law)
        if isinstance(check, Skip):
            yield Result(law, kind.laws[law], "skipped", 0, check.reason)
            continue
        search = Search(law, kind.laws[law], check, subject)
        try:
            search.run(partial(progress, law, len(check.cases)))
        except KeyboardInterrupt:
            yield search.result()
            raise
        yield search.result()


def _infer_kind(subject: Subject) -> Kind:
    fitting = [kind for kind in KINDS.values() if kind.fits(subject.traits)]
    if len(fitting) != 1:
        needs = ", ".join(subject.traits.required)
        raise CannotVerify(
            f"cannot tell what {subject.target.name}({needs}) is: name its kind with --as "
            f"({', '.join(KINDS)}), or fix its other parameters with --param"
        )
    return fitting[0]


def _select(kind: Kind, laws: Sequence[str], skip: Sequence[str], matches: str | None) -> list[str]:
    """The laws asked for; by default all, and those of a definition only if one is named."""
    if matches and not any(law.startswith("matches.") for law in kind.laws):
        raise CannotVerify(f"--matches does not apply to the kind {kind.name}")
    for law in (*laws, *skip):
        if law not in kind.laws:
            near = get_close_matches(law, kind.laws, 1, 0.7)
            hint = f"did you mean {near[0]}?" if near else f"it has {', '.join(kind.laws)}"
            raise CannotVerify(f"the kind {kind.name} has no law {law!r}; {hint}")
    default = [law for law in kind.laws if matches or not law.startswith("matches.")]
    return [law for law in dict.fromkeys(laws or default) if law not in skip]
