"""Measure how much a violation matters: the gap between its sides on an ordinary table."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.law import Harmless
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.answers import FAILS, Answer, gaps
from learnlaws.verify.judge.judge import Fault
from learnlaws.verify.judge.noise import CLEAR_FACTOR, SMALL_GAP, Trial
from learnlaws.verify.search import Finding

FEWER_ROWS = (80, 30)


class FaultSize(NamedTuple):
    """A fault's size. `gap` is relative: 0 if the fault does not show, None if a side fails."""

    gap: float | None = None
    words: str = ""


def ordinary_tables(experiment: Experiment[Rows], case: Rows) -> Iterator[tuple[str, Rows]]:
    """Yield the ordinary table, then variants in which weights matter more, each with its name."""
    if not (rows := experiment.cases.ordinary(experiment.adapter, case)):
        return
    yield experiment.cases.ordinary_name(rows), rows
    parts = [rows.take(range(size)) for size in FEWER_ROWS if size < len(rows)]
    parts = [replace(part, origins=()) for part in parts if any(part.row_weights)]
    yield from ((f"its first {len(part)} rows", part) for part in parts)
    part = parts[0] if parts else rows
    if len(set(weights := part.row_weights)) > 1 and len(part.columns) > 1:
        name = next(name for name, cells in part.columns.items() if cells is part.truth)
        pad_weight, wrong = sorted(weights)[len(part) // 5], max(part.truth)
        truth = tuple(
            wrong if w <= pad_weight else y for w, y in zip(weights, part.truth, strict=True)
        )
        mislabelled = replace(part, columns={**part.columns, name: truth}).take(range(len(part)))
        yield f"{len(part)} of its rows, the lightest with wrong targets,", mislabelled


def size_of(experiment: Experiment[Rows], finding: Finding[Rows]) -> FaultSize:
    """Measure a fault on the ordinary table, or on a variant if that one hides it."""
    tables = ordinary_tables(experiment, finding.case)
    name, ordinary = next(tables, ("", None))
    if not ordinary:
        return FaultSize()
    gap, words = _measured(experiment, ordinary)
    words = f"On {name} {words}"
    if gap is None or gap > SMALL_GAP / CLEAR_FACTOR:
        return FaultSize(gap, f"{words}.")
    for name, rows in tables:
        other = _measured(experiment, rows)
        is_large = other.gap is None or other.gap > CLEAR_FACTOR * SMALL_GAP
        if is_large and isinstance(experiment.judge(rows, shrinking=True), Fault):
            return FaultSize(other.gap or 1, f"{words}, but on {name} {other.words}.")
    return FaultSize(gap, f"{words}." if gap else f"{words}, but on {own_size(finding)}.")


def own_size(finding: Finding[Rows]) -> str:
    """Describe the gap on the counterexample itself."""
    gap = finding.fault.gap
    is_number = gap.feature != FAILS and gap.feature.label is None and math.isfinite(gap.size)
    words = f"the gap is {percent(gap.relative)}" if is_number else "the outcomes differ"
    return f"the counterexample {words}"


def _measured(experiment: Experiment[Rows], rows: Rows) -> FaultSize:
    """Measure the gap, less the change that another seed alone gives."""
    left, right = experiment.evaluate(rows, Trial()).answers
    if failure := left.failure or right.failure:
        is_fault = not failure.excuse and not (left.failure and right.failure)
        if is_fault:
            return FaultSize(None, "one side fails too")
        return FaultSize(0, "it gives no answer")
    if not (found := gaps(left, right)):
        return FaultSize(0, "this fault does not show")
    gap, is_of_labels = _gap(left, right)
    if not math.isfinite(gap) or found[0].feature.key.output in ("shape", "relation"):
        return FaultSize(None, "it fails too")
    words = f"{percent(gap)} of the labels differ" if is_of_labels else f"the gap is {percent(gap)}"
    if Harmless.SEED in experiment.harmless:
        reseeded = experiment.evaluate(rows, Trial(1)).answers
        if chance := max(_gap(left, reseeded[0])[0], _gap(right, reseeded[1])[0]):
            words += f", and another seed alone gives {percent(chance)}"
            return FaultSize(max(gap - chance, 0), words)
    return FaultSize(gap, words)


def _gap(a: Answer, b: Answer) -> tuple[float, bool]:
    """Return the largest relative gap, or the fraction of labels that differ, and which it is."""
    if not gaps(a, b):
        return 0, False
    own = gaps(replace(a, scales={}), replace(b, scales={}))
    if numbers := [gap.relative for gap in own if gap.feature.label is None]:
        return max(numbers), False
    keys = [key for key in a.values.keys() & b.values.keys() if key.output != "shape"]
    labels = [key for key in keys if isinstance(a.values[key], str)]
    return sum(a.values[key] != b.values[key] for key in labels) / max(len(labels), 1), True


def percent(share: float) -> str:
    """Format a fraction as a percentage with two significant digits.

    >>> [percent(share) for share in (0.0004, 0.3, 1.234, 1e-11)]
    ['0.04%', '30%', '120%', '1e-09%']
    """
    return f"{float(f'{100 * share:.2g}'):g}%"
