"""Run the counterexamples of a saved report again, with no search."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from learnlaws.files.values import decode
from learnlaws.verify.adapters.call.saving import recording_of
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.results import Report
from learnlaws.verify.run import CALL, Verification
from learnlaws.verify.saved import DAMAGE, Saved, read_saved
from learnlaws.verify.subject.target import CannotVerify


def replay(
    path: str | Path,
    target: object,
    *,
    params: Mapping[str, object] | None = None,
    extra: Sequence[str | AnyLaw] = (),
    ignore_parts: Sequence[str] = (),
    timeout: float = 10,
) -> Report:
    """Judge the saved inputs on `target`, with the saved parameters unless `params` are given.

    A law of your own is code, so it too must be named again, in `extra`. `ignore_parts`
    adds to the parts that were left out when the file was saved.
    """
    saved = read_saved(Path(path))
    try:
        params = dict(decode(saved.params)) if params is None else params
    except DAMAGE as error:
        raise CannotVerify(f"give the parameters again: {error}") from None
    if saved.kind != CALL:
        return _replayed(saved, target, params, extra, ignore_parts, timeout)
    reports = []
    for law, example in saved.counterexamples.items():  # Each holds a call of its own.
        try:
            recording = recording_of(decode(example["input"]), target, params)
        except CannotVerify as error:
            raise CannotVerify(f"cannot replay {path}: {error}") from None
        except DAMAGE as error:
            raise CannotVerify(f"the input for {law} in {path} is damaged: {error!r}") from None
        single = replace(saved, counterexamples={law: example}, weight_arg=None)
        reports.append(_replayed(single, recording, {}, extra, ignore_parts, timeout))
    return replace(reports[0], results=tuple(report.results[0] for report in reports))


def _replayed(
    saved: Saved,
    target: object,
    params: Mapping[str, object],
    extra: Sequence[str | AnyLaw],
    ignore_parts: Sequence[str],
    timeout: float,
) -> Report:
    with Verification(
        target,
        kind=saved.kind,
        params=params,
        matches=saved.matches,
        weights=saved.weights,
        weight_arg=saved.weight_arg,
        costs=saved.costs,
        extra=extra,
        ignore_parts=[*dict.fromkeys((*saved.ignore_parts, *ignore_parts))],
        seed=saved.seed,
        domain=saved.domain,
        timeout=timeout,
    ) as run:
        # The file's law ids are only looked up: a name with a colon must not be imported.
        if unknown := saved.counterexamples.keys() - run.laws.keys():
            raise CannotVerify(f"{min(unknown)!r} is not a law of ours: name its code with --extra")
        results = tuple(run.replay(saved, law)[0] for law in saved.counterexamples)
    return replace(run.report(), results=results, untried=(), is_replay=True)
