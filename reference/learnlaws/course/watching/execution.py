"""Execute a submission's scripts, and calls of its functions, under a `Watcher`."""

import __future__

import ast
import builtins
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from learnlaws.course.source import is_definition, is_setting, read_cells
from learnlaws.course.watching.data import Data
from learnlaws.course.watching.environment import ANSWER, Environment
from learnlaws.course.watching.instrument import WATCHER, Instrumenter, Site
from learnlaws.course.watching.loops import Limits, Stop
from learnlaws.course.watching.stubs import PLOTTING, Stub, lenient_import
from learnlaws.course.watching.trace import Error, Trace
from learnlaws.course.watching.watcher import Watcher


class Statement(NamedTuple):
    """One at the top level. A definition or a setting can run without the script around it."""

    cell: str
    code: CodeType
    is_definition: bool
    is_setting: bool


class Program(Loader, MetaPathFinder):
    """A submission, in the process that grades it. It also imports the submission's own modules.

    `folders` are where those may be. Lines of a file other than `main` are given with its name.
    """

    def __init__(
        self, folders: Sequence[Path], main: Path | None, environment: Environment
    ) -> None:
        self.sites: list[Site] = []
        self.environment, self._folders, self._main = environment, folders, main
        self.syntax_errors: list[str] = []
        """In the scripts, and in the cells that define something."""
        self.missing: set[str] = set()
        """The modules that it imports, and are not installed."""
        self._places: dict[str, str] = {}
        self._imported: set[str] = set()
        self._whole, self._watcher = True, self._new_watcher(Limits(1))
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "get_ipython": Stub("IPython"),
        }
        self._builtins |= {"xrange": range, "display": print}
        self._builtins |= dict.fromkeys(("input", "raw_input"), lambda *prompt: ANSWER)
        self.statements, self._cells = cache(self._statements), cache(read_cells)
        sys.meta_path.insert(0, self)

    def text(self, path: Path) -> str:
        """All the code of one of its files."""
        return "\n".join(cell.text for cell in self._cells(path))

    def run(
        self,
        path: Path,
        data: Data,
        limits: Limits,
        arguments: Sequence[str] = (),
        call: str = "",
        names: Mapping[str, object] | None = None,
    ) -> Trace:
        """Run the file as a script; or load its definitions, and run `call` on `names`."""
        self._watcher = watcher = self._new_watcher(limits)
        self.environment.start(data)
        sys.argv = [str(path), *arguments]
        with suppress(Stop):
            module = self._load(path, whole=not call)
            if call:
                watcher.trace.errors.clear()
                with self._errors_recorded():
                    scope = {"homework": module, WATCHER: watcher, **(names or {})}
                    exec(compile(call, "call", "exec"), scope)
        watcher.flush()
        watcher.trace.end = watcher.time
        return watcher.trace

    def load(self, path: Path) -> ModuleType:
        """The file as a new module, with its definitions and settings but not its script."""
        self._watcher = self._new_watcher(Limits(1))
        self.environment.start(Data())
        with suppress(Stop):
            self._load(path, whole=False)
        return sys.modules["__main__"]

    def _new_watcher(self, limits: Limits) -> Watcher:
        return Watcher(self.sites, limits, lambda: self.environment.size)

    def _load(self, path: Path, *, whole: bool) -> ModuleType:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)
        self._whole, self._folders = whole, [*dict.fromkeys([path.parent, *self._folders])]
        sys.modules["__main__"] = module = ModuleType("__main__")
        self._fill(module, path)
        return module

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        folders = [str(folder) for folder in self._folders]
        is_own = not path or name.rpartition(".")[0] in self._imported
        spec = PathFinder.find_spec(name, path or folders) if is_own else None
        if not spec or (spec.origin or ".py")[-3:] != ".py" or name in sys.stdlib_module_names:
            return None
        if not spec.origin and not path and PathFinder.find_spec(name):  # A folder of that name.
            return None
        self._imported.add(name)
        spec.loader = self if spec.origin else spec.loader
        return spec

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        self._fill(module, Path(module.__spec__.origin or ""))

    def _import(self, name: str, *arguments: Any, **keywords: Any) -> object:
        if name == "requests":
            return self.environment.requests()
        if name in ("learnlaws.course", "learnlaws.verify"):  # An adapter's import.
            return SimpleNamespace(load_homework=self._load_for_adapter)
        module = lenient_import(name, *arguments, **keywords)
        if isinstance(module, Stub) and module.__name__ not in PLOTTING:
            self.missing.add(module.__name__)
        return module

    def _load_for_adapter(self, path: str | Path, name: str | None = None) -> ModuleType:
        whole, self._whole = self._whole, False
        self._fill(module := ModuleType(Path(path).stem), Path(path).resolve())
        self._whole = whole
        return module

    def _fill(self, module: ModuleType, path: Path) -> None:
        """After an error, the rest of a script or of a cell gives only its definitions."""
        names, failed = vars(module), set[str]()
        names.update(
            {"__file__": str(path), "__builtins__": self._builtins, WATCHER: self._watcher}
        )
        for each in self.statements(path):
            runs_script = self._whole and each.cell not in failed
            if runs_script or each.is_definition or (each.is_setting and not self._whole):
                errors = len(self._watcher.trace.errors)
                with self._errors_recorded():
                    exec(each.code, names)
                if len(self._watcher.trace.errors) > errors:
                    failed.add(each.cell)

    @contextmanager
    def _errors_recorded(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frames = traceback.walk_tb(error.__traceback__)
            own = [(self._places.get(frame.f_code.co_filename), n) for frame, n in frames]
            places = [f"{at}line {n}" for at, n in own if at is not None]
            if not isinstance(error, SystemExit) or error.code:
                self._watcher.trace.errors.append(Error(self._watcher.time, places, error))
            elif self._whole:
                raise Stop from None

    def _statements(self, path: Path) -> list[Statement]:
        found, name = [], "" if path == self._main else f"{path.name}, "
        for cell in self._cells(path):
            self._places[file := f"{path}{cell.place and ', '}{cell.place}"] = name + cell.place
            try:
                nodes = cell.parse().body
                for node in nodes:
                    kind = is_definition(node), is_setting(node)
                    tree = ast.Module([node], [])
                    tree = Instrumenter(self.sites, path.name, name + cell.place).visit(tree)
                    code = compile(
                        ast.fix_missing_locations(tree),
                        file,
                        "exec",
                        __future__.annotations.compiler_flag,
                    )
                    found.append(Statement(cell.place, code, *kind))
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                line = f"{name}{cell.place}line {getattr(error, 'lineno', None) or 1}"
                if not cell.place or "def " in cell.text:
                    self.syntax_errors.append(f"{line}: {getattr(error, 'msg', error)}")
        return found
