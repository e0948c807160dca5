"""How a name of the top level chooses between a definition and its fast form."""

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any, NamedTuple

from learnlaws.exact.finite import Symbolic
from learnlaws.exact.results import Masses


class FastForm(NamedTuple):
    """A function of `solvers` with the name and the parameters of a definition."""

    module: str
    parameter: str  # the one that holds the rows
    least: int  # the number of rows from which it is quicker
    least_to_load: int  # the same, if numpy has to be imported first


FAST_FORMS = {
    "auc": FastForm("scores", "scores", 8, 200),
    "average_precision": FastForm("scores", "scores", 8, 2000),
    "best_thresholds": FastForm("scores", "scores", 8, 2000),
    "equal_error_rate": FastForm("scores", "scores", 16, 2000),
}


def fastest(definition: Callable[..., Any]) -> Callable[..., Any]:
    """The definition on few rows, and its fast form on many. Without numpy, the definition."""
    if find_spec("numpy") is None:
        return definition
    module, parameter, least, least_to_load = FAST_FORMS[definition.__name__]
    position = definition.__code__.co_varnames.index(parameter)

    @wraps(definition)
    def call(*given: Any, **named: Any) -> Any:
        enough = least if "numpy" in sys.modules else least_to_load
        rows: Any = given[position] if position < len(given) else named.get(parameter)
        if type(rows) in (list, tuple):
            size = len(rows)
        elif isinstance(rows, Iterator):
            head = list(islice(rows, enough))
            size, rows = len(head), chain(head, rows)
            if position < len(given):
                given = (*given[:position], rows, *given[position + 1 :])
            else:
                named[parameter] = rows
        else:
            size = _size(rows.masses if isinstance(rows, Masses) else rows)
        if size < enough:
            return definition(*given, **named)
        fast = getattr(import_module(f"learnlaws.solvers.{module}"), definition.__name__)
        return fast(*given, **named)

    call.__module__ = "learnlaws"  # where pickle finds it
    return call


def _size(rows: Any) -> int:
    try:
        return 0 if isinstance(rows, Symbolic) else len(rows)
    except (TypeError, OverflowError):
        return 0
