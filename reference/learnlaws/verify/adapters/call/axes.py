"""Find by experiment which axes of a call's arguments index the rows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, islice
from typing import TypeAlias

import numpy as np

from learnlaws.laws.failures import Unanswered
from learnlaws.verify.adapters.call.experiments import LayoutProbes
from learnlaws.verify.adapters.call.layout import Layout, table
from learnlaws.verify.recorded.dimensions import axes_of
from learnlaws.verify.recorded.values import MAIN, SELF, Path, Value
from learnlaws.verify.recorded.weights import weights_in
from learnlaws.verify.subject.names import may_be_weights

Dimension: TypeAlias = Mapping[Path, int]
"""One axis of an argument, across all its arrays if it is a data frame or similar."""

MOST_SUBSETS, FEW_ROWS = 24, 13
SEQUENCE = "its answer depends on the order of the entries that its weights go with"
RIGID = "it takes no other number of rows, or its weights are not one for each row"


@dataclass
class RowFinder(LayoutProbes):
    """Finds the row axes of a call. `start` is the call as the program made it."""

    start: Layout

    def dimensions(self, size: int, path: Path, axis: int) -> tuple[Dimension, list[Dimension]]:
        """Return the dimension of this array's axis, and the other dimensions of that size."""
        found: dict[object, dict[Path, int]] = defaultdict(dict)
        lengths: dict[object, set[int]] = defaultdict(set)
        for step in SELF, MAIN:
            for owner, label, place, n in axes_of(self.start.call[(step,)], (step,)):
                # Axes that have one name are one dimension, whichever argument they are in.
                key = label if isinstance(label, str) else (owner, label)
                lengths[key].add(length := self.start.call[place].cells.shape[n])
                if length == size:
                    found[key][place] = n
        if any(len(lengths[key]) > 1 for key in found if found[key].get(path) == axis):
            raise Unanswered("got arrays that differ in their length along the weights' dimension")
        own = next(each for each in found.values() if each.get(path) == axis)
        return own, [each for each in found.values() if each is not own]

    def find_rows(self, plain: Layout, own: Dimension, others: list[Dimension]) -> Layout:
        """Find the dimensions along which rows can be added and permuted without effect."""

        def along(dimensions: Sequence[Dimension]) -> Layout:
            axes = defaultdict(list)
            for path, axis in (item for each in (own, *dimensions) for item in each.items()):
                axes[path].append(axis)
            return replace(plain, axes=dict(axes))

        # Other weights are likelier to have rows of their own.
        weights = {each.path for each in weights_in(plain.call)}
        unweighted = [each for each in others if len(each) > 1 or not weights & each.keys()]
        subsets = (*_subsets(unweighted), *_subsets(others if unweighted != others else []))
        resized: list[Layout] = []
        for kept in (each for each in subsets if each or len(own) > 1):
            if self.takes_more_rows(along(kept)):
                resized.append(along(kept))
                if self.ignores_order(along(kept), weighted=len(kept) < len(others)):
                    break
        else:
            if not resized or not (plain.is_model or self.is_random(resized[0])):
                return replace(along(others), fixed=SEQUENCE if resized else RIGID)
            if any(
                self.tells_apart(resized[0], other, self.tables(other)) for other in resized[1:]
            ):
                raise Unanswered(_in_doubt(resized[0], resized[-1]))
            return self._checked(resized[0])
        for each in reversed(kept):
            fewer = [other for other in kept if other is not each]
            if (fewer or len(own) > 1) and self._is_coincidence(along(kept), along(fewer)):
                kept = fewer
        return self._checked(along(kept))

    def _is_coincidence(self, more: Layout, fewer: Layout) -> bool:
        """True if a dimension that is not needed has the rows' length only by coincidence.

        An argument that makes no difference stays with the rows, and is shrunk with them.
        """
        if not (self.takes_more_rows(fewer) and self.ignores_order(fewer, weighted=True)):
            return False
        if more.axes.keys() == fewer.axes.keys():  # A square array has rows along one axis.
            return True
        if all(_is_constant(more.data.get(path)) for path in more.axes.keys() - fewer.axes.keys()):
            return False  # No reordering would show, and compiled code may read past its end.
        firsts = [table(range(n), [1] * n) for n in (1, more.size // 2, more.size - 1)]
        fails = (self.caller.answer_of(each, firsts[-1]).failure for each in (fewer, more))
        if (next(fails) and not next(fails)) or not self.tells_apart(more, fewer, firsts):
            return False  # It loops over this list, stops at the shortest, or ignores it.
        steps = (more.call[(step,)].parts for step in (SELF, MAIN))
        has_two_sets = sum(map(may_be_weights, chain(*steps))) > 1
        if has_two_sets or more.size < FEW_ROWS or more.labels:
            return True
        if self.obeys_duplication(more):
            return False
        if self.obeys_duplication(fewer):
            raise Unanswered(f"{_in_doubt(more, fewer)}. If it does, its weights are left out")
        return True

    def _checked(self, layout: Layout) -> Layout:
        """Refuse a layout if an object holds rows, or their count, where we cannot change them."""
        for path, value in layout.call.walk():
            has_rows = value.kind == "state" and value.arrays(path).keys() & layout.axes.keys()
            counts = [k for k, part in value.parts.items() if has_rows and _is_count(part, layout)]
            if counts or (path[:1] in ((SELF,), (MAIN,)) and value.length == layout.size):
                name = (counts or path)[-1]
                raise Unanswered(
                    f"may keep its rows, or their number, in {name}, which we cannot change"
                )
        return self._with_queries(layout)

    def _with_queries(self, layout: Layout) -> Layout:
        """Mark a second set of rows as queries, which can be shrunk, if it accepts fewer."""
        arrays = layout.call.arrays().items()
        lengths = {p: len(a.cells) for p, a in arrays if p not in layout.axes and a.cells.ndim}
        lengths.pop(layout.weights, None)
        longest = max(lengths.values(), default=0)
        if layout.queries or layout.readers or longest < FEW_ROWS:
            return layout
        cut = replace(layout, queries=[path for path, n in lengths.items() if n == longest])
        rows = replace(self.tables(layout)[0], queries=(0, 1, 2))
        whole, few = self.caller.answer_of(layout, rows), self.caller.answer_of(cut, rows)
        return cut if whole.values.keys() == few.values.keys() else layout


def _subsets(dimensions: list[Dimension]) -> list[list[Dimension]]:
    """Return the largest subsets."""
    sizes = range(len(dimensions), -1, -1)
    return list(
        map(list, islice(chain(*(combinations(dimensions, n) for n in sizes)), MOST_SUBSETS))
    )


def _is_count(value: Value, layout: Layout) -> bool:
    number = value.cells.flat[0] if value.name == "tuple" else value.content  # A shape.
    return value.kind in ("literal", "array") and type(number) is int and number == layout.size


def _is_constant(rows: np.ndarray | None) -> bool:
    return rows is not None and bool(np.all(rows == rows[0]))


def _in_doubt(more: Layout, fewer: Layout) -> str:
    names = " and ".join(dict.fromkeys(str(p[1]) for p in more.axes.keys() ^ fewer.axes.keys()))
    doubt = "no experiment tells whether that belongs to them"
    return f"got {more.size} rows and as many entries in {names}, and {doubt}"
