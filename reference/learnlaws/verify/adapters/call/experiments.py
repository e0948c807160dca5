"""Probes that test a candidate layout of a recorded call."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters.call.layout import Caller, Layout, row_ids, table
from learnlaws.verify.adapters.call.pairing import differ, paired
from learnlaws.verify.adapters.call.sampling import row_pool

MOST_ROWS, MORE_ROWS = 100, (3, 4, 6)


@dataclass
class LayoutProbes:
    """Yes-or-no questions about a layout, each answered with a few calls."""

    caller: Caller

    def tables(self, layout: Layout) -> list[Rows]:
        """Return tables slightly longer than the recording, to expose code that zips lists."""
        pool, size = row_pool(layout), min(layout.size, MOST_ROWS)
        sizes = (size + more + (size + more == layout.size) for more in MORE_ROWS)
        return [table(pool.draw(Random(n), n), [1] * n) for n in sizes]

    def weighted(self, layout: Layout) -> Rows:
        """Return the first of those tables, with uneven weights."""
        rows = self.tables(layout)[0]
        return rows.weighted(Random(n).randint(1, 4) + 3.0 * (n == 0) for n in range(len(rows)))

    def takes_more_rows(self, layout: Layout) -> bool:
        """True if it answers on a table of another length."""
        return any(
            not self.caller.answer_of(layout, rows).failure for rows in self.tables(layout)[:2]
        )

    def ignores_order(self, layout: Layout, *, weighted: bool = False) -> bool:
        """True if permuting the rows leaves the answer unchanged.

        Weights are equal by default, so that a bug in them cannot look like order dependence.
        Unequal ones are needed to show that an array that is not permuted has no rows.
        """
        tables, agreed = self.tables(layout), 0
        if weighted:
            tables = [rows.weighted(1.0 + row % 4 for row in row_ids(rows)) for rows in tables]
        layout = paired(self.caller, layout, tables[:2])
        for rows in tables:
            # Sorting brings copies together, which changes even a short sequence.
            ordered = rows.take(sorted(range(len(rows)), key=row_ids(rows).__getitem__))
            orders = rows, ordered, ordered.reversed()
            a, *others = (self.caller.answer_of(layout, each) for each in orders)
            is_same = (a.values.keys() == b.values.keys() and not differ(a, b) for b in others)
            agreed += bool(a.values) and all(is_same)
        return agreed >= 2

    def is_random(self, layout: Layout) -> bool:
        """True if another seed changes the answer."""
        rows = self.tables(layout)[0]
        return differ(*(self.caller.answer_of(layout, rows, draw) for draw in (0, 1)))

    def tells_apart(self, a: Layout, b: Layout, tables: Sequence[Rows]) -> bool:
        """True if the two layouts give different answers on any of the tables."""
        pairs = ([self.caller.answer_of(each, rows) for each in (a, b)] for rows in tables)
        return any(differ(x, y) or x.values.keys() != y.values.keys() for x, y in pairs)

    def has_effect(self, layout: Layout) -> bool:
        """True if the weights change the answer."""
        rows = self.weighted(layout)
        equal = rows.weighted([1.0] * len(rows))
        return differ(self.caller.answer_of(layout, rows), self.caller.answer_of(layout, equal))

    def obeys_duplication(self, layout: Layout) -> bool:
        """True if weights equal repeated rows on one table."""
        rows = self.weighted(layout)
        return not differ(*(self.caller.answer_of(layout, t) for t in (rows, rows.repeated())))
