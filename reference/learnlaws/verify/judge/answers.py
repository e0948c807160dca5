"""An answer, flattened so that two answers can be compared part by part."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, NamedTuple, TypeGuard

from learnlaws.laws.failures import Failure

# The relative error that a short calculation may have, by the bits in its floats.
PRECISION = {64: 2.0**-40, 32: 2.0**-20, 16: 2.0**-8}


class OutputKey(NamedTuple):
    """The address of one value in an answer. A position consists of indices and label reprs.

    Two answers are compared on their shared keys, so `context` separates outputs that are not
    comparable, such as scores over different sets of classes.
    """

    output: str
    position: tuple[int | str, ...] = ()
    context: str = ""


class Feature(NamedTuple):
    """A number read from an answer: the value at a key, or 1 if the key holds this label."""

    key: OutputKey
    label: str | None = None


FAILS = Feature(OutputKey("failure"))


@dataclass(frozen=True)
class Answer:
    """A parsed result: `values` are its numbers and labels, and `result` is the raw JSON.

    `scales` are typical magnitudes of the subject's outputs, which set the rounding error of an
    answer near 0. `margins` say by how much a predicted label's score leads the runner-up.
    """

    values: Mapping[OutputKey, float | str] = field(default_factory=dict)
    failure: Failure | None = None
    precision: float = PRECISION[64]
    scales: Mapping[str, float] = field(default_factory=dict)
    margins: Mapping[OutputKey, float] = field(default_factory=dict)
    result: Any = None

    def at(self, feature: Feature) -> float | None:
        """Return the feature's value, or None if the answer lacks it."""
        if feature == FAILS:
            return float(self.failure is not None)
        value = self.values.get(feature.key)
        if value is not None and feature.label is not None:
            return float(value == feature.label)
        return None if isinstance(value, str) else value


class Gap(NamedTuple):
    """The absolute difference of two sides on a feature, and the scale of that output."""

    feature: Feature
    size: float
    scale: float

    @property
    def relative(self) -> float:
        """The difference as a fraction of the scale."""
        return self.size / self.scale


def is_number(value: object) -> TypeGuard[float]:
    """True for a real number that `float` can convert."""
    return isinstance(value, Real) and not (isinstance(value, int) and abs(value) > 2**1000)


def distance(a: float | None, b: float | None) -> float:
    """Return |a - b|, where NaN equals NaN and is infinitely far from everything else."""
    if a == b or (a != a and b != b):
        return 0
    return math.inf if a is None or b is None or math.isnan(a - b) else abs(a - b)


def combination(terms: Sequence[tuple[float, Answer]]) -> Answer:
    """Return Σ c × answer, part by part. Non-numeric parts come from the first answer."""
    factors, answers = zip(*terms, strict=True)

    def combined(parts: Sequence[Any]) -> Any:
        first = parts[0]
        if all(isinstance(part, int | float) for part in parts):
            return sum(factor * part for factor, part in zip(factors, parts, strict=True))
        if all(isinstance(part, list) for part in parts):
            return list(map(combined, zip(*parts, strict=False)))
        if all(isinstance(part, Mapping) for part in parts):
            shared = (key for key in first if all(key in part for part in parts))
            return {key: combined([part[key] for part in parts]) for key in shared}
        return first

    first: Answer = next((answer for answer in answers if answer.failure), answers[0])
    values, result = (combined([getattr(a, n) for a in answers]) for n in ("values", "result"))
    return first if first.failure else replace(first, values=values, result=result)


def scales(answers: Sequence[Answer]) -> dict[str, float]:
    """Return each output's magnitude, or 1 for labels and for an output that is all zero."""
    found: dict[str, float] = {}
    for answer in answers:
        for (output, _, _), value in answer.values.items():
            size = 0 if isinstance(value, str) or not math.isfinite(value) else abs(value)
            found[output] = max(found.get(output, 0), answer.scales.get(output, 0), size)
    return {output: size or 1 for output, size in found.items()}


def features(answers: Sequence[Answer]) -> Iterator[tuple[Feature, float]]:
    """Yield the features that all these answers have, each with its scale."""
    sizes = scales(answers)
    for key in answers[0].values:
        found = [answer.values.get(key) for answer in answers]
        if None not in found:
            labels = dict.fromkeys(value for value in found if isinstance(value, str))
            yield from ((Feature(key, label), 1) for label in labels)
            if not labels:
                yield Feature(key), sizes[key.output]


def widest_of_each_output(gaps: Sequence[Gap]) -> list[Gap]:
    """Keep the largest gap of each output, largest first."""
    widest: dict[str, Gap] = {}
    for gap in sorted(gaps, key=lambda gap: -gap.relative):
        widest.setdefault(gap.feature.key.output, gap)
    return list(widest.values())


def gaps(a: Answer, b: Answer, *, at_most: bool = False) -> list[Gap]:
    """Return each output's largest gap beyond rounding. With `at_most`, only where a > b."""
    if a.values == b.values:
        return []
    precision, numbers, labels = max(a.precision, b.precision), [], []
    scores_differ_by = 0.0
    for feature, scale in features((a, b)):
        x, y = a.at(feature) or 0.0, b.at(feature) or 0.0
        size = distance(x, y)
        if feature.label is not None:
            labels += [Gap(feature, 1, 1)] if size else []
        elif not (at_most and x <= y):
            scores_differ_by = max(scores_differ_by, size, precision * scale)
            numbers += [Gap(feature, size, scale)] if size > precision * scale else []

    def follows_from_scores(key: OutputKey) -> bool:
        return min(side.margins.get(key, math.inf) for side in (a, b)) < 2 * scores_differ_by

    labels = [gap for gap in labels if not follows_from_scores(gap.feature.key)]
    return widest_of_each_output(numbers + labels)
