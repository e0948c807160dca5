"""The kinds of subject, one a module. A module added here is found by itself."""

from importlib import import_module
from pkgutil import iter_modules

from learnlaws.verify.kind import Kind

_modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
KINDS: dict[str, Kind] = {module.KIND.name: module.KIND for module in _modules}
