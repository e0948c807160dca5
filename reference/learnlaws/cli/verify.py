"""`learnlaws verify`."""

import ast
from typing import Any

import click

from learnlaws.cli.output import console, json_option, printable, progress_bar, write_json
from learnlaws.cli.report import print_report
from learnlaws.verify.kinds import KINDS
from learnlaws.verify.results import Report
from learnlaws.verify.run import Interrupted, verify


def _params(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Any]:
    params = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals or not name.isidentifier():
            raise click.BadParameter(f"write it as NAME=VALUE, not {text!r}")
        try:
            params[name] = ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError):
            params[name] = value
    return params


@click.command("verify")
@click.argument("target")
@click.option("--as", "kind", type=click.Choice(list(KINDS)), help="Inferred where it is plain.")
@click.option(
    "--param",
    "params",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_params,
    help="A fixed parameter: a Python literal, or else a string.",
)
@click.option(
    "--matches",
    metavar="DEFINITION",
    help="zero-one, squared, absolute, mean, median, mode, costs:ACCEPT,REJECT.",
)
@click.option("--law", "laws", multiple=True, metavar="ID", help="Run only these laws.")
@click.option("--extra", multiple=True, metavar="MODULE:LAW", help="Add a law of your own.")
@click.option("--skip", multiple=True, metavar="ID", help="Leave these laws out.")
@click.option("--domain", help="labels, reals, scores, probabilities...; inferred by default.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same report.")
@click.option("--cases", type=int, help="Cases a law; by default, more for a cheaper subject.")
@click.option("--timeout", default=10.0, show_default=True, help="Seconds allowed for one call.")
@json_option
def command(target: str, json_file: str | None, **options: Any) -> int:
    """Run the laws on TARGET, which is module:attribute or path.py:attribute.

    Exits 0 on a pass, 1 on a violation, and 2 if it could not run or checked nothing.
    """
    report = _run(target, options)
    write_json(json_file, report.to_json())
    if report.obstacle:
        click.echo(printable(f"learnlaws: cannot verify {target}: {report.obstacle}"), err=True)
    elif json_file != "-":
        print_report(console(), report)
    return report.exit_code


def _run(target: str, options: dict[str, Any]) -> Report:
    with progress_bar() as bar:
        task = bar.add_task(printable(f"loading {target}"), total=None)

        def advance(law: str, total: int) -> None:
            if bar.tasks[0].description != law:
                bar.reset(task, description=law, total=total)
            bar.advance(task)

        try:
            return verify(target, progress=advance, **options)
        except Interrupted as interrupted:
            return interrupted.report
