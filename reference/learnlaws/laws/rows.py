"""A small weighted table: the case of every weight law."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from learnlaws.definitions.weights import MAX_COPIES

Label = int | str
# Floats are quantities; ints and strings are labels; a tuple is a row of a matrix.
Cell = Any


@dataclass(frozen=True)
class Rows:
    """Named columns, and the ways in which a subject can be told how much each row counts.

    A row's weight is `weights[n] * factor`; `class_weights` weighs it by its label as well.
    An estimator that was fitted to the rows is asked about the `queries`.

    >>> Rows({"values": (1.0, 5.0)}, weights=(2, 1)).repeated().columns
    {'values': (1.0, 1.0, 5.0)}
    """

    columns: Mapping[str, tuple[Cell, ...]]
    weights: tuple[float, ...] | None = None
    factor: float = 1
    class_weights: Mapping[Label, float] = field(default_factory=dict)
    queries: tuple[Cell, ...] = ()

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @property
    def row_weights(self) -> tuple[float, ...]:
        return tuple(weight * self.factor for weight in self.weights or (1.0,) * len(self))

    @property
    def truth(self) -> tuple[Cell, ...]:
        """The first column that is not the input X."""
        return next(cells for name, cells in self.columns.items() if name != "X")

    @property
    def labels(self) -> list[Label]:
        """The labels that appear in any column, in order."""
        cells = (cell for column in self.columns.values() for cell in column)
        return sorted({cell for cell in cells if isinstance(cell, int | str)})

    def take(self, positions: Iterable[int]) -> Self:
        """The rows at these positions, with the class weights of the labels that remain."""
        kept = list(positions)
        labels = {self.truth[n] for n in kept} if self.class_weights else set()
        return replace(
            self,
            columns={name: tuple(cells[n] for n in kept) for name, cells in self.columns.items()},
            weights=self.weights and tuple(self.weights[n] for n in kept),
            class_weights={y: cost for y, cost in self.class_weights.items() if y in labels},
        )

    def weighted(self, weights: Iterable[float]) -> Self:
        return replace(self, weights=tuple(weights), factor=1)

    def unweighted(self) -> Self:
        return replace(self, weights=None, factor=1, class_weights={})

    def stretched(self, factor: float) -> Self:
        """Every quantity times the factor. Labels and weights stay as they are."""

        def stretch(cell: Cell) -> Cell:
            if isinstance(cell, tuple):
                return tuple(map(stretch, cell))
            return cell * factor if isinstance(cell, float) else cell

        columns = {name: stretch(cells) for name, cells in self.columns.items()}
        return replace(self, columns=columns, queries=stretch(self.queries))

    def repeated(self) -> Self:
        """Each row as many times as its weight, which is a whole number."""
        if sum(self.row_weights) > MAX_COPIES:
            raise ValueError(f"the weights ask for more than {MAX_COPIES:,} copies")
        copies = (n for n, weight in enumerate(self.row_weights) for _ in range(int(weight)))
        return self.take(copies).unweighted()

    @classmethod
    def from_json(cls, data: Mapping[str, Any], columns: Iterable[str]) -> Self:
        def cells(values: Iterable[Any]) -> tuple[Cell, ...]:
            return tuple(tuple(cell) if isinstance(cell, list) else cell for cell in values)

        rows = cls(
            {name: cells(data[name]) for name in columns},
            cells(data.get("weights", ())) or None,
            data.get("factor", 1),
            dict(data.get("class_weights", ())),
            cells(data.get("queries", ())),
        )
        if {len(column) for column in rows.columns.values()} != {len(rows.row_weights)}:
            raise ValueError("the columns and the weights differ in length")
        return rows

    def to_json(self) -> dict[str, Any]:
        """The columns, then whatever else is set. Ints, floats and strings keep their types."""
        extras = {
            "weights": self.weights,
            "factor": self.factor != 1 and self.factor,
            "class_weights": list(self.class_weights.items()),
            "queries": self.queries,
        }
        return {**self.columns, **{name: value for name, value in extras.items() if value}}
