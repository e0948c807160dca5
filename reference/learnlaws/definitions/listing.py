"""Collections as lists, whether they come as iterators, numpy arrays or pandas series."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

MAX_LISTED = 100_000


def listed(values: Iterable[T], name: str) -> list[T]:
    """The values, read once. An endless iterator is refused."""
    if hasattr(values, "columns"):  # Iterating over a data frame gives its column names.
        raise ValueError(f"the {name} are a data frame: give one column, or a list of its rows")
    try:
        iterator = iter(values)
    except TypeError:
        raise ValueError(f"the {name} must be a collection, not {values!r}") from None
    found = list(islice(iterator, MAX_LISTED + 1))
    if len(found) > MAX_LISTED:
        raise ValueError(f"the limit is {MAX_LISTED:,} {name}")
    return found


def plain(value: object) -> object:
    """The value with its arrays and lists as tuples, so that == gives one answer."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return tuple(map(plain, value)) if isinstance(value, list | tuple) else value
