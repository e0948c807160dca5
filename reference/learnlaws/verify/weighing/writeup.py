"""Turn a fault into a counterexample that a person can read and run."""

from statistics import fmean
from typing import Any

from learnlaws.laws.rows import Rows
from learnlaws.verify.results import Counterexample
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.judge import Fault
from learnlaws.verify.weighing.noise import Side


def case_json(asker: Asker, rows: Rows) -> dict[str, Any]:
    whole = {"whole_weights": True} if asker.whole_weights else {}
    return {**rows.to_json(), **whole, "seed": asker.seed}


def case_table(rows: Rows) -> dict[str, Any]:
    table = dict(rows.columns)
    if rows.weights:
        table["weight"] = rows.row_weights
    if rows.class_weights:
        table["class weight"] = tuple(rows.class_weights[y] for y in rows.truth)
    return table


def write_up(
    asker: Asker, left: Side, right: Side, fault: Fault, names: tuple[str, str]
) -> Counterexample:
    feature = fault.gap.feature

    def show(side: Side) -> str:
        answer = side.answer()
        if answer.failure:
            return answer.failure.what
        if fault.draws == 1:
            return asker.show(answer, feature)
        return f"{fmean(side.answer(draw).at(feature) or 0 for draw in range(fault.draws)):.6g}"

    question = asker.question(left.rows, feature)
    if fault.draws > 1:
        mean = "the mean" if feature.label is None else f"the share that is {feature.label}"
        question = ", ".join(filter(None, (question, f"{mean} over {fault.draws} seeds")))
    # The side that answers goes first, so that the snippet prints before it raises.
    sides = [left] if right.rows is left.rows else [left, right]
    called = sorted(sides, key=lambda side: side.answer().failure is not None)
    return Counterexample(
        rows=len(left.rows),
        input=case_json(asker, left.rows) | ({"draws": fault.draws} if fault.draws > 1 else {}),
        got=show(left),
        expected=show(right),
        names=names,
        table=case_table(left.rows),
        question=question,
        reproduce=asker.snippet([side.rows for side in called], feature, fault.draws),
    )
