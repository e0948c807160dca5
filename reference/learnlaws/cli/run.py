"""`learnlaws run`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import click

from learnlaws.cli.options import run_options
from learnlaws.cli.output import complain
from learnlaws.cli.session import Session
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.calls import jobs_of, merged, without_arrays
from learnlaws.verify.catalogue import laws_for
from learnlaws.verify.deviations import covered
from learnlaws.verify.jobs import Job
from learnlaws.verify.project import jobs_that_may_name, nearest_pyproject, with_deviations
from learnlaws.verify.recorder import record
from learnlaws.verify.results import Report, TargetResult, Unverified
from learnlaws.verify.run import Options, check_options


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.option(
    "--source",
    "sources",
    multiple=True,
    metavar="MODULE",
    help="The package, module or folder to check. By default, the code under the current folder, "
    "less its tests and environments.",
)
@click.option("-m", "is_module", is_flag=True, help="Run a module, as `python -m` does.")
@run_options
@click.argument("program", nargs=-1, metavar="SCRIPT|MODULE [ARG]...")
def command(
    sources: tuple[str, ...],
    is_module: bool,
    program: tuple[str, ...],
    session: Session,
    **options: Unpack[Options],
) -> int:
    """Run a program, record its calls that have weights, and run the laws on those calls.

    Each recorded function is then called again, many times, on copies of its arguments.
    The options come before the script. Exits as `verify` does, and 2 if only the program failed.
    """
    if not program:
        raise ValueError("name a SCRIPT, or a module with -m, as in: learnlaws run -m pytest")
    if not is_module and not Path(program[0]).is_file():
        raise ValueError(f"there is no file {program[0]}")
    _check(options)
    pyproject = nearest_pyproject()
    session.prepare([pyproject, *map(Path, program)])
    streams = {"stdout": sys.stderr.fileno()} if session.quiet else {}
    recorded = record(["-m"] * is_module + [*program], sources, options["weight_arg"], streams)
    jobs = jobs_of(recorded.recordings, Job(program[0], options))
    listed = jobs_that_may_name([job.name for job in jobs], pyproject)
    outcomes = merged(session.run([_with_deviations(job, listed) for job in jobs]) if jobs else [])
    unread = recorded.failures | without_arrays(recorded.recordings, jobs, options["weight_arg"])
    outcomes += [Unverified(name, why) for name, why in unread.items()]
    if all(isinstance(outcome, Report) and outcome.passed_over for outcome in outcomes):
        outcomes.append(_nothing_recorded(program[0], sources))
    if not session.quiet:
        click.echo()
    code = session.finish(outcomes)
    subsampled = {r.name: r.subsampled_from for r in recorded.recordings if r.subsampled_from}
    for name, rows in subsampled.items():
        complain(f"only evenly spaced rows were kept of the {rows:,} that {name} got")
    if recorded.exit_code:
        complain(f"{program[0]} itself failed, with exit code {recorded.exit_code}")
    return code or 2 * bool(recorded.exit_code)


def _check(options: Options) -> None:
    """Validate the options before the program runs, which may take long."""
    check_options(options["cases"], options["timeout"])
    known = laws_for(WeightedSubject)
    for law in (*options["laws"], *options["skip"]):
        if law not in known:
            raise ValueError(f"a recorded call has no law {law!r}; it has {', '.join(known)}")


def _with_deviations(job: Job, listed: list[Job]) -> Job:
    """Add the deviations that pyproject.toml lists for the function, unless tied to a file."""
    found = with_deviations(replace(job, target=job.name), listed).deviations.items()
    known = laws_for(WeightedSubject)
    return replace(job, deviations={n: d for n, d in found if covered(n, known) and not d.files})


def _nothing_recorded(program: str, sources: tuple[str, ...]) -> TargetResult:
    where = ", ".join(sources) or "the code under the current folder"
    return Unverified(
        program,
        f"{program} made no call with weights to {where}. To check an installed package, give "
        "--source PACKAGE; if the weights have an unusual name, give --weight-arg NAME",
    )
