"""Name the parts of a function's result. Experiments find what indexes each list in it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any, Literal, TypeAlias

import numpy as np

from learnlaws.laws.cases.rows import Cell, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.judge.answers import OutputKey, is_number

Place: TypeAlias = tuple[str, int]
"""An output's name, and the nesting depth of a list in it."""
Meaning: TypeAlias = Literal["position", "label", "true label", "row", "share of a row"]
Leaves: TypeAlias = Iterator[tuple[OutputKey, object]]

# For a central difference. A loss such as Huber's has its kinks at round numbers.
STEP, KINK_OFFSET = 1e-3, 0.03


@dataclass(frozen=True)
class Structure:
    """What indexes each list in a result. An unknown list is keyed by position and label set."""

    meanings: Mapping[Place, Meaning] = field(default_factory=dict)
    derivatives: Sequence[tuple[str, str]] = ()
    """Pairs of outputs, such as a gradient and its Hessian, that weights must scale equally."""
    is_stacked: bool = False
    """True if the result is a list of per-row arrays, to be read as a tuple."""

    @property
    def is_by_row(self) -> bool:
        """True if some output has one entry a row."""
        return any(meaning in ("row", "share of a row") for meaning in self.meanings.values())

    def leaves(self, rows: Rows, value: object, key: OutputKey) -> Leaves:
        """Yield each number or label, and the shape of each container, with its key."""
        shape = OutputKey("shape", (key.output, *key.position), key.context)
        yield shape, "several" if isinstance(value, list | dict) else "one"
        if isinstance(value, dict):
            # Its keys may be values or labels, so they need only match among the same rows.
            yield shape._replace(context=f"keys {_distinct(rows)}"), str(sorted(value))
            for name, part in value.items():
                yield from self.leaves(rows, part, key._replace(output=within(key.output, name)))
        elif not isinstance(value, list):
            yield key, value
        elif (meaning := self._meaning(key)) or not self.is_by_row:
            yield from self._entries(rows, value, key, meaning)

    def _meaning(self, key: OutputKey) -> Meaning | None:
        """Return what indexes a list. Inside a per-row share, vectors are indexed by position."""
        is_share = self.meanings.get((key.output, 0)) == "share of a row"
        return self.meanings.get((key.output, len(key.position)), "position" if is_share else None)

    def _entries(
        self, rows: Rows, value: list[object], key: OutputKey, of: Meaning | None
    ) -> Leaves:
        classes = f"{rows.labels}, of which {sorted(set(rows.truth) & set(rows.labels))} are true"
        # Unless its length is fixed, a list may have an entry for a value that has no weight.
        values = "" if of == "position" else rows.classes
        shape = OutputKey("shape", (key.output, *key.position), f"{classes} {values}")
        names: Sequence[int | str] = range(len(value))
        if of in ("row", "share of a row"):
            yield shape, f"N + {len(value) - len(rows)}"
            if of == "share of a row" and (total := _total(value)) is not None:
                yield from self.leaves(rows, total, key._replace(position=(*key.position, "sum")))
            by_origin = _by_origin(rows, value, add=of == "share of a row")
            names, value = list(by_origin), list(by_origin.values())
        else:
            yield shape, str(len(value))
            if of in ("label", "true label") and (labels := _labels(rows, of, len(value))):
                names = list(map(repr, labels))
            elif of != "position":
                key = key._replace(context=classes)
        for name, part in zip(names, value, strict=True):
            yield from self.leaves(rows, part, key._replace(position=(*key.position, name)))


def find_structure(result: Callable[[Rows], object], schemas: Sequence[Schema]) -> Structure:
    """Vary the rows and labels, and see which of them each list's length follows."""
    seen: dict[Place, list[tuple[Rows, int]]] = defaultdict(list)
    if not any(lists_in(result(easy_table(schema).unweighted())) for schema in schemas):
        return Structure()
    for rows in _varied_tables(schemas):
        for place, entries in lists_in(result(rows)).items():
            seen[place].append((rows, len(entries)))
    followed: Mapping[Meaning, Callable[[Rows], int]] = {
        "row": len,
        "label": lambda rows: len(rows.labels),
        "true label": lambda rows: len(set(rows.truth)),
    }
    meanings: dict[Place, Meaning] = {}
    for place, lengths in seen.items():
        fitting = (m for m, count in followed.items() if all(count(r) == n for r, n in lengths))
        if len({length for _, length in lengths}) == 1:
            meanings[place] = "position"
        elif meaning := next(fitting, None):
            meanings[place] = meaning
    if "row" not in meanings.values():
        return Structure(meanings)
    if (meanings.get(("value", 0)), meanings.get(("value", 1))) == ("position", "row"):
        parts = find_structure(lambda rows: unstacked(result(rows)), schemas)
        return replace(parts, is_stacked=True)
    # Next to per-row outputs, another list may hold row indices, which duplication changes.
    places, table = [at for at in meanings if meanings[at] == "row"], easy_table(schemas[0])
    by_row = {place: _row_meaning(result, table, place) for place in places}
    # A weighted objective has weighted derivatives, so they may not ignore the weights either.
    ignores_weights = result(table) == result(table.unweighted())
    pairs = [
        pair
        for pair in _derivatives(result, table.unweighted())
        if all((output, 0) in by_row for output in pair)
        if ignores_weights or any(by_row[output, 0] == "share of a row" for output in pair)
    ]
    by_row.update({(output, 0): "share of a row" for pair in pairs for output in pair})
    return Structure(by_row, pairs)


