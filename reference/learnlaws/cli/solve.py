"""`learnlaws solve`."""

import gc
import os
import sys

import click

from learnlaws.cli.outfiles import Outputs, json_option, refuse_overwriting
from learnlaws.cli.solve_json import answer_json
from learnlaws.cli.solve_report import describe
from learnlaws.cli.solve_status import status_line
from learnlaws.files.game import read_game
from learnlaws.files.output import printable
from learnlaws.solvers.game import solve


@click.command("solve")
@click.argument("path", metavar="GAME")
@json_option
def command(path: str, json_file: str | None) -> int:
    """Find an exact Nash equilibrium of GAME, a classifier against an adversary, in JSON."""
    refuse_overwriting([path], [json_file])
    gc.disable()  # A large game is millions of objects and no cycles; scanning them is wasted.
    sys.set_int_max_str_digits(0)  # An exact answer can be long. The reader limits the input.
    try:
        report, answer = _solved(path, json_file)
    except KeyboardInterrupt:
        # An orderly exit would first free a large game, and wait for HiGHS's next callback.
        click.echo("\nlearnlaws: interrupted", err=True)
        os._exit(2)
    outputs = Outputs()
    outputs.write(json_file, lambda: answer)
    if report:
        click.echo("\n".join(map(printable, report)))
    return outputs.exit_code(0)


def _solved(path: str, json_file: str | None) -> tuple[list[str], str]:
    """The lines for a reader and the JSON, each only if it is wanted. Nothing is written yet."""
    with status_line() as progress:
        progress("reading the game")
        game = read_game(path)
        progress("setting up")
        try:
            found = solve(game, progress)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        progress("writing the answer")
        utilities = found.classifier_utility, found.adversary_utility
        report = [] if json_file == "-" else list(describe(path, game, found.profile, *utilities))
        answer = "" if json_file is None else answer_json(game, found)
    return report, answer
