"""Smaller tables than a given one, boldest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from learnlaws.laws.aims import Layout
from learnlaws.laws.rows import Cell, Label, Rows


def smaller(layouts: Sequence[Layout], rows: Rows) -> Iterator[Rows]:
    """Each stays within a layout that the subject accepts, so it is still a fair input."""
    for candidate in _fewer_rows(rows):
        if any(candidate.row_weights):
            yield candidate
    if len(rows.queries) > 1:
        yield from (replace(rows, queries=(query,)) for query in rows.queries)
    for candidate in chain(_fewer_features(rows), _plainer_labels(rows)):
        if _layout_of(candidate, layouts):
            yield candidate
    yield from _lighter(rows)
    if layout := _layout_of(rows, layouts):
        yield from _simpler_cells(rows, layout)


def _fewer_rows(rows: Rows) -> Iterator[Rows]:
    size = len(rows)
    step = size // 2
    while step:
        for start in range(0, size, step):
            yield rows.take(n for n in range(size) if not start <= n < start + step)
        step //= 2
    if 3 < size <= 8:  # Taking one row from each side keeps a tie tied.
        for first in range(size):
            for second in range(first + 1, size):
                yield rows.take(n for n in range(size) if n not in (first, second))


def _fewer_features(rows: Rows) -> Iterator[Rows]:
    if "X" in rows.columns and len(rows.columns["X"][0]) > 1:
        for kept in range(len(rows.columns["X"][0])):
            inputs = tuple((x[kept],) for x in rows.columns["X"])
            queries = tuple((x[kept],) for x in rows.queries)
            yield replace(rows, columns={**rows.columns, "X": inputs}, queries=queries)


def _plainer_labels(rows: Rows) -> Iterator[Rows]:
    if rows.labels != list(range(len(rows.labels))):
        number: dict[Label, Label] = {label: n for n, label in enumerate(rows.labels)}
        columns = {
            name: tuple(y if isinstance(y, float) else number.get(y, y) for y in cells)
            for name, cells in rows.columns.items()
        }
        costs = {number[label]: cost for label, cost in rows.class_weights.items()}
        yield replace(rows, columns=columns, class_weights=costs)


def _lighter(rows: Rows) -> Iterator[Rows]:
    weights = rows.weights or ()
    if weights and rows.class_weights:
        yield replace(rows, weights=None)
    for cap in (1, 2, 5, 10, 20):
        if max(weights, default=0) > cap:
            yield replace(rows, weights=tuple(min(weight, float(cap)) for weight in weights))
    for n, weight in enumerate(weights):
        for lighter in sorted({1.0, 2.0, weight // 2, weight - 1}):
            if 1 <= lighter < weight:
                yield replace(rows, weights=_with(weights, n, lighter))


def _simpler_cells(rows: Rows, layout: Layout) -> Iterator[Rows]:
    for name, cells in rows.columns.items():
        values = layout[name].values
        for n, cell in enumerate(cells):
            for simpler in values[: min(3, values.index(cell) if cell in values else 3)]:
                changed = replace(rows, columns={**rows.columns, name: _with(cells, n, simpler)})
                if not rows.class_weights or set(changed.truth) == set(rows.class_weights):
                    yield changed


def _with(cells: tuple[Cell, ...], position: int, cell: Cell) -> tuple[Cell, ...]:
    return (*cells[:position], cell, *cells[position + 1 :])


def _layout_of(rows: Rows, layouts: Sequence[Layout]) -> Layout | None:
    for layout in layouts:
        if all(cell in layout[name] for name, cells in rows.columns.items() for cell in cells):
            return layout
    return None
