"""How much a violation matters: the gap between its sides on an ordinary table."""

import math
from dataclasses import replace
from typing import NamedTuple

from learnlaws.laws.law import Case, Harmless
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import Answer, gaps
from learnlaws.verify.judge.noise import Trial


class Size(NamedTuple):
    """`gap` is a share of the answer, or None if there is no number to give."""

    gap: float | None = None
    words: str = ""


def size_of(experiment: Experiment[Case], case: Case) -> Size:
    ordinary = experiment.cases.ordinary(experiment.adapter, case)
    if ordinary is None:
        return Size()
    opening = f"On {experiment.cases.ordinary_name} of {experiment.cases.rows(ordinary):,} rows"
    left, right = experiment.evaluate(ordinary, Trial()).answers
    if failure := left.failure or right.failure:
        is_fault = not failure.excuse and not (left.failure and right.failure)
        return Size(None, f"{opening} one side fails too." * is_fault)
    if not (found := gaps(left, right)):
        return Size(0, f"{opening} the sides agree.")
    gap, is_of_labels = _gap(left, right)
    if not math.isfinite(gap) or found[0].feature.key.output in ("shape", "relation"):
        return Size(None, f"{opening} it fails too.")
    words = f"{percent(gap)} of the labels differ" if is_of_labels else f"the gap is {percent(gap)}"
    if Harmless.SEED in experiment.harmless:
        reseeded = experiment.evaluate(ordinary, Trial(1)).answers
        if chance := max(_gap(left, reseeded[0])[0], _gap(right, reseeded[1])[0]):
            words += f", and another seed makes {percent(chance)}"
    return Size(gap, f"{opening} {words}.")


def _gap(a: Answer, b: Answer) -> tuple[float, bool]:
    """The widest gap as a share of its output; or the share of the labels that differ."""
    if not gaps(a, b):
        return 0, False
    own = gaps(replace(a, scales={}), replace(b, scales={}))
    if numbers := [gap.relative for gap in own if gap.feature.label is None]:
        return max(numbers), False
    keys = [key for key in a.values.keys() & b.values.keys() if key.output != "shape"]
    labels = [key for key in keys if isinstance(a.values[key], str)]
    return sum(a.values[key] != b.values[key] for key in labels) / max(len(labels), 1), True


def percent(share: float) -> str:
    """
    >>> [percent(share) for share in (0.0004, 0.3, 1.234, 1e-11)]
    ['0.04%', '30%', '120%', '1e-09%']
    """
    return f"{float(f'{100 * share:.2g}'):g}%"
