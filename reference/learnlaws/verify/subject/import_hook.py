"""Call back once a module has been imported. Standard library only."""

import copy
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


class ImportHook:
    """A finder for `sys.meta_path` that delegates to the later ones, and wraps their loader."""

    def __init__(
        self, is_wanted: Callable[[ModuleSpec], bool], imported: Callable[[ModuleType], None]
    ) -> None:
        self._is_wanted, self._imported = is_wanted, imported

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Return the usual spec, with the callback attached if the module is wanted."""
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (f.find_spec(name, path, target) for f in later if hasattr(f, "find_spec"))
        spec = next(filter(None, specs), None)
        loader = spec and self._is_wanted(spec) and spec.loader
        # A class, such as the importer of built-in modules, cannot be copied.
        if spec and loader and hasattr(loader, "exec_module") and not isinstance(loader, type):

            def exec_module(module: ModuleType) -> None:
                spec.loader = module.__loader__ = loader
                loader.exec_module(module)
                self._imported(module)

            spec.loader = copy.copy(loader)  # One loader serves every module of a zip file.
            getattr(spec.loader, "__dict__", {})["exec_module"] = exec_module
        return spec
