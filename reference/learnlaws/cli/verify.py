"""`learnlaws verify`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from learnlaws.cli.options import located, typed, verify_options
from learnlaws.cli.params import settled
from learnlaws.cli.session import Session
from learnlaws.laws.law import Json
from learnlaws.verify.jobs import Job
from learnlaws.verify.project import (
    jobs_that_may_name,
    listed_jobs,
    nearest_pyproject,
    with_deviations,
)


@click.command("verify")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@verify_options
def command(targets: tuple[str, ...], session: Session, **options: Json) -> int:
    """Run the laws on each TARGET: module:attribute, path.py:attribute or exec:COMMAND.

    With no TARGET, run those under [tool.learnlaws] in the nearest pyproject.toml.
    Exits 0 if every law that applies held, or was declared or skipped; 1 on a violation; else 2.
    """
    pyproject = nearest_pyproject()
    jobs = _jobs(targets, options, pyproject)
    session.prepare([pyproject, *(file for job in jobs for file in job.inputs)])
    if len(jobs) == 1:
        return session.finish([session.run_alone(jobs[0])], several=False)
    return session.finish(session.run(jobs))


def _jobs(targets: tuple[str, ...], options: dict[str, Json], pyproject: Path | None) -> list[Job]:
    if targets:
        listed = jobs_that_may_name(targets, pyproject)
        params = partial(settled, options["params"], kind=options["kind"])
        jobs = (Job(target, {**options, "params": params(target)}) for target in targets)
        return [with_deviations(job, listed) for job in jobs]
    listed = listed_jobs(pyproject)
    if not listed:
        where = pyproject or "pyproject.toml"
        raise ValueError(f"name a TARGET, or list targets under [tool.learnlaws] in {where}")
    given = typed(options)
    if given.keys() & {"kind", "params", "matches", "weight_arg", "domain", "costs"}:
        raise ValueError(
            "--as, --param, --matches, --weight-arg, --costs and --domain need a TARGET"
        )
    return [_overridden(job, given) for job in listed]


def _overridden(job: Job, given: dict[str, Json]) -> Job:
    """--skip and --extra add to what is listed; other options replace it."""
    options = dict(job.options)
    for key, value in given.items():
        value = located(value) if key in ("laws", "extra") else value
        options[key] = [*options.get(key, ()), *value] if key in ("skip", "extra") else value
    return replace(job, options=options, partial="laws" in given and bool(job.own_laws))
