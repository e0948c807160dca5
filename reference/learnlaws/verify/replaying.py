"""Run the counterexamples of a saved report again, with no search."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from learnlaws.files.values import decode
from learnlaws.verify.adapters.call.saving import recording_of
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.results import Report
from learnlaws.verify.run import CALL, Options, Verification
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
    options = Options(
        kind=saved.kind,
        matches=saved.matches,
        weights=saved.weights,
        costs=saved.costs,
        extra=extra,
        ignore_parts=[*dict.fromkeys((*saved.ignore_parts, *ignore_parts))],
        seed=saved.seed,
        domain=saved.domain,
        timeout=timeout,
    )
    if saved.kind != CALL:
        return _replayed(
            saved, target, {**options, "params": params, "weight_arg": saved.weight_arg}
        )
    reports = []
    for law, example in saved.counterexamples.items():  # Each holds a call of its own.
        try:
            recording = recording_of(decode(example["input"]), target, params)
        except CannotVerify as error:
            raise CannotVerify(f"cannot replay {path}: {error}") from None
        except DAMAGE as error:
            raise CannotVerify(f"the input for {law} in {path} is damaged: {error!r}") from None
        single = replace(saved, counterexamples={law: example})
        reports.append(_replayed(single, recording, options))
    return replace(reports[0], results=tuple(report.results[0] for report in reports))


def _replayed(saved: Saved, target: object, options: Options) -> Report:
    with Verification(target, **options) as run:
        # The file's law ids are only looked up: a name with a colon must not be imported.
        if unknown := saved.counterexamples.keys() - run.laws.keys():
            raise CannotVerify(f"{min(unknown)!r} is not a law of ours: name its code with --extra")
        results = tuple(run.replay(saved, law)[0] for law in saved.counterexamples)
    return replace(run.report(), results=results, untried=(), is_replay=True)
