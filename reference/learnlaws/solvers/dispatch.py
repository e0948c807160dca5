"""How a name of the top level chooses between a definition and its fast form."""

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice
from numbers import Integral
from typing import Any, NamedTuple

from learnlaws.exact.finite import Symbolic
from learnlaws.exact.results import Masses

FEWEST = 4  # A run on fewer rows than this may well halt at once.


class FastForm(NamedTuple):
    """A function of `solvers` with the name and the parameters of a definition."""

    module: str
    parameter: str  # the one that holds the rows
    least: int  # the number of rows from which it is quicker
    least_to_load: int  # the same, if numpy has to be imported first
    passes: str = ""  # the parameter, if any, that says how many times each row counts


FAST_FORMS = {
    "auc": FastForm("scores", "scores", 8, 200),
    "average_precision": FastForm("scores", "scores", 8, 5000),
    "best_thresholds": FastForm("scores", "scores", 8, 5000),
    "confusion": FastForm("statistics", "predictions", 32, 10_000),
    "e_in": FastForm("risk", "sample", 64, 10_000),
    "e_out": FastForm("risk", "pairs", 64, 10_000),
    "empirical": FastForm("statistics", "sample", 64, 30_000),
    "equal_error_rate": FastForm("scores", "scores", 8, 5000),
    "error_per_example": FastForm("risk", "sample", 64, 5000),
    "error_per_weight": FastForm("risk", "sample", 64, 5000),
    "expected_error": FastForm("risk", "labels", 64, 10_000),
    "ideal": FastForm("statistics", "labels", 32, 3000),
    "learn_stump": FastForm("stump", "sample", 8, 5000),
    "pocket": FastForm("pocket", "sample", 100, 10_000, passes="updates"),
    "quantiles": FastForm("statistics", "labels", 8, 3000),
    "trace": FastForm("pocket", "sample", 100, 10_000, passes="updates"),
    "variance": FastForm("statistics", "distribution", 32, 3000),
}


def fastest(definition: Callable[..., Any]) -> Callable[..., Any]:
    """The definition on few rows, and its fast form on many. Without numpy, the definition."""
    if find_spec("numpy") is None:
        return definition
    module, parameter, least, least_to_load, passes = FAST_FORMS[definition.__name__]
    position = definition.__code__.co_varnames.index(parameter)

    @wraps(definition)
    def call(*given: Any, **named: Any) -> Any:
        enough = least if "numpy" in sys.modules else least_to_load
        if passes:  # It comes after the rows.
            times = given[position + 1] if position + 1 < len(given) else named.get(passes)
            if isinstance(times, Integral) and int(times) > 0:
                enough = max(enough // int(times), FEWEST)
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
