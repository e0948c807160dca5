"""The axes of a call's arrays, and the names that xarray gives them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from learnlaws.verify.recorded.values import Path, Value


def axes_of(
    value: Value, path: Path = (), owner: Path | None = None
) -> Iterator[tuple[Path, object, Path, int]]:
    """Yield (container, dimension name or number, array path, axis) for every array axis."""
    owner = owner or (path if value.is_container or value.kind == "records" else None)
    names = value.parts.get("dims") if value.name == "xarray:DataArray" else None
    if owner and value.kind == "tuple" and value.parts[0].kind == "literal":  # xarray's variable.
        names = value.parts[0]
    if value.kind == "array":
        yield from ((owner or path, n, path, n) for n in range(value.cells.ndim))
    for key, part in value.parts.items():
        for holder, label, place, n in axes_of(part, (*path, key), owner):
            yield holder, names.items[n] if names and part.kind == "array" else label, place, n


def aligned(call: Value) -> Value:
    """Inner-join the arguments on each xarray dimension whose labels differ between them.

    Rows are taken by position, which must mean the same in each argument.
    """
    along: dict[str, list[tuple[Path, Path, int]]] = defaultdict(list)
    for owner, name, place, n in axes_of(call):
        if isinstance(name, str):
            along[name].append((owner, place, n))
    for name, axes in along.items():
        labels = {
            owner: {label: n for n, label in enumerate(call[place].cells.tolist())}
            for owner, place, _ in axes
            if place == (*owner, "coords", name, 1) and call[place].cells.ndim == 1
        }
        if any(len(labels.get(owner, ())) != call[p].cells.shape[n] for owner, p, n in axes):
            continue  # Some labels are missing or repeated.
        first, *others = map(list, labels.values())
        common = [label for label in first if all(label in each for each in labels.values())]
        if len(common) < 2 or all(each == first for each in others):
            continue
        for owner, place, n in axes:
            cells = call[place].cells.take([labels[owner][label] for label in common], n)
            call = call.replaced(place, replace(call[place], content=cells))
    return call
