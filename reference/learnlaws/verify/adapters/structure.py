"""Name the parts of a function's result. What a list's entries stand for is found by experiment."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from learnlaws.laws.cases.rows import Label, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.law import Json
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.judge.answers import OutputKey

Place: TypeAlias = tuple[str, int]
"""An output, and how many lists deep in it a list lies."""
Meaning: TypeAlias = Literal["position", "label", "true label", "row", "share of a row"]
Leaves: TypeAlias = Iterator[tuple[OutputKey, Json]]


@dataclass(frozen=True)
class Structure:
    """A list with no known meaning is keyed by position, among answers for the same labels."""

    meanings: Mapping[Place, Meaning] = field(default_factory=dict)

    @property
    def is_by_row(self) -> bool:
        return any(meaning in ("row", "share of a row") for meaning in self.meanings.values())

    def leaves(self, rows: Rows, value: Json, key: OutputKey) -> Leaves:
        """Each number or label, and the shape of each container."""
        shape = OutputKey("shape", (key.output, *key.position), key.context)
        yield shape, "several" if isinstance(value, list | dict) else "one"
        if isinstance(value, dict):
            # Its keys may be values or labels, so they need only match among the same rows.
            yield shape._replace(context=f"keys {_distinct(rows)}"), str(sorted(value))
            for name, part in value.items():
                yield from self.leaves(rows, part, key._replace(output=_within(key.output, name)))
        elif not isinstance(value, list):
            yield key, value
        elif (meaning := self.meanings.get((key.output, len(key.position)))) or not self.is_by_row:
            yield from self._entries(rows, value, key, meaning)

    def _entries(self, rows: Rows, value: list[Json], key: OutputKey, of: Meaning | None) -> Leaves:
        classes = f"{rows.labels}, of which {sorted(set(rows.truth) & set(rows.labels))} are true"
        # Unless its length is fixed, a list may have an entry for a value that has no weight.
        values = "" if of == "position" else sorted(set(rows.truth))
        shape = OutputKey("shape", (key.output, *key.position), f"{classes} {values}")
        names: Sequence[int | str] = range(len(value))
        if of in ("row", "share of a row"):
            yield shape, f"N + {len(value) - len(rows)}"
            if of == "share of a row" and all(isinstance(part, int | float) for part in value):
                yield key._replace(position=(*key.position, "sum")), sum(value)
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


def find_structure(result: Callable[[Rows], Json], schemas: Sequence[Schema]) -> Structure:
    """See what the length of each list follows, as rows and labels come and go."""
    seen: dict[Place, list[tuple[Rows, int]]] = defaultdict(list)
    if not any(_lengths(result(easy_table(schema).unweighted())) for schema in schemas):
        return Structure()
    for rows in _varied_tables(schemas):
        for place, length in _lengths(result(rows)).items():
            seen[place].append((rows, length))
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
    # Beside answers for single rows, another list may hold row numbers, which copies change.
    by_row = {place: meaning for place, meaning in meanings.items() if meaning == "row"}
    table = easy_table(schemas[0])
    return Structure({place: _row_meaning(result, table, place) for place in by_row})


def _row_meaning(result: Callable[[Rows], Json], rows: Rows, place: Place) -> Meaning:
    """An entry such as w·e is the sum of its copies' entries; a fitted value is each of them."""
    sums, key = Structure({place: "share of a row"}), OutputKey("value")
    weighted, copies = (
        [v for k, v in sums.leaves(table, result(table), key) if k.output == place[0]]
        for table in (rows, rows.repeated())
    )
    adds_up = len(weighted) == len(copies) and all(
        isinstance(a, int | float) and math.isclose(a, b, rel_tol=1e-5)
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


def _lengths(value: Json, output: str = "value", depth: int = 0) -> dict[Place, int]:
    if isinstance(value, dict):
        parts = (_lengths(part, _within(output, name), depth) for name, part in value.items())
        return {place: length for part in parts for place, length in part.items()}
    if isinstance(value, list):
        return {
            (output, depth): len(value),
            **_lengths((value and value[0]) or 0, output, depth + 1),
        }
    return {}


def _within(output: str, name: str) -> str:
    """An output's name is also the source that reads it."""
    return f"{output}[{name if name.isdecimal() else repr(name)}]"


def _distinct(rows: Rows) -> int:
    return hash(frozenset(map(repr, set(rows.records))))


def _labels(rows: Rows, of: Meaning, count: int) -> list[Label]:
    """The labels that so many entries stand for. A class with no weight may have no entry."""
    weighed = replace(rows, weights=None).take(n for n, w in enumerate(rows.row_weights) if w)
    choices = (
        table.labels if of == "label" else sorted(set(table.truth)) for table in (rows, weighed)
    )
    return next((labels for labels in choices if len(labels) == count), [])


def _by_origin(rows: Rows, entries: list[Json], *, add: bool) -> dict[int, Json]:
    """One entry for each original row. A row whose copies get different answers has none."""
    copies: dict[int, list[Json]] = defaultdict(list)
    for origin, entry in zip(rows.origins or range(len(rows)), entries, strict=False):
        copies[origin].append(entry)
    if add and all(isinstance(entry, int | float) for entry in entries):
        return {origin: sum(found) for origin, found in copies.items()}
    return {origin: found[0] for origin, found in copies.items() if found[1:] == found[:-1]}
