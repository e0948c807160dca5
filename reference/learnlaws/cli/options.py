"""The options that `verify`, `run` and `replay` share."""

import os
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from learnlaws.cli.outfiles import json_option, writable
from learnlaws.cli.params import parsed
from learnlaws.cli.session import Session
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.verify.inference import nameable_kinds


def _params(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, object]:
    params = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals or not name.isidentifier():
            raise click.BadParameter(f"write it as NAME=VALUE, not {text!r}")
        params[name] = parsed(value)
    return params


param_option = click.option(
    "--param",
    "params",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_params,
    help="A fixed parameter: a Python literal, JSON, or else a string.",
)
extra_option = click.option(
    "--extra", multiple=True, metavar="MODULE:LAW", help="Add a law of your own."
)
ignore_part_option = click.option(
    "--ignore-part",
    "ignore_parts",
    multiple=True,
    metavar="NAME",
    help="Leave this key or column of an answer unchecked.",
)
costs_option = click.option(
    "--costs",
    metavar="cia|supermarket|fp=COST,fn=COST",
    help="A pocket's costs of a false accept (false positive) and a false reject (false negative).",
)
timeout_option = click.option(
    "--timeout", default=10.0, show_default=True, help="Seconds allowed for one call."
)
# These say what one subject is, and how to call it. A recorded call shows that by itself.
SUBJECT_OPTIONS = (
    click.option(
        "--as",
        "kind",
        metavar="KIND",
        help=f"{', '.join(nameable_kinds())}: inferred if unambiguous. Or a definition to compare "
        "with, such as e_in; or `definitions`, for each function of a module that is named as one.",
    ),
    param_option,
    click.option(
        "--matches",
        metavar="DEFINITION",
        help="zero-one, squared, absolute, pinball:Q, costs:fp=COST,fn=COST; accuracy, precision, "
        "recall, specificity, f1, balanced-accuracy, far, frr; auc, average-precision, eer, brier, "
        "log-loss, best-threshold:ACCEPT,REJECT; mean, median, mode, quantile:Q, variance; "
        "pocket, pla.",
    ),
    costs_option,
    extra_option,
    click.option("--domain", help="labels, reals, scores, probabilities...; inferred by default."),
    click.option(
        "--prove",
        is_flag=True,
        help="Also prove the laws that held, for all real values on a few rows.",
    ),
)
RUN_OPTIONS = (
    click.option(
        "--weights",
        type=click.Choice(list(MEANINGS), case_sensitive=False),
        default="frequency",
        show_default=True,
        help="What a weight means: a count of copies, a relative importance, or a cost.",
    ),
    click.option("--weight-arg", metavar="NAME", help="The keyword for the weights, or `none`."),
    click.option("--law", "laws", multiple=True, metavar="ID", help="Run only these laws."),
    click.option("--skip", multiple=True, metavar="ID", help="Leave these laws out."),
    ignore_part_option,
    click.option(
        "--seed", default=0, show_default=True, help="The same seed gives the same report."
    ),
    click.option("--cases", type=int, help="Cases a law; by default, more for a cheaper subject."),
    timeout_option,
    click.option(
        "--jobs",
        "processes",
        type=click.IntRange(1),
        metavar="N",
        help="Subjects to verify at a time; by default, one for each core.",
    ),
    json_option,
    click.option(
        "--junit", metavar="FILE", callback=writable, help="Write the result as JUnit XML."
    ),
    click.option(
        "--save",
        metavar="DIR",
        type=click.Path(file_okay=False, writable=True, path_type=Path),
        help="Keep each counterexample as a file, for `learnlaws replay`.",
    ),
    click.option(
        "--baseline",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="Accept the findings in FILE, so that only new ones fail.",
    ),
    click.option(
        "--write-baseline",
        metavar="FILE",
        callback=writable,
        help="Accept all that this run finds, and list it in FILE.",
    ),
)


def verify_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the options of `verify` to a command."""
    decorated = run_options(command)
    for option in reversed(SUBJECT_OPTIONS):
        decorated = option(decorated)
    return decorated


def run_options(command: Callable[..., int]) -> Callable[..., int]:
    """Add the options of `run`. The command gets a `session`, and the rest as a job's options."""

    @wraps(command)
    def with_session(**options: Any) -> int:
        names = "json_file", "junit", "save", "baseline", "write_baseline", "processes"
        return command(session=Session(**{name: options.pop(name) for name in names}), **options)

    decorated: Callable[..., int] = with_session
    for option in reversed(RUN_OPTIONS):
        decorated = option(decorated)
    return decorated


def located(laws: Sequence[str]) -> list[str]:
    """Make the paths in law names absolute, so that they load from the project's folder."""
    return [os.path.abspath(law) if ".py:" in law else law for law in laws]


def typed(options: dict[str, Any]) -> dict[str, Any]:
    """Return only the options that were typed: a default must not override pyproject.toml."""
    source = click.get_current_context().get_parameter_source
    return {k: v for k, v in options.items() if source(k) is ParameterSource.COMMANDLINE}
