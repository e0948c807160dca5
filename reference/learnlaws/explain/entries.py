"""One entry for each definition and each law, gathered from where they are declared."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from learnlaws import definitions
from learnlaws.explain import sessions
from learnlaws.explain.assumptions import OF_MODULES
from learnlaws.laws.law import Law
from learnlaws.laws.registry import all_laws
from learnlaws.verify.kinds import KINDS


@dataclass(frozen=True)
class Definition:
    """`session` is its example, as statements to run; without one, its first law's is shown."""

    name: str
    code: Any
    laws: tuple[Law, ...]
    session: tuple[str, ...]

    @property
    def module(self) -> str:
        return str(self.code.__module__).removeprefix("learnlaws.").removeprefix("definitions.")

    @property
    def statement(self) -> str:
        return (inspect.getdoc(self.code) or "").partition(">>>")[0].strip()

    @property
    def assumes(self) -> str:
        return OF_MODULES.get(self.module.partition(".")[0], "")


@dataclass(frozen=True)
class Claim:
    """A law of our own definitions, of the `kinds` of subject that are verified, or of both."""

    name: str
    statement: str
    law: Law | None
    kinds: tuple[str, ...]

    @property
    def assumes(self) -> str:
        if self.law and self.law.assumes:
            return self.law.assumes
        return KINDS[self.kinds[0]].assumes.get(self.name, "") if self.kinds else ""


Entry = Definition | Claim


@cache
def claims() -> dict[str, Claim]:
    ours = all_laws()
    statements = {id: text for kind in KINDS.values() for id, text in kind.laws.items()}
    statements |= {id: law.statement for id, law in ours.items()}
    return {
        id: Claim(id, text, ours.get(id), tuple(k for k, kind in KINDS.items() if id in kind.laws))
        for id, text in sorted(statements.items())
    }


def owner(about: Any) -> Any:
    """The definition that a law is about: a method counts as its class."""
    return getattr(import_module(about.__module__), about.__qualname__.partition(".")[0])


@cache
def defined() -> dict[str, Definition]:
    """Each public function or class that has an example or a law. The rest are their parts."""
    found: dict[str, Definition] = {}
    for code in dict.fromkeys([*_public(), *(owner(law.about) for law in all_laws().values())]):
        laws = tuple(law for law in all_laws().values() if owner(law.about) is code)
        name = code.__name__
        if name in found:
            name = f"{code.__module__.rpartition('.')[2]}.{name}"
        session = sessions.written(name) or sessions.doctest_of(code)
        if laws or session:
            found[name] = Definition(name, code, laws, session)
    return found


def everything() -> list[Entry]:
    return [*defined().values(), *claims().values()]


def definition_of(law: Law) -> Definition:
    return next(entry for entry in defined().values() if entry.code is owner(law.about))


def _public() -> Iterator[Any]:
    for module in walk_packages(definitions.__path__, f"{definitions.__name__}."):
        for name, value in vars(import_module(module.name)).items():
            is_code = inspect.isfunction(value) or inspect.isclass(value)
            if is_code and value.__module__ == module.name and not name.startswith("_"):
                yield value
