"""A subject's answer, taken apart so that two answers can be compared spot by spot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from learnlaws.verify.subject import Failure, Reply


class Spot(NamedTuple):
    """A place in an answer. A position is an index, or the repr of a label.

    Two answers are compared on the spots that they share, so `context` keeps apart outputs
    that mean different things, such as scores over different sets of classes.
    """

    output: str
    position: tuple[int | str, ...] = ()
    context: str = ""


class Feature(NamedTuple):
    """A number read off an answer: the one at a spot, or whether this label is there."""

    spot: Spot
    label: str | None = None


FAILS = Feature(Spot("failure"))
CLUSTER = "cluster"  # The context of a prediction that is a cluster's number.


@dataclass(frozen=True)
class Answer:
    """`ties` are the labels that the subject's own scores show to be a toss-up."""

    reply: Reply
    values: Mapping[Spot, float | str] = field(default_factory=dict)
    failure: Failure | None = None
    ties: frozenset[Spot] = frozenset()

    def at(self, feature: Feature) -> float | None:
        if feature == FAILS:
            return float(self.failure is not None)
        value = self.values.get(feature.spot)
        if value is None:
            return None
        if feature.label is not None:
            return float(value == feature.label)
        return None if isinstance(value, str) else value

    @property
    def met_arithmetic_error(self) -> bool:
        return any("encountered in" in warning for warning in self.reply.warnings)

    @property
    def unconverged(self) -> bool:
        return any("converge" in warning.lower() for warning in self.reply.warnings)


def without_value(reply: Reply, what: str) -> Answer:
    """NaN with a warning of the subject's own is its way of refusing."""
    declared = any(not warning.startswith("RuntimeWarning") for warning in reply.warnings)
    return Answer(
        reply, failure=Failure("refused" if declared else "undefined", f"returned {what}")
    )


def features(answers: Sequence[Answer]) -> Iterator[tuple[Feature, float]]:
    """What all of these answers can be compared on, each with the scale of its output.

    The inputs are small integers, so no scale is below 1: near zero, error is absolute.
    """
    scales: dict[str, float] = {}
    for answer in answers:
        for spot, value in answer.values.items():
            if not isinstance(value, str) and math.isfinite(value):
                scales[spot.output] = max(scales.get(spot.output, 1), abs(value))
    for spot, value in answers[0].values.items():
        if all(spot in answer.values and spot not in answer.ties for answer in answers):
            if isinstance(value, str):
                for label in dict.fromkeys(str(answer.values[spot]) for answer in answers):
                    yield Feature(spot, label), 1
            else:
                yield Feature(spot), scales.get(spot.output, 1)


def distance(a: float | None, b: float | None) -> float:
    """|a - b|, where NaN is equal to NaN and far from all else."""
    if a == b or (a != a and b != b):
        return 0
    return math.inf if a is None or b is None or math.isnan(a - b) else abs(a - b)


class Gap(NamedTuple):
    """How far apart two sides are on a feature: in its own units, and as a share of its scale."""

    feature: Feature
    absolute: float
    relative: float


NO_GAP = Gap(FAILS, 0, 0)


def widest_gap(a: Answer, b: Answer) -> Gap:
    gaps = [
        Gap(feature, apart := distance(a.at(feature), b.at(feature)), apart / scale)
        for feature, scale in features((a, b))
    ]
    return max(gaps, key=lambda gap: gap.relative, default=NO_GAP)
