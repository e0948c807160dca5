"""The same table in other forms: other containers and dtypes, missing rows, and batches."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from learnlaws.laws.cases import tables
from learnlaws.laws.cases.rows import WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.shrink import LAST_BLOCK
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.weights.subject import RunningSubject, WeightedSubject


class _SmallTables(Tables):
    """Half as many tables as a weight law gets, and no wide or large ones."""

    def _wide(self, subject: WeightedSubject) -> Sequence[Schema]:
        return ()

    def count(self, subject: WeightedSubject, asked: int) -> int:
        return max(asked // 2, len(subject.forms), self.enough + 1)

    def large(self, subject: WeightedSubject, seed: int) -> Iterable[Rows]:
        return ()


class FormTables(_SmallTables):
    """Cycles through the subject's forms, so that each is certain to be tried."""

    def draw(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """Draw a table whose values suit the next form."""
        rows, form = super().draw(subject, random, n, count), subject.forms[n % len(subject.forms)]
        if form == DataForm.BOOLEAN:
            rows = rows.followed_by(rows.take([0]))  # So that most tables keep two rows or more.
            dropped = random.sample(range(len(rows)), random.randint(0, len(rows) // 3))
            rows = rows.weighted(float(k not in dropped) for k in range(len(rows)))
        elif form == DataForm.INTEGER_VALUES and subject.takes_fractions:
            rows = replace(rows, factor=0.75)  # The weights must not be cast to the values' dtype.
        elif form not in WEIGHT_TYPES and (not subject.takes_weights or random.random() < 0.2):
            rows = rows.unweighted()
        return replace(rows, form=form, origins=())

    def draw_more(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """Draw another table in the same way."""
        return self.draw(subject, random, n % count, count)


def _with_missing_rows(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    for _ in range(random.randint(1, 1 + len(rows) // 3)):
        n = random.randrange(len(rows))
        rows = tables.with_nan(rows.take([*range(n + 1), *range(n, len(rows))]), n + n % 2)
    masked = subject.skips_masked and (not subject.skips_nan or random.random() < 0.5)
    rows = rows.weighted(w + random.randint(0, 2) for w in rows.row_weights)
    rows = rows if subject.takes_weights and random.random() < 0.8 else rows.unweighted()
    return replace(rows, form=DataForm.MASKED if masked else DataForm.PLAIN)


MISSING_TABLES = _SmallTables(_with_missing_rows, has_nan=False, needs_weights=False)


def _in_batches(subject: WeightedSubject, random: Random, schema: Schema, rows: Rows) -> Rows:
    """Split into single rows, equal batches with a short last one, or random batches."""
    assert isinstance(subject, RunningSubject)
    if not subject.takes_weights or random.random() < 0.4:
        rows = rows.unweighted()
    elif random.random() < 0.25 and not subject.skips_nan:
        rows = tables.with_zero_weight_rows(subject, random, schema, rows)
    size, way = len(rows), random.random()
    if way < 0.25 and size < 100:
        cuts = list(range(1, size))
    elif way < 0.5:
        step = random.randint(1 + size // 10, size - 1)
        cuts = list(range(step, size, step))
    else:
        cuts = random.sample(range(1, size), min(size - 1, random.randint(1, 3)))
    if size > 100:  # The last block may be the remainder after a full buffer.
        cuts = sorted({*cuts, size - LAST_BLOCK})
    form = random.choice(subject.batch_forms)
    if form == DataForm.MERGED and random.random() < 0.1:  # One part has seen no rows.
        cuts.append(random.choice([0, *cuts]))
    batches = tuple(sum(cut <= n for cut in cuts) for n in range(size))
    return replace(rows, batches=batches, form=form)


BATCHED_TABLES = Tables(_in_batches, needs_weights=False)
