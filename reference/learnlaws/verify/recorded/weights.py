"""Find candidate weights among the values of a call. Experiments confirm them later."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learnlaws.verify.recorded.values import MAIN, SELF, Path, Value
from learnlaws.verify.subject.names import may_be_weights


@dataclass(frozen=True)
class WeightsLocation:
    """Candidate weights. `path` leads to an array, a dictionary of class weights, or None.

    `argument` holds or names them. They are `named` if a parameter, not just a key, says so.
    """

    path: Path
    argument: Path
    named: bool

    @property
    def name(self) -> str:
        """The name of the argument or column."""
        return str(self.argument[-1])


def weights_in(call: Value, weight_arg: str | None = None) -> list[WeightsLocation]:
    """Return the weights that were passed, or else the weight parameters that were left at None."""
    found = {each.path: each for each in reversed(list(_candidates(call, weight_arg)))}
    given = [each for each in reversed(found.values()) if call[each.path].kind != "literal"]
    return given or list(found.values())


def _candidates(call: Value, weight_arg: str | None) -> Iterator[WeightsLocation]:
    """Yield candidates from parameters first, then from columns and keys."""
    values = [each for step in (MAIN, SELF) for each in call[(step,)].walk((step,))]
    for path, value in values:
        for key, part in value.parts.items() if value.has_arguments else ():
            if may_be_weights(key, weight_arg):
                argument = (*path, key)
                column = part.content if part.kind == "literal" else None
                places = [argument]
                if isinstance(column, str):
                    places = [(*p, column) for p, v in values if _is_table(v) and column in v.parts]
                found = (_numbers(call, place) for place in places)
                yield from (WeightsLocation(place, argument, True) for place in found if place)
    for path, value in values:
        for key in value.parts if _is_table(value) else ():
            place = may_be_weights(key, weight_arg) and _numbers(call, (*path, key))
            if place and call[place].kind == "array":
                yield WeightsLocation(place, (*path, key), bool(weight_arg))


def _is_table(value: Value) -> bool:
    return value.kind in ("dict", "records")


def _numbers(call: Value, path: Path) -> Path | None:
    value = call[path]
    if value.kind == "literal":  # Only the method's own are worth filling in.
        return path if value.content is None and len(path) == 2 and path[0] == MAIN else None
    if value.kind == "dict" and value.parts:
        numbers = (part.content for part in value.parts.values())
        return path if all(type(number) in (int, float) for number in numbers) else None
    is_data = (
        value.kind == "array" or value.is_container or (path[-2] == 0 and value.kind == "tuple")
    )
    for place, array in value.arrays(path).items() if is_data else ():
        cells = array.cells
        is_numeric = cells.dtype.kind in "biuf" or (
            cells.dtype.kind == "O" and all(isinstance(x, int | float) for x in cells.flat)
        )
        return place if is_numeric and np.size(cells) > 1 else None
    return None
