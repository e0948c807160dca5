"""Known deviations: laws that a subject is declared to break, each with a reason."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import ClassVar, NotRequired, Self, TypeAlias, TypedDict

from learnlaws.files.entries import Keys, shown
from learnlaws.laws.law import Case
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import gaps
from learnlaws.verify.judge.judge import Fault, is_tie
from learnlaws.verify.judge.noise import Trial

File: TypeAlias = str | PathLike[str]
TIED = Keys(["reason"], ["counterexample"])


class Tied(TypedDict):
    """A deviation that covers only the fault in a saved counterexample, or in several."""

    reason: str
    counterexample: NotRequired[File | Sequence[File]]


@dataclass(frozen=True)
class Deviation:
    reason: str
    files: tuple[Path, ...] = ()


def checked(deviations: object, folder: Path) -> dict[str, Deviation]:
    """By law id, or a ValueError. Files are relative to the folder."""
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
    return Deviation(reason, paths)


@dataclass(frozen=True)
class Symptoms:
    """How a violation shows: its `manner`, the `parts` of a result that it is in, and its case."""

    manner: str
    parts: frozenset[str]
    sorts: frozenset[str]
    rows: int
    goes_by_size: ClassVar[bool] = True
    """Whether a case may have to be shrunk to a singular one, to be recognised."""

    @classmethod
    def of(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        seen = cls.at_sight(experiment, case, fault)
        could_be_tie = seen.manner == "value" and not fault.shift
        at_tie = could_be_tie and is_tie(experiment.measure(case), fault.gap)
        return replace(seen, manner="tie") if at_tie else seen

    @classmethod
    def at_sight(cls, experiment: Experiment[Case], case: Case, fault: Fault) -> Self:
        left, right = experiment.evaluate(case, Trial()).answers
        outputs = (gap.feature.key.output for gap in gaps(left, right))
        parts = frozenset(output for output in outputs if output.startswith("value["))
        if failure := left.failure or right.failure:
            # The type of an exception, but not its words.
            manner = (
                failure.what.partition(":")[0]
                if failure.what.startswith("raised")
                else failure.sort
            )
        elif fault.gap.feature.key.output == "shape":
            manner = "shape"
        elif math.isinf(fault.gap.size):
            manner = "undefined"
        else:
            manner = "value"
        return cls(manner, parts, experiment.cases.sorts(case), experiment.cases.rows(case))

    def are_among(self, known: Iterable[Self]) -> bool:
        """Whether it fails as a known fault does, and needs nothing that that one does not."""
        return any(
            # A wrong value is wrong at ties too.
            (self.manner == other.manner or (self.manner, other.manner) == ("tie", "value"))
            and (self.parts & other.parts or not self.parts)
            and self.sorts <= other.sorts
            and self.rows <= 2 * max(other.rows, 2)
            for other in known
        )
