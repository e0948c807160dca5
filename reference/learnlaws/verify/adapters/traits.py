"""Experiments that measure a subject of tables: its precision, its speed, its normalisation."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import with_nan
from learnlaws.verify.adapters.probing import Ask, easy_table
from learnlaws.verify.judge.answers import PRECISION, Answer, combination, gaps

LARGE_TABLE = 2503
COPIES_PER_ROW = 1.8  # In a large table.


def typical_scales(answers: Iterable[Answer]) -> dict[str, float]:
    """The least size that each output has. One answer may be huge, from dividing by almost 0."""
    least: dict[str, float] = {}
    for answer in answers:
        sizes: dict[str, float] = {}
        for key, value in answer.values.items():
            if isinstance(value, float) and math.isfinite(value) and value:
                sizes[key.output] = max(sizes.get(key.output, 0), abs(value))
        least |= {output: min(size, least.get(output, size)) for output, size in sizes.items()}
    return least


def inexact_table(schema: Schema, variant: int) -> Rows:
    """Its values and weights fill every digit of a float."""
    rows = easy_table(schema, variant).stretched(0.9876543210987)
    return rows.weighted(w * (0.9 + n / 97) for n, w in enumerate(rows.row_weights))


def measured_precision(answers: Iterable[Answer]) -> float:
    """How many digits answers have, whatever their type: float32 may arrive as a Python float.

    >>> from learnlaws.verify.judge.answers import OutputKey
    >>> measured_precision([Answer({OutputKey("value"): round(1 / 3, 6)})])
    1e-05
    """
    values = (value for answer in answers for value in answer.values.values())
    numbers = [x for x in values if isinstance(x, float) and 0 < abs(x) < 1e30 and x % 1]
    digits = max(map(_digits, numbers), default=0)
    if digits > 7 and all(float(np.float32(x)) == x for x in numbers):
        return PRECISION[32]
    return max(10.0 ** (1 - digits), PRECISION[64]) if digits >= 6 else PRECISION[64]


def _digits(number: float) -> int:
    return len(np.format_float_scientific(abs(number)).partition("e")[0]) - 1


def affordable_sizes(
    seconds: Callable[[int], float], wanted: Sequence[int], timeout: float
) -> list[int]:
    """The sizes, or smaller ones, that a subject has time for if its time grows with N²."""

    def affordable(size: int) -> bool:
        allowed = timeout / (10 if size > LARGE_TABLE else 3)
        for known in (331, 1031):
            growth = seconds(known) - seconds(15)
            if growth * (COPIES_PER_ROW * size / known) ** 2 <= allowed:
                return True
            if growth * (1031 / known) ** 2 > allowed:
                break
        return False

    ladders = ((size, min(size, LARGE_TABLE), 1031, 331) for size in wanted)
    return sorted({size for ladder in ladders if (size := next(filter(affordable, ladder), 0))})


def repetitions(schemas: Sequence[Schema], fewest_rows: int) -> Iterator[tuple[Rows, Rows]]:
    """Tables beside themselves several times over. Neither has weights."""
    small = 3 if fewest_rows <= 3 else fewest_rows
    sizes = [(small, 25), (15, 3), (small, 2), (small + 2, 25)]
    for variant in range(max(len(sizes), len(schemas))):
        size, times = sizes[variant % len(sizes)]
        rows = easy_table(schemas[variant % len(schemas)], variant, size)
        yield rows.unweighted(), rows.weighted([times] * size).repeated()


def skips_nan(ask: Ask, schema: Schema) -> bool:
    """Whether a row with NaN counts as no row, wherever it stands."""
    answers = []
    for variant, (size, position) in enumerate([(7, 0), (8, 3), (9, 8), (3, 0), (3, 2), (4, 1)]):
        rows = easy_table(schema, variant, size).unweighted()
        kept = ask(with_nan(rows, position))
        answers.append(removed := ask(rows.take(n for n in range(size) if n != position)))
        has_more = any(key.output != "shape" for key in kept.values.keys() - removed.values.keys())
        if kept.failure or removed.failure or has_more or gaps(kept, removed):
            return False
    # A comparison with NaN is false, which is the right answer on many tables by chance.
    return any(gaps(answers[0], other) for other in answers)


def tells_rows_apart(ask: Ask, schema: Schema) -> bool:
    """Whether it matters which row a weight is on."""
    for variant in range(3):
        rows = easy_table(schema, variant)
        if gaps(ask(rows), ask(rows.weighted(sorted(rows.row_weights)))):
            return True
    return False


def is_pointwise(ask: Ask, schema: Schema) -> bool:
    """Whether its answer is the mean or the sum of those for single rows."""
    rows = easy_table(schema, size=5).unweighted()
    whole, singles = ask(rows), [ask(rows.take([n])) for n in range(len(rows))]
    if any(answer.failure for answer in (whole, *singles)):
        return False
    sums = (combination([(share, answer) for answer in singles]) for share in (1 / len(rows), 1))
    return any(not gaps(whole, each) for each in sums)


def is_total(ask: Ask, schemas: Sequence[Schema]) -> bool:
    """Whether, without weights, every number in its answer adds up over the parts of a table."""
    for variant in range(8):
        rows = easy_table(schemas[variant % len(schemas)], variant, 6).unweighted()
        whole, singles = ask(rows), [ask(rows.take([n])) for n in range(len(rows))]
        repeated = ask(rows.weighted([25] * len(rows)).repeated())
        if any(answer.failure for answer in (whole, repeated, *singles)):
            return False
        if gaps(whole, combination([(1, answer) for answer in singles])):
            return False
        if gaps(repeated, combination([(25, whole)])):
            return False
    return True


def only_masks(ask: Ask, schemas: Sequence[Schema]) -> bool:
    """Whether no positive weight moves the answer, as for a maximum."""
    for variant in range(12):
        rows = easy_table(schemas[variant // 2 % len(schemas)], variant, (15, 5)[variant % 2])
        heavy = rows.weighted(1.0 + 49 * (n == variant % 5) for n in range(len(rows)))
        weighted, plain = ask(heavy), ask(rows.unweighted())
        if gaps(weighted, plain) or (weighted.failure and not plain.failure):
            return False
    return True
