"""`learnlaws grade`."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

import click

from learnlaws.cli.grade_report import print_grades
from learnlaws.cli.options import costs_option
from learnlaws.cli.outfiles import (
    Outputs,
    json_option,
    json_text,
    refuse_all_but_results,
    refuse_overwriting,
    writable,
)
from learnlaws.cli.output import progress_bar
from learnlaws.files.output import printable
from learnlaws.grading.grade import Assignment, Grade
from learnlaws.grading.parallel import grade_all
from learnlaws.grading.submissions import ADAPTER, Submission, files_of, submissions
from learnlaws.grading.writers import as_csv, as_json, feedback
from learnlaws.verify.adapters.pocket.settling import ALGORITHMS, class_costs
from learnlaws.verify.parallel import cores

NO_SANDBOX = "This is no sandbox: each submission runs with your permissions."


def _write_starter(context: click.Context, option: click.Parameter, name: str | None) -> None:
    if name is not None:
        with open(name, "xb") as file:
            file.write(files("learnlaws.grading").joinpath("starter.txt").read_bytes())
        click.echo(printable(f"Wrote {name}"))
        context.exit()


@click.command("grade")
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--algorithm",
    type=click.Choice(ALGORITHMS, case_sensitive=False),
    help="What was asked for. By default a pocket, or plain PLA where the code is only that.",
)
@costs_option
@click.option(
    "--csv", "csv_file", metavar="FILE", callback=writable, help="Write the table as CSV."
)
@json_option
@click.option(
    "--feedback",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Write a few lines for each student, and an adapter for each that is ungraded.",
)
@click.option("--jobs", type=click.IntRange(1, 256), help="At one time; by default, one a core.")
@click.option(
    "--time-limit",
    type=click.FloatRange(1, 86_400),
    default=120,
    show_default=True,
    help="Seconds allowed for one submission.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same grades.")
@click.option(
    "--starter",
    metavar="FILE",
    is_eager=True,
    expose_value=False,
    callback=_write_starter,
    help="Write a file to hand out, with which a student checks their own work.",
)
def command(
    paths: tuple[Path, ...],
    algorithm: str | None,
    costs: str | None,
    csv_file: str | None,
    json_file: str | None,
    folder: Path | None,
    jobs: int | None,
    time_limit: float,
    seed: int,
) -> int:
    """Grade pocket homework. A PATH is one .py file or notebook, or the folder of a class, which
    has a file or a folder for each student.

    This is no sandbox: each submission runs with your permissions.
    Exits 0 if all passed, 1 if any failed, and else 2.
    """
    if csv_file == "-":
        raise ValueError("--csv needs the name of a file")
    class_costs(costs)
    found = submissions(paths, leaving_out=[folder] if folder else [])
    letters = [_feedback_file(folder, each) for each in found] if folder else []
    refuse_overwriting([*files_of(found), *paths], [csv_file, json_file, *letters])
    refuse_all_but_results([csv_file, json_file])
    if folder:
        if any(folder.resolve() == each.path.resolve().parent for each in found):
            raise ValueError("--feedback needs a folder of its own, apart from the submissions")
        folder.mkdir(parents=True, exist_ok=True)
    assignment = Assignment(algorithm, costs, seed, time_limit)
    click.echo(NO_SANDBOX, err=True)
    grades = _graded(found, assignment, jobs or cores())
    outputs = Outputs()
    outputs.write(csv_file, lambda: as_csv(grades))
    if folder:
        _write_feedback(grades, folder, outputs)
    outputs.write(json_file, lambda: json_text(as_json(grades, assignment)))
    if json_file != "-":
        print_grades(grades, folder)
    verdicts = {each.verdict for each in grades}
    return outputs.exit_code(1 if "failed" in verdicts else 2 * ("ungraded" in verdicts))


def _graded(found: Sequence[Submission], assignment: Assignment, jobs: int) -> list[Grade]:
    """After Ctrl-C, what was graded is kept."""
    done: dict[Submission, Grade] = {}
    with suppress(KeyboardInterrupt), progress_bar() as bar:
        task = bar.add_task("grading", total=len(found))
        with closing(grade_all(found, assignment, jobs)) as grades:
            for each in grades:
                done[each.submission] = each
                bar.advance(task)
                if bar.disable and len(found) > 1:
                    line = f"{len(done)}/{len(found)} {each.submission.name}: {each.verdict}"
                    click.echo(printable(line), err=True)
    return [done.get(s) or Grade(s, "ungraded", reason="the run was interrupted") for s in found]


def _write_feedback(grades: Sequence[Grade], folder: Path, outputs: Outputs) -> None:
    for each in grades:
        outputs.write(_feedback_file(folder, each.submission), partial(feedback, each))
        adapter = folder / f"{each.submission.name}{ADAPTER}"
        if each.adapter and not adapter.exists():  # It may have been edited there.
            outputs.write(adapter, partial(str, each.adapter))


def _feedback_file(folder: Path, submission: Submission) -> Path:
    return folder / f"{submission.name}.txt"
