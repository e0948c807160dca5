"""Identify the formula that a subject computes instead of the definition it should match."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from learnlaws.definitions import scores
from learnlaws.definitions.errors import Pinball
from learnlaws.definitions.ideal import Interval
from learnlaws.laws.cases.rows import Rows, Vector
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.oracle import OF_SCORES, LeastCost, OfScores, Oracle, Variance
from learnlaws.verify.adapters.matching import Formula, agrees, named_oracles
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import is_number

SIZES = (15, 8, 5, 12, 7, 10)


def computed_instead(subject: TableAdapter, case: Rows) -> str:
    """Name a formula that matches on the case, and on easy tables with and without weights."""
    if not (oracle := subject.oracle) or isinstance(oracle, LeastCost):
        return ""
    schemas = subject.oracle_schemas
    tables = [easy_table(schemas[n % len(schemas)], n, size) for n, size in enumerate(SIZES)]
    tables = [
        t if subject.takes_weights and n % 2 else t.unweighted() for n, t in enumerate(tables)
    ]
    for name, formula in _formulas(subject, oracle):
        if agrees(subject, formula, case):
            agreed = [agrees(subject, formula, rows) for rows in tables]
            if False not in agreed and agreed.count(True) >= len(SIZES) / 2:
                return f"It computes {name}, not {oracle.name}"
    return ""


def _formulas(subject: TableAdapter, oracle: Oracle) -> Iterator[tuple[str, Formula]]:
    others = [*named_oracles(subject.fields).values()]
    if isinstance(oracle, OfScores):
        others = [each for other in OF_SCORES.values() for each in other.conventions]
        yield from _misreadings(oracle)
    tau = oracle.error.tau if isinstance(oracle.error, Pinball) else None
    if tau is not None:
        family = oracle.name.partition(":")[0]
        levels = (1 - float(tau), 0.5)
        others += [Oracle(f"{family}:{q:g}", Pinball(f"{q:g}")) for q in levels]
    for other in (other for other in others if other.name != oracle.name):
        other = replace(other, per_example=oracle.per_example, threshold=oracle.threshold)
        yield other.title, other.right_answers

    def changed(change: Callable[[float, np.ndarray], float], rows: Rows) -> list[float]:
        right = oracle.right_answers(rows)
        if isinstance(oracle, OfScores) and isinstance(right, frozenset):
            return [change(float(x), np.array(rows.row_weights)) for x in right if is_number(x)]
        if not isinstance(right, Interval) or right.low != right.high:
            raise Inapplicable
        return [float(change(float(right.low), np.array(rows.row_weights)))]

    changes: dict[str, Callable[[float, np.ndarray], float]] = {
        f"100 times {oracle.name}": lambda x, w: 100 * x,
        f"1 minus {oracle.name}": lambda x, w: 1 - x,
        f"the square root of {oracle.name}": lambda x, w: x**0.5,
        f"the total weight times {oracle.name}": lambda x, w: x * w.sum(),
    }
    if isinstance(oracle, Variance):
        unbiased = "an unbiased estimate, which divides by"
        changes[f"{unbiased} Σw - 1"] = lambda x, w: x / (1 - 1 / float(w.sum()))
        changes[f"{unbiased} Σw - Σw²/Σw"] = lambda x, w: x / float(1 - w @ w / w.sum() ** 2)
    yield from ((name, partial(changed, change)) for name, change in changes.items())
    if tau is not None and "y_pred" not in subject.fields:
        yield "a quantile by linear interpolation", partial(_interpolated, float(tau))


def _interpolated(tau: float, rows: Rows) -> list[float]:
    return [float(np.quantile(np.array(rows.repeated().truth), tau))]


def _misreadings(oracle: OfScores) -> Iterator[tuple[str, Formula]]:
    """Yield the usual mistakes in a metric of scores."""

    def untied(lead: float, rows: Rows) -> object:
        order = np.lexsort([lead * np.equal(rows.truth, 1), np.array(rows.columns["y_pred"])])
        moved = tuple(np.argsort(order).tolist())
        return oracle.right_answers(replace(rows, columns={**rows.columns, "y_pred": moved}))

    for side, lead in (("below", -1), ("above", 1)) if oracle.domain == "scores" else ():
        yield f"{oracle.name} with ties broken, positives {side} negatives", partial(untied, lead)
    rates = {"FAR": (1, 0), "FRR": (0, 1), "(FAR + FRR)/2": (0.5, 0.5)}
    for drops, curve in enumerate(("", " of a ROC curve without its intermediate points")):
        for name, shares in rates.items() if oracle.name == "eer" else ():
            if drops or 0 in shares:
                yield f"{name} at the closest point{curve}", partial(_closest, shares, drops)


def _closest(shares: tuple[float, float], drops: int, rows: Rows) -> list[float]:
    """An intermediate point lies midway between its neighbours."""
    given, truths = cast(Vector, rows.columns["y_pred"]), [int(y == 1) for y in rows.truth]
    curve = np.array([point[1:] for point in scores.roc_curve(given, truths, rows.row_weights)])
    if drops and len(curve) > 3:
        curve = np.delete(curve, 2 + np.flatnonzero((np.diff(curve[1:], 2, axis=0) == 0).all(1)), 0)
    distances = abs(curve[:, 0] - curve[:, 1])
    return [float(point @ shares) for point in curve[distances == distances.min()]]
