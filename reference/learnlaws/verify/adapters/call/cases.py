"""The cases of a law on a recorded call: samples of its rows, and then all of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import Any, Protocol

import numpy as np

from learnlaws.files.values import encode
from learnlaws.laws.cases.rows import Cell, DataForm, Rows
from learnlaws.laws.cases.tables import Tables, with_split_rows
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.adapters.call import saving
from learnlaws.verify.adapters.call.layout import MOST_QUERIES, ROW, Layout, row_ids, table
from learnlaws.verify.adapters.call.sampling import RowPool
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.values import RAGGED, Path
from learnlaws.verify.subject.target import CannotVerify

MOST_COLUMNS_SHOWN, MOST_REDRAWS, FEW_LABELS = 5, 20, 3
BLOCK = 4000
ROWS_PER_COEFFICIENT = 50
"""Ten events a coefficient, the usual rule for a regression, if one row in five is an event."""
USUAL_COPIES, MOST_COPIES = 3, 600_000
"""The average number of copies of a row, and the limit on all copies together."""


@dataclass(frozen=True)
class Warped(Rows):
    """Rows whose real values are multiplied by `stretch`.

    For a model, each recorded row's weight is also multiplied by its own power of `stretch`.
    """

    stretch: float = 1


class RecordedCall(Protocol):
    """What the cases need from the adapter. `whole` is all the rows that fit the time limit."""

    recording: Recording
    layout: Layout
    pool: RowPool
    whole: Sequence[int]


class RecordedTables(Tables):
    """The law's `usual` generator picks sizes and weights, and the rows are recorded ones."""

    def __init__(self, usual: Tables, call: RecordedCall) -> None:
        super().__init__(usual.tailor)
        self._usual, self._call, self._layout = usual, call, call.layout
        if call.layout.fixed:  # There is one table.
            self.enough, self.is_endless = 1, False

    def count(self, subject: WeightedSubject, asked: int) -> int:
        """Return the usual number, or one for each form if the rows are fixed."""
        if self._layout.fixed:
            return max(1, len(subject.forms))
        return self._usual.count(subject, asked)

    def draw(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """Redraw until the table is realistic: two classes, and enough rows."""
        for _ in range(MOST_REDRAWS):
            rows = self._suited(self._usual.draw(subject, random, n, count), random)
            if self.is_well_posed(subject, rows):
                break
        return rows

    def draw_more(self, subject: WeightedSubject, random: Random, n: int, count: int) -> Rows:
        """Draw one of the larger tables, enlarged further for a model."""
        rows = self.draw(subject, random, count - 1 - n % count // 3, count)
        return self.enlarged(subject, rows) or rows

    def _suited(self, rows: Rows, random: Random) -> Rows:
        layout = self._layout
        if layout.labels:
            costs = {label: float(random.choice((1, 2, 3, 5))) for label in layout.classes}
            return self._by_class(rows, costs)
        if layout.fixed and len(rows.runs()) == len(rows):
            weights = rows.weights and tuple(islice(cycle(rows.weights), layout.size))
            return replace(rows, columns={ROW: tuple(range(layout.size))}, weights=weights)
        return rows if layout.fixed else self._with_every_group_weighted(rows)

    def _zero_weight_groups(self, rows: Rows) -> dict[object, int]:
        """Return a row of each group with zero total weight. Few programs handle its 0/0 mean."""
        groups = self._call.pool.groups
        pairs = list(zip(row_ids(rows), rows.row_weights, strict=True))
        weighted = {groups[row] for row, weight in pairs if weight}
        return {groups[row]: row for row, _ in pairs if groups[row] not in weighted}

    def _with_every_group_weighted(self, rows: Rows) -> Rows:
        if not (added := list(self._zero_weight_groups(rows).values())):
            return rows
        weights = (*(rows.weights or ()), *[1.0] * len(added))
        return replace(rows, columns={ROW: (*row_ids(rows), *added)}, weights=weights)

    def _by_class(self, rows: Rows, costs: Mapping[object, float]) -> Rows:
        by_row: dict[Cell, float] = {
            row: costs.get(self._layout.class_of[row], 1.0) for row in row_ids(rows)
        }
        return replace(rows.unweighted(), class_weights=by_row)

    def large(self, subject: WeightedSubject, seed: int) -> Iterable[Rows]:
        """Yield all the recorded rows; a long table in blocks first, where a rare row shows more.

        Only laws that use plain positive integer weights get every block and the whole table.
        """
        if self._layout.fixed:
            return
        like = self.draw(subject, Random(seed), 0, 10)
        whole = self._whole_table(subject, like, USUAL_COPIES)
        is_plain = (
            like.factor == 1 and not like.form and not any(w % 1 or not w for w in like.row_weights)
        )
        starts = range(0, len(whole), BLOCK) if len(whole) > 3 * BLOCK else ()
        for start in starts if is_plain else starts[:1]:
            block = whole.take(range(start, min(start + BLOCK, len(whole))))
            yield self._with_every_group_weighted(replace(block, origins=()))
        yield from [whole] if is_plain or not starts else []

    def ordinary(self, subject: WeightedSubject, case: Rows) -> Rows:
        """Return the recorded table with the program's weights, scaled if copies would not fit."""
        is_quick = len(self._call.whole) == self._layout.size and not self._layout.is_model
        capacity = MOST_COPIES if is_quick else MOST_COPIES / 100
        return self._whole_table(subject, case, max(USUAL_COPIES, capacity / len(self._call.whole)))

    def _whole_table(self, subject: WeightedSubject, case: Rows, copies: float) -> Rows:
        """Return the recorded rows with the case's features, and at most `copies` mean weight."""
        layout, rows = self._layout, table(self._call.whole)
        if layout.fixed:
            return case
        if layout.labels:
            costs = np.maximum(_whole(np.array([*layout.classes.values()]), max(copies, 20)), 1)
            return self._by_class(rows, dict(zip(layout.classes, costs.tolist(), strict=True)))
        weights, given = np.array(layout.own_weights)[list(row_ids(rows))], set(case.weights or ())
        if weights.min() == weights.max():
            weights = np.random.default_rng(0).integers(1, 6, len(rows)).astype(float)
        has_zeros, is_split = 0 in given, self._usual.tailor is with_split_rows
        if adds_zeros := has_zeros and weights.min() > 0:
            weights[1::10] = 0
        is_whole = not any(w % 1 for w in given) and not has_zeros and case.factor == 1
        if given == {1} or case.form == DataForm.BOOLEAN:
            weights = (weights > 0).astype(float)
        elif is_whole or case.form == DataForm.INTEGER or not subject.takes_fractions:
            weights = _whole(weights, copies)
        # Where all weights are scaled, one side has the program's, and the other a mean of 1.
        factor = float(weights.mean()) if subject.takes_fractions else 10
        factor = 1 if case.factor == 1 else 3 if np.isclose(factor, 1) else factor
        rows = rows.weighted((weights / (factor if subject.takes_fractions else 1)).tolist())
        kept = [n for n in range(len(rows)) if has_zeros or weights[n]]
        rows = rows.take(sorted(kept + kept[::5] * is_split))
        rows = self._with_every_group_weighted(rows) if adds_zeros else rows
        rows = replace(rows, factor=factor) if case.weights else table(self._call.whole)
        return replace(rows, form=case.form, origins=())

    def ordinary_name(self, ordinary: Rows) -> str:
        """Name the recorded table, and say how its weights were changed."""
        own, weights = np.array(self._layout.own_weights), np.array(ordinary.row_weights)
        total = own[list(self._call.whole)].sum()
        is_own = not ordinary.weights or np.isclose(weights.sum(), total, 0.1)
        changes = {
            ", with some weights made zero,": np.any(own[list(row_ids(ordinary))][weights == 0]),
            ", with some of them twice,": len(ordinary.runs()) < len(ordinary),
            ", under other weights,"
            if own.min() == own.max()
            else ", with its weights scaled,": not is_own,
        }
        change = next(filter(changes.__getitem__, changes), "")
        return f"the recorded table of {len(self._call.whole):,} rows{change}"

    def smaller(self, subject: WeightedSubject, case: Rows) -> Iterator[Rows]:
        """Yield shrink candidates that only drop rows, and never invent one."""
        if not case.queries and self._layout.query_count > 1:
            count = self._layout.query_count
            yield from (replace(case, queries=(n,)) for n in range(min(count, MOST_QUERIES)))
        if max(case.class_weights.values(), default=0) > 2:
            costs = {row: min(cost, 2.0) for row, cost in case.class_weights.items()}
            yield replace(case, class_weights=costs)
        own = set(row_ids(case))
        for rows in replace(self._usual, blocks_first=0).smaller(subject, case):
            has_own = (
                row_ids(rows) == row_ids(case) if self._layout.fixed else own >= set(row_ids(rows))
            )
            if has_own and rows.class_weights.items() <= case.class_weights.items():
                yield rows

    def is_well_posed(self, subject: WeightedSubject, case: Rows) -> bool:
        """True if each label varies, no group lacks weight, and rows outnumber coefficients."""
        counted = {
            row for row, weight in zip(row_ids(case), case.row_weights, strict=True) if weight
        }
        if self._layout.fixed or subject.is_pointwise:
            return bool(counted)
        if self._zero_weight_groups(case):
            return False
        labels = self._call.pool.classes if len(self._call.pool.classes) <= FEW_LABELS else ()
        is_varied = all(sum(not counted.isdisjoint(c) for c in each) > 1 for each in labels)
        return is_varied and len(counted) >= fewest_distinct(self._layout)

    def enlarged(self, subject: WeightedSubject, case: Rows) -> Rows | None:
        """Repeat the case's weights several times, each time on other recorded rows."""
        if not (layout := self._layout).is_model or layout.fixed:
            return None
        numbers = {row: n for n, row in enumerate(dict.fromkeys(row_ids(case)))}
        enough = min(len(self._call.whole), ROWS_PER_COEFFICIENT * fewest_distinct(layout))
        if len(numbers) >= enough:
            return case
        fresh, starts = self._call.pool.draw(Random(0), enough), range(0, enough, len(numbers))
        truth = (
            fresh[(start + numbers[row]) % enough] for start in starts for row in row_ids(case)
        )
        weights = case.weights and case.weights * len(starts)
        rows = replace(case, columns={ROW: tuple(truth)}, weights=weights, origins=())
        costs = {layout.class_of[n]: case.class_weights[n] for n in numbers if case.class_weights}
        return self._by_class(rows, costs) if costs else rows

    def warped(self, case: Rows, step: int) -> Rows:
        """Scale the real values down by 2% a step."""
        return replace(Warped.of(case), stretch=0.98 ** (step + 1))

    def to_json(self, case: Rows) -> Mapping[str, object]:
        """Serialise the call, reduced to the rows of the case."""
        return saving.to_json(self._call.recording, self._layout, case)

    def from_json(self, data: Mapping[str, Any]) -> Rows:
        """Read a saved case: a call of its own when replaying, or else rows of this call."""
        if self._call.recording.saved_layout is not None:
            return saving.case_of(data)
        case = saving.case_of(data, data["recorded_rows"], data["recorded_queries"])
        is_beyond = max(row_ids(case)) >= self._layout.size
        if is_beyond or self.to_json(case)["call"] != encode(data["call"]):
            raise CannotVerify("the counterexample comes from a call on other data: use --baseline")
        return case

    def table(self, case: Rows) -> Mapping[str, Sequence[object]]:
        """Return the recorded values of the case's rows, by argument and column."""
        layout, columns = self._layout, dict[Path, list[object]]()
        for path in layout.data:
            value, [axis, *others] = layout.call[path], layout.axes[path]
            cells = self._call.recording.cells(
                value.id, value.substitute, [axis, *others], row_ids(case)
            )
            if value.name in RAGGED:
                columns[path] = Recording.ragged(cells, "lists")
                continue
            if value.name not in ("", "list", "tuple"):  # The name is the dtype of dates.
                cells = cells.astype(value.name).astype(str)
            cells = cells.swapaxes(0, axis)
            is_long = cells.ndim > 2 and cells[0].size > 6
            columns[path] = (
                [" × ".join(map(str, cells.shape[1:]))] * len(cells) if is_long else cells.tolist()
            )
        shown = _named(columns)
        if case.class_weights:
            return {**shown, "class weight": [case.class_weights[row] for row in row_ids(case)]}
        name = "weight" if "weight" not in shown else "weight of the row"
        return {**shown, name: case.row_weights} if case.weights else shown


def fewest_distinct(layout: Layout) -> int:
    """Return the distinct rows needed: with more coefficients than rows, a fit is not unique."""
    width = sum(array.size // layout.size for array in layout.data.values())
    return min(layout.size, width + 2 if layout.is_model and width < layout.size else 2)


def _whole(weights: np.ndarray, most: float) -> np.ndarray:
    """Convert weights to copy counts by stochastic rounding, which preserves their mean.

    They are scaled first if the mean is above `most`, or too small to round.
    """
    mean = weights[weights > 0].mean()
    scaled = weights * (most / mean if mean > most else 3 / mean if mean < 0.75 else 1)
    return np.array(np.floor(scaled + np.random.default_rng(0).random(len(weights))))


def _named(columns: Mapping[Path, list[object]]) -> dict[str, list[object]]:
    """Name columns by argument and key. A wide frame is shown as one vector."""
    if len(columns) > MOST_COLUMNS_SHOWN:
        arguments = dict.fromkeys(path[:2] for path in columns)
        grouped = {
            a: [cells for path, cells in columns.items() if path[:2] == a] for a in arguments
        }
        columns = {a: list(zip(*c, strict=True)) if c[1:] else c[0] for a, c in grouped.items()}
    words = {
        path: [key for key in path[1:] if isinstance(key, str)] or [f"argument {path[1]}"]
        for path in columns
    }
    lasts = [each[-1] for each in words.values()]
    names = (each[-1] if lasts.count(each[-1]) == 1 else ".".join(each) for each in words.values())
    named: dict[str, list[object]] = {}
    for name, cells in zip(names, columns.values(), strict=True):
        named[f"{name} {len(named)}" if name in named else name] = cells
    return named
