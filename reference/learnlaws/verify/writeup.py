"""Turn a fault into a counterexample that a person can read and run."""

import math
from dataclasses import replace
from statistics import fmean
from typing import Any

from learnlaws.files.values import encode
from learnlaws.laws.law import Case, Harmless, Wording
from learnlaws.laws.notation import rounded
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import FAILS
from learnlaws.verify.judge.judge import Fault, is_tie
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.report.result import Counterexample

A_TIE = (
    "This is a tie (a tiny change of the weights moves the answer), so both answers may be "
    "valid; the subject's convention is inconsistent."
)


def write_up(experiment: Experiment[Case], case: Case, fault: Fault) -> Counterexample:
    """Build the counterexample for a fault: both answers, the table and a reproducer."""
    law, adapter, cases = experiment.law, experiment.adapter, experiment.cases
    feature, draws = fault.gap.feature, len(fault.draws)
    sides, answers, calls = experiment.evaluate(case, Trial(fault.draws.start))
    words = law.wording(adapter, case, sides) if law.wording else Wording()
    calls = [
        replace(call, draws=max(call.draws, draws)) for call in calls[-words.get("calls", 0) :]
    ]
    got, expected = _shown(experiment, case, fault)
    question = words.get("question") or adapter.question(calls, feature)
    if draws > 1:
        mean = "the mean" if feature.label is None else f"the share that is {feature.label}"
        question = ", ".join(filter(None, (question, f"{mean} over {draws} seeds")))
    table = adapter.as_passed(cases.table(case), calls)
    is_unnoted_tie = "exact" not in words and _is_inconsistent_tie(experiment, case, fault)
    return Counterexample(
        rows=words.get("rows", cases.rows(case)),
        input=_finite({"seed": adapter.first_seed, **cases.to_json(case)})
        | ({"draws": draws} if draws > 1 else {}),
        got=words.get("got", got),
        expected=words.get(
            "expected", f"at most {expected}" if sides.relation == "<=" else expected
        ),
        names=words.get("names", ("got", "expected")),
        table={name: list(map(_cell, cells)) for name, cells in table.items()},
        question=question,
        exact=words.get("exact"),
        note=words.get("note", A_TIE if is_unnoted_tie else ""),
        place=next((each.failure.place for each in answers if each.failure), ""),
        reproduce=adapter.reproducer(calls, None if feature == FAILS else feature),
    )


def _is_inconsistent_tie(experiment: Experiment[Case], case: Case, fault: Fault) -> bool:
    harmless = experiment.harmless
    could_be = Harmless.ROUNDING in harmless and Harmless.TIES not in harmless and not fault.shift
    return could_be and is_tie(experiment.measure(case), fault.gap)


def _shown(experiment: Experiment[Case], case: Case, fault: Fault) -> list[str]:
    """Format both sides, with enough digits to tell them apart."""
    feature = fault.gap.feature
    digits = max(6, 2 - math.floor(math.log10(min(fault.gap.relative, 1))))
    sides = zip(*(experiment.measure(case)(Trial(draw)) for draw in fault.draws), strict=True)
    shown = []
    for first, *others in sides:
        if first.failure:
            shown.append(first.failure.what)
        elif others:
            shown.append(rounded(fmean(a.at(feature) or 0 for a in (first, *others)), digits))
        else:
            shown.append(
                experiment.adapter.show(first, feature, digits) if first.values else "an answer"
            )
    return shown


def _finite(data: object) -> Any:
    """JSON has no NaN, so it is tagged."""
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_finite, data))
    return encode(data)


def _cell(value: object) -> object:
    """JSON has neither NaN nor infinity."""
    if isinstance(value, list | tuple):
        return type(value)(map(_cell, value))
    is_infinite = isinstance(value, float) and math.isinf(value)
    return None if value != value else str(value) if is_infinite else value
