"""`verify`: one target from Python, on generated tables or on a call that is given."""

from collections.abc import Mapping, Sequence

from learnlaws.verify.calls import SubjectOptions, given_calls, merged_report
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.jobs import Job
from learnlaws.verify.results import Report
from learnlaws.verify.run import Deviations, Progress, Verification


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the partial report."""

    def __init__(self, report: Report) -> None:
        self.report = report


def verify(
    target: object,
    *,
    args: Sequence[object] | None = None,
    kwargs: Mapping[str, object] | None = None,
    kind: str | None = None,
    params: Mapping[str, object] | None = None,
    matches: str | None = None,
    weights: str = "frequency",
    weight_arg: str | None = None,
    costs: str | None = None,
    laws: Sequence[str | AnyLaw] = (),
    extra: Sequence[str | AnyLaw] = (),
    skip: Sequence[str] = (),
    ignore_parts: Sequence[str] = (),
    deviations: Deviations | None = None,
    seed: int = 0,
    domain: str | None = None,
    cases: int | None = None,
    timeout: float = 10,
    prove: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Run the laws on a function, an estimator, or a target such as "numpy:average".

    The keywords are the options of `learnlaws verify`. `laws` selects laws and `extra` adds to
    them; either may hold a `Law` of your own, or its name as module:attribute. `deviations` are
    as in pyproject.toml. `progress` is called after each case, with the law's id and its number
    of cases. Raises CannotVerify for a bad target or option. After Ctrl-C, the KeyboardInterrupt
    has what was found so far as its `report`.

    With `args` or `kwargs`, the laws are run on the rows of that one call; for a model, they are
    the arguments of `fit`. They are copied, and the target is called again many times.

    >>> verify("numpy:average", laws=["weights.zero"], cases=30).passed
    True
    >>> verify("numpy:average", args=([1.5, 2.0, 4.0],), kwargs={"weights": [3, 1, 2]}).passed
    True
    """
    options = SubjectOptions(
        args=args,
        kwargs=kwargs,
        deviations=deviations,
        kind=kind,
        params=params,
        matches=matches,
        weights=weights,
        weight_arg=weight_arg,
        costs=costs,
        laws=laws,
        extra=extra,
        skip=skip,
        ignore_parts=ignore_parts,
        seed=seed,
        domain=domain,
        cases=cases,
        timeout=timeout,
        prove=prove,
    )
    reports: list[Report] = []
    for job in given_calls(Job(target, options)):
        with Verification(job.target, **job.options) as verification:
            finished = verification.run_all(progress)
        reports.append(verification.report(interrupted=not finished))
        if not finished:
            break
    report = merged_report(reports)
    if report.interrupted:
        raise Interrupted(report)
    return report
