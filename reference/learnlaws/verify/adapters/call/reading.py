"""Name the parts of a recorded function's answer."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeGuard

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Failure
from learnlaws.laws.notation import rounded
from learnlaws.verify.adapters.call.layout import Layout, row_ids
from learnlaws.verify.adapters.structure import within
from learnlaws.verify.judge.answers import Answer, OutputKey, is_number

WHOLE = OutputKey("value")


def read(rows: Rows, result: object, layout: Layout) -> Answer:
    """Parse a result. Per-row entries are keyed by recorded row, so that copies are paired.

    Other lists are compared only at equal lengths: their entries may stand for classes or values.
    """
    found: dict[OutputKey, list[float | str]] = defaultdict(list)
    for key, leaf in _leaves(rows, result, WHOLE, layout):
        found[key].append(leaf)
    added = {output for (output, _), pairing in layout.by_row.items() if pairing == "sum"}
    values: dict[OutputKey, float | str] = {}
    for key, (first, *copies) in found.items():
        if key.output in added and isinstance(first, float):
            values[key] = first + sum(map(float, copies))
        elif all(is_close(first, copy) for copy in copies):
            values[key] = first
    if values and not any(isinstance(x, str) or math.isfinite(x) for x in values.values()):
        return Answer(failure=Failure("undefined", f"returned {rounded(result)[:200]}"))
    return Answer(values)


def _leaves(
    rows: Rows, value: object, key: OutputKey, layout: Layout
) -> Iterator[tuple[OutputKey, float | str]]:
    pairing = layout.by_row.get((key.output, len(key.position)))
    if pairing and isinstance(value, list | dict):
        entries = list(value.values()) if isinstance(value, dict) else value
        if pairing != "none" and len(entries) == len(rows):
            for row, entry in zip(row_ids(rows), entries, strict=True):
                yield from _leaves(rows, entry, key._replace(position=(*key.position, row)), layout)
    elif layout.is_model and key != WHOLE and _is_labelled_vector(value):
        # As in an array, a coefficient near 0 is measured against the others.
        yield from ((key._replace(position=(*key.position, repr(n))), value[n]) for n in value)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _leaves(rows, part, key._replace(output=within(key.output, name)), layout)
    elif isinstance(value, list):
        context = f"{key.context} {len(value)}"
        for n, part in enumerate(value):
            entry = OutputKey(key.output, (*key.position, n), context)
            yield from _leaves(rows, part, entry, layout)
    elif is_number(value):
        yield key, float(value)
    elif isinstance(value, str) and value.split() == [value] and not value.startswith("<"):
        yield key, repr(value)  # A label; but not a sentence, or an object that we cannot read.


def _is_labelled_vector(value: object) -> TypeGuard[dict[str, float]]:
    return isinstance(value, dict) and all(isinstance(entry, float) for entry in value.values())


def is_close(a: float | str, b: float | str) -> bool:
    """True for equal labels, or numbers that agree to about five digits."""
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    return math.isclose(a, b, rel_tol=1e-5, abs_tol=1e-9) or (a != a and b != b)
