"""Generate tables that target the usual bugs in weighted code."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import cycle, pairwise
from random import Random
from typing import Any, TypeAlias

import numpy as np

from learnlaws.definitions.costs import Costs
from learnlaws.laws.cases import shrink, wide
from learnlaws.laws.cases.ordinary import ordinary_table
from learnlaws.laws.cases.rejection import draw_until
from learnlaws.laws.cases.rows import SEVERAL_OUTPUTS, WEIGHT_TYPES, Cell, DataForm, Rows
from learnlaws.laws.cases.schemas import CONSTANT_FEATURE, Pool, Schema
from learnlaws.laws.cases.shrink import LAST_BLOCK
from learnlaws.laws.law import Cases
from learnlaws.laws.weights.subject import WeightedSubject

WeightSampler: TypeAlias = Callable[[Random, int], list[int]]
Tailor: TypeAlias = Callable[[WeightedSubject, Random, Schema, Rows], Rows]
"""Turns a table with positive integer weights into a case of one law."""

FRACTIONS, TINY, HUGE = "fractional weights", "tiny weights", "huge weights"
MANY_ROWS, OUTLIERS, STRINGS = "tables of many rows", "outliers", "labels that are strings"
ZERO_WEIGHT, MISSING = "a weight of zero", "NaN"
OUTLIER_SIZE = 30
DISTINCT_ROWS = 601
"""The rows of the large wide table: more distinct values than a 256-bin histogram can hold."""


def light(random: Random, size: int) -> list[int]:
    """Draw weights from 1 to 4."""
    return [random.randint(1, 4) for _ in range(size)]


def heavy(random: Random, size: int) -> list[int]:
    """Draw weights large enough to pass a minimum leaf size, so that a tree can split."""
    return [random.randint(20, 30) for _ in range(size)]


def one_heavy(random: Random, size: int) -> list[int]:
    """Draw light weights, and one heavy one."""
    return random.sample([random.choice((9, 25)), *light(random, size - 1)], size)


def equal(random: Random, size: int) -> list[int]:
    """Draw one weight above 1 for all the rows."""
    return [random.choice((2, 3, 5))] * size


def tied(random: Random, size: int) -> list[int]:
    """Draw weights such that some rows hold exactly half of the total."""
    some, others = light(random, size // 2), light(random, size - size // 2)
    excess = sum(some) - sum(others)
    (others if excess > 0 else some)[0] += abs(excess)
    return random.sample(some + others, size)


WEIGHTS: tuple[WeightSampler, ...] = (light, heavy, tied, one_heavy, equal)
# Rows beyond a wide table's minimum, and their weights. An expensive subject gets only the first: a
# bootstrap of a few heavy rows differs most from a bootstrap of their copies. The second has almost
# 40 rows, so that added rows take it past two leaves of 20.
WIDE_SIZES = (
    *((4, heavy), (32, light), (0, light), (1, tied), (2, one_heavy)),
    *((4, light), (1, equal), (8, light), (2, light), (5, tied)),
)


def draw_rows(random: Random, schema: Schema, size: int, weights: WeightSampler) -> Rows:
    """Draw a table of at least two rows, with positive integer weights stored as floats."""
    columns = {name: tuple(pool.draw(random, size)) for name, pool in schema.items()}
    queries: tuple[Cell, ...] = ()
    if "y_pred" in schema and schema["y_pred"] == schema["y_true"] and wide.is_wide(schema):
        # With so many values, a random prediction would almost never be right, or even close.
        truths = list(columns["y_true"])
        if schema["y_true"].holds_labels:
            pairs = zip(truths, columns["y_pred"], strict=True)
            columns["y_pred"] = tuple(map(random.choice, pairs))
        elif isinstance(truths[0], float):
            simplest = schema["y_true"].values[0]
            columns["y_true"] = tuple(random.choice((y, y, simplest)) for y in truths)
    if "X" in schema:
        if size > 2 and random.random() < 0.5:
            # One input with two targets: even an interpolating model has to use the weights.
            columns["X"] = (columns["X"][1], *columns["X"][1:])
            other = next(y for y in schema["y"].values if y != columns["y"][1])
            columns["y"] = (other, *columns["y"][1:])
        queries = tuple(dict.fromkeys([*columns["X"][:4], *schema["X"].draw(random, 2)]))
    return Rows(columns, tuple(map(float, weights(random, size))), queries=queries)


@lru_cache(maxsize=4)
def _large_table(columns: tuple[tuple[str, Pool], ...], size: int, seed: int) -> Rows:
    """Build blocks with different values and weights, so that a lost or misweighted one shows."""
    random, schema = Random(f"{seed} {size} blocks"), dict(columns)
    ends = [0, 90, *sorted(random.sample(range(100, size - 40, 10), 4)), size - LAST_BLOCK, size]
    blocks = []
    for n, (start, end) in enumerate(pairwise(ends)):
        block = draw_rows(random, schema, end - start, equal)
        most = (4, 1, 3, 1, 2, 1, 25)[n]
        blocks.append(block.weighted(float(random.randint(1, most)) for _ in range(len(block))))
    rows = reduce(Rows.followed_by, blocks)
    if "X" in schema or not isinstance(rows.truth[0], float):
        return rows
    # With few distinct values, the median would not depend on which rows were lost. So most values
    # drift upwards, by up to 1/16.
    drift = cycle(n * 60 // size for n in range(size))
    return rows.mapped(
        lambda x: x + (next(drift) + random.randint(1, 4)) / 1024 * (random.random() < 0.9)
    )


def with_zero_weight_rows(
    subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
) -> Rows:
    """Zero the weights of a class, or add zero-weight rows that are typical or extreme."""
    truth, size = rows.truth, len(rows)
    if isinstance(truth[0], int | str) and len(set(truth)) > 1 and random.random() < 0.2:
        return _without_class(rows, random.choice(sorted(set(truth))))
    # An expensive model gets few wide tables, and only many such rows visibly inflate a bootstrap.
    few = () if subject.is_estimator and wide.is_wide(schema) else (1, 1, 1, 2)
    added = random.choice((*few, 2 * size, 3 * size)) if size < 20 else min(size // 2, 300)
    far = [size < 100 and random.random() < 0.35 for _ in range(added)]

    def cells(name: str, pool: Pool) -> Iterator[Cell]:
        unseen = [y for y in pool.values if pool.holds_labels and y not in rows.columns[name]]
        has_nan = isinstance(pool.values[0], float) and subject.skips_nan
        extremes = pool.extremes + (math.nan,) * has_nan
        for is_far in far:
            preferred = extremes if is_far and extremes else unseen
            yield random.choice(preferred if preferred and random.random() < 0.8 else pool.values)

    columns = {name: tuple(cells(name, pool)) for name, pool in schema.items()}
    order = list(range(size))
    for n in range(size, size + added):
        order.insert(random.randint(0, n), n)
    rows = rows.followed_by(Rows(columns, (0.0,) * added)).take(order)
    return with_exact_factor(subject, random, rows) if random.random() < 0.2 else rows


def with_nan(rows: Rows, position: int) -> Rows:
    """Set every real scalar of one row to NaN."""
    columns = {
        name: (*cells[:position], math.nan, *cells[position + 1 :])
        for name, cells in rows.columns.items()
        if isinstance(cells[0], float)
    }
    return replace(rows, columns={**rows.columns, **columns})


def with_factor(subject: WeightedSubject, random: Random, schema: Schema, rows: Rows) -> Rows:
    """Scale the weights. No factor is a power of two, which would leave the rounding unchanged."""
    factors: list[float] = [3, 7] if len(rows) > 100 else [3, 7, 1001]
    if subject.takes_fractions:
        factors = [3, 0.9, 0.1875, 1 / len(rows), 1 / sum(rows.row_weights), 1e-4, 1e-9, 1e-12]
        factors += [] if subject.repeats_rows else [1001, 1e12]
    return replace(rows, factor=random.choice(factors))


def with_split_rows(subject: WeightedSubject, random: Random, schema: Schema, rows: Rows) -> Rows:
    """Split some rows into copies that share the row's weight."""
    units = [1, 1, 0.9, 0.9, 1 / len(rows), 1 / sum(rows.row_weights), 1e-3, 1e-6, 1e-9]
    if len(rows) < 100 and subject.is_estimator:
        units += [1001]  # With larger weights the regulariser vanishes, and a solver may hang.
    elif len(rows) < 100 and not subject.repeats_rows:
        units += [1001, 1e6, 1e12]
    unit = random.choice(units)
    digits = 17 if unit == 1 / sum(rows.row_weights) else 6  # These must add up to exactly 1.
    # A random subject's answer moves too little to be seen unless many rows are split.
    is_thorough = len(rows) < 100 and random.random() < 0.4
    split = set(random.sample(range(len(rows)), len(rows) if is_thorough else 1 + len(rows) // 5))
    positions, weights = [], []
    for n, weight in enumerate(rows.row_weights):
        share = random.choice((0.5, 0.1, 0.3, 0.9, 1e-4))
        parts = (share, *[(1 - share) / 2] * 2) if is_thorough else (share, 1 - share)
        for part in parts if n in split else (1,):
            positions.append(n)
            weights.append(float(f"{weight * unit * part:.{digits}g}"))
    return rows.take(positions).weighted(weights)


def with_exact_factor(subject: WeightedSubject, random: Random, rows: Rows) -> Rows:
    """Scale the weights by a factor that is exact in binary, so that a tie stays a tie."""
    if not subject.takes_fractions:
        return rows
    return replace(rows, factor=random.choice((0.75, 3 / 2**12, 3 / 2**32)))


def near_threshold(random: Random, costs: Costs, rows: Rows) -> Rows:
    """Reweight the rows so that the best decision is close to the cost threshold."""
    accept = sum(w for w, y in zip(rows.row_weights, rows.truth, strict=True) if y == 1)
    reject = sum(rows.row_weights) - accept
    if not (accept and reject and costs.false_accept and costs.false_reject):
        return rows
    odds = float(costs.false_accept / costs.false_reject) * random.choice((0.5, 0.8, 1.25, 2))
    more = odds * reject / accept
    lift = {True: max(more, 1), False: max(1 / more, 1)}
    pairs = zip(rows.row_weights, rows.truth, strict=True)
    return rows.weighted(float(round(w * lift[y == 1])) for w, y in pairs)


def weight_tags(rows: Rows) -> list[str]:
    """Return labels for what is unusual about the weights."""
    weights = [weight for weight in rows.row_weights if weight]
    found = {
        ZERO_WEIGHT: len(weights) < len(rows),
        FRACTIONS: any(weight % 1 for weight in weights),
        TINY: min(weights, default=1) < 0.01,
        HUGE: max(weights, default=1) > 1000,
    }
    return [tag for tag, is_there in found.items() if is_there]


@dataclass(frozen=True)
class Tables(Cases[WeightedSubject, Rows]):
    """The cases of a weight law. All laws start from the same tables, and so share many replies."""

    tailor: Tailor = lambda subject, random, schema, rows: rows
    has_nan: bool = True
    needs_weights: bool = True
    blocks_first: int = 4

    def schemas(self, subject: WeightedSubject) -> Sequence[Schema]:
        """Return the schemas to draw from, with a two-output one if the subject takes that."""
        first = subject.schemas[0]
        is_real = isinstance(_truths(first).values[0], float)
        if is_real and set(SEVERAL_OUTPUTS) & {*subject.forms}:
            return [*subject.schemas, wide.two_outputs(first)]
        return subject.schemas

    def _plain(self, subject: WeightedSubject) -> Sequence[Schema]:
        return wide.simplest(self.schemas(subject))

    def _wide(self, subject: WeightedSubject) -> Sequence[Schema]:
        return list(filter(wide.is_wide, self.schemas(subject)))

    def count(self, subject: WeightedSubject, asked: int) -> int:
        """Return `asked` plain tables plus a third as many wide ones, at least one a schema."""
        schemas = self._wide(subject)
        return asked + max(asked // 3, len(schemas)) * bool(schemas)

    def draw(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """Draw a plain table, or a wide one once the plain ones are done."""
        schemas = self._wide(subject)
        plain = count - max(count // 4, len(schemas)) * bool(schemas)
        if n < plain:
            return self._draw_plain(subject, random, n, plain)
        round_number, position = divmod(n - plain, len(schemas))
        schema = schemas[position]
        more, weights = WIDE_SIZES[round_number % len(WIDE_SIZES)]
        size = more + max(subject.fewest_rows + 1, _fewest_rows(schema))
        rows = draw_rows(random, schema, size, weights)
        return self._tailored(subject, random, schema, rows)

    def _draw_plain(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        schema, weights = random.choice(self._plain(subject)), WEIGHTS[n % len(WEIGHTS)]
        more = 0 if subject.fewest_rows <= 3 else subject.fewest_rows - 2
        if n < 0.7 * count:
            size = more + random.choice((2, 3, 3, 4))
        elif n < 0.9 * count:
            size = more + random.randint(5, 12)
        else:  # Some models make no split until they have 40 rows.
            size, weights = random.randint(42, 48), light
        rows = draw_rows(random, schema, size, weights)
        if self.has_nan and n % 8 == 5 and subject.skips_nan:
            rows = with_nan(rows, random.randrange(size))
        return self._tailored(subject, random, schema, rows)

    def draw_more(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """In every other extra case, give one row a dominant weight, to overcome 1000:1 costs."""
        if n % 2:
            return super().draw_more(subject, random, n, count)
        schema = random.choice(self._plain(subject))
        rows = draw_rows(random, schema, subject.fewest_rows + 1, light)
        heavy, weight = random.choice(rows.truth), random.choice((40.0, 40.0, 3000.0))
        first = rows.truth.index(heavy)
        rows = rows.weighted(weight if n == first else 1.0 for n in range(len(rows)))
        return self._tailored(subject, random, schema, rows)

    def large(self, subject: WeightedSubject, seed: int) -> Iterable[Rows]:
        """Yield one table for each large size that the subject is fast enough for."""
        for size in subject.large_sizes:
            random = Random(f"{seed} {size} rows")
            if size != DISTINCT_ROWS:
                schema = random.choice(self._plain(subject))
                rows = _large_table(tuple(schema.items()), size, seed)
                yield self._tailored(subject, random, schema, rows)
                continue
            for schema in self._wide(subject):
                if any(len((pool.entries or pool).values) > 256 for pool in schema.values()):
                    rows = draw_rows(random, schema, size, light)
                    yield self._tailored(subject, random, schema, rows)

    def _tailored(
        self, subject: WeightedSubject, random: Random, schema: Schema, rows: Rows
    ) -> Rows:
        return replace(self.tailor(subject, random, schema, rows), origins=())

    def smaller(self, subject: WeightedSubject, case: Rows) -> Iterator[Rows]:
        """Yield shrink candidates, first without weights if the law allows that."""
        needs_weights = self.needs_weights or subject.requires_weights or case.form in WEIGHT_TYPES
        if case.is_weighted and not needs_weights:
            yield case.unweighted()
        for rows in shrink.smaller(self.schemas(subject), case, self.blocks_first):
            yield replace(rows, origins=())

    def is_well_posed(self, subject: WeightedSubject, case: Rows) -> bool:
        """True if the weighted rows have two or more targets, and a design matrix of full rank."""
        kept = case.counted
        if "X" in case.columns and set(case.queries) != set(CONSTANT_FEATURE.values):
            design = [(1, *case.inputs[n]) for n in kept]
            if not kept or np.linalg.matrix_rank(design) < len(design[0]):
                return False
        has_two_truths = len({case.truth[n] for n in kept}) > 1
        return not case.empty_parts and (has_two_truths or subject.is_pointwise)

    def ordinary(self, subject: WeightedSubject, case: Rows) -> Rows:
        """Return a typical table with the schema and features of the case."""
        schemas = self.schemas(subject)
        return ordinary_table(shrink.schema_of(case, schemas) or schemas[0], case)

    def warped(self, case: Rows, step: int) -> Rows:
        """Warp the table's real values."""
        return case.warped(step)

    def to_json(self, case: Rows) -> Mapping[str, object]:
        """Serialise the table."""
        return case.to_json()

    def from_json(self, data: Mapping[str, Any]) -> Rows:
        """Read a saved table."""
        return Rows.from_json(data)

    def table(self, case: Rows) -> Mapping[str, Sequence[object]]:
        """Return the columns, with the weights and batches as further columns."""
        table = dict(case.columns)
        if case.weights:
            table["weight"] = case.row_weights
        if case.class_weights:
            table["class weight"] = tuple(case.class_weights[y] for y in case.truth)
        if case.batches:
            table["part" if case.form == DataForm.MERGED else "batch"] = case.batches
        return table

    def tags(self, case: Rows) -> frozenset[str]:
        """Return labels for the table's unusual weights, values, size and form."""
        cells = {cell for column in case.columns.values() for cell in set(column)}
        parts = {part for cell in cells for part in (cell if isinstance(cell, tuple) else [cell])}
        found = {
            MANY_ROWS: len(case) > 100,
            OUTLIERS: any(isinstance(part, float) and abs(part) >= OUTLIER_SIZE for part in parts),
            MISSING: any(part != part for part in parts),
            STRINGS: isinstance(case.truth[0], str),
            str(case.form): bool(case.form),
        }
        return frozenset([*weight_tags(case), *filter(found.__getitem__, found)])


class ZeroWeightTables(Tables):
    """Every third case zeroes a whole class, cycling through the labels of every coding."""

    def _draw_plain(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        by_coding = {_truths(schema): schema for schema in reversed(self._plain(subject))}
        choices = [(schema, y) for pool, schema in by_coding.items() for y in pool.values]
        schema, label = choices[-1 - n // 3 % len(choices)]
        if n % 3 != 2 or not _truths(schema).holds_labels:
            return super()._draw_plain(subject, random, n, count)
        size = max(4, subject.fewest_rows + 1, _fewest_rows(schema))
        rows = draw_until(
            random,
            lambda random: draw_rows(random, schema, size, light),
            lambda rows: set(rows.truth) == set(_truths(schema).values),
        )
        return _without_class(rows, label)


def _truths(schema: Schema) -> Pool:
    return next(pool for name, pool in schema.items() if name != "X")


def _fewest_rows(schema: Schema) -> int:
    """Return the number of rows needed to include every class."""
    truths = _truths(schema)
    return len(truths.values) + 1 if truths.holds_labels and truths.is_wide else 3


def _without_class(rows: Rows, label: Cell) -> Rows:
    pairs = zip(rows.row_weights, rows.truth, strict=True)
    return rows.weighted(weight * (y != label) for weight, y in pairs)
