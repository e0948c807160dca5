"""Known deviations: laws that a subject is declared to break, each with a reason."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import ClassVar, NotRequired, Self, TypeAlias, TypedDict

from learnlaws.files.entries import Keys, shown
from learnlaws.files.values import decode
from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Case
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import Gap, gaps
from learnlaws.verify.judge.judge import Fault, is_tie
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.report.result import Counterexample

File: TypeAlias = str | PathLike[str]
TIED = Keys(["reason"], ["counterexample"])


class Tied(TypedDict):
    """A deviation that covers only the faults in some saved counterexamples."""

    reason: str
    counterexample: NotRequired[File | Sequence[File]]


@dataclass(frozen=True)
class Deviation:
    """A validated deviation: its reason, and any counterexample files that it is tied to."""

    reason: str
    files: tuple[Path, ...] = ()


def checked(deviations: object, folder: Path) -> dict[str, Deviation]:
    """Validate deviations and key them by law id. Files are relative to the folder."""
    if not isinstance(deviations, Mapping):
        raise ValueError(f"deviations must give each law a reason, not {shown(deviations)}")
    return {
        getattr(law, "id", str(law)): _deviation(law, given, folder)
        for law, given in deviations.items()
    }


def _deviation(law: object, given: object, folder: Path) -> Deviation:
    if isinstance(given, Deviation):
        return given
    entries = TIED.of(given) if isinstance(given, Mapping) else {"reason": given}
    reason, files = entries["reason"], entries.get("counterexample", [])
    if not isinstance(reason, str) or not reason.strip():
        raise ValueError(f"the deviation {shown(law)} needs a reason, not {shown(reason)}")
    files = files if isinstance(files, list | tuple) else [files]
    paths = tuple(folder / file for file in files if isinstance(file, str | PathLike))
    if len(paths) < len(files):
        raise ValueError(f"the counterexample of {shown(law)} must name a file, or several")
    if paths and "*" in str(law):
        raise ValueError(
            f"a counterexample belongs to one law, so {shown(law)} cannot be tied to it"
        )
    return Deviation(reason, paths)


def covered(name: str, laws: Iterable[str]) -> list[str]:
    """Return the laws that a deviation's name covers. In it, * matches any text.

    >>> covered("weights.*", ["weights.zero", "arguments.form"])
    ['weights.zero']
    """
    pattern = ".*".join(map(re.escape, name.split("*")))
    return [law for law in laws if re.fullmatch(pattern, law)]


@dataclass(frozen=True)
class Symptoms:
    """A violation's signature: how it fails, in which parts of the result, and on what case."""

    manner: str
    parts: frozenset[str]
    tags: frozenset[str]
    rows: int
    depends_on_size: ClassVar[bool] = True
    """True if a case may have to be shrunk to a degenerate one to be recognised."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        """Observe a fault, with extra calls to see whether it is at a tie."""
        seen = cls.from_cache(experiment, case, fault)
        could_be_tie = seen.manner == "value" and not fault.shift
        at_tie = could_be_tie and is_tie(experiment.measure(case), fault.gap)
        return replace(seen, manner="tie") if at_tie else seen

    @classmethod
    def from_cache(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        """Observe a fault from cached answers only."""
        left, right = experiment.evaluate(case, Trial()).answers
        outputs = (gap.feature.key.output for gap in gaps(left, right))
        parts = frozenset(output for output in outputs if output.startswith("value["))
        manner = manner_of(left.failure or right.failure, fault.gap)
        return cls(manner, parts, experiment.cases.tags(case), experiment.cases.rows(case))

    def are_among(self, known: Iterable[Self]) -> bool:
        """True if it fails as a known fault does, and needs no other kind of input."""
        return any(
            # A wrong value is wrong at ties too.
            (self.manner == other.manner or (self.manner, other.manner) == ("tie", "value"))
            and (self.parts & other.parts or not self.parts)
            and self.tags <= other.tags
            and self.rows <= 2 * max(other.rows, 2)
            for other in known
        )


def manner_of(failure: Failure | None, gap: Gap | None) -> str:
    """Classify a violation: an exception type, a failure, "shape", "undefined" or "value"."""
    if failure:  # The exception's type, without its message.
        what = failure.what
        return what.partition(":")[0] if what.startswith("raised") else failure.category
    if gap and gap.feature.key.output == "shape":
        return "shape"
    return "undefined" if gap and math.isinf(gap.size) else "value"


def with_symptoms(experiment: Experiment[Case], example: Counterexample) -> Counterexample:
    """Add `manner` and `parts` to a counterexample, from cached answers."""
    given = decode(example.input)
    if given.pop("draws", 0):  # One draw of a random subject differs everywhere.
        return replace(example, manner="value")
    left, right = experiment.evaluate(experiment.cases.from_json(given), Trial()).answers
    found, failure = gaps(left, right), left.failure or right.failure
    parts = {gap.feature.key.output for gap in found}
    others = {key.output for key in left.values} - parts - {"shape"}
    is_confined = others and all(part.startswith("value[") for part in parts)
    manner = manner_of(failure, found[0] if found else None)
    return replace(example, manner=manner, parts=tuple(sorted(parts)) if is_confined else ())
