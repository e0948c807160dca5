"""One module for each calling convention.

A module that sets ADAPTER is discovered automatically.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from learnlaws.verify.adapters.adapter import Adapter


@cache
def adapters() -> dict[str, type[Adapter]]:
    """Return the adapter classes, by kind."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    found = (module.ADAPTER for module in modules if hasattr(module, "ADAPTER"))
    return {adapter.kind: adapter for adapter in found}
