"""Import a target. This runs in the worker process."""

import pkgutil
import sys
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeAlias

from learnlaws.verify.subject.target import CannotVerify

Foreign: TypeAlias = Any
"""An object of the code under test."""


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
    sys.path.insert(0, str(path.parent))
    module = module_from_spec(spec)
    # Dataclasses and pickling look a module up by name.
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    return attrgetter(attribute)(module)
