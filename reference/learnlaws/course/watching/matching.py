"""Which rows of which table a change of a vector is a multiple of."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from learnlaws.course.watching.values import Matrix, Vector

MOST_CANDIDATES = 40


@dataclass(frozen=True, eq=False)
class Inputs:
    """A candidate for the training inputs: a column for each entry of w, and a row an example.

    `table` has all the columns of that length, among which are the labels, and `tables` those
    of every length. The entries of w that are `frozen` take no part in an update.
    """

    rows: Matrix
    table: Matrix
    frozen: tuple[int, ...]
    tables: list[Matrix]

    def matches(self, before: Vector, after: Vector) -> dict[int, float]:
        """Each row that `after - before` is a multiple of, with the factor."""
        if len(after) != self.rows.shape[1]:
            return {}
        change = np.subtract(after, before)
        factors = self._moving @ change / self._squares
        gaps = np.abs(factors[:, None] * self._moving - change).max(axis=1)
        found = np.flatnonzero(gaps <= tolerance(before, after))
        return dict(zip(found.tolist(), factors[found].tolist(), strict=True))

    @cached_property
    def _moving(self) -> Matrix:
        return np.where(np.isin(range(self.rows.shape[1]), self.frozen), 0, self.rows)

    @cached_property
    def _squares(self) -> Matrix:
        return np.maximum(np.square(self._moving).sum(axis=1), 1e-300)  # type: ignore[no-any-return]


def tolerance(before: Vector, after: Vector) -> float:
    """The rounding error of an update, which is larger if w is in single precision."""
    size, change = max(map(abs, after)), max(abs(a - b) for a, b in zip(after, before, strict=True))
    is_single = size < 1e38 and np.array(after, np.float32).tolist() == list(after)
    return 1e-6 * change + size * (1e-6 if is_single else 1e-13)


def candidates(tables: list[Matrix], before: Vector, after: Vector) -> list[Inputs]:
    """Adjacent columns that explain the change, with a column of ±1 before or after them or not.

    Failing that, those that explain the entries that moved.
    """
    change = np.subtract(after, before)
    still = tuple(np.flatnonzero(change == 0).tolist())
    for frozen in dict.fromkeys([(), still if len(after) - len(still) >= 3 else ()]):
        found: dict[bytes, Inputs] = {}
        for table in tables:
            for rows in _layouts(table, change, frozen):
                if len(found) < MOST_CANDIDATES and np.isfinite(rows).all():
                    each = Inputs(rows, table, frozen, tables)
                    if each.matches(before, after):
                        found.setdefault(rows.tobytes(), each)
        if found:
            return list(found.values())
    return []


def _layouts(table: Matrix, change: Matrix, frozen: tuple[int, ...]) -> Iterator[Matrix]:
    size, ones = len(change), np.ones((len(table), 1))
    for first, width in (0, size), (1, size - 1), (0, size - 1):
        if not 1 <= width <= table.shape[1]:
            continue
        windows = sliding_window_view(table, width, axis=1)
        # A quick test on a few entries: for a multiple, the 2 × 2 determinants are zero.
        moved = [n - first for n in range(first, first + width) if n not in frozen][:3]
        part, cells = change[np.array(moved, int) + first], windows[:, :, moved]
        left, right = cells * np.roll(part, 1), np.roll(cells, 1, axis=2) * part
        is_near = np.abs(left - right) <= 0.01 * (np.abs(left) + np.abs(right))
        for column in np.flatnonzero(is_near.all(axis=2).any(axis=0)):
            X = windows[:, column]
            if width == size:
                yield X
            elif not (X[0] == X).all(axis=0).any() or size > 3:
                for bias in ones, -ones:
                    yield np.hstack([bias, X] if first else [X, bias])
