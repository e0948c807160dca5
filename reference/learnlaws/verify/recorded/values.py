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
        f"scipy.sparse:{layout}_{kind}": f"scipy.sparse.{layout}_{kind}"
        for layout in ("csr", "csc", "coo", "bsr", "lil", "dok", "dia")
        for kind in ("array", "matrix")
    },
    "torch:tensor": "torch.tensor",
}


@dataclass(frozen=True, eq=False)
class Value:
    """A node of a recorded call. What `content` and `name` hold depends on the kind.

    literal: the value itself.
    array: a numpy array. `name` is "list" or "tuple" if it was one, or else a dtype for its cells.
    With a name in RAGGED, it was a list of lists or arrays, and each cell is a row as JSON.
    list, tuple, dict: their `parts`.
    records: a list of dictionaries, stored as columns.
    object: a pickle. `name` is module:attribute, or else its type in <>. It may have a `length`.
    call: such an object, called on the `parts`.
    state: such a class, and an instance's attributes.
    method: the method `name`, called on the `parts`. Without a name, the object itself is called.

    The first `positional` parts are passed by position. An array's `substitute` replaces its
    entries by pseudonyms, or by their positions. `id` stays the same when a value is changed or
    moved.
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
        """True for a call that only builds a data container, such as a DataFrame."""
        return self.kind == "call" and self.name in CONTAINERS

    @property
    def is_lookup(self) -> bool:
        """True for a dictionary of scalars, such as a limit for each customer."""
        return self.kind == "dict" and all(part.kind == "literal" for part in self.parts.values())

    @property
    def has_arguments(self) -> bool:
        """True if its parts are arguments to the user's code."""
        return self.kind in ("method", "call") and not self.is_container

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, "Value"]]:
        """Yield this value and all its descendants, each with its path."""
        yield path, self
        for key, part in self.parts.items():
            yield from part.walk((*path, key))

    def arrays(self, path: Path = ()) -> dict[Path, "Value"]:
        """Return the arrays in this tree, by path."""
        return {place: value for place, value in self.walk(path) if value.kind == "array"}

    def mapped(self, change: Callable[[Path, "Value"], "Value | None"], path: Path = ()) -> "Value":
        """Apply a change to every descendant, dropping those for which it returns None."""
        parts = {}
        for key, part in self.parts.items():
            if changed := change((*path, key), part):
                parts[key] = changed.mapped(change, (*path, key))
        return replace(self, parts=parts)

    def replaced(self, path: Path, new: "Value | None") -> "Value":
        """Replace the value at a path, or drop it if `new` is None."""
        return self.mapped(lambda place, value: new if place == path else value)

    def with_parts(self, parts: Mapping[Key, "Value"]) -> "Value":
        """Add or replace direct parts."""
        return replace(self, parts={**self.parts, **parts})


def container(name: str, /, *positional: Value, **named: Value) -> Value:
    """Build the call of a container's constructor."""
    parts = dict[Key, Value]([*enumerate(positional), *named.items()])
    return Value("call", name=name, parts=parts, positional=len(positional))


def literal(value: object) -> Value:
    """Wrap a scalar, or a short list of them."""
    return Value("literal", value)
