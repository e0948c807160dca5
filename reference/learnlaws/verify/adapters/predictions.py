"""Parse a fitted model's predictions and scores into named parts."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Failure
from learnlaws.laws.notation import rounded
from learnlaws.verify.judge.answers import Answer, OutputKey

SCORES = ("predict_proba", "decision_function")
CLUSTER = "cluster"  # The context of a prediction that is a cluster's number.


def read(rows: Rows, result: Any, *, supervised: bool) -> Answer:
    """Parse a model's outputs on the queries, or report a malformed or NaN result."""
    try:
        values = dict(_predictions(rows, result["predict"], supervised)) | _scores(rows, result)
        fitted = {OutputKey(name): float(x) for name, x in result.get("fitted", {}).items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        given = result.get("predict") if isinstance(result, dict) else result
        what = f"returned {rounded(given)[:60]}, not one prediction a query"
        return Answer(failure=Failure("crashed", what))
    if any(isinstance(value, float) and math.isnan(value) for value in values.values()):
        return Answer(failure=Failure("undefined", "returned nan"))
    return Answer(values | fitted, margins=_margins(values))


def _predictions(
    rows: Rows, given: Any, supervised: bool
) -> Iterator[tuple[OutputKey, float | str]]:
    truth = rows.truth[0]
    width = len(truth) if isinstance(truth, tuple) else 1
    if len(given) != len(rows.queries):
        raise ValueError
    table = np.array(given, dtype=object).reshape(len(rows.queries), width).tolist()
    for q, row in enumerate(table):
        if isinstance(truth, tuple):
            yield from ((OutputKey("predict", (q, j)), float(y)) for j, y in enumerate(row))
        elif not isinstance(truth, float):
            yield OutputKey("predict", (q,)), _label(row[0])
        elif not supervised and isinstance(row[0], int):
            # Cluster numbers are arbitrary: name each cluster by its first query.
            yield OutputKey("predict", (q,), CLUSTER), str(table.index(row))
        else:
            yield OutputKey("predict", (q,)), float(row[0])


def _label(value: object) -> str:
    """Format a label so that 1, 1.0 and True are equal."""
    if value != value:
        raise ValueError
    return repr(int(value) if isinstance(value, int | float) and value % 1 == 0 else value)


def _scores(rows: Rows, result: dict[str, Any]) -> dict[OutputKey, float | str]:
    """Key probabilities by label. Other scores are compared only between equal class sets."""
    is_labelled = isinstance(rows.truth[0], int | str)
    classes = list(map(_label, result.get("classes", [])))
    context = str(classes or rows.classes) if is_labelled else ""
    values: dict[OutputKey, float | str] = {}
    for method in SCORES:
        for q, row in enumerate(result.get(method, ())):
            if not isinstance(row, list):
                values[OutputKey(method, (q,), context)] = float(row)
            elif method == "predict_proba" and len(row) == len(classes):
                values |= {
                    OutputKey(method, (q, y)): float(p) for y, p in zip(classes, row, strict=True)
                }
            elif is_labelled:
                values |= {OutputKey(method, (q, j), context): float(s) for j, s in enumerate(row)}
    return values


def _margins(values: Mapping[OutputKey, float | str]) -> dict[OutputKey, float]:
    """Return each prediction's margin: best score minus runner-up, or a lone score's size."""
    scores: dict[tuple[str, int | str], list[float]] = defaultdict(list)
    for (output, position, _), value in values.items():
        if output in SCORES:
            scores[output, position[0]].append(float(value))
    leads: dict[int | str, float] = {}
    for (_, query), found in scores.items():
        second, best = sorted(found)[-2:] if found[1:] else (0, found[0])
        leads[query] = min(leads.get(query, math.inf), abs(best - second))
    return {
        # A cluster's name depends on every query.
        key: min(leads.values()) if key.context == CLUSTER else leads[key.position[0]]
        for key in values
        if key.output == "predict" and key.position[0] in leads
    }
