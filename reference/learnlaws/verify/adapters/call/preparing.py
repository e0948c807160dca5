"""Replay a recorded call, and strip the columns, names and ids that do not affect it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Unanswered
from learnlaws.verify.adapters.call.layout import Caller, Layout, table
from learnlaws.verify.adapters.call.readers import with_readers
from learnlaws.verify.adapters.call.reading import is_close
from learnlaws.verify.adapters.call.sampling import row_pool
from learnlaws.verify.judge.answers import Answer
from learnlaws.verify.recorded.recording import MOST_CLASSES, Recording, is_identifier
from learnlaws.verify.recorded.values import MAIN, SELF, Key, Path, Value, literal
from learnlaws.verify.subject.names import may_be_weights

FEW_ROWS, GROWTH, MOST_CALLS = 500, 8, 48


def prepared(
    caller: Caller, recording: Recording, keep: Path, seconds: float
) -> tuple[Layout, int]:
    """Return the stripped call, and the number of rows that it handles within `seconds`.

    Columns, indexes, names and ids that make no difference are removed, except at `keep`.
    """
    layout, rows = _affordable(caller, recording, keep, seconds)
    layout = with_readers(caller, layout, rows)
    answer = caller.answer_of(layout, rows)
    calls = iter(range(MOST_CALLS if caller.reply_of(layout, rows).seconds < seconds / 20 else 8))

    def is_same(call: Value) -> bool:
        changed = restricted(layout, call)
        return next(calls, None) is not None and _is_alike(answer, caller.answer_of(changed, rows))

    call = _bisected(is_same, layout.call, _droppable(layout.call, keep), _without(keep))
    calls = iter(range(MOST_CALLS))
    call = _bisected(is_same, call, list(dict.fromkeys(_indexes(call).values())), _numbered)
    call = _bisected(is_same, call, _texts(call, keep), _blanked)
    call = _bisected(is_same, call, _identifiers(call, keep), partial(_anonymous, recording))
    return restricted(layout, call), len(rows)


def restricted(layout: Layout, call: Value) -> Layout:
    """Return the layout for a call from which some arrays were removed."""
    arrays = call.arrays()
    axes = {path: axes for path, axes in layout.axes.items() if path in arrays}
    return replace(layout, call=call, axes=axes, queries=[p for p in layout.queries if p in arrays])


def _affordable(
    caller: Caller, recording: Recording, keep: Path, seconds: float
) -> tuple[Layout, Rows]:
    """Rebuild the object from its arguments, unless that loses state that it gained later."""
    steps = recording.call.parts
    call = replace(recording.call, parts={step: steps[step] for step in (SELF, MAIN)})
    layout, rows = _on_enough_rows(caller, call, seconds)
    if recording.original_state and keep[0] == MAIN:
        with_state = call.replaced((SELF,), recording.original_state)
        other, its_rows = _on_enough_rows(caller, with_state, seconds)
        rebuilt, original = caller.answer_of(layout, rows), caller.answer_of(other, its_rows)
        has_data = any(len(array.cells) > 1 for array in call[(SELF,)].arrays().values())
        if rebuilt.failure or not (has_data or original.failure or _is_alike(rebuilt, original)):
            layout, rows = other, its_rows
    if failure := caller.reply_of(layout, rows).failure:
        raise Unanswered(f"could not be called again as the program called it: it {failure}")
    return replace(layout, call=recording.call.with_parts(layout.call.parts)), rows


def _on_enough_rows(caller: Caller, call: Value, seconds: float) -> tuple[Layout, Rows]:
    """Subsample a slow call along every axis of the longest length, which is no coincidence."""
    shapes = {path: array.cells.shape for path, array in call.arrays().items()}
    size = max((shape[0] for shape in shapes.values() if shape), default=1)
    if size > FEW_ROWS:
        found = {
            p: [n for n, each in enumerate(shape) if each == size] for p, shape in shapes.items()
        }
        layout = Layout(call, size, {path: axes for path, axes in found.items() if axes})
        affordable = FEW_ROWS
        while affordable < size:
            rows = table(sorted(row_pool(layout).draw(Random(0), affordable)))
            # The quicker of two calls, as a first one may import or compile.
            replies = [caller.reply_of(layout, rows, result) for result in ("0", "1")]
            growth = 3 * min(GROWTH, size / affordable)  # Its copies are three times as many.
            if not replies[0].failure and min(r.seconds for r in replies) * growth > seconds:
                return layout, rows
            affordable *= GROWTH
    return Layout(call, size), table(range(size))


def _is_alike(a: Answer, b: Answer) -> bool:
    """True if the values are close, ignoring keys, which may have become pseudonyms."""

    def entries(answer: Answer) -> Sequence[float | str]:
        numbers = [x for x in answer.values.values() if isinstance(x, float) and x == x]
        return sorted(numbers) or list(answer.values.values())

    pairs = zip(entries(a), entries(b), strict=False)
    return not b.failure and len(a.values) == len(b.values) and all(is_close(*p) for p in pairs)


def _bisected(
    is_same: Callable[[Value], bool],
    call: Value,
    names: list[Key],
    change: Callable[[Value, Sequence[Key]], Value],
) -> Value:
    """Apply the change to as many of the names as leave the answer the same, by bisection."""
    if not names or is_same(changed := change(call, names)):
        return changed if names else call
    for half in (names[: len(names) // 2], names[len(names) // 2 :]) if names[1:] else ():
        call = _bisected(is_same, call, half, change)
    return call


def _optional_parts(call: Value, keep: Path) -> Iterator[tuple[Path, Value]]:
    for path, value in call.walk():
        is_table = path and value.kind in ("dict", "records")
        is_indexed = value.name in ("pandas:Series", "pandas:DataFrame")
        for n, (key, part) in enumerate(value.parts.items()):
            is_optional = value.has_arguments and n >= value.positional
            is_kept = keep[: len(path) + 1] == (*path, key)
            if (is_table or is_optional or (is_indexed and key == "index")) and not is_kept:
                has_no_name = part.name.startswith("<")  # A reproducer could not write it out.
                yield from [((*path, key), part)] if part.arrays() or has_no_name else []


def _droppable(call: Value, keep: Path) -> list[Key]:
    """Return droppable parts by name, so that rows and queries lose the same columns."""

    def has_floats(part: Value) -> bool:
        return any(array.cells.dtype.kind == "f" for array in part.arrays().values())

    parts = sorted(_optional_parts(call, keep), key=lambda each: has_floats(each[1]))
    return list(dict.fromkeys(path[-1] for path, _ in parts))


def _without(keep: Path) -> Callable[[Value, Sequence[Key]], Value]:
    def without(call: Value, names: Sequence[Key]) -> Value:
        dropped = {path for path, _ in _optional_parts(call, keep) if path[-1] in names}
        return call.mapped(lambda path, value: None if path in dropped else value)

    return without


def _texts(call: Value, keep: Path) -> list[Key]:
    """Return the ids of text and look-up arguments, which may hold names or secrets."""
    parts = (each for _, v in call.walk() if v.has_arguments for each in v.parts.items())
    return [
        part.id
        for name, part in parts
        if (part.is_lookup or isinstance(part.content, str)) and not may_be_weights(name)
        if part.id != call[keep].id and part.content != keep[-1]
    ]


def _blanked(call: Value, ids: Sequence[Key]) -> Value:
    def blank(value: Value) -> Value:
        return replace(value, parts={}) if value.is_lookup else literal("...")

    return call.mapped(lambda _, value: blank(value) if value.id in ids else value)


def _identifiers(call: Value, keep: Path) -> list[Key]:
    """Return the ids of arrays and look-ups that hold identifiers, not just a few labels."""

    def has_ids(value: Value) -> bool:
        if value.is_lookup:
            return len(value.parts) > MOST_CLASSES and any(map(is_identifier, value.parts))
        if value.kind != "array" or value.substitute or value.name not in ("", "list", "tuple"):
            return False
        cells = set(value.cells.ravel().tolist())
        is_varied = len(cells) > min(MOST_CLASSES, value.cells.size / 2)
        return is_varied and 2 * sum(map(is_identifier, cells)) > len(cells)

    return list(dict.fromkeys(v.id for path, v in call.walk() if path != keep and has_ids(v)))


def _anonymous(recording: Recording, call: Value, ids: Sequence[Key]) -> Value:
    def anonymous(value: Value) -> Value:
        if not value.is_lookup:
            return replace(value, substitute="pseudonyms")
        names = recording.pseudonyms
        return replace(value, parts={names.get(key, key): p for key, p in value.parts.items()})

    return call.mapped(lambda _, value: anonymous(value) if value.id in ids else value)


def _indexes(call: Value) -> dict[Path, Key]:
    """Return the name of each array of axis labels. A library may reject duplicates in those."""
    found: dict[Path, Key] = {}
    for path, array in call.arrays().items():
        if array.cells.ndim == 1 and "coords" in path[-3:-2]:
            found[path] = path[-2]
        elif "index" in path[-2:-1] and call[path[:-1]].name == "pandas:Index":
            found[path] = "index"
    return found


def _numbered(call: Value, names: Sequence[Key]) -> Value:
    paths = {path for path, name in _indexes(call).items() if name in names}
    return call.mapped(
        lambda path, v: replace(v, name="", substitute="positions") if path in paths else v
    )
