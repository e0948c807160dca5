"""Import a target. This runs in the worker process."""

import ast
import pkgutil
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from learnlaws.verify.subject.homework import UNLOADED, load_homework
from learnlaws.verify.subject.target import CannotVerify, Target

Foreign: TypeAlias = Any
"""An object of the code under test."""


def subject_of(target: Target) -> Foreign:
    if not target.homework:
        return resolve(target.source) if isinstance(target.source, str) else target.source
    place, attribute = target.homework
    name = attribute.partition(".")[0]
    sys.dont_write_bytecode = True  # It would go into the folder that was handed in.
    module = load_homework(place, name)
    if not hasattr(module, name) and (why := getattr(module, UNLOADED).get(name)):
        raise CannotVerify(why)
    if not hasattr(module, name):
        raise CannotVerify(f"it defines no {name!r}")
    return attrgetter(attribute)(module)


def resolve(source: str) -> Foreign:
    place, _, attribute = source.rpartition(":")
    if not place or not attribute:
        raise CannotVerify(
            "a target is written module:attribute, path.py:attribute, or exec:COMMAND"
        )
    if not place.endswith(".py"):
        return pkgutil.resolve_name(source)
    path = Path(place).resolve()
    spec = spec_from_file_location(path.stem, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise CannotVerify(f"there is no file {place}")
    if found := package_of(path):
        return attrgetter(attribute)(_imported(path, *found))
    sys.path.insert(0, str(path.parent))
    module = module_from_spec(spec)
    # Dataclasses and pickling look a module up by name.
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return attrgetter(attribute)(module)


def package_of(path: Path) -> tuple[Path, str] | None:
    """The folder to import a file from, and its full name, if it imports from its own package.

    Any other file is run by itself, so that its package need not even be importable.
    """
    try:
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
    except (OSError, SyntaxError, ValueError):  # Running it reports that.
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
    if not count or not (depth or names_its_package):
        return None
    return folders[count], ".".join(parts).removesuffix(".__init__")


def _has_init(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def _imported(path: Path, root: Path, name: str) -> Foreign:
    sys.path.insert(0, str(root))
    sys.path.append(str(path.parent))  # It may also import a neighbour by its bare name.
    module = import_module(name)
    if Path(module.__file__ or "").resolve() != path:
        raise CannotVerify(f"another {name} is imported in its place: {module.__file__}")
    return module
