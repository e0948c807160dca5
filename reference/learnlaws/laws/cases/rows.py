"""A weighted table: the case of every weight law."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import cycle, groupby
from typing import Any, Self, TypeAlias, cast

from learnlaws.definitions.weights import duplicate

Label: TypeAlias = int | str
Weight: TypeAlias = float | Fraction | Decimal
Vector: TypeAlias = tuple[float, ...]
Cell: TypeAlias = float | Label | Vector
"""One entry of a column: a float is a real value, and an int or a string is a label."""

COLUMNS = ("X", "y", "y_true", "y_pred", "values")


class DataForm(StrEnum):
    """The container, dtype or batching in which a table is passed. A masked row is held as NaN."""

    PLAIN = ""
    LISTS = "lists"
    BOOLEAN = "boolean weights"
    INTEGER = "integer weights"
    FLOAT32 = "float32 weights"
    INTEGER_VALUES = "integer values"
    PANDAS = "pandas objects with a shuffled index"
    SPARSE = "sparse matrices"
    TWO_OUTPUTS = "the second of two outputs"
    OUTPUT_TWICE = "one output twice"
    MASKED = "masked arrays"
    READ = "batches with a reading after each"
    MERGED = "merged parts"


WEIGHT_TYPES = (DataForm.BOOLEAN, DataForm.INTEGER, DataForm.FLOAT32)
SEVERAL_OUTPUTS = (DataForm.TWO_OUTPUTS, DataForm.OUTPUT_TWICE)


@dataclass(frozen=True)
class Rows:
    """A table of named columns, with row weights and class weights.

    A row's weight is `weights[n] * factor`, and `class_weights` multiply it by label. A fitted
    estimator predicts on the `queries`. `origins` maps each row to its index in the table that it
    came from, so that per-row outputs can be paired. `batches` gives each row's batch number.

    >>> Rows({"values": (1.0, 5.0)}, weights=(2, 1)).repeated().columns
    {'values': (1.0, 1.0, 5.0)}
    """

    columns: Mapping[str, tuple[Cell, ...]]
    weights: tuple[Weight, ...] | None = None
    factor: float = 1
    class_weights: Mapping[Cell, float] = field(default_factory=dict)
    queries: tuple[Cell, ...] = ()
    origins: tuple[int, ...] = field(default=(), compare=False, repr=False)
    form: DataForm = field(default=DataForm.PLAIN, repr=False)
    batches: tuple[int, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, rows: "Rows") -> Self:
        """Return the same table as an instance of this class."""
        return cls(**{each.name: getattr(rows, each.name) for each in fields(Rows)})

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @cached_property
    def row_weights(self) -> tuple[float, ...]:
        """Each row's weight times the factor; 1 without weights."""
        return tuple(float(weight) * self.factor for weight in self.weights or (1.0,) * len(self))

    @property
    def is_weighted(self) -> bool:
        """True if there are row weights, class weights or a factor."""
        return bool(self.weights or self.class_weights or self.factor != 1)

    @property
    def truth(self) -> tuple[Cell, ...]:
        """The targets: the first column that is not the input X."""
        return next(cells for name, cells in self.columns.items() if name != "X")

    @property
    def inputs(self) -> tuple[Vector, ...]:
        """The feature vectors X, or nothing if the table has none."""
        return cast(tuple[Vector, ...], self.columns.get("X", ()))

    @property
    def records(self) -> list[tuple[Cell, ...]]:
        """The table as a list of rows."""
        return list(zip(*self.columns.values(), strict=True))

    @property
    def classes(self) -> list[Cell]:
        """The distinct targets, sorted."""
        return sorted(set(self.truth))

    @cached_property
    def labels(self) -> list[Label]:
        """The labels that appear in any column, sorted."""
        labelled = (column for column in self.columns.values() if isinstance(column[0], int | str))
        return sorted({cell for column in labelled for cell in cast(Iterable[Label], column)})

    @cached_property
    def missing(self) -> set[int]:
        """The positions of the rows that hold a NaN."""
        return {n for cells in self.columns.values() for n, x in enumerate(cells) if x != x}

    @property
    def counted(self) -> list[int]:
        """The positions of the rows that have a positive weight and no NaN."""
        return [n for n, weight in enumerate(self.row_weights) if weight and n not in self.missing]

    @property
    def empty_parts(self) -> list[int]:
        """The numbers of the merged parts that have no rows."""
        parts = range(max(self.batches)) if self.form == DataForm.MERGED else ()
        return [n for n in parts if n not in self.batches]

    def in_batches(self) -> list[Self]:
        """Split the table into its batches."""
        return [self.take(run) for _, run in groupby(range(len(self)), self.batches.__getitem__)]

    def take(self, positions: Iterable[int]) -> Self:
        """Return the rows at these positions, with the class weights of the remaining labels."""
        kept, truth = tuple(positions), self.truth
        labels = {truth[n] for n in kept} if self.class_weights else set()
        return replace(
            self,
            columns={name: tuple(cells[n] for n in kept) for name, cells in self.columns.items()},
            weights=self.weights and tuple(self.weights[n] for n in kept),
            class_weights={y: cost for y, cost in self.class_weights.items() if y in labels},
            origins=kept,
            batches=self.batches and tuple(sorted(self.batches[n] for n in kept)),
        )

    def reversed(self) -> Self:
        """Return the rows in reverse order."""
        return self.take(reversed(range(len(self))))

    def followed_by(self, other: "Rows") -> Self:
        """Concatenate two tables."""
        columns = {name: cells + other.columns[name] for name, cells in self.columns.items()}
        return replace(self, columns=columns).weighted(self.row_weights + other.row_weights)

    def weighted(self, weights: Iterable[Weight]) -> Self:
        """Replace the row weights, and reset the factor."""
        return replace(self, weights=tuple(weights), factor=1)

    def unweighted(self) -> Self:
        """Remove all weights."""
        return replace(self, weights=None, factor=1, class_weights={})

    def plain(self) -> Self:
        """Return the table as plain arrays, in one batch."""
        return replace(self, form=DataForm.PLAIN, batches=())

    def mapped(self, change: Callable[[float], float]) -> Self:
        """Apply a function to every real value. Labels and weights are unchanged."""

        def changed(cell: Cell) -> Cell:
            if isinstance(cell, tuple):
                return tuple(change(x) if isinstance(x, float) else x for x in cell)
            return change(cell) if isinstance(cell, float) else cell

        columns = {name: tuple(map(changed, cells)) for name, cells in self.columns.items()}
        return replace(self, columns=columns, queries=tuple(map(changed, self.queries)))

    def filled(self, *values: float) -> Self:
        """Replace the NaNs with these values, in rotation."""
        fills = cycle(values)
        return self.mapped(lambda x: x if x == x else next(fills))

    def stretched(self, factor: float) -> Self:
        """Multiply every real value by a factor."""
        return self.mapped(lambda value: value * factor)

    def warped(self, step: int) -> Self:
        """Shrink the real values by about 5% a step, non-linearly but monotonically."""
        factor = 0.945**step
        return self.mapped(lambda x: x * factor * (1 + (1 - factor) * x / (2 + 2 * abs(x))))

    def repeated(self) -> Self:
        """Repeat each row as many times as its weight, which must be an integer."""
        return self.take(duplicate(range(len(self)), self.row_weights)).unweighted()

    def runs(self) -> list[list[int]]:
        """Group the positions of consecutive identical rows."""
        return [list(run) for _, run in groupby(range(len(self)), self.records.__getitem__)]

    def merged(self) -> Self:
        """Merge consecutive identical rows, adding their weights as decimals.

        >>> Rows({"values": (1.0, 1.0, 5.0)}, weights=(0.1, 0.2, 1)).merged().row_weights
        (0.3, 1.0)
        """
        runs, weights = self.runs(), self.row_weights
        return self.take(run[0] for run in runs).weighted(
            sum(Decimal(repr(weights[n])) for n in run) if run[1:] else weights[run[0]]
            for run in runs
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Read a saved table. Raises ValueError if it is inconsistent."""

        def cells(values: Iterable[Any]) -> tuple[Cell, ...]:
            return tuple(tuple(cell) if isinstance(cell, list) else cell for cell in values)

        rows = cls(
            {name: cells(data[name]) for name in COLUMNS if name in data},
            tuple(data.get("weights", ())) or None,
            data.get("factor", 1),
            dict(data.get("class_weights", ())),
            cells(data.get("queries", ())),
            form=DataForm(data.get("form", "")),
            batches=tuple(map(int, data.get("batches", ()))),
        )
        lengths = {len(column) for column in rows.columns.values()}
        if not any(lengths) or lengths != {len(rows.row_weights)}:
            raise ValueError("the columns and the weights are empty, or differ in length")
        numbers = list(rows.batches)
        if numbers and (len(numbers) != len(rows) or not 0 <= min(numbers) <= max(numbers) < 10**4):
            raise ValueError("the batches are not a small number for each row")
        return rows

    def to_json(self) -> dict[str, object]:
        """Return the columns and the other fields that are set. Cells keep their types."""
        extras = {
            "weights": self.weights,
            "factor": self.factor != 1 and self.factor,
            "class_weights": list(self.class_weights.items()),
            "queries": self.queries,
            "form": str(self.form),
            "batches": self.batches,
        }
        return {**self.columns, **{name: value for name, value in extras.items() if value}}
