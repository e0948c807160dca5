"""Import a target. This runs in the worker process."""

import ast
import pkgutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import ClassVar

from learnlaws.verify.subject.target import CannotVerify, Target


class Lazy(ABC):
    """A target that holds the user's code, and imports it only in the worker."""

    has_own_process: ClassVar[bool] = False

    @abstractmethod
    def __call__(self) -> None:
        """Import it, if that has not been done."""


def subject_of(target: Target) -> object:
    """Import a target, and return the object to test."""
    if isinstance(target.source, Lazy):
        target.source()
    return resolve(target.source) if isinstance(target.source, str) else target.source


def resolve(source: str) -> object:
    """Import module:attribute or path.py:attribute."""
    place, _, attribute = source.rpartition(":")
    if not place or not attribute:
        raise CannotVerify(
            "a target is written module:attribute, path.py:attribute, or exec:COMMAND"
        )
    if not place.endswith(".py"):
        return pkgutil.resolve_name(source)
    return attrgetter(attribute)(module_at(place))


def module_at(place: str) -> ModuleType:
    """Import a module by its name, or by the path of its file."""
    if not place.endswith(".py"):
        return import_module(place)
    path = Path(place).resolve()
    spec = spec_from_file_location(path.stem, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise CannotVerify(f"there is no file {place}")
    if found := package_of(path):
        return _imported(path, *found)
    sys.path.insert(0, str(path.parent))
    module = module_from_spec(spec)
    # Dataclasses and pickling look a module up by name. A worker may have run this file before.
    if getattr(sys.modules.get(path.stem, module), "__file__", None) == str(path):
        sys.modules[path.stem] = module
    spec.loader.exec_module(module)
    return module


def package_of(path: Path) -> tuple[Path, str] | None:
    """Return a file's import root and full module name, if it imports from its own package.

    Any other file is run by itself, so that its package need not even be importable.
    """
    try:
        nodes = list(_unconditional(ast.parse(path.read_bytes())))
    except (OSError, SyntaxError, ValueError, RecursionError):  # Running it reports that.
        return None
    sources = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    depth = max((node.level for node in sources), default=0)
    folders = path.parents
    # A package needs no __init__.py, so the dots of a relative import count too.
    packages = [n for n, folder in enumerate(folders[:-1]) if n < depth or _has_init(folder)]
    count = next(n for n in range(len(folders)) if n not in packages)
    parts = path.relative_to(folders[count]).with_suffix("").parts
    names = [node.module or "" for node in sources]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names_its_package = any(name.partition(".")[0] == parts[0] for name in names)
    if not count or not (depth or (names_its_package and not _is_shadowed(path, parts[0]))):
        return None
    return folders[count], ".".join(parts).removesuffix(".__init__")


def _unconditional(node: ast.AST) -> Iterator[ast.AST]:
    """Yield all its nodes, except imports that are for type checkers or have a fallback."""
    yield node
    is_for_types = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
    handlers = node.handlers if isinstance(node, ast.Try) else []
    has_other = any(isinstance(s, ast.Import | ast.ImportFrom) for h in handlers for s in h.body)
    for child in () if is_for_types else handlers if has_other else ast.iter_child_nodes(node):
        yield from _unconditional(child)


def _is_shadowed(path: Path, package: str) -> bool:
    return path.with_name(f"{package}.py").is_file()


def _has_init(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _imported(path: Path, root: Path, name: str) -> ModuleType:
    sys.path.insert(0, str(root))
    if not _is_shadowed(path, name.partition(".")[0]):
        sys.path.append(str(path.parent))  # It may also import a neighbour by its bare name.
    module = import_module(name)
    if Path(module.__file__ or "").resolve() != path:
        raise CannotVerify(f"another {name} is imported in its place: {module.__file__}")
    return module
