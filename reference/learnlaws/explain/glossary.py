"""The terms of the chapters, in English and Chinese. They are written in `glossary.toml`."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pkgutil import resolve_name


@dataclass(frozen=True)
class Chapter:
    """A chapter, and the name of its file in docs/chapters."""

    number: int
    title: str
    page: str


@dataclass(frozen=True)
class Term:
    """An entry of the glossary. `code` names its definitions, and `also` its synonyms."""

    chapter: Chapter
    name: str
    simplified: str
    traditional: str
    meaning: str
    notation: str = ""
    code: Sequence[str] = ()
    also: Sequence[str] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Every name, in any language."""
        return self.name, self.simplified, self.traditional, *self.also

    @property
    def objects(self) -> list[object]:
        """What the names in `code` stand for."""
        return [resolve_name(f"learnlaws.definitions.{name}") for name in self.code]


@cache
def terms() -> tuple[Term, ...]:
    """Every term, in the order in which the chapters define them."""
    source = files("learnlaws.explain").joinpath("glossary.toml").read_text(encoding="utf-8")
    return tuple(
        Term(Chapter(number, chapter["title"], chapter["page"]), **term)
        for number, chapter in enumerate(tomllib.loads(source)["chapters"], start=1)
        for term in chapter["terms"]
    )
