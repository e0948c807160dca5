"""What a kind of subject has to provide. Each module in `kinds` declares one, as KIND."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from learnlaws.verify.engine import Check
from learnlaws.verify.loading import Loaded
from learnlaws.verify.subject import Subject
from learnlaws.verify.target import Traits


@dataclass(frozen=True)
class Options:
    seed: int = 0
    matches: str | None = None
    domain: str | None = None
    cases: int | None = None

    @property
    def first_seed(self) -> int:
        """The subject's seeds count up from here, so that two runs share none."""
        return self.seed * 100_000 % 2**30


@dataclass(frozen=True)
class Skip:
    """The law does not apply to this subject."""

    reason: str


class Unanswered(Exception):
    """The subject answered none of the first, plain requests, so that no law can be run."""


@dataclass(frozen=True)
class Plan:
    """How to run each law on one subject, given the law's id."""

    check: Callable[[str], Check | Skip]
    domain: str = ""


@dataclass(frozen=True)
class Kind:
    """`laws` maps ids to statements, and `fits` says whether a signature is plainly of this kind.

    `fields` are those of a request. `call` runs in the subject's process, and turns a request
    into a call. `plan` runs in ours, and so does `replay`, given a law and a saved input.

    `assumes` and `examples` are what `learnlaws explain` shows, by law. An example is Python, one
    statement a line.
    """

    name: str
    laws: Mapping[str, str]
    fields: tuple[str, ...]
    fits: Callable[[Traits], bool]
    call: Callable[[Loaded, Mapping[str, Any]], Any]
    plan: Callable[[Subject, Options], Plan]
    replay: Callable[[Subject, Options, str, Mapping[str, Any]], Check]
    assumes: Mapping[str, str] = field(default_factory=dict)
    examples: Mapping[str, str] = field(default_factory=dict)
