"""Draw some of a recorded call's rows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import cast

import numpy as np

from learnlaws.laws.cases.schemas import Pool
from learnlaws.verify.adapters.call.layout import Layout
from learnlaws.verify.recorded.recording import MOST_CLASSES
from learnlaws.verify.recorded.values import Value

MOST_POOLED = 60


@dataclass(frozen=True)
class RowPool(Pool):
    """Of `size` rows. For each column of labels, `classes` has the rows of each label.

    Rows with one entry in `groups` agree in all their labels, and in any other column of groups.
    The `unusual` rows have the least or the greatest value of some array, or a NaN.
    """

    size: int = 0
    classes: tuple[tuple[tuple[int, ...], ...], ...] = field(default=(), compare=False)
    unusual: tuple[int, ...] = field(default=(), compare=False)
    groups: Sequence[Hashable] = field(default=(), compare=False)

    @property
    def ids(self) -> tuple[int, ...]:
        """The values, which are indices of recorded rows."""
        return cast(tuple[int, ...], self.values)

    @property
    def holds_labels(self) -> bool:
        return False

    def draw(self, random: Random, size: int) -> list[int]:
        """Distinct rows, as long as there are any. Up to half are there to cover rare classes."""
        groups = [rows for column in self.classes for rows in column]
        groups = random.sample(groups, len(groups)) * 3
        rare = [random.choice(rows) for rows in groups[: (size + 2) // 2]]
        if self.unusual and random.random() < 0.3:
            rare.insert(0, random.choice(self.unusual))
        others = random.sample(range(self.size), min(size, self.size))
        distinct = list(dict.fromkeys([*rare, *others]))[:size]
        random.shuffle(distinct)
        return (distinct * -(-size // len(distinct)))[:size]


@lru_cache(maxsize=8)
def _row_pool(size: int, columns: tuple[tuple[Value, int], ...]) -> RowPool:
    found = [_rows_by_value(array.cells.swapaxes(0, axis)) for array, axis in columns]
    discrete = [
        each for each in found if 1 < len(each) <= max(min(MOST_CLASSES, size - 1), size / 2)
    ]
    classes = tuple(each for each in discrete if len(each) <= MOST_CLASSES)
    numbers = [{row: n for n, rows in enumerate(each) for row in rows} for each in discrete]
    groups = [tuple(each[row] for each in numbers) for row in range(size)]
    unusual = tuple(
        row for array, axis in columns for row in _unusual(array.cells.swapaxes(0, axis))
    )
    values = RowPool((0,), size=size, classes=classes).draw(Random(0), min(size, MOST_POOLED))
    return RowPool(tuple(values), size=size, classes=classes, unusual=unusual, groups=groups)


def row_pool(layout: Layout) -> RowPool:
    columns = tuple((layout.call[path], layout.axes[path][0]) for path in layout.data)
    return _row_pool(layout.size, columns)


def _unusual(array: np.ndarray) -> list[int]:
    if array.dtype.kind not in "iuf":
        return []
    cells = array.reshape(len(array), -1).astype(float)
    known = np.nan_to_num(cells, nan=cells[np.isfinite(cells)][:1].sum())
    missing = np.flatnonzero(np.isnan(cells).any(1))[:2].tolist()
    return [int(known.min(1).argmin()), int(known.max(1).argmax()), *missing] if cells.size else []


def _rows_by_value(array: np.ndarray) -> tuple[tuple[int, ...], ...]:
    """Unless these are quantities or vectors."""
    rows: dict[object, list[int]] = defaultdict(list)
    for n, cell in enumerate(array.ravel().tolist() if array.size == len(array) else ()):
        if isinstance(cell, float) and cell % 1:
            return ()
        rows[cell].append(n)
    return tuple(map(tuple, rows.values()))
