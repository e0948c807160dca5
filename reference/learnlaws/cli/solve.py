"""`learnlaws solve`."""

import gc
import sys

import click

from learnlaws.cli.output import json_option, refuse_overwriting, write_json
from learnlaws.cli.solve_report import describe
from learnlaws.files.game import profile_json, read_game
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
    game = read_game(path)
    try:
        found = solve(game)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    utilities = found.classifier_utility, found.adversary_utility
    if json_file != "-":
        click.echo("\n".join(map(printable, describe(path, game, found.profile, *utilities))))
    if json_file is not None:
        results = {
            "classifier_utility": str(found.classifier_utility),
            "adversary_utility": str(found.adversary_utility),
            "regret": {"classifier": "0", "adversary": "0"},  # or `solve` would have raised
            "total_mass": str(game.total),
        }
        write_json(json_file, profile_json(game, found.profile) | results)
    return 0
