"""`learnlaws verify`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack, cast

import click

from learnlaws.cli.options import located, typed, verify_options
from learnlaws.cli.output import complain, console
from learnlaws.cli.params import settled
from learnlaws.cli.session import Session
from learnlaws.files.output import printable
from learnlaws.verify.examples import with_examples
from learnlaws.verify.jobs import Job
from learnlaws.verify.packages import expanded, is_module
from learnlaws.verify.project import (
    jobs_that_may_name,
    listed_jobs,
    nearest_pyproject,
    with_deviations,
)
from learnlaws.verify.report.conformance import LawStatus, conformance_lines
from learnlaws.verify.results import TargetResult, Unverified
from learnlaws.verify.run import Options


@click.command("verify")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@verify_options
def command(targets: tuple[str, ...], session: Session, **options: Unpack[Options]) -> int:
    """Run the laws on each TARGET: module:attribute, path.py:attribute or exec:COMMAND.

    A package, a module or path.py stands for each of its subjects that takes weights.
    With no TARGET, run those under [tool.learnlaws] in the nearest pyproject.toml.
    Exits 0 if every law that applies held, or was declared or skipped; 1 on a violation; else 2.
    """
    if options.get("kind") == "pocket" and targets and all(map(os.path.exists, targets)):
        return _grade(targets, session, options)
    pyproject = nearest_pyproject()
    asked = [Job(target, options) for target in targets] or _listed(options, pyproject)
    listed = jobs_that_may_name(targets, pyproject) if targets else []
    jobs = [_settled(job, listed) if targets else job for job in expanded(asked)]
    session.prepare([pyproject, *(file for job in jobs for file in job.inputs)])
    if len(asked) > 1 or is_module(asked[0]):
        outcomes = session.run(jobs)
        _complain_of(outcomes if len(jobs) > 1 else [], named={job.name for job in asked})
        table = list(_statuses(jobs, outcomes))
        code = session.finish(with_examples(jobs, outcomes, session.run))
        if table and not session.quiet:
            console().print("\nConformance:", style="bold")
            for line in conformance_lines(table):
                console().print(printable(line), soft_wrap=True)
        return code
    return session.finish([session.run_alone(jobs[0])], several=False)


def _statuses(jobs: list[Job], outcomes: list[TargetResult]) -> Iterator[LawStatus]:
    for job, outcome in (pair for pair in zip(jobs, outcomes, strict=True) if pair[0].is_of_suite):
        row = partial(LawStatus, job.name, str(job.options.get("kind")))
        if isinstance(outcome, Unverified) or outcome.obstacle:
            yield row("", "not verified")
        else:
            yield from (row(result.law, result.status) for result in outcome.results)


def _grade(paths: tuple[str, ...], session: Session, options: Options) -> int:
    """A file or a folder, with no function named, is one submission, which `grade` runs."""
    from learnlaws.cli.grade import grade_and_print

    if session != Session() or typed(dict(options)).keys() - {"kind", "matches", "costs", "seed"}:
        raise ValueError("name a function, as in FILE.py:pocket, or use `learnlaws grade`")
    return grade_and_print(paths, options.get("matches"), options.get("costs"), options["seed"])


def _complain_of(outcomes: list[TargetResult], named: set[str]) -> None:
    """Report on standard error each target that the user named and that could not run."""
    for each in outcomes:
        if isinstance(each, Unverified) and each.target in named and not each.interrupted:
            complain(each.error if each.target in each.error else f"{each.target}: {each.error}")


def _settled(job: Job, listed: list[Job]) -> Job:
    params = settled(job.options["params"] or {}, job.name)
    return with_deviations(replace(job, options={**job.options, "params": params}), listed)


def _listed(options: Options, pyproject: Path | None) -> list[Job]:
    listed = listed_jobs(pyproject)
    if not listed:
        where = pyproject or "pyproject.toml"
        raise ValueError(f"name a TARGET, or list targets under [tool.learnlaws] in {where}")
    given = typed(dict(options))
    if given.keys() & {"kind", "params", "matches", "weight_arg", "domain", "costs"}:
        raise ValueError(
            "--as, --param, --matches, --weight-arg, --costs and --domain need a TARGET"
        )
    return [_overridden(job, given) for job in listed]


def _overridden(job: Job, given: dict[str, Any]) -> Job:
    """--skip, --extra and --ignore-part add to what is listed; other options replace it."""
    options: dict[str, Any] = dict(job.options)
    for key, value in given.items():
        value = located(value) if key in ("laws", "extra") else value
        adds = key in ("skip", "extra", "ignore_parts")
        options[key] = [*options.get(key, ()), *value] if adds else value
    return replace(
        job, options=cast(Options, options), partial="laws" in given and bool(job.own_laws)
    )
