"""Turn recorded calls into jobs, and merge their reports into one for each function."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import cast

from learnlaws.verify.jobs import Job
from learnlaws.verify.recorded.capturing import given_call
from learnlaws.verify.recorded.dimensions import aligned
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.values import MAIN
from learnlaws.verify.recorded.weights import weights_in
from learnlaws.verify.report.result import Result
from learnlaws.verify.results import Report, TargetResult
from learnlaws.verify.run import CALL, Options
from learnlaws.verify.subject.names import may_be_weights
from learnlaws.verify.subject.target import CannotVerify

WORST_FIRST = ("violated", "holds", "inconclusive", "skipped")
OF_GENERATED_TABLES = ("kind", "matches", "domain", "costs")


class SubjectOptions(Options, total=False):
    """With `args` or `kwargs`, the laws are run on the rows of that call."""

    args: Sequence[object] | None
    kwargs: Mapping[str, object] | None


def jobs_of(recordings: Iterable[Recording], like: Job) -> list[Job]:
    """Return a job for each set of weights in each call, with the options of `like`.

    A function's unweighted calls are used only if it has no weighted ones.
    """
    weight_arg = like.options.get("weight_arg")
    options: Options = {**like.options, "kind": CALL, "params": {}, "weight_arg": None}
    calls = [
        (replace(call, weights=weights, weight_arg=weight_arg), call.call[weights.path].kind)
        for call in (replace(each, call=aligned(each.call)) for each in recordings)
        for weights in weights_in(call.call, weight_arg)
    ]
    weighted = {call.name for call, kind in calls if kind != "literal"}
    kept = (call for call, kind in calls if kind != "literal" or call.name not in weighted)
    ranks: dict[str, Iterator[int]] = defaultdict(count)
    ranked = (replace(call, rank=next(ranks[call.name])) for call in kept)
    return [replace(like, target=call, options=options) for call in ranked]


def without_arrays(
    recordings: Iterable[Recording], jobs: Iterable[Job], weight_arg: str | None
) -> dict[str, str]:
    """Return a reason for each function whose weights came with an object that we cannot read."""
    checked, found = {job.name for job in jobs}, {}
    for call in (each for each in recordings if each.name not in checked):
        parts = call.call[(MAIN,)].parts
        objects = [p.name[1:-1] for p in parts.values() if p.kind == "object" and p.name[0] == "<"]
        given = (
            p.kind != "literal" or isinstance(p.content, str)
            for n, p in parts.items()
            if may_be_weights(n, weight_arg)
        )
        if objects and any(given):
            found[call.name] = (
                f"no weights were found in its arguments, of which we cannot read a {objects[0]}"
            )
    return found


def given_calls(job: Job) -> list[Job]:
    """Expand a job whose options have `args` or `kwargs` into jobs on that call."""
    options = dict(job.options)
    args, kwargs = options.pop("args", None), options.pop("kwargs", None)
    job = replace(job, options=cast(Options, options))
    if args is None and kwargs is None:
        return [job]
    if unfit := [name for name in OF_GENERATED_TABLES if options.get(name)] or job.own_laws:
        what = unfit[0] if unfit[0] in OF_GENERATED_TABLES else "a law of your own"
        raise CannotVerify(f"{what} is for generated tables, and cannot go with args or kwargs")
    if not isinstance(args, tuple | list | None):
        raise CannotVerify(f"args must be a tuple of arguments, not a {type(args).__name__}")
    recording = given_call(
        job.target,
        args or (),
        cast(dict[str, object], kwargs or {}),
        job.options.get("params") or {},
    )
    if jobs := jobs_of([recording], job):
        return jobs
    raise CannotVerify(
        f"this call of {recording.name} has no array of weights; if it has, name it with weight_arg"
    )


def weights_name(job: Job) -> str:
    """Return the name of the weights that a job on a recorded call varies."""
    weights = job.target.weights if isinstance(job.target, Recording) else None
    return weights.name if weights else ""


def merged(outcomes: Iterable[TargetResult]) -> list[TargetResult]:
    """Return one result for each function. It is `passed_over` if no law applies to any call."""
    by_target: dict[str, list[TargetResult]] = defaultdict(list)
    for outcome in outcomes:
        by_target[outcome.target].append(outcome)
    found: list[TargetResult] = []
    for group in by_target.values():
        reports = [each for each in group if isinstance(each, Report)]
        errors = [each for each in group if not isinstance(each, Report)]
        if errors and all(report.obstacle for report in reports):
            found.append(errors[0])
            continue
        report = merged_report(reports)
        is_no_subject = report.obstacle and not report.with_verdict("inconclusive")
        is_cut_short = report.interrupted or any(each.interrupted for each in errors)
        remarks = (*report.remarks, *(f"On another call: {each.error}." for each in errors))
        report = replace(report, passed_over=bool(is_no_subject), interrupted=is_cut_short)
        found.append(replace(report, remarks=remarks))
    return found


def merged_report(reports: Sequence[Report]) -> Report:
    """Merge reports: a law is violated if any call violates it, and else holds if it ever does."""
    checked = [report for report in reports if not report.obstacle]
    if len(reports) == 1 or not checked:
        return max(reports, key=lambda report: len(report.with_verdict("inconclusive")))
    results = [_worst([report[r.law] for report in checked]) for r in checked[0].results]
    # A deviation such as weights.* is not stale while another call needs it.
    needed = {r.deviation for r in results if r.verdict != "holds"}
    results = [
        replace(r, deviation=None) if r.verdict == "holds" and r.deviation in needed else r
        for r in results
    ]
    remarks = [remark for report in checked for remark in report.remarks]
    remarks += (f"On another call, {report.obstacle}." for report in reports if report.obstacle)
    return replace(
        checked[0],
        results=tuple(results),
        remarks=tuple(dict.fromkeys(remarks)),
        untried=tuple(dict.fromkeys(each for report in checked for each in report.untried)),
        interrupted=any(report.interrupted for report in reports),
    )


def _worst(results: Sequence[Result]) -> Result:
    def rank(result: Result) -> tuple[int, float]:
        gap = result.counterexample.gap if result.counterexample else None
        return WORST_FIRST.index(result.verdict), -(gap or 0)

    worst = min(results, key=rank)
    cases = sum(result.cases for result in results if result.verdict == worst.verdict)
    set_aside = sum((Counter(result.set_aside) for result in results), Counter[str]())
    return replace(worst, cases=cases, set_aside=dict(set_aside))
