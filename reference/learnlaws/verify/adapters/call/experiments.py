"""Questions about a recorded call that a few more calls answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from learnlaws.laws.cases.rows import Rows
from learnlaws.verify.adapters.call.layout import Caller, Layout, row_ids, table
from learnlaws.verify.adapters.call.pairing import differ, paired
from learnlaws.verify.adapters.call.sampling import row_pool

MOST_ROWS, MORE_ROWS = 100, (3, 4, 6)


@dataclass
class Experiments:
    caller: Caller

    def tables(self, layout: Layout) -> list[Rows]:
        """A few rows more than it had, so that code which stops at the shortest list shows it."""
        pool, size = row_pool(layout), min(layout.size, MOST_ROWS)
        sizes = (size + more + (size + more == layout.size) for more in MORE_ROWS)
        return [table(pool.draw(Random(n), n), [1] * n) for n in sizes]

    def weighted(self, layout: Layout) -> Rows:
        rows = self.tables(layout)[0]
        return rows.weighted(Random(n).randint(1, 4) + 3.0 * (n == 0) for n in range(len(rows)))

    def takes_more_rows(self, layout: Layout) -> bool:
        return any(
            not self.caller.answer_of(layout, rows).failure for rows in self.tables(layout)[:2]
        )

    def ignores_order(self, layout: Layout, *, weighted: bool = False) -> bool:
        """With equal weights, so that a fault in the weights cannot pass for a sequence.

        But it takes different ones to show that an array which stays in place has no rows.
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
        rows = self.tables(layout)[0]
        return differ(*(self.caller.answer_of(layout, rows, draw) for draw in (0, 1)))

    def tells_apart(self, a: Layout, b: Layout, tables: Sequence[Rows]) -> bool:
        pairs = ([self.caller.answer_of(each, rows) for each in (a, b)] for rows in tables)
        return any(differ(x, y) or x.values.keys() != y.values.keys() for x, y in pairs)

    def has_effect(self, layout: Layout) -> bool:
        rows = self.weighted(layout)
        equal = rows.weighted([1.0] * len(rows))
        return differ(self.caller.answer_of(layout, rows), self.caller.answer_of(layout, equal))

    def obeys_duplication(self, layout: Layout) -> bool:
        rows = self.weighted(layout)
        return not differ(
            *(self.caller.answer_of(layout, each) for each in (rows, rows.repeated()))
        )
