"""Every law, by id. A law is registered by being declared in any module under this package."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import TypeVar

from learnlaws import laws
from learnlaws.laws.law import Law

T = TypeVar("T")


def declared(package: ModuleType, kind: type[T]) -> Iterator[T]:
    """Each such value at the top level of a module under the package, alone or in a tuple."""
    for found in walk_packages(package.__path__, f"{package.__name__}."):
        for value in vars(import_module(found.name)).values():
            group = value if isinstance(value, tuple) else (value,)
            yield from (member for member in group if isinstance(member, kind))


@cache
def all_laws() -> dict[str, Law[object, object]]:
    """The laws in the order of their ids.

    >>> all_laws()["noise.mean-zero"].statement
    'The noise has mean zero at every x.'
    """
    by_id: dict[str, Law[object, object]] = {}
    for law in declared(laws, Law):
        if by_id.setdefault(law.id, law) is not law:
            raise ValueError(f"two laws have the id {law.id!r}")
    return dict(sorted(by_id.items()))
