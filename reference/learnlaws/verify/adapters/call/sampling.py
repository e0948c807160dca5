"""Sample rows of a recorded call."""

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
    """The `size` recorded rows. For each label column, `classes` has the rows of each label.

    Rows with the same entry in `groups` agree in every discrete column. The `unusual` rows hold an
    array's minimum or maximum, or a NaN.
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
        """Row indices are not labels."""
        return False

    def draw(self, random: Random, size: int) -> list[int]:
        """Sample without replacement while possible. Up to half is stratified, for rare classes."""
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
    """Return the cached pool of a layout's rows."""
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
    """Group row indices by value. Empty for a column of reals or vectors."""
    rows: dict[object, list[int]] = defaultdict(list)
    for n, cell in enumerate(array.ravel().tolist() if array.size == len(array) else ()):
        if isinstance(cell, float) and cell % 1:
            return ()
        rows[cell].append(n)
    return tuple(map(tuple, rows.values()))