def unstacked(result: object) -> object:
    """Convert a list of outputs to the dictionary that a tuple would have become."""
    return {str(n): part for n, part in enumerate(result)} if isinstance(result, list) else result


def _derivatives(result: Callable[[Rows], object], rows: Rows) -> Iterator[tuple[str, str]]:
    """Yield the pairs of outputs whose second is ± the derivative of the first.

    The derivative is in the prediction or, if that is a probability, in its logit. For a vector,
    only the first entry is tested, up to a constant factor, as multiclass Hessians are often
    scaled.
    """
    cells = rows.columns.get("y_pred", ((),))
    if np.asarray(cells).dtype.kind != "f" or not np.size(cells):
        return

    def outputs(step: float) -> dict[str, np.ndarray]:
        moved = np.array(cells)
        moved.reshape(len(rows), -1)[:, 0] += KINK_OFFSET + step
        column = tuple(tuple(x) if isinstance(x, list) else x for x in moved.tolist())
        parts, found = result(replace(rows, columns={**rows.columns, "y_pred": column})), {}
        for name, part in parts.items() if isinstance(parts, dict) else ():
            with suppress(TypeError, ValueError):
                found[within("value", name)] = np.array(part, float).reshape(len(rows), -1)[:, 0]
        return found

    below, at, above = map(outputs, (-STEP, 0, STEP))
    p = np.reshape(cells, (len(rows), -1))[:, 0] + KINK_OFFSET
    for first, second in permutations(sorted(at.keys() & below.keys() & above.keys()), 2):
        slope = (above[first] - below[first]) / (2 * STEP)
        slopes = slope, -slope, slope * p * (1 - p), -slope * p * (1 - p)
        if any(_agree(each, at[second], up_to_a_factor=np.ndim(cells) > 1) for each in slopes):
            yield first, second


def _agree(a: np.ndarray, b: np.ndarray, *, up_to_a_factor: bool) -> bool:
    sizes = np.abs(a).max(), np.abs(b).max()
    if not all(0 < size < math.inf for size in sizes):
        return False
    return bool(
        np.abs(a * (sizes[1] / sizes[0] if up_to_a_factor else 1) - b).max() < sizes[1] / 100
    )


def _row_meaning(result: Callable[[Rows], object], rows: Rows, place: Place) -> Meaning:
    """Tell an additive entry such as w·e, which sums over copies, from a fitted value."""
    sums, key = Structure({place: "share of a row"}), OutputKey("value")
    weighted, copies = (
        [v for k, v in sums.leaves(table, result(table), key) if k.output == place[0]]
        for table in (rows, rows.repeated())
    )
    adds_up = len(weighted) == len(copies) and all(
        is_number(a) and is_number(b) and math.isclose(a, b, rel_tol=1e-5)
        for a, b in zip(weighted, copies, strict=True)
    )
    return "share of a row" if adds_up else "row"


def _varied_tables(schemas: Sequence[Schema]) -> Iterator[Rows]:
    for schema in schemas:
        yield from (
            easy_table(schema, n, size).unweighted() for n, size in enumerate((15, 8, 23, 4, 2, 2))
        )
        rows = easy_table(schema).unweighted()
        for label in rows.labels[:1]:
            yield rows.take(n for n, y in enumerate(rows.truth) if y != label)
            yield rows.take(n for n, cells in enumerate(rows.records) if label not in cells)


def lists_in(value: object, output: str = "value", depth: int = 0) -> dict[Place, list[object]]:
    """Return the first list at each place in a result."""
    if isinstance(value, dict):
        parts = (lists_in(part, within(output, name), depth) for name, part in value.items())
        return {place: found for part in parts for place, found in part.items()}
    if isinstance(value, list):
        return {(output, depth): value, **lists_in((value and value[0]) or 0, output, depth + 1)}
    return {}


def within(output: str, name: str) -> str:
    """Return the name of a part of an output, which is also the source that reads it."""
    return f"{output}[{name if name.isdecimal() else repr(name)}]"


def _distinct(rows: Rows) -> int:
    return hash(frozenset(map(repr, set(rows.records))))


def _labels(rows: Rows, of: Meaning, count: int) -> Sequence[Cell]:
    """Return the labels that index `count` entries. A zero-weight class may have no entry."""
    weighed = replace(rows, weights=None).take(n for n, w in enumerate(rows.row_weights) if w)
    choices: Iterator[Sequence[Cell]] = (
        table.labels if of == "label" else table.classes for table in (rows, weighed)
    )
    return next((labels for labels in choices if len(labels) == count), [])


def _by_origin(rows: Rows, entries: list[object], *, add: bool) -> dict[int, object]:
    """Reduce to one entry for each original row. A row whose copies disagree is dropped."""
    copies: dict[int, list[object]] = defaultdict(list)
    for origin, entry in zip(rows.origins or range(len(rows)), entries, strict=False):
        copies[origin].append(entry)
    if add and _total(entries) is not None:
        return {origin: _total(found) for origin, found in copies.items()}
    return {origin: found[0] for origin, found in copies.items() if found[1:] == found[:-1]}


def _total(entries: list[Any]) -> object:
    """Return the sum of numbers, or of vectors of equal length; otherwise None."""
    if all(isinstance(entry, int | float) for entry in entries):
        return sum(entries)
    if all(isinstance(entry, list) and len(entry) == len(entries[0]) for entry in entries):
        totals = [_total(list(column)) for column in zip(*entries, strict=True)]
        return None if None in totals else totals
    return None
