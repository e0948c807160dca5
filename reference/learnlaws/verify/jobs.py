"""A target with its options, as a command line, a test file or pyproject.toml gives it."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path

from learnlaws.laws.law import Json
from learnlaws.verify.catalogue import LAWS, AnyLaw
from learnlaws.verify.deviations import Deviation
from learnlaws.verify.run import Verification


@dataclass(frozen=True, eq=False)
class Job:
    """`options` are those of `verify`, and paths are relative to `folder`.

    `partial` says that the deviations may name laws of the user's own that this run leaves out.
    """

    target: object
    options: Mapping[str, Json] = field(default_factory=dict)
    deviations: Mapping[str, Deviation] = field(default_factory=dict)
    folder: Path = field(default_factory=Path.cwd)
    partial: bool = False

    @property
    def own_laws(self) -> list[str | AnyLaw]:
        named = (*self.options.get("laws", ()), *self.options.get("extra", ()))
        return [law for law in named if not isinstance(law, str) or ":" in law]

    def open(self) -> Verification:
        with chdir(self.folder):
            return Verification(self.target, **self.options, deviations=self._declared())

    def _declared(self) -> Mapping[str, Deviation]:
        if not self.partial:
            return self.deviations
        from learnlaws.verify.own_laws import load_law

        laws = [*map(load_law, self.own_laws), *(law for laws in LAWS.values() for law in laws)]
        return {law.id: self.deviations[law.id] for law in laws if law.id in self.deviations}
