"""The options that `verify` and `replay` share."""

import os
from collections.abc import Sequence

import click
from click.core import ParameterSource

from learnlaws.cli.params import parsed
from learnlaws.laws.law import Json


def _params(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Json]:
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
costs_option = click.option(
    "--costs",
    metavar="cia|supermarket|ACCEPT,REJECT",
    help="The costs of a false accept and of a false reject that a pocket is to work under.",
)
timeout_option = click.option(
    "--timeout", default=10.0, show_default=True, help="Seconds allowed for one call."
)


def located(laws: Sequence[str]) -> list[str]:
    """Laws that were typed in this folder, as they can be loaded from the project's."""
    return [os.path.abspath(law) if ".py:" in law else law for law in laws]


def typed(options: dict[str, Json]) -> dict[str, Json]:
    """Only the options that were given: a default must not override pyproject.toml."""
    source = click.get_current_context().get_parameter_source
    return {k: v for k, v in options.items() if source(k) is ParameterSource.COMMANDLINE}
