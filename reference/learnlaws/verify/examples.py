"""Take calls from docstring examples, for the subjects whose signatures are not enough."""

from collections.abc import Callable, Sequence
from contextlib import chdir
from dataclasses import replace
from subprocess import DEVNULL

from learnlaws.verify.calls import OF_GENERATED_TABLES, jobs_of, merged
from learnlaws.verify.jobs import Job
from learnlaws.verify.recorded import docstrings
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorder import record
from learnlaws.verify.results import Report, TargetResult
from learnlaws.verify.subject.target import Target

FROM_EXAMPLE = "It is verified on the calls in docstring examples."
TIMEOUTS = 12
"""The time limit for all of a library's examples, as a multiple of that for one call."""


def with_examples(
    jobs: Sequence[Job],
    outcomes: Sequence[TargetResult],
    run: Callable[[list[Job]], list[TargetResult]],
) -> list[TargetResult]:
    """Replace each discovered subject that could not be called by reports on its examples."""
    pairs = list(zip(jobs, outcomes, strict=True))
    wanting = [job for job, outcome in pairs if _may_use_examples(job, outcome)]
    if not wanting or any(outcome.interrupted for outcome in outcomes):
        return list(outcomes)
    calls: list[Job] = []
    for library, folder in dict.fromkeys((Target(j.target).library, j.folder) for j in wanting):
        own = [j for j in wanting if (Target(j.target).library, j.folder) == (library, folder)]
        options, quiet = own[0].options, dict.fromkeys(("stdin", "stdout", "stderr"), DEVNULL)
        arguments = ["-m", docstrings.__name__, *(job.name for job in own)]
        seconds = TIMEOUTS * options.get("timeout", 10)
        with chdir(folder):
            found = record(arguments, [library], options.get("weight_arg"), quiet, seconds)
        for job in own:
            calls += jobs_of(filter(None, (_renamed(r, job) for r in found.recordings)), job)
    reports = [r for r in merged(run(calls) if calls else []) if isinstance(r, Report)]
    replaced: list[TargetResult] = []
    for job, outcome in pairs:
        its = [r for r in reports if job in wanting and f"{r.target}.".startswith(f"{job.name}.")]
        checked = [report for report in its if not report.obstacle]
        replaced += [replace(r, remarks=(FROM_EXAMPLE, *r.remarks)) for r in checked] or [outcome]
    return replaced


def _may_use_examples(job: Job, outcome: TargetResult) -> bool:
    is_user_named = job.own_laws or any(job.options.get(name) for name in OF_GENERATED_TABLES)
    is_uncalled = not isinstance(outcome, Report) or bool(outcome.obstacle)
    return job.has_examples and is_uncalled and not (is_user_named or job.error)


def _renamed(recording: Recording, job: Job) -> Recording | None:
    """Give a recording the name that the subject was discovered by, if it calls that subject."""
    name, dot, method = recording.name.rpartition(":")[2].partition(".")
    is_its = name == job.name.rpartition(":")[2]
    return replace(recording, name=f"{job.name}{dot}{method}") if is_its else None
