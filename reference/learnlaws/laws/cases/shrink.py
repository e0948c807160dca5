"""Shrink candidates for a table, the largest reductions first."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import TypeVar, cast

from learnlaws.laws.cases.rows import Cell, DataForm, Rows, Vector
from learnlaws.laws.cases.schemas import Pool, Schema

T = TypeVar("T")
LAST_BLOCK = 7
"""The number of rows at the end of a large table that differ from the rest."""
LONG_TABLE = 100
"""A table with more rows than this is shrunk by rows only, never cell by cell."""


def smaller(schemas: Sequence[Schema], rows: Rows, blocks_first: int) -> Iterator[Rows]:
    """Yield smaller tables that stay within a schema that the subject accepts.

    Tables of constant blocks keep the length, so only `blocks_first` of them precede the halves.
    """
    blocks = _constant_blocks(rows)
    for candidate in chain(islice(blocks, blocks_first), _halves(rows), blocks, _fewer_rows(rows)):
        if any(candidate.row_weights):
            yield candidate
    if len(rows) > LONG_TABLE:
        return
    if len(rows.queries) > 1:
        yield from (replace(rows, queries=(query,)) for query in rows.queries)
    for candidate in chain(_one_output(rows), _fewer_features(rows), _plainer_labels(rows)):
        if schema_of(candidate, schemas):
            yield candidate
    yield from _plainer_weights(rows)
    yield from _fewer_batches(rows)
    if schema := schema_of(rows, schemas):
        yield from _simpler_cells(rows, schema)


def _halves(rows: Rows) -> Iterator[Rows]:
    """Yield both halves of a long table: most faults depend on only a few rows."""
    if (half := len(rows) // 2) > LONG_TABLE // 2:
        yield from (rows.take(range(half)), rows.take(range(half, len(rows))))


def _constant_blocks(rows: Rows) -> Iterator[Rows]:
    """Yield tables made of a few repeated rows, which a reproducer can write in one line."""
    size = len(rows)
    if size > LONG_TABLE and len(rows.runs()) > 3:  # One repeated row, then a short last block.
        records, weights = rows.records, rows.row_weights
        kept = [n for n in range(size) if weights[n]]
        last = next((n for n in reversed(kept) if records[n] != records[kept[0]]), kept[-1])
        tail = [n for n in range(size) if not weights[n]][:1] + [last] * LAST_BLOCK
        yield rows.take([kept[0]] * (size - len(tail)) + tail)
    for blocks in (2, 3, 5, 9, 17) if size > LONG_TABLE else ():
        if len(rows.runs()) > 2 * blocks:
            for offset in (0, 1 / 3, 2 / 3):
                yield rows.take(
                    int((n * blocks // size + offset) * size / blocks) for n in range(size)
                )


def _fewer_rows(rows: Rows) -> Iterator[Rows]:
    size = len(rows)
    step = size // 2
    while step:
        starts = range(0, size, step)
        for start in starts if len(starts) <= 50 else (0, size // 2, size - step):
            yield rows.take(n for n in range(size) if not start <= n < start + step)
        step //= 2
    if rows.weights and size <= 12:
        for run in filter(lambda run: run[1:], rows.runs()):  # Merge two identical rows.
            weights = [float(weight) for weight in rows.weights]
            weights[run[0]] += weights[run[1]]
            yield replace(rows, weights=tuple(weights)).take(n for n in range(size) if n != run[1])
    if 3 < size <= 8:  # Taking one row from each side keeps a tie tied.
        for first in range(size):
            for second in range(first + 1, size):
                yield rows.take(n for n in range(size) if n not in (first, second))
    if (
        rows.weights and 4 < size <= LONG_TABLE
    ):  # The fault may need the total weight, not the rows.
        for half in rows.take(range(0, size, 2)), rows.take(range(1, size, 2)):
            yield replace(half, weights=tuple(2 * weight for weight in half.weights or ()))


def _one_output(rows: Rows) -> Iterator[Rows]:
    outputs = {name: cells for name, cells in rows.columns.items() if name != "X"}
    if all(isinstance(cells[0], tuple) and len(cells[0]) == 2 for cells in outputs.values()):
        for kept in (0, 1):
            single = {n: tuple(cast(Vector, y)[kept] for y in ys) for n, ys in outputs.items()}
            yield replace(rows, columns={**rows.columns, **single})


def _fewer_features(rows: Rows) -> Iterator[Rows]:
    """Drop half of the features, then a quarter, and so on."""
    width = len(rows.inputs[0]) if rows.inputs else 0
    step = width // 2
    while step:
        for start in reversed(range(0, width, step)):
            inputs, queries = (
                tuple(x[:start] + x[start + step :] for x in cells)
                for cells in (rows.inputs, cast(Sequence[Vector], rows.queries))
            )
            yield replace(rows, columns={**rows.columns, "X": inputs}, queries=queries)
        step //= 2


def _plainer_labels(rows: Rows) -> Iterator[Rows]:
    if rows.labels != list(range(len(rows.labels))):
        number: dict[Cell, int] = {label: n for n, label in enumerate(rows.labels)}
        columns = {
            name: tuple(y if isinstance(y, float) else number.get(y, y) for y in cells)
            for name, cells in rows.columns.items()
        }
        costs: dict[Cell, float] = {
            number[label]: cost for label, cost in rows.class_weights.items()
        }
        yield replace(rows, columns=columns, class_weights=costs)


def _plainer_weights(rows: Rows) -> Iterator[Rows]:
    weights = tuple(map(float, rows.weights or ()))
    if weights and rows.class_weights:
        yield replace(rows, weights=None)
    for factor in takewhile(lambda factor: factor != rows.factor, (1, 3, 0.75, 0.1875)):
        yield replace(rows, factor=factor)
    if any(weight % 1 for weight in weights) or max(weights, default=0) > 1000:
        unit = 10.0 ** -round(math.log10(max(weights)))
        for digits in (1, 2, 6):
            for plainer in [w * unit for w in weights], weights:
                rounded = tuple(float(f"{w:.{digits}g}") for w in plainer)
                if len(str(rounded)) < len(str(weights)):
                    yield replace(rows, weights=rounded)
    for cap in (1, 2, 5, 10, 20):
        if max(weights, default=0) > cap:
            yield replace(rows, weights=tuple(min(weight, float(cap)) for weight in weights))
    for n, weight in enumerate(weights):
        if weight % 1:
            choices = list(takewhile(weight.__ne__, (1.0, 0.5)))
        else:
            choices = [w for w in sorted({1.0, 2.0, weight // 2, weight - 1}) if 1 <= w < weight]
        yield from (replace(rows, weights=_with(weights, [n], w)) for w in choices)


def _fewer_batches(rows: Rows) -> Iterator[Rows]:
    if rows.form in (DataForm.MERGED, DataForm.READ):
        yield replace(rows, form=DataForm.PLAIN)
    for joined in range(max(rows.batches, default=0)):
        yield replace(rows, batches=tuple(n - (n > joined) for n in rows.batches))


def _simpler_cells(rows: Rows, schema: Schema) -> Iterator[Rows]:
    """Simplify one cell, or that cell in a whole run of identical rows."""
    places = [*(run for run in rows.runs() if run[1:]), *([n] for n in range(len(rows)))]
    for name, cells in rows.columns.items():
        for positions in places:
            for simpler in _simpler(cells[positions[0]], schema[name]):
                columns = {**rows.columns, name: _with(cells, positions, simpler)}
                changed = replace(rows, columns=columns)
                if not rows.class_weights or set(changed.truth) == set(rows.class_weights):
                    yield changed


def _simpler(cell: Cell, pool: Pool) -> Iterator[Cell]:
    if not (pool.entries and isinstance(cell, tuple)):
        yield from pool.values[: min(3, pool.values.index(cell)) if cell in pool.values else 7]
        return
    simplest = pool.entries.reals[0]
    if len(cell) - cell.count(simplest) > 1:
        yield (simplest,) * len(cell)
    for n, entry in enumerate(cell):
        yield from (
            _with(cell, [n], cast(float, x)) for x in islice(_simpler(entry, pool.entries), 2)
        )


def _with(cells: tuple[T, ...], positions: Sequence[int], cell: T) -> tuple[T, ...]:
    return tuple(cell if n in positions else old for n, old in enumerate(cells))


def schema_of(rows: Rows, schemas: Sequence[Schema]) -> Schema | None:
    """Return the first schema that contains every cell of the table, if any."""
    for schema in schemas:
        columns = rows.columns.items()
        if all(cell in schema[name] or cell != cell for name, cells in columns for cell in cells):
            return schema
    return None
