"""A typical table of a few hundred rows, on which the size of a fault is measured."""

import math
from dataclasses import replace
from itertools import cycle
from random import Random

from learnlaws.laws.cases.rows import Cell, DataForm, Rows
from learnlaws.laws.cases.schemas import Pool, Schema

ROWS, QUERIES, BATCH = 300, 20, 32


def ordinary_table(schema: Schema, like: Rows) -> Rows:
    """Build a table with the features of a case, such as zero weights, in typical amounts."""
    random = Random(0)
    # A latent variable that correlates the columns.
    levels = [random.random() for _ in range(ROWS)]
    # Gaps are relative to the answer, so real targets must not average to zero.
    signed = ("X",) if isinstance(like.truth[0], float) else ("X", "y_pred")
    columns = {
        name: tuple(_cell(pool, level, random, signed=name in signed) for level in levels)
        for name, pool in schema.items()
    }
    rows = Rows(columns, queries=columns.get("X", ())[:QUERIES])
    if like.form == DataForm.INTEGER_VALUES:
        rows = rows.mapped(lambda x: float(round(x)))
    if len(like.runs()) < len(like):  # Every fifth row duplicates the one before it.
        rows = rows.take(n - (n % 5 == 4) for n in range(ROWS))
    if like.weights:
        rows = rows.weighted(_weight(like, _share(level, random)) for level in levels)
    for name, cells in like.columns.items():
        if any(cell != cell for cell in cells):
            kept = (math.nan if n % 10 == 9 else x for n, x in enumerate(rows.columns[name]))
            rows = replace(rows, columns={**rows.columns, name: tuple(kept)})
    costs = zip(rows.classes, cycle((1.0, 3.0, 2.0)))
    return replace(
        rows,
        factor=1 if like.factor == 1 else 0.1 if like.factor % 1 else 10,
        class_weights=dict(costs) if like.class_weights else {},
        form=like.form,
        batches=tuple(n // BATCH for n in range(ROWS)) if like.batches else (),
        origins=(),
    )


def _share(level: float, random: Random) -> float:
    """Return the latent level plus noise, between 0 and 1."""
    return 0.65 * level + 0.35 * random.random()


def _cell(pool: Pool, level: float, random: Random, *, signed: bool) -> Cell:
    """Draw a value from the pool's range that correlates with the latent level."""

    def quantity(values: list[float]) -> float:
        low = min(values) if signed else max(min(values), 0)
        return round(low + _share(level, random) * (max(values) - low), 3)

    first = pool.values[0]
    if isinstance(first, float):
        return quantity(list(pool.reals))
    if isinstance(first, tuple) and (len(first) <= 2 or pool.entries):
        return tuple(quantity([value[j] for value in pool.vectors]) for j in range(len(first)))
    return sorted(pool.values)[int(_share(level, random) * len(pool.values))]


def _weight(like: Rows, share: float) -> float:
    """Draw a weight that correlates with the latent level, as real weights do with the data."""
    weights = set(map(float, like.weights or ()))
    if 0 in weights and share < 0.3:
        return 0.0
    if weights == {1} or like.form == DataForm.BOOLEAN:
        return 1.0
    if any(weight % 1 for weight in weights):
        return round(0.2 + 2.8 * share, 2)
    return float(1 + int(5 * share))
