"""A target with its options, from a command line, a test file or pyproject.toml."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import chdir, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from learnlaws.verify.catalogue import LAWS, AnyLaw
from learnlaws.verify.deviations import Deviation, covered
from learnlaws.verify.results import Report, TargetResult, Unverified
from learnlaws.verify.run import Options, Progress, Verification
from learnlaws.verify.subject.target import CannotVerify, Target

OUT_OF_MEMORY = "The verifier ran out of memory."


@dataclass(frozen=True, eq=False)
class Job:
    """One target to verify. `options` are those of `verify`; paths are relative to `folder`.

    If `partial`, the deviations may name user-defined laws that this run leaves out. `error` is why
    it cannot run, if that is already known. It `has_examples` if it was discovered in a module and
    its docstrings contain calls. It `is_of_suite` if it belongs in a conformance table.
    """

    target: object
    options: Options = field(default_factory=Options)
    deviations: Mapping[str, Deviation] = field(default_factory=dict)
    folder: Path = field(default_factory=Path.cwd)
    partial: bool = False
    error: str = ""
    has_examples: bool = False
    is_of_suite: bool = False

    @property
    def name(self) -> str:
        """The target as text."""
        return Target(self.target).name

    @property
    def own_laws(self) -> list[str | AnyLaw]:
        """The user-defined laws among its options."""
        named = (*self.options.get("laws", ()), *self.options.get("extra", ()))
        return [law for law in named if not isinstance(law, str) or ":" in law]

    @property
    def inputs(self) -> list[Path]:
        """Every path that the job could name as an input. Most of them do not exist."""
        words = [self.name, *(law for law in self.own_laws if isinstance(law, str))]
        words += [word.rpartition(":")[0] for word in words]
        with suppress(CannotVerify):  # It is reported when the target is run.
            command = Target(self.target).command
            words += [*command, *(word.partition("=")[2] for word in command)]
            words += filter(None, map(shutil.which, command[:1]))
        words += [v for v in (self.options.get("params") or {}).values() if isinstance(v, str)]
        tied = (file for deviation in self.deviations.values() for file in deviation.files)
        return [*(self.folder / word for word in words), *tied]

    def open(self) -> Verification:
        """Load the target. Raises CannotVerify."""
        if self.error:
            raise CannotVerify(self.error)
        with chdir(self.folder):
            return Verification(self.target, **self.options | {"deviations": self._declared()})

    def run(
        self,
        progress: Progress | None = None,
        reached: Callable[[Report, int], None] = lambda report, count: None,
    ) -> TargetResult:
        """Run every law. After Ctrl-C or a MemoryError, return the partial report.

        `reached` is called with the report so far, and the number of its verdicts that are final.
        """
        remarks = []
        try:
            with self.open() as run, chdir(self.folder):
                try:
                    finished = run.run_all(
                        progress, lambda n: reached(run.report(interrupted=True), n)
                    )
                except MemoryError:
                    finished, remarks = False, [OUT_OF_MEMORY]
        except ValueError as error:
            return Unverified(self.name, str(error))
        except KeyboardInterrupt:
            return Unverified(self.name, interrupted=True)
        report = run.report(interrupted=not finished)
        return replace(report, remarks=(*report.remarks, *remarks))

    def _declared(self) -> Mapping[str, Deviation]:
        if not self.partial:
            return self.deviations
        from learnlaws.verify.own_laws import load_law

        laws = [*map(load_law, self.own_laws), *(law for laws in LAWS.values() for law in laws)]
        ids = [law.id for law in laws]
        return {name: each for name, each in self.deviations.items() if covered(name, ids)}
