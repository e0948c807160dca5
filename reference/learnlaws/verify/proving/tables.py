"""A metric or a statistic as the subject that the weight laws call, on tables of unknowns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import Any, NoReturn

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.law import Sides
from learnlaws.laws.oracle import Oracle
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.laws.weights.tables import order
from learnlaws.symbolic.paths import Unproved
from learnlaws.verify.proving.arithmetic import read
from learnlaws.verify.proving.arrays import Array
from learnlaws.verify.proving.calling import Caller
from learnlaws.verify.proving.claims import CLAIMS, tables_of
from learnlaws.verify.proving.quotients import Quotient, Value, float_at
from learnlaws.verify.proving.task import TableTask
from learnlaws.verify.proving.variables import Point

_VALUES = {
    "real": "all real values",
    "positive": "all positive values",
    "probability": "all probabilities",
}


class TableProof(WeightedSubject):
    """Calls the subject by the adapter's source. An answer is a number, or None if it has none."""

    has_size = True

    def __init__(self, caller: Caller, task: TableTask) -> None:
        self._caller, self._task, self._claim = caller, task, CLAIMS[task.law]
        self._called: list[Rows] = []
        self.oracle = task.oracle and _on_reals(task.oracle)

    @property
    def scope(self) -> str:
        """What the cases cover, in words."""
        values = dict.fromkeys(
            _VALUES[each] if isinstance(each, str) else f"the labels {'/'.join(map(repr, each))}"
            for each in self._task.columns.values()
        )
        rows, weights = f"up to {self._task.rows} rows", self._claim.weights(self._task)
        return ", ".join(filter(None, (" and ".join(values), rows, weights)))

    def cases(self) -> Iterator[object]:
        """Yield the cases of unknowns that together cover the scope."""
        for rows in tables_of(self._task):
            yield from self._claim.cases(self._task, rows)

    def sides(self, case: object) -> Sides:
        """Follow one path through the law."""
        self._called.clear()
        return self._claim.sides(self, case)

    def at(self, point: Point) -> Iterator[object]:
        """Yield the tables of the last path as floats."""

        def number(cell: Any) -> Any:
            return float_at(point, cell) if isinstance(cell, Quotient | Fraction) else cell

        for rows in self._called:
            columns = {name: tuple(map(number, cells)) for name, cells in rows.columns.items()}
            weights = rows.weights and tuple(map(number, rows.weights))
            table = Rows(columns, weights, number(rows.factor))
            is_order = self._task.law == order.id  # That law tries one order of each table.
            yield from map(table.take, permutations(range(len(rows)))) if is_order else [table]

    def answer(self, rows: Rows) -> "Value | None":
        """Follow one path through the subject."""
        self._called.append(rows)
        task = self._task
        is_weighted = bool(task.weighted) and (rows.is_weighted or not task.unweighted)
        weights = {task.weight_field: rows.row_weights} if is_weighted else {}
        source = task.weighted if is_weighted else task.unweighted
        answer = self._caller.answer(source, partial(_arrays, {**rows.columns, **weights}))
        if isinstance(answer, list):
            raise Unproved("its answer is not one number")
        return answer

    value = answer

    def combination(self, terms: Iterable[tuple[Fraction, object]]) -> object:
        """Return Σ c × answer, or None if an answer is missing."""
        listed = list(terms)
        return None if any(answer is None for _, answer in listed) else super().combination(listed)

    def why_not_normalised(self) -> str:
        """Return what the adapter found."""
        return self._task.not_normalised

    def value_of_arrays(self, recipe: object) -> NoReturn:
        """No law that is proved calls this."""
        raise NotImplementedError

    modified = value_of_arrays  # type: ignore[assignment]


@dataclass(frozen=True)
class _JustAbove:
    """A threshold that only a greater score reaches."""

    value: float

    def __le__(self, score: Value) -> bool:
        return score > self.value


def _on_reals(oracle: Oracle) -> Oracle:
    """The threshold of `score > 0.5` was found as the next float, but no real number is next."""
    if oracle.threshold is None:
        return oracle
    simple = round(oracle.threshold, 12)
    threshold: Any = _JustAbove(simple) if oracle.threshold > simple else simple
    return replace(oracle, threshold=threshold)


def _arrays(columns: Mapping[str, Sequence[object]], point: Point | None) -> dict[str, object]:
    def array(cells: Sequence[object]) -> object:
        if type(cells[0]) in (int, str):
            return np.array(cells)
        values = [read(cell) for cell in cells]
        if point:
            return np.array([float_at(point, value) for value in values])
        return Array(np.array(values, object))

    return {name: array(cells) for name, cells in columns.items()}
