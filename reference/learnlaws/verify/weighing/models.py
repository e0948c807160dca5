"""Read a fitted model's predictions and scores, and write the code that asks for them."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from learnlaws.laws.rows import Rows
from learnlaws.verify import snippets
from learnlaws.verify.results import rounded
from learnlaws.verify.subject import Failure, Reply
from learnlaws.verify.weighing.answers import FAILS, Answer, Feature, Spot, without_value
from learnlaws.verify.weighing.asker import Asker

SCORES = ("predict_proba", "decision_function")
TOSS_UP = 0.02
CLUSTER = "cluster"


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
        part = (
            f", {'class' if isinstance(column[0], str) else 'column'} {column[0]}" if column else ""
        )
        return f"{output} at {at}{part}"

    def show(self, answer: Answer, feature: Feature) -> str:
        value = answer.values.get(feature.spot, next(iter(answer.values.values())))
        return value if isinstance(value, str) else rounded(value)

    def snippet(self, sides: Sequence[Rows], feature: Feature, draws: int) -> str:
        if self.subject.target.command:
            return snippets.calls(
                self.subject, self.kind, list(map(self.request, sides)), self.seed
            )
        seeded = draws > 1
        reading = _reading(feature) + (f" == {feature.label}" if seeded and feature.label else "")
        lines = [
            *self._fitting(seeded, any(rows.class_weights for rows in sides), sides[0]),
            f"    return {reading}",
        ]
        for rows in sides:
            arguments = ", ".join([*self._data(rows).values(), *self._keywords(rows)])
            if seeded:
                seeds = f"range({self.seed}, {self.seed + draws})"
                lines.append(f"print(np.mean([answer({arguments}, seed=s) for s in {seeds}]))")
            else:
                lines.append(f"print(answer({arguments}))")
        return "\n".join(lines)

    def watching_snippet(self, rows: Rows, argument: str) -> str:
        sources = self._data(rows)
        keywords = self._keywords(rows, watched=argument)
        given = self.request(rows)[argument]
        data = ("watched" if name == argument else source for name, source in sources.items())
        return "\n".join([
            *self._fitting(False, False, rows),
            "    model.predict(queries)",
            "watched = " + ("queries" if argument == "queries" else snippets.literal(given)),
            f"answer({', '.join([*data, *keywords])})",
            "print(watched)",
        ])  # fmt: skip

    def _data(self, rows: Rows) -> dict[str, str]:
        return {name: snippets.literal(self.request(rows)[name]) for name in rows.columns}

    def _keywords(self, rows: Rows, watched: str = "") -> list[str]:
        sources = {"class_weight": repr(rows.class_weights)} if rows.class_weights else {}
        if self.weight_keyword and (weights := self.request(rows)[self.weight_field]):
            is_watched = watched == self.weight_field
            sources[self.weight_keyword] = "watched" if is_watched else snippets.literal(weights)
        return snippets.keywords(sources)

    def _fitting(self, seeded: bool, class_weighted: bool, rows: Rows) -> list[str]:
        target, traits = self.subject.target, self.subject.traits
        preamble, name = snippets.preamble(target)
        settings = dict.fromkeys(traits.seed_settings, "seed" if seeded else str(self.seed))
        settings |= {"class_weight": "class_weight"} if class_weighted else {}
        later = {n: s for n, s in settings.items() if traits.settings[n] == "set_params"}
        if traits.form == "instance":
            preamble, made = f"import copy\n{preamble}", f"copy.deepcopy({name})"
            later = {**{n: repr(value) for n, value in target.params.items()}, **later}
        else:
            made = snippets.call(
                target, name, **{n: s for n, s in settings.items() if n not in later}
            )
        extras = "seed, " * seeded + "class_weight=None, " * class_weighted
        return [
            preamble,
            f"queries = {snippets.literal(self.request(rows)['queries'])}",
            f"def answer(X, y, {extras}**weights):",
            *(["    np.random.seed(seed)"] if seeded and not traits.seed_settings else []),
            f"    model = {made}",
            *([f"    model.set_params({', '.join(snippets.keywords(later))})"] if later else []),
            "    model.fit(X, y, **weights)",
        ]


def _reading(feature: Feature) -> str:
    if feature == FAILS:
        return "model.predict(queries)"
    output, position, context = feature.spot
    if context == CLUSTER:
        return f"(found := list(model.predict(queries))).index(found[{position[0]}])"
    indices = (n if isinstance(n, int) else f"list(model.classes_).index({n})" for n in position)
    return f"model.{output}(queries)[{', '.join(map(str, indices))}]"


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
