"""Where the rows and the weights of a recorded call are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol, TypeAlias, cast

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters.structure import Place
from learnlaws.verify.judge.answers import Answer
from learnlaws.verify.recorded.values import MAIN, SELF, Key, Path, Value
from learnlaws.verify.subject.remote import Reply

ROW = "row"
"""The one column of a case. Its cells are indices of recorded rows."""
MOST_QUERIES = 12

Pairing: TypeAlias = Literal["same", "sum", "none"]
"""How a row's output relates to its copies': equal to each, their sum, or not compared."""


@dataclass(frozen=True)
class Layout:
    """The location of a call's rows: `axes` gives each array's axes of length `size`.

    The laws replace the values at `weights`. An unweighted call omits the `optional` argument, if
    there is one, and otherwise passes ones. With `labels`, the weights are class weights, and
    `absent` is the weight of a class without rows. `queries` are arrays of other rows, of which a
    few are enough. `total` says that the program normalises its weights to a sum or a mean of 1. A
    `chained` method returns the model. If the rows cannot be repeated, `fixed` says why.
    """

    call: Value
    size: int = 1
    axes: Mapping[Path, Sequence[int]] = field(default_factory=dict)
    weights: Path = ()
    optional: Path = ()
    labels: Path = ()
    absent: float = 1
    queries: Sequence[Path] = ()
    total: Literal["", "sum", "mean"] = ""
    chained: bool = False
    by_row: Mapping[Place, Pairing] = field(default_factory=dict)
    fixed: str = ""

    @property
    def readers(self) -> list[Key]:
        """The later method calls that read the answer."""
        return [step for step in self.call.parts if step not in (SELF, MAIN)]

    @property
    def is_model(self) -> bool:
        """True if a method's name contains fit, predict or transform."""
        names = (step.name for key, step in self.call.parts.items() if key != SELF)
        return any(word in name for name in names for word in ("fit", "predict", "transform"))

    @property
    def data(self) -> dict[Path, np.ndarray]:
        """The arrays that have rows, apart from the weights, each with its row axis first."""
        found = {p: self.call[p].cells.swapaxes(0, a[0]) for p, a in self.axes.items()}
        return {
            path: array
            for path, array in found.items()
            if path != self.weights and self.call[path].substitute != "positions"
        }

    @property
    def query_count(self) -> int:
        """The number of queries to use. A few show as much as all of them."""
        count = len(self.call[self.queries[0]].cells) if self.queries else 0
        return min(count, MOST_QUERIES) if self.readers else count

    @cached_property
    def classes(self) -> dict[object, float]:
        """The program's weight for each class."""
        given = self.call[self.weights]
        if given.kind == "dict":
            return {label: float(cast(float, part.content)) for label, part in given.parts.items()}
        return dict(enumerate(given.cells.astype(float).ravel().tolist()))

    @cached_property
    def class_of(self) -> list[object]:
        """Each row's class. Labels may be one-hot."""
        labels = self.call[self.labels].cells.reshape(self.size, -1)
        found: list[object] = (labels.argmax(1) if labels.shape[1] > 1 else labels[:, 0]).tolist()
        return found

    @cached_property
    def own_weights(self) -> list[float]:
        """The program's weight for each row."""
        if self.labels:
            return [self.classes.get(label, 1) for label in self.class_of]
        weights = self.call[self.weights].cells.astype(float)
        rows = weights.swapaxes(0, self.axes[self.weights][0]).reshape(self.size, -1)
        found: list[float] = rows.mean(1).tolist()
        return found


class Caller(Protocol):
    """Makes the call in the worker, as a layout describes it."""

    def answer_of(self, layout: Layout, rows: Rows, draw: int = 0) -> Answer:
        """Make the call, and parse the reply."""

    def reply_of(self, layout: Layout, rows: Rows, result: str = "") -> Reply:
        """Make the call. `result` is an expression in the method's `answer` and its `model`."""


def row_ids(rows: Rows) -> tuple[int, ...]:
    """Return the index in the recorded call of each row of a case."""
    return cast(tuple[int, ...], rows.truth)


def table(rows: Sequence[int], weights: Sequence[float] | None = None) -> Rows:
    """Build a case from indices of recorded rows."""
    return Rows({ROW: tuple(rows)}, None if weights is None else tuple(map(float, weights)))
