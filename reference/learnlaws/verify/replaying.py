"""Run the counterexamples of a saved report again, with no search."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from learnlaws.files.values import decode
from learnlaws.verify.engine import Check
from learnlaws.verify.kind import Unanswered
from learnlaws.verify.kinds import KINDS
from learnlaws.verify.results import FORMAT, VERSION, Report
from learnlaws.verify.run import Verification
from learnlaws.verify.target import CannotVerify

LARGEST_FILE = 20 * 2**20
_DAMAGE = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Saved:
    """What a file says. Its `target` is a label for people, and is never run on its say-so."""

    target: str
    kind: str
    seed: int
    matches: str | None
    params: Any
    inputs: Mapping[str, Mapping[str, Any]]


def read_saved(path: Path) -> Saved:
    if path.stat().st_size > LARGEST_FILE:
        raise CannotVerify(
            f"{path} is over {LARGEST_FILE >> 20} MB, too large for a counterexample"
        )
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise CannotVerify(f"{path} is not JSON: {error}") from None
    if isinstance(data, dict) and "reports" in data:
        raise CannotVerify(f"{path} holds several targets; keep counterexamples with --save")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise CannotVerify(f"{path} is not a report or a counterexample of learnlaws")
    if data.get("version") != VERSION:
        raise CannotVerify(
            f"{path} has format version {data.get('version')!r}; this reads {VERSION}"
        )
    if data.get("kind") not in list(KINDS):
        raise CannotVerify(f"{path} has the unknown kind {data.get('kind')!r}")
    try:
        found = [result for result in data["results"] if result["counterexample"]]
        inputs = {str(result["law"]): dict(result["counterexample"]["input"]) for result in found}
        kind, matches = data["kind"], data["matches"] and str(data["matches"])
        saved = Saved(str(data["target"]), kind, int(data["seed"]), matches, data["params"], inputs)
    except _DAMAGE as error:
        raise CannotVerify(f"{path} is damaged: {error!r}") from None
    if not inputs:
        raise CannotVerify(f"{path} holds no counterexample")
    return saved


def replay(
    path: str | Path,
    target: Any,
    *,
    params: Mapping[str, Any] | None = None,
    extra: Sequence[Any] = (),
    timeout: float = 10,
) -> Report:
    """Judge the saved inputs on `target`, with the saved parameters unless `params` are given.

    A law of your own is code, so it too must be named again, in `extra`.
    """
    saved = read_saved(Path(path))
    try:
        params = dict(decode(saved.params)) if params is None else params
    except _DAMAGE as error:
        raise CannotVerify(f"give the parameters again: {error}") from None
    options: dict[str, Any] = {"kind": saved.kind, "seed": saved.seed, "matches": saved.matches}
    # The file's law ids are only looked up: a name with a colon must not be imported.
    with Verification(target, params=params, extra=extra, timeout=timeout, **options) as run:
        if unknown := saved.inputs.keys() - run.laws.keys():
            raise CannotVerify(f"{min(unknown)!r} is not a law of ours: name its code with --extra")
        run.laws = {law: run.laws[law] for law in saved.inputs}
        for law, case in saved.inputs.items():
            try:
                run.run(law, check=replace(_check(run, law, case), is_replay=True))
            except Unanswered as unanswered:
                raise CannotVerify(f"the subject {unanswered}") from None
            except CannotVerify:
                raise
            except _DAMAGE as error:
                raise CannotVerify(f"the input for {law} in {path} is damaged: {error!r}") from None
    return replace(run.report(), is_replay=True)


def _check(run: Verification, law: str, case: Mapping[str, Any]) -> Check:
    if law in run.own_laws:
        from learnlaws.verify.own_laws import OwnLaw

        return OwnLaw(run.own_laws[law], run.subject, run.kind, run.options).replay(case)
    return run.kind.replay(run.subject, run.options, law, case)
