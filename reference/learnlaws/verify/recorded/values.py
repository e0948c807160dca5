"""A call as a tree of values. Its leaves are arrays, literals and pickled objects."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

if TYPE_CHECKING:
    import numpy as np

Key: TypeAlias = str | int | float
Path: TypeAlias = tuple[Key, ...]
Substitute: TypeAlias = Literal["", "pseudonyms", "positions"]
Kind: TypeAlias = Literal[
    "literal", "array", "list", "tuple", "dict", "records", "object", "call", "state", "method"
]

SELF, MAIN, ATTRIBUTE = "self", "main", -1
RAGGED = ("lists", "arrays")
ALIASES = {"numpy": "np", "pandas": "pd", "polars": "pl", "xarray": "xr"}
# These only hold data, so a saved counterexample may name them.
CONTAINERS = {
    "numpy.ma:masked_array": "np.ma.masked_array",
    **{f"pandas:{n}": f"pd.{n}" for n in ("DataFrame", "Series", "Index", "array", "Categorical")},
    "pandas:MultiIndex.from_arrays": "pd.MultiIndex.from_arrays",
    **{f"polars:{name}": f"pl.{name}" for name in ("DataFrame", "Series")},
    **{f"xarray:{name}": f"xr.{name}" for name in ("DataArray", "Dataset")},
    **{
        f"scipy.sparse:{layout}_{sort}": f"scipy.sparse.{layout}_{sort}"
        for layout in ("csr", "csc", "coo", "bsr", "lil", "dok", "dia")
        for sort in ("array", "matrix")
    },
    "torch:tensor": "torch.tensor",
}


@dataclass(frozen=True, eq=False)
class Value:
    """What `content` and `name` hold depends on the kind.

    literal: the value itself.
    array: a numpy array; `name` is "list" or "tuple" if it was one, or else a dtype for its cells.
    Under a name in RAGGED, it was a list of lists or of arrays, and each cell is a row as JSON.
    list, tuple, dict: their `parts`.  records: a list of dictionaries, held as its columns.
    object: a pickle; `name` is module:attribute if it has one, or else its type in <>. It may
    have a `length`.
    call: such an object, called on the `parts`.  state: such a class, and an instance's attributes.
    method: the method `name`, called on the `parts`. Without a name, the object itself is called.

    The first `positional` parts are passed by position. An array may be given with a `substitute`:
    a pseudonym for each name or id, or just the positions of its entries. `id` stays the same when
    a value is changed or moved.
    """

    kind: Kind
    content: object = None
    name: str = ""
    parts: Mapping[Key, "Value"] = field(default_factory=dict)
    positional: int = 0
    substitute: Substitute = ""
    length: int = 0
    id: int = field(default_factory=lambda: int.from_bytes(os.urandom(8)))

    def __getitem__(self, path: Path) -> "Value":
        return self.parts[path[0]][path[1:]] if path else self

    @property
    def cells(self) -> "np.ndarray":
        """The content, for a value of the kind "array"."""
        return cast("np.ndarray", self.content)

    @property
    def items(self) -> list[Key]:
        """The content, for a literal list of names."""
        return cast(list[Key], self.content)

    @property
    def is_container(self) -> bool:
        return self.kind == "call" and self.name in CONTAINERS

    @property
    def is_lookup(self) -> bool:
        """Whether it is a dictionary of single values, such as a limit for each customer."""
        return self.kind == "dict" and all(part.kind == "literal" for part in self.parts.values())

    @property
    def has_arguments(self) -> bool:
        """Whether its parts are the arguments of the user's code."""
        return self.kind in ("method", "call") and not self.is_container

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "Value"]]:
        yield path, self
        for key, part in self.parts.items():
            yield from part.walk((*path, key))

    def arrays(self, path: Path = ()) -> dict[Path, "Value"]:
        return {place: value for place, value in self.walk(path) if value.kind == "array"}

    def mapped(self, change: Callable[[Path, "Value"], "Value | None"], path: Path = ()) -> "Value":
        """With each part changed, or left out where the change gives None."""
        parts = {}
        for key, part in self.parts.items():
            if changed := change((*path, key), part):
                parts[key] = changed.mapped(change, (*path, key))
        return replace(self, parts=parts)

    def replaced(self, path: Path, new: "Value | None") -> "Value":
        return self.mapped(lambda place, value: new if place == path else value)

    def with_parts(self, parts: Mapping[Key, "Value"]) -> "Value":
        return replace(self, parts={**self.parts, **parts})


def container(name: str, /, *positional: Value, **named: Value) -> Value:
    parts = dict[Key, Value]([*enumerate(positional), *named.items()])
    return Value("call", name=name, parts=parts, positional=len(positional))


def literal(value: object) -> Value:
    return Value("literal", value)
