"""Vectors for pocket replacement and traces. Every input is exact as a double."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import TypedDict

from learnlaws.definitions.perceptron import VectorLike, VectorSample, update
from learnlaws.definitions.pocket import Step, Training, trace
from learnlaws.exact.numbers import exact, number
from learnlaws.files.vectors import mistakes as m
from learnlaws.files.vectors.case import Case, Expected, Mistake, described_as

ERROR = (
    " A vector w has the bias first, and predicts 1 if w . (1, x) > 0, else -1. Its mistakes are"
    " the rows of positive weight where that is not y. Its error is their total weight over the"
    " number of rows."
)
STEPS = (
    " The running w and the pocket start at 0. An update on the row at `index`, counted from 0,"
    " adds y (1, x) to w, which then replaces the pocket if its error is strictly smaller. The run"
    " ends early if w has no mistakes. The answer lists the state after each update."
)


class WeightedExample(TypedDict):
    """One row of an input."""

    x: list[float]
    y: int
    weight: float


def _sample(rows: list[WeightedExample]) -> tuple[VectorSample, list[float]]:
    return [(row["x"], row["y"]) for row in rows], [row["weight"] for row in rows]


def _steps(steps: Iterable[Step]) -> Expected:
    fields = "w", "error", "pocket", "pocket_error", "replaced"
    return {"equals": [{"index": s.row} | {f: getattr(s, f) for f in fields} for s in steps]}


@described_as("Whether `running` replaces `pocket`: true if its error is strictly smaller." + ERROR)
def replaces(rows: list[WeightedExample], pocket: VectorLike, running: VectorLike) -> Expected:
    """Whether the step to `running` replaces the pocket."""
    training = Training(*_sample(rows))
    x, y = training.sample[0]
    before = update(running, x, -y)  # so that the definition's step on row 0 arrives at `running`
    kept = tuple(map(number, pocket))
    last = replace(training.start(), w=before, pocket=kept, pocket_error=training.error(kept))
    return {"equals": training.step(last, 0).replaced}


@described_as(
    "At most `updates` updates, each on w's next mistake after the row last updated on, going"
    " round from the last row to the first." + STEPS + ERROR
)
def cyclic_trace(rows: list[WeightedExample], updates: int) -> Expected:
    """The trace in cyclic order."""
    sample, weights = _sample(rows)
    return _steps(trace(sample, updates, weights, order="cyclic"))


@described_as(
    "One update for each u in `draws`, where 0 <= u < 1. Add up the weights of w's mistakes in row"
    " order, and update on the first at which the sum is above u times their total." + STEPS + ERROR
)
def drawn_trace(rows: list[WeightedExample], draws: list[float]) -> Expected:
    """The trace in random order, with its uniform draws given."""
    training = Training(*_sample(rows))
    steps = [training.start()]
    for u in draws:
        if wrong := training.mistakes(steps[-1].w):
            ends = list(accumulate(training.weights[n] for n in wrong))
            steps.append(training.step(steps[-1], wrong[bisect_right(ends, ends[-1] * exact(u))]))
    return _steps(steps[1:])


def _rows(*rows: tuple[float, ...]) -> list[WeightedExample]:
    return [{"x": x, "y": int(y), "weight": weight} for *x, y, weight in rows]


def _replacement(
    name: str,
    mistake: Mistake,
    rows: list[WeightedExample],
    pocket: VectorLike,
    running: VectorLike,
) -> Case:
    return Case(name, mistake, replaces, rows=rows, pocket=pocket, running=running)


NOISY = _rows((-2, -1, 3), (-1, 1, 1), (0, -1, 3), (1, 1, 1), (2, 1, 1), (3, 1, 1))
SEPARABLE = _rows((1, 2, 1, 1), (2, 0.5, -1, 1), (-1, 1, 1, 1), (0, -1, -1, 1))
HEAVY_REJECT = _rows((0, -1, 3), (1, 1, 1), (2, 1, 1))
ON_THE_LINE = _rows((0, -1, 1), (1, 1, 1))
ONE_APART = _rows((0, 1, 2**24), (1, 1, 1))
WEIGHTLESS = _rows((5, 1, 0), (1, 1, 1), (-1, -1, 1))

REPLACEMENT = [  # the rows, the pocket, the running vector
    _replacement("tie", m.ON_TIE, ON_THE_LINE, (-1, 0), (1, 0)),
    _replacement("worse", m.ALWAYS, ON_THE_LINE, (-1, 2), (1, 0)),
    _replacement("more-but-lighter", m.UNWEIGHTED, HEAVY_REJECT, (1, 0), (-1, 0)),
    _replacement("fewer-but-heavier", m.UNWEIGHTED, HEAVY_REJECT, (-1, 0), (1, 0)),
    _replacement("zero-score", m.ZERO_ACCEPTS, ON_THE_LINE, (1, 0), (0, 1)),
    _replacement("zero-score-is-right", m.ZERO_IS_WRONG, ON_THE_LINE, (-1, 0), (0, 1)),
    _replacement("bias-first", m.BIAS_LAST, ON_THE_LINE, (0, 0), (-1, 2)),
    _replacement("one-in-millions", m.FLOAT32, ONE_APART, (-1, 0), (-1, 2)),
]

TRACES = [
    Case("separable", m.NO_BIAS, cyclic_trace, rows=SEPARABLE, updates=20),
    Case("cyclic-order", m.RESTARTS, cyclic_trace, rows=NOISY, updates=6),
    Case("unscaled-step", m.SCALED_STEP, cyclic_trace, rows=HEAVY_REJECT, updates=3),
    Case("first-pocket", m.EMPTY_POCKET, cyclic_trace, rows=HEAVY_REJECT, updates=1),
    Case("tie", m.ON_TIE, cyclic_trace, rows=ON_THE_LINE, updates=2),
    Case("weightless-row", m.DRAWS_ZERO, cyclic_trace, rows=WEIGHTLESS, updates=4),
    Case("weighted-draw", m.UNIFORM, drawn_trace, rows=_rows((1, 1, 1), (2, 1, 3)), draws=[0.375]),
    Case("on-the-border", m.CLOSED, drawn_trace, rows=NOISY, draws=[0.25, 0.5]),
    Case("running-mistakes", m.FROM_POCKET, drawn_trace, rows=HEAVY_REJECT, draws=[0.25, 0.5]),
    Case("pocket-is-kept", m.ALWAYS, drawn_trace, rows=NOISY, draws=[0.375, 0.875, 0.5, 0.125]),
]
