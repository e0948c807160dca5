"""One entry for each definition and each law, gathered from where they are declared."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import FunctionType
from typing import TypeAlias

from learnlaws import definitions, exact
from learnlaws.explain import sessions
from learnlaws.explain.assumptions import OF_MODULES
from learnlaws.laws.kinds import Kind, kinds
from learnlaws.laws.law import Law
from learnlaws.laws.registry import all_laws
from learnlaws.verify.adapters import adapters
from learnlaws.verify.catalogue import laws_for

Code: TypeAlias = type | FunctionType


@dataclass(frozen=True)
class Definition:
    """`session` is its example, as statements to run; without one, its first law's is shown."""

    name: str
    code: Code
    laws: tuple[Law[object, object], ...]
    session: tuple[str, ...]

    @property
    def module(self) -> str:
        """Its module, less the package."""
        return str(self.code.__module__).removeprefix("learnlaws.").removeprefix("definitions.")

    @property
    def statement(self) -> str:
        """Its docstring, up to the doctest."""
        return (inspect.getdoc(self.code) or "").partition(">>>")[0].strip()

    @property
    def assumes(self) -> str:
        """What its module assumes."""
        return OF_MODULES.get(self.module.partition(".")[0], "")


@dataclass(frozen=True)
class Claim:
    """A law, and the `kinds` of subject that the verifier runs it on."""

    law: Law[object, object]
    kinds: tuple[str, ...]

    @property
    def name(self) -> str:
        """The law's id."""
        return self.law.id

    @property
    def statement(self) -> str:
        """What the law claims."""
        return self.law.statement

    @property
    def assumes(self) -> str:
        """What the law assumes."""
        return self.law.assumes


Entry = Definition | Claim


@cache
def claims() -> dict[str, Claim]:
    """Every law, by id."""
    verified = {kind: laws_for(adapter) for kind, adapter in adapters().items()}
    return {
        id: Claim(law, tuple(kind for kind, laws in verified.items() if id in laws))
        for id, law in all_laws().items()
    }


def owner(about: object) -> Code:
    """The definition that a law is about: a method counts as its class."""
    name = str(getattr(about, "__qualname__", "")).partition(".")[0]
    found: Code = getattr(import_module(about.__module__), name)
    return found


@cache
def defined() -> dict[str, Definition]:
    """Each public function or class that has an example or a law. The rest are their parts."""
    found: dict[str, Definition] = {}
    for code in dict.fromkeys(
        [*_public(), *(owner(law.definition) for law in all_laws().values())]
    ):
        laws = tuple(law for law in all_laws().values() if owner(law.definition) is code)
        name = code.__name__
        if name in found:
            name = f"{code.__module__.rpartition('.')[2]}.{name}"
        session = sessions.doctest_of(code)
        if laws or session:
            found[name] = Definition(name, code, laws, session)
    return found


def everything() -> list[Entry]:
    """The definitions, then the laws."""
    return [*defined().values(), *claims().values()]


def definition_of(law: Law[object, object]) -> Definition:
    """The definition that the law is about."""
    return next(entry for entry in defined().values() if entry.code is owner(law.definition))


def kinds_of(entry: Entry) -> list[Kind]:
    """The kinds that compare code with this definition or its methods, or that run this law."""
    if isinstance(entry, Claim):
        return [k for k in kinds().values() if any(law.id == entry.name for law in k.laws)]
    return [kind for kind in kinds().values() if owner(kind.function) is entry.code]


def _public() -> Iterator[Code]:
    packages = definitions, exact
    for module in (m for p in packages for m in walk_packages(p.__path__, f"{p.__name__}.")):
        for name, value in vars(import_module(module.name)).items():
            is_code = inspect.isfunction(value) or inspect.isclass(value)
            if is_code and value.__module__ == module.name and not name.startswith("_"):
                yield value
