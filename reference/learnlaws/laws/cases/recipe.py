"""A table too large to store, given by the arguments that generate it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
from typing import TypeAlias

import numpy as np

from learnlaws.laws.cases.rows import Rows

Labels: TypeAlias = list[float] | None
Arrays: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray | None]


# A reproducer contains the body of this function, which therefore uses nothing but numpy.
def columns(rows: int, dtype: str, weighted: bool, labels: Labels, seed: int) -> Arrays:
    """Generate the targets, the predictions, and the weights or None."""
    random = np.random.RandomState(seed)
    whole = dtype == "int32"  # Then each product fits in 32 bits, and their sum does not.
    values = labels or ([3000, 3200, 3100, 3400] if whole else [1000.1, 1002.2, 1001.3, 1004.4])
    odds = [0.7, 0.3] if labels else [0.15, 0.4, 0.25, 0.2]
    truth, guess = random.choice(values, (2, rows), p=odds).astype("int32" if labels else dtype)
    weights = random.choice([3000, 5000, 9000] if whole else [0.1, 0.3, 0.7], rows).astype(dtype)
    return truth, guess, weights if weighted else None


@dataclass(frozen=True)
class Recipe:
    """The arguments of `columns`. Values are drawn from the two `labels`, or else are reals."""

    rows: int
    dtype: str
    weighted: bool
    labels: Labels
    seed: int

    @cached_property
    def arrays(self) -> Arrays:
        """The targets, the predictions, and the weights or None."""
        return columns(**asdict(self))

    def tallied(self, names: Sequence[str]) -> Rows:
        """Aggregate to one row for each pair of values, preserving the mean weight."""
        truth, guess, weights = self.arrays
        values = np.union1d(truth, guess)
        places = np.searchsorted(values, truth) * len(values) + np.searchsorted(values, guess)
        totals = np.bincount(places, weights, len(values) ** 2) * len(values) ** 2 / self.rows
        pairs = product(map(int if self.labels else float, values), repeat=2)
        cells = dict(zip(names, zip(*pairs, strict=True), strict=False))
        return Rows(cells, tuple(totals.tolist()))
