"""Identify the formula that a subject computes instead of the definition it should match."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from learnlaws.definitions.errors import Pinball
from learnlaws.definitions.ideal import Interval
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.oracle import Oracle, Variance
from learnlaws.verify.adapters.matching import Formula, agrees, named_oracles
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter

SIZES = (15, 8, 5, 12, 7, 10)


def computed_instead(subject: TableAdapter, case: Rows) -> str:
    """Name a formula that matches on the case, and on easy tables with and without weights."""
    if not (oracle := subject.oracle):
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
    tau = oracle.error.tau if isinstance(oracle.error, Pinball) else None
    if tau is not None:
        family = oracle.name.partition(":")[0]
        levels = (1 - float(tau), 0.5)
        others += [Oracle(f"{family}:{q:g}", Pinball(f"{q:g}")) for q in levels]
    for other in (other for other in others if other.name != oracle.name):
        other = replace(other, per_example=oracle.per_example, threshold=oracle.threshold)
        yield other.name, other.right_answers

    def changed(change: Callable[[float, np.ndarray], float], rows: Rows) -> list[float]:
        right = oracle.right_answers(rows)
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
