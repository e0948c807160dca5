"""Metrics and statistics: plain functions of some columns and their weights."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from learnlaws.laws.rows import Rows
from learnlaws.verify import snippets
from learnlaws.verify.loading import Loaded
from learnlaws.verify.results import rounded
from learnlaws.verify.subject import Failure, Reply
from learnlaws.verify.target import SEED_KEYWORDS
from learnlaws.verify.weighing.answers import Answer, Feature, Spot, without_value
from learnlaws.verify.weighing.asker import Asker


def call_function(
    columns: Sequence[str], weight_field: str, loaded: Loaded, request: Mapping[str, Any]
) -> Any:
    keywords = loaded.weights(weight_field, request)
    if "class_weight" in request:
        keywords["class_weight"] = loaded.hand("class_weight", dict(request["class_weight"]))
    if seed := loaded.traits.first_of(SEED_KEYWORDS):
        keywords[seed] = request["seed"]
    return loaded.call(*(loaded.hand(name, request[name]) for name in columns), **keywords)


class FunctionAsker(Asker):
    @property
    def has_class_weights(self) -> bool:
        return "class_weight" in self.subject.traits.optional

    def read(self, rows: Rows, reply: Reply) -> Answer:
        labels = rows.labels
        codings = [list(map(repr, labels)), [repr(y) for y in labels if y in rows.truth]]
        leaves = dict(_leaves(reply.result, codings, Spot("value")))
        results = [value for spot, value in leaves.items() if spot.output == "value"]
        if reply.result is None:  # Also how JSON spells NaN.
            return without_value(reply, "None, not a number")
        if not all(isinstance(value, float) or value in labels for value in results):
            shown = repr(reply.result)[:60]
            return Answer(reply, failure=Failure("faulted", f"returned {shown}, not a number"))
        if not any(isinstance(value, str) or math.isfinite(value) for value in results):
            return without_value(reply, rounded(reply.result))
        return Answer(reply, leaves)

    def question(self, rows: Rows, feature: Feature) -> str:
        return "the shape of the result" if feature.spot.output == "shape" else ""

    def show(self, answer: Answer, feature: Feature) -> str:
        return rounded(answer.reply.result)

    def snippet(self, sides: Sequence[Rows], feature: Feature, draws: int) -> str:
        calls = [self._call(rows, "seed" if draws > 1 else str(self.seed)) for rows in sides]
        if draws > 1:
            seeds = f"range({self.seed}, {self.seed + draws})"
            calls = [
                f"np.mean([np.random.seed(seed) or {c} for seed in {seeds}], 0)" for c in calls
            ]
        preamble, _ = snippets.preamble(self.subject.target)
        return "\n".join([preamble, *(f"print({call})" for call in calls)])

    def watching_snippet(self, rows: Rows, argument: str) -> str:
        preamble, _ = snippets.preamble(self.subject.target)
        watched = f"watched = {snippets.literal(self.request(rows)[argument])}"
        return "\n".join([preamble, watched, self._call(rows, "0", argument), "print(watched)"])

    def _call(self, rows: Rows, seed: str, watched: str = "") -> str:
        sources = snippets.fields(self.subject, self.request(rows))
        sources |= {watched: "watched"} if watched else {}
        return snippets.request(self.subject, self.kind, sources, seed)


def _leaves(value: Any, codings: Sequence[list[str]], spot: Spot) -> Iterator[tuple[Spot, Any]]:
    """A list with one entry a class is keyed by label, so that losing a class shifts nothing.

    Any other list is keyed by position, which means the same only among the same classes.
    """
    yield Spot("shape", spot.position), "several" if isinstance(value, list | dict) else "one"
    if isinstance(value, list):
        labels = next((coding for coding in codings if len(coding) == len(value)), None)
        if labels is None:
            spot = spot._replace(context=str(codings[0]))
            yield Spot("shape", spot.position, spot.context), str(len(value))
        value = dict(zip(labels or range(len(value)), value, strict=True))
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, codings, spot._replace(position=(*spot.position, key)))
    else:
        yield spot, float(value) if isinstance(value, int) and abs(value) < 2**1000 else value
