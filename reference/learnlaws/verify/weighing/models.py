"""Read a fitted model's predictions and scores."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from learnlaws.laws.rows import Rows
from learnlaws.verify.results import rounded
from learnlaws.verify.subject import Failure, Reply
from learnlaws.verify.weighing import model_snippets
from learnlaws.verify.weighing.answers import CLUSTER, FAILS, Answer, Feature, Spot, without_value
from learnlaws.verify.weighing.asker import Asker

SCORES = ("predict_proba", "decision_function")
TOSS_UP = 0.02


class ModelAsker(Asker):
    kind = "estimator"
    is_fitted = True

    @property
    def has_class_weights(self) -> bool:
        traits = self.subject.traits
        return "class_weight" in traits.settings or traits.form == "program"

    def read(self, rows: Rows, reply: Reply) -> Answer:
        try:
            values = dict(self._predictions(rows, reply.result["predict"]))
            values |= _scores(rows, reply.result)
        except (KeyError, TypeError, ValueError):
            result = reply.result.get("predict") if isinstance(reply.result, dict) else reply.result
            what = f"returned {rounded(result)[:60]}, not one prediction a query"
            return Answer(reply, failure=Failure("faulted", what))
        if any(isinstance(value, float) and math.isnan(value) for value in values.values()):
            return without_value(reply, "nan")
        toss_ups = [q for q in range(len(rows.queries)) if _is_toss_up(values, q)]
        ties = {Spot("predict", (q,)) for q in toss_ups}
        ties |= {spot for spot in values if toss_ups and spot.context == CLUSTER}
        return Answer(reply, values, ties=frozenset(ties))

    def _predictions(self, rows: Rows, given: Any) -> Iterator[tuple[Spot, float | str]]:
        truth = rows.truth[0]
        width = len(truth) if isinstance(truth, tuple) else 1
        if len(given) != len(rows.queries):
            raise ValueError
        table = np.array(given, dtype=object).reshape(len(rows.queries), width).tolist()
        unsupervised = not self.subject.traits.is_supervised
        for q, row in enumerate(table):
            if isinstance(truth, tuple):
                yield from ((Spot("predict", (q, j)), float(y)) for j, y in enumerate(row))
            elif not isinstance(truth, float):
                yield Spot("predict", (q,)), _label(row[0])
            elif unsupervised and isinstance(row[0], int):
                # Cluster numbers are arbitrary: name each cluster by its first query.
                yield Spot("predict", (q,), CLUSTER), str(table.index(row))
            else:
                yield Spot("predict", (q,)), float(row[0])

    def question(self, rows: Rows, feature: Feature) -> str:
        if feature == FAILS:
            return ""
        output, (q, *column), context = feature.spot
        at = rounded(list(rows.queries[int(q)]))
        if context == CLUSTER:
            return f"the first query in the same cluster as {at}"
        if not column:
            return f"{output} at {at}"
        part = "class" if isinstance(column[0], str) else "column"
        return f"{output} at {at}, {part} {column[0]}"

    def show(self, answer: Answer, feature: Feature) -> str:
        value = answer.values.get(feature.spot, next(iter(answer.values.values())))
        return value if isinstance(value, str) else rounded(value)

    def snippet(self, sides: Sequence[Rows], feature: Feature, draws: int) -> str:
        return model_snippets.comparing(self, sides, feature, draws)

    def watching_snippet(self, rows: Rows, argument: str) -> str:
        return model_snippets.watching(self, rows, argument)


def _label(value: Any) -> str:
    """One spelling for 1, 1.0 and True."""
    if value != value:
        raise ValueError
    return repr(int(value) if isinstance(value, int | float) and value % 1 == 0 else value)


def _scores(rows: Rows, result: dict[str, Any]) -> dict[Spot, float | str]:
    """Probabilities are compared by label; other scores only if the classes are the same."""
    is_labelled = isinstance(rows.truth[0], int | str)
    classes = list(map(_label, result.get("classes", [])))
    context = str(classes or sorted(set(rows.truth))) if is_labelled else ""
    values: dict[Spot, float | str] = {}
    for method in SCORES:
        for q, row in enumerate(result.get(method, ())):
            if not isinstance(row, list):
                values[Spot(method, (q,), context)] = float(row)
            elif method == "predict_proba" and len(row) == len(classes):
                values |= {
                    Spot(method, (q, y)): float(p) for y, p in zip(classes, row, strict=True)
                }
            elif is_labelled:
                values |= {Spot(method, (q, j), context): float(s) for j, s in enumerate(row)}
    return values


def _is_toss_up(values: dict[Spot, float | str], query: int) -> bool:
    for method in SCORES:
        scores = sorted(
            float(value)
            for spot, value in values.items()
            if spot.output == method and spot.position[0] == query
        )
        if scores and abs(scores[-1] - (scores[-2] if len(scores) > 1 else 0)) < TOSS_UP:
            return True
    return False
