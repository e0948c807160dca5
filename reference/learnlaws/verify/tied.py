"""The verdict on a law whose deviation is tied to saved counterexamples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from learnlaws.verify.deviations import Deviation, Symptoms
from learnlaws.verify.report.result import Declared, Result
from learnlaws.verify.saved import Saved, read_saved
from learnlaws.verify.subject.target import CannotVerify


def search_past(
    law: str,
    kind: str,
    deviation: Deviation,
    replay: Callable[[Saved], tuple[Result, Symptoms | None]],
    search: Callable[[Sequence[Symptoms]], Result],
) -> Result:
    """Check that the saved faults still fail in the same way, and that there is no other."""

    def uncovered(result: Result, detail: str) -> Result:
        return replace(result, detail=detail, deviation=Declared(deviation.reason, applies=False))

    known = []
    for path in deviation.files:
        saved = _saved_for(path, law, kind)
        declared, symptoms = replay(saved)
        if declared.verdict == "holds":
            # Another fault matters more than a stale file, unless it may be that of another file.
            if len(deviation.files) == 1 and (other := search(())).counterexample:
                return uncovered(other, f"not the fault in {path.name}, which is fixed")
            return replace(declared, detail=f"on {path.name}", deviation=Declared(deviation.reason))
        if not symptoms or not (now := declared.counterexample):
            return uncovered(declared, declared.detail)
        then = [saved.counterexamples[law].get(side) for side in ("got", "expected")]
        if "draws" not in now.input and [now.got, now.expected] != then:
            return uncovered(declared, f"the answers are not those in {path.name}")
        known.append(symptoms)
    if (other := search(known)).counterexample:
        return uncovered(other, "not the declared fault")
    return replace(declared, set_aside=other.set_aside, deviation=Declared(deviation.reason))


def _saved_for(path: Path, law: str, kind: str) -> Saved:
    try:
        saved = read_saved(path)
    except OSError as error:
        raise CannotVerify(f"cannot read the counterexample {path}: {error.strerror}") from None
    if law not in saved.counterexamples or saved.kind != kind:
        raise CannotVerify(f"{path} holds no counterexample to {law} of the kind {kind}")
    return saved
