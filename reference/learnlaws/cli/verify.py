"""`learnlaws verify`."""

from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from learnlaws.cli.options import (
    costs_option,
    extra_option,
    located,
    param_option,
    timeout_option,
    typed,
)
from learnlaws.cli.outfiles import (
    Outputs,
    existing,
    identity,
    json_option,
    json_text,
    refuse_all_but_results,
    refuse_overwriting,
    writable,
)
from learnlaws.cli.output import complain, progress_bar
from learnlaws.cli.params import settled
from learnlaws.cli.report import Outcome, Screen, as_json, counterexample_files, tally
from learnlaws.files.output import printable
from learnlaws.laws.law import Json
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.verify.adapters import adapters
from learnlaws.verify.jobs import Job
from learnlaws.verify.junit import junit_xml
from learnlaws.verify.project import (
    jobs_that_may_name,
    listed_jobs,
    nearest_pyproject,
    with_deviations,
)
from learnlaws.verify.results import Report, Unverified


@click.command("verify")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option(
    "--as", "kind", type=click.Choice(list(adapters())), help="Inferred where it is plain."
)
@param_option
@click.option(
    "--matches",
    metavar="DEFINITION",
    help="zero-one, squared, absolute, pinball:Q, costs:ACCEPT,REJECT; accuracy, precision, "
    "recall, specificity, f1, balanced-accuracy; mean, median, mode, quantile:Q, variance; "
    "pocket, pla.",
)
@click.option(
    "--weights",
    type=click.Choice(list(MEANINGS), case_sensitive=False),
    default="frequency",
    show_default=True,
    help="What a weight means: a number of copies, a share, or a price.",
)
@click.option("--weight-arg", metavar="NAME", help="The keyword for the weights, or `none`.")
@costs_option
@click.option("--law", "laws", multiple=True, metavar="ID", help="Run only these laws.")
@extra_option
@click.option("--skip", multiple=True, metavar="ID", help="Leave these laws out.")
@click.option("--domain", help="labels, reals, scores, probabilities...; inferred by default.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same report.")
@click.option("--cases", type=int, help="Cases a law; by default, more for a cheaper subject.")
@timeout_option
@json_option
@click.option("--junit", metavar="FILE", callback=writable, help="Write the result as JUnit XML.")
@click.option(
    "--save",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Keep each counterexample as a file, for `learnlaws replay`.",
)
def command(
    targets: tuple[str, ...],
    json_file: str | None,
    junit: str | None,
    save: Path | None,
    **options: Json,
) -> int:
    """Run the laws on each TARGET: module:attribute, path.py:attribute or exec:COMMAND.

    With no TARGET, run those under [tool.learnlaws] in the nearest pyproject.toml.
    Exits 0 if every law that applies held, or was declared or skipped; 1 on a violation; else 2.
    """
    if junit == "-":
        raise ValueError("--junit needs the name of a file")
    pyproject = nearest_pyproject()
    jobs = _jobs(targets, options, pyproject)
    inputs = [pyproject, *(file for job in jobs for file in job.inputs)]
    refuse_overwriting(inputs, [json_file, junit])
    refuse_all_but_results([json_file, junit])
    if save:
        save.mkdir(parents=True, exist_ok=True)
    quiet, several = json_file == "-", len(jobs) > 1
    outputs, outcomes, saved = Outputs(), list[Outcome](), list[Path]()
    show_last = None
    try:
        for job in jobs:
            screen = Screen(quiet=quiet, among_others=several)
            outcomes.append(outcome := _run(job, screen))
            if save and isinstance(outcome, Report):
                saved += _save(outcome, save, inputs, outputs)
            if job is jobs[-1] or (isinstance(outcome, Report) and outcome.interrupted):
                show_last = partial(screen.finish, outcome)  # The files come first.
                break
            screen.finish(outcome)
    except KeyboardInterrupt:
        complain("interrupted")
    finally:
        outcomes += [Unverified(str(job.target), "interrupted") for job in jobs[len(outcomes) :]]
        if several or isinstance(outcomes[0], Report):
            outputs.write(json_file, lambda: json_text(as_json(outcomes)))
        outputs.write(junit, lambda: junit_xml(outcomes))
    if show_last:
        show_last()
    if not quiet:
        for path in saved:
            click.echo(printable(f"Saved {path}"))
        if several:
            click.echo(tally(outcomes))
    codes = {outcome.exit_code for outcome in outcomes}
    return outputs.exit_code(1 if 1 in codes else max(codes))


def _save(report: Report, folder: Path, inputs: list[Path | None], outputs: Outputs) -> list[Path]:
    """A file that a deviation is tied to is left as it is: by its name, it has this input."""
    kept = existing(inputs)
    return [
        folder / name
        for name, data in counterexample_files(report)
        if identity(folder / name) in kept or outputs.write(folder / name, partial(json_text, data))
    ]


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


def _run(job: Job, screen: Screen) -> Outcome:
    """After Ctrl-C, or without memory, the report goes as far as it had got."""
    is_out_of_memory = False
    with progress_bar() as bar:
        task = bar.add_task(printable(f"loading {job.target}"), total=None)

        def advance(law: str, total: int) -> None:
            if bar.tasks[0].description != law:
                bar.reset(task, description=law, total=total)
            bar.advance(task)

        def show(count: int) -> None:
            bar.stop()  # It would be drawn over the verdict.
            screen.show_verdicts(verification.report(), count)
            bar.start()

        try:
            with job.open() as verification, chdir(job.folder):
                try:
                    finished = verification.run_all(advance, show)
                except MemoryError:
                    finished, is_out_of_memory = False, True
        except ValueError as error:
            return Unverified(str(job.target), str(error))
    if is_out_of_memory:
        complain("ran out of memory")
    return verification.report(interrupted=not finished)
