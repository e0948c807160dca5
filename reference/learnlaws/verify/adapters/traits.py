"""Probes that measure a subject of tables: its precision, speed and normalisation."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, pairwise, takewhile
from random import Random

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import with_nan
from learnlaws.laws.cases.wide import is_wide, simplest
from learnlaws.verify.adapters.probing import Ask, easy_table
from learnlaws.verify.judge.answers import PRECISION, Answer, combination, gaps

LARGE_TABLE = 2503
ABOVE_ANY_TOTAL = 2.0**60  # Larger than the total weight of any case.
COPIES_PER_ROW = 1.8  # In a large table.


def typical_scales(answers: Iterable[Answer]) -> dict[str, float]:
    """Return each output's smallest magnitude.

    One answer may be huge, from dividing by almost 0.
    """
    least: dict[str, float] = {}
    for answer in answers:
        sizes: dict[str, float] = {}
        for key, value in answer.values.items():
            if isinstance(value, float) and math.isfinite(value) and value:
                sizes[key.output] = max(sizes.get(key.output, 0), abs(value))
        least |= {output: min(size, least.get(output, size)) for output, size in sizes.items()}
    return least


def inexact_table(schema: Schema, variant: int) -> Rows:
    """Build a table whose values and weights use every digit of a float."""
    rows = easy_table(schema, variant).stretched(0.9876543210987)
    return rows.weighted(w * (0.9 + n / 97) for n, w in enumerate(rows.row_weights))


def measured_precision(answers: Iterable[Answer]) -> float:
    """Estimate precision from the digits of answers: float32 may arrive as a Python float.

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
    """Return the wanted sizes, or smaller ones, that fit the time-out if time grows with N²."""

    def affordable(size: int) -> bool:
        allowed = timeout / (10 if size > LARGE_TABLE else 3)
        steps = [331, *takewhile(lambda n: n < max(size / 2, 1032), (1031 * 4**k for k in count()))]
        for known, following in pairwise([*steps, size]):
            growth = seconds(known) - seconds(15)
            if growth * (COPIES_PER_ROW * size / known) ** 2 <= allowed:
                return True
            if growth * (following / known) ** 2 > allowed:
                break
        return False

    ladders = ((size, min(size, LARGE_TABLE), 1031, 331) for size in wanted)
    return sorted({size for ladder in ladders if (size := next(filter(affordable, ladder), 0))})


def repetitions(schemas: Sequence[Schema], fewest_rows: int) -> Iterator[tuple[Rows, Rows]]:
    """Yield pairs of an unweighted table and the same table repeated several times."""
    small = 3 if fewest_rows <= 3 else fewest_rows
    schemas = simplest(schemas)
    sizes = [(small, 25), (15, 3), (small, 2), (small + 2, 25)]
    for variant in range(max(len(sizes), len(schemas))):
        size, times = sizes[variant % len(sizes)]
        rows = easy_table(schemas[variant % len(schemas)], variant, size)
        yield rows.unweighted(), rows.weighted([times] * size).repeated()


def ignores_repetition(ask: Ask, schemas: Sequence[Schema]) -> bool:
    """True if copies change nothing, on tables of many sizes and with few ties.

    A total, a sample variance and an interpolated quantile all change.
    """
    chosen = list(filter(is_wide, schemas)) or schemas
    for variant, size in enumerate([*range(1, 16), 23, 45] * 2):
        rows = easy_table(chosen[variant % len(chosen)], variant, size).unweighted()
        if gaps(ask(rows), ask(rows.weighted([(2, 3, 25)[variant % 3]] * size).repeated())):
            return False
    return True


def is_tie(ask: Ask, rows: Rows, order: Sequence[int]) -> bool:
    """True if the order matters with equally many copies of each row, but not with unequal ones."""

    def differs(copies: Sequence[int]) -> bool:
        counted = rows.weighted(copies)
        return bool(gaps(ask(counted.repeated()), ask(counted.take(order).repeated())))

    random, (most, tries) = Random(0), (9, 8) if len(rows) < 100 else (3, 2)
    unequal = ([random.randint(1, most) for _ in order] for _ in range(tries))
    return all(differs([n] * len(rows)) for n in (1, most)) and not all(map(differs, unequal))


def tables_with_nan(schema: Schema) -> Iterator[Rows]:
    """Yield easy tables with each row in turn set to NaN, and repeated in the larger tables.

    A single row may make no difference, as a true negative makes none to an F1 score.
    """
    for variant, size in enumerate((7, 3, 4, 8, 9, 15)):
        rows = easy_table(schema, variant, size).unweighted()
        for n in range(min(size, 7)):
            copies = [n] * (20 if size > 7 else 0)
            yield with_nan(rows, n).take([*range(size), *copies])


def skips_nan(ask: Ask, schema: Schema) -> bool:
    """True if a row with NaN is equivalent to no row, at any position."""
    answers = []
    for rows in tables_with_nan(schema):
        kept = ask(rows)
        answers.append(removed := ask(rows.take(sorted({*range(len(rows))} - rows.missing))))
        has_more = any(key.output != "shape" for key in kept.values.keys() - removed.values.keys())
        if kept.failure or removed.failure or has_more or gaps(kept, removed):
            return False
    # A comparison with NaN is false, which is the right answer on many tables by chance.
    return any(gaps(answers[0], other) for other in answers)


def tells_rows_apart(ask: Ask, schema: Schema) -> bool:
    """True if permuting the weights changes the answer."""
    for variant in range(3):
        rows = easy_table(schema, variant)
        if gaps(ask(rows), ask(rows.weighted(sorted(rows.row_weights)))):
            return True
    return False


def _adds_up(ask: Ask, rows: Rows, factor: float) -> bool:
    """True if the answer is `factor` times the sum of the answers for single rows."""
    summed = combination([(factor, ask(rows.take([n]))) for n in range(len(rows))])
    return not (ask(rows).failure or summed.failure or gaps(ask(rows), summed))


def is_pointwise(ask: Ask, schema: Schema) -> bool:
    """True if the answer is the mean or the sum of the answers for single rows."""
    rows = easy_table(schema, size=5).unweighted()
    return _adds_up(ask, rows, 1 / len(rows)) or _adds_up(ask, rows, 1)


def is_total(ask: Ask, schemas: Sequence[Schema]) -> bool:
    """True if every number in the answer is a sum over the rows, and is never clipped."""
    for variant in range(8):
        rows = easy_table(schemas[variant % len(schemas)], variant, 6).unweighted()
        if not _adds_up(ask, rows, 1):
            return False
        heavy = ask(rows.weighted([ABOVE_ANY_TOTAL] * len(rows)))
        if heavy.failure or gaps(heavy, combination([(ABOVE_ANY_TOTAL, ask(rows))])):
            return False
    return True


def weights_are_mask(ask: Ask, schemas: Sequence[Schema]) -> bool:
    """True if no positive weight changes the answer, as for a maximum."""
    for variant in range(12):
        rows = easy_table(schemas[variant // 2 % len(schemas)], variant, (15, 5)[variant % 2])
        heavy = rows.weighted(1.0 + 49 * (n == variant % 5) for n in range(len(rows)))
        weighted, plain = ask(heavy), ask(rows.unweighted())
        if gaps(weighted, plain) or (weighted.failure and not plain.failure):
            return False
    return True
