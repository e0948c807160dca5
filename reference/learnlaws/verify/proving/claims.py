"""The laws that can be proved, each with the tables of unknowns that cover its cases."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby, product
from typing import Any, Self

from learnlaws.laws import matches
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.law import Sides
from learnlaws.laws.weights import costs, tables
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.proving.quotients import Quotient, unknown
from learnlaws.verify.proving.task import TableTask


class UnknownRows(Rows):
    """A table whose real values, weights and factor may be unknowns."""

    @cached_property
    def row_weights(self) -> tuple[Any, ...]:
        """Each row's weight times the factor, with no rounding."""
        weights: Sequence[Any] = self.weights or (Fraction(1),) * len(self)
        return tuple(weight * self.factor for weight in weights)

    def runs(self) -> list[list[int]]:
        """Group the consecutive rows that are equal whatever the unknowns are."""
        keys = [[id(x) if isinstance(x, Quotient) else x for x in row] for row in self.records]
        return [list(run) for _, run in groupby(range(len(self)), keys.__getitem__)]

    def merged(self) -> Self:
        """Merge those rows, adding their weights."""
        runs = self.runs()
        totals = (sum(self.row_weights[n] for n in run) for run in runs)
        return self.take(run[0] for run in runs).weighted(totals)


@dataclass(frozen=True)
class Claim:
    """`sides` holds for each of the `cases` of a table. `weights` says which those have."""

    sides: Callable[[WeightedSubject, Any], Sides]
    cases: Callable[[TableTask, Rows], Iterator[Any]]
    weights: Callable[[TableTask], str]


def tables_of(task: TableTask) -> Iterator[Rows]:
    """Yield unweighted tables of unknowns, one for each combination of labels."""
    choices: list[Any] = []
    for place, column in enumerate(task.columns.values(), 1):
        if isinstance(column, str):
            choices.append([tuple(unknown(column, 100 * place + n) for n in range(task.rows))])
        else:
            choices.append(product(column, repeat=task.rows))
    return (UnknownRows(dict(zip(task.columns, each, strict=True))) for each in product(*choices))


def _weights(count: int, first: int = 0) -> list[Any]:
    return [unknown("positive", first + n) for n in range(count)]


def _positive(task: TableTask, rows: Rows) -> Iterator[Rows]:
    yield rows.weighted(_weights(len(rows)))


def _with_zeros(task: TableTask, rows: Rows) -> Iterator[Rows]:
    for weights in product(*((weight, Fraction(0)) for weight in _weights(len(rows)))):
        if any(weights) and not all(weights):
            yield rows.weighted(weights)


def _any(task: TableTask, rows: Rows) -> Iterator[Rows]:
    if task.weighted:
        yield from (*_positive(task, rows), *_with_zeros(task, rows))
    if task.unweighted:
        yield rows


def _any_in_words(task: TableTask) -> str:
    some = "any weights ≥ 0 that are not all 0" * bool(task.weighted)
    return f"{some}, or none" if some and task.unweighted else some or "no weights"


def _most_copies(task: TableTask) -> int:
    """Two columns of labels have so many combinations that there is room for fewer weights."""
    return 2 if sum(not isinstance(column, str) for column in task.columns.values()) > 1 else 3


def _whole(task: TableTask, rows: Rows) -> Iterator[Rows]:
    copies = map(Fraction, range(1, _most_copies(task) + 1))
    return map(rows.weighted, product(copies, repeat=len(rows)))


def _whole_in_words(task: TableTask) -> str:
    return f"integer weights from 1 to {_most_copies(task)}"


def _scaled(task: TableTask, rows: Rows) -> Iterator[Rows]:
    *weights, factor = _weights(len(rows) + 1)
    yield replace(rows.weighted(weights), factor=factor)


def _split(task: TableTask, rows: Rows) -> Iterator[Rows]:
    """Make each row in turn a copy of the one before it."""
    for n in range(1, len(rows)):
        if all(isinstance(cells[n], Quotient) or cells[n] == cells[n - 1]
               for cells in rows.columns.values()):  # fmt: skip
            yield from _positive(task, rows.take(k - (k == n) for k in range(len(rows))))


def _reorderings(task: TableTask, rows: Rows) -> Iterator[tuple[Rows, Rows]]:
    """A swap and a rotation, which together reach every order."""
    [weighted], positions = _positive(task, rows), tuple(range(len(rows)))
    for order in dict.fromkeys([(*positions[1::-1], *positions[2:]), (*positions[1:], 0)]):
        yield weighted, weighted.take(order)


def _same(subject: WeightedSubject, pair: tuple[Rows, Rows]) -> Sides:
    return Sides(subject.answer(pair[0]), subject.answer(pair[1]))


def _linear(subject: WeightedSubject, rows: Rows) -> Sides:
    """The law splits the weights in one fixed way. Here both parts are unknown."""
    *parts, factor = _weights(2 * len(rows) + 1)
    u, v = parts[::2], parts[1::2]
    whole = replace(rows.weighted(a + b for a, b in zip(u, v, strict=True)), factor=factor)
    answer = subject.answer(whole)
    terms = [(factor, subject.answer(rows.weighted(part))) for part in (u, v)]
    return Sides(answer, subject.combination(terms))


def _words(text: str) -> Callable[[TableTask], str]:
    return lambda task: text


CLAIMS: Mapping[str, Claim] = {
    matches.definition.id: Claim(matches.definition.sides, _any, _any_in_words),
    tables.duplication.id: Claim(tables.duplication.sides, _whole, _whole_in_words),
    costs.per_example.id: Claim(costs.per_example.sides, _whole, _whole_in_words),
    tables.zero.id: Claim(
        tables.zero.sides, _with_zeros, _words("any weights ≥ 0 that are not all 0")
    ),
    tables.unit.id: Claim(
        tables.unit.sides,
        lambda task, rows: iter([rows.weighted([Fraction(1)] * len(rows))]),
        _words(""),
    ),
    tables.order.id: Claim(_same, _reorderings, _words("any weights > 0, in any order")),
    tables.split.id: Claim(tables.split.sides, _split, _words("any weights > 0")),
    tables.scale.id: Claim(tables.scale.sides, _scaled, _words("any weights and factor > 0")),
    costs.linear.id: Claim(_linear, _positive, _words("any u, v and c > 0")),
}
