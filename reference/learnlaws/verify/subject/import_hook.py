"""Call back once a module has been imported. Standard library only."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


class ImportHook:
    """A finder for `sys.meta_path`. It leaves the finding to those that come after it."""

    def __init__(
        self, is_wanted: Callable[[ModuleSpec], bool], imported: Callable[[ModuleType], None]
    ) -> None:
        self._is_wanted, self._imported = is_wanted, imported

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        specs = (f.find_spec(name, path, target) for f in later if hasattr(f, "find_spec"))
        spec = next(filter(None, specs), None)
        loader = spec and self._is_wanted(spec) and spec.loader
        if loader and getattr(loader, "name", None) == name:  # It serves no other module.
            execute = loader.exec_module

            def exec_module(module: ModuleType) -> None:
                vars(loader).pop("exec_module", None)
                execute(module)
                self._imported(module)

            vars(loader)["exec_module"] = exec_module
        return spec
