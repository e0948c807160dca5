"""A target with its options and known deviations, as a test file or pyproject.toml lists it."""

from collections.abc import Mapping
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from learnlaws.files.entries import shown, suggestion
from learnlaws.verify.deviations import Judged
from learnlaws.verify.run import Progress, Verification
from learnlaws.verify.target import CannotVerify


@dataclass(frozen=True)
class Unverified:
    """A target that has no report, and why."""

    target: str
    error: str
    exit_code = 2

    def to_json(self) -> dict[str, Any]:
        return {"target": self.target, "error": self.error, "results": []}


@dataclass(frozen=True, eq=False)
class Job:
    """`options` are those of `Verification`, and paths are relative to `folder`.

    `partial` says that the deviations may name laws of the user's own that this run leaves out.
    """

    target: Any
    options: Mapping[str, Any] = field(default_factory=dict)
    deviations: Mapping[str, str] = field(default_factory=dict)
    folder: Path = field(default_factory=Path.cwd)
    partial: bool = False

    @property
    def own_laws(self) -> list[Any]:
        named = (*self.options.get("laws", ()), *self.options.get("extra", ()))
        return [law for law in named if not isinstance(law, str) or ":" in law]

    def open(self) -> Verification:
        with chdir(self.folder):
            verification = Verification(self.target, **self.options)
        known = [*verification.kind.laws, *verification.own_laws]
        for law in self.deviations:
            if law not in known and not self.partial:
                verification.close()
                hint = suggestion(law, known) or f" (it has {', '.join(known)})"
                name = verification.subject.target.name
                raise CannotVerify(f"the deviation {shown(law)} names no law of {name}{hint}")
        return verification

    def run(self, progress: Progress | None = None) -> Judged:
        """Every law. After Ctrl-C, the report goes as far as it had got."""
        with self.open() as verification, chdir(self.folder):
            finished = verification.run_all(progress)
        return Judged(verification.report(interrupted=not finished), self.deviations)
