"""Find by experiment which arguments of a call have an entry for each row, and what is weighted."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, islice
from random import Random
from typing import TypeAlias

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import NotWeights, Question, Unanswered
from learnlaws.verify.adapters.call.layout import Caller, Layout, table
from learnlaws.verify.adapters.call.pairing import differ, paired, with_rows_paired
from learnlaws.verify.adapters.call.sampling import row_pool
from learnlaws.verify.judge.answers import combination
from learnlaws.verify.recorded.names import is_of_classes, is_of_samples, may_be_weights
from learnlaws.verify.recorded.values import MAIN, SELF, Path, Value, container, literal
from learnlaws.verify.recorded.weights import Weights, weights_in

Dimension: TypeAlias = Mapping[Path, int]
"""One axis of an argument: of each of its arrays, if it is a data frame or the like."""

MOST_SUBSETS, FEW_ROWS, MOST_ROWS, MORE_ROWS = 24, 13, 100, (3, 4, 6)
SEQUENCE = "its answer depends on the order of the entries that its weights go with"
RIGID = "it takes no other number of rows, or its weights are not one for each row"


@dataclass
class Locator:
    """`start` is the call as the program made it. It `is_told` if the user named the weights."""

    caller: Caller
    start: Layout
    weights: Weights
    is_told: bool

    def layout(self) -> Layout:
        """Raises Unanswered if the weights cannot be shown to be those of rows or of classes."""
        given, name = self.start.call[self.weights.path], self.weights.name
        numbers = [part.content for part in given.parts.values()] or given.content
        if not np.all(np.asarray(numbers, float) >= 0):
            raise NotWeights(f"got negative numbers or NaN as {name}, which are no weights of rows")
        is_of_rows = is_of_samples(name) and given.kind == "array"
        by_class = [] if is_of_rows else list(self._by_class())
        if found := next(filter(self._weighs_classes, by_class), None):
            return with_rows_paired(self.caller, found)
        if given.kind == "dict" or is_of_classes(name):
            raise Unanswered(
                f"has no column with one label for each row that {name} could be shown to weigh"
            )
        holder = self.start.call[self.weights.argument]
        if holder.name.endswith(("Dataset", "DataFrame")) and len(holder.parts[0].parts) > 1:
            raise Unanswered(f"got several variables as {name}, and we vary only one")
        layouts, reasons = list[Layout](), []
        for axis in (n for n, size in enumerate(given.content.shape) if size > 1):
            try:
                layouts.append(found := self._by_row(axis))
            except Unanswered as reason:
                reasons.append(reason)
            else:  # Along an axis that it keeps, weights that are equal in each row do nothing.
                if not found.fixed and (given.content.ndim == 1 or self._has_effect(found)):
                    return found
        if not layouts and by_class and len(by_class[0].classes) > 2:
            raise Question(
                f"has one {name} for each class, but does not apply it to the rows of that class. "
                f"If they are class weights, give --weight-arg {name}"
            )
        if not layouts:
            raise reasons[0]
        return min(layouts, key=lambda layout: bool(layout.fixed))

    def _has_effect(self, layout: Layout) -> bool:
        rows = self._weighted(layout)
        equal = rows.weighted([1.0] * len(rows))
        return differ(self.caller.answer_of(layout, rows), self.caller.answer_of(layout, equal))

    def _by_row(self, axis: int) -> Layout:
        path, name = self.weights.path, self.weights.name
        size = self.start.call[path].content.shape[axis]
        own, others = self._dimensions(size, path, axis)
        others = [each for each in others if path not in each]
        plain = self._with_optional(
            replace(self.start, size=size, axes={path: [axis]}, weights=path)
        )
        as_recorded = (table(range(size), [1 + n % k for n in range(size)]) for k in (1, 3))
        if (
            not self.weights.named
            and not is_of_samples(name)
            and not differ(*(self.caller.answer_of(plain, t) for t in as_recorded))
        ):
            raise NotWeights(f"makes no use of {name!r} in its data")
        if not others and len(own) == 1:
            if plain.optional:
                return replace(plain, fixed=RIGID)
            raise NotWeights(f"got no data that have an entry for each of its {name}")
        found = self._rows(plain, own, others)
        if self._is_along_columns(found):
            raise NotWeights(f"has one of its {name} for each column of its data, not for each row")
        if found.fixed and not found.optional:
            raise Unanswered(f"has no laws that we can run: {found.fixed}")
        if not found.fixed:
            self._check_weights(found := with_rows_paired(self.caller, self._with_total(found)))
        return found

    def _dimensions(self, size: int, path: Path, axis: int) -> tuple[Dimension, list[Dimension]]:
        """That which has this axis of this array, and the others of that size."""
        found: dict[object, dict[Path, int]] = defaultdict(dict)
        for step in SELF, MAIN:
            for owner, label, place, n in _axes(self.start.call[(step,)], (step,), None):
                if self.start.call[place].content.shape[n] == size:
                    found[owner, label][place] = n
        own = next(each for each in found.values() if each.get(path) == axis)
        return own, [each for each in found.values() if each is not own]

    def _with_optional(self, layout: Layout) -> Layout:
        """Whether it can be called without weights."""
        argument = self.weights.argument
        is_parameter = layout.call[argument[:-1]].has_arguments
        without = replace(layout, optional=argument)
        if is_parameter and not self.caller.answer_of(without, table(range(layout.size))).failure:
            return without
        return layout

    def _rows(self, plain: Layout, own: Dimension, others: list[Dimension]) -> Layout:
        """With the right dimensions it takes more rows, and their order makes no difference."""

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
            if self._takes_more_rows(along(kept)):
                resized.append(along(kept))
                if self._ignores_order(along(kept)):
                    break
        else:
            if not resized or not (plain.is_model or self._is_random(resized[0])):
                return replace(along(others), fixed=SEQUENCE if resized else RIGID)
            if any(
                self._tells_apart(resized[0], other, self._tables(other)) for other in resized[1:]
            ):
                raise Unanswered(_in_doubt(resized[0], resized[-1]))
            return self._checked(resized[0])
        for each in reversed(kept):
            fewer = [other for other in kept if other is not each]
            if (fewer or len(own) > 1) and self._is_by_chance(along(kept), along(fewer)):
                kept = fewer
        return self._checked(along(kept))

    def _is_by_chance(self, more: Layout, fewer: Layout) -> bool:
        """Whether a length that it can do without matched by chance.

        An argument that makes no difference stays with the rows, and is shrunk with them.
        """
        if not (self._takes_more_rows(fewer) and self._ignores_order(fewer)):
            return False
        if more.axes.keys() == fewer.axes.keys():  # A square array has rows along one axis.
            return True
        if all(_is_constant(more.data.get(path)) for path in more.axes.keys() - fewer.axes.keys()):
            return False  # No order would show, and compiled code may read past its end.
        firsts = [table(range(n), [1] * n) for n in (1, more.size // 2, more.size - 1)]
        fails = (self.caller.answer_of(each, firsts[-1]).failure for each in (fewer, more))
        if (next(fails) and not next(fails)) or not self._tells_apart(more, fewer, firsts):
            return False  # It loops over this list, stops at the shortest, or makes no use of it.
        steps = (more.call[(step,)].parts for step in (SELF, MAIN))
        has_two_sets = sum(map(may_be_weights, chain(*steps))) > 1
        if has_two_sets or more.size < FEW_ROWS or more.labels:
            return True
        if self._obeys_duplication(more):
            return False
        if self._obeys_duplication(fewer):
            raise Unanswered(f"{_in_doubt(more, fewer)}. If it does, its weights are left out")
        return True

    def _tells_apart(self, a: Layout, b: Layout, tables: Sequence[Rows]) -> bool:
        pairs = ([self.caller.answer_of(each, rows) for each in (a, b)] for rows in tables)
        return any(differ(x, y) or x.values.keys() != y.values.keys() for x, y in pairs)

    def _checked(self, layout: Layout) -> Layout:
        """An object may hold rows, or their number, where we cannot change them."""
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
        """A second set of rows can be shrunk too, if it takes fewer of them."""
        arrays = layout.call.arrays().items()
        lengths = {p: len(a.content) for p, a in arrays if p not in layout.axes and a.content.ndim}
        lengths.pop(layout.weights, None)
        longest = max(lengths.values(), default=0)
        if layout.queries or layout.readers or longest < FEW_ROWS:
            return layout
        cut = replace(layout, queries=[path for path, n in lengths.items() if n == longest])
        rows = replace(self._tables(layout)[0], queries=(0, 1, 2))
        whole, few = self.caller.answer_of(layout, rows), self.caller.answer_of(cut, rows)
        return cut if whole.values.keys() == few.values.keys() else layout

    def _tables(self, layout: Layout) -> list[Rows]:
        """A few rows more than it had, so that code which stops at the shortest list shows it."""
        pool, size = row_pool(layout), min(layout.size, MOST_ROWS)
        sizes = (size + more + (size + more == layout.size) for more in MORE_ROWS)
        return [table(pool.draw(Random(n), n), [1] * n) for n in sizes]

    def _takes_more_rows(self, layout: Layout) -> bool:
        return any(
            not self.caller.answer_of(layout, rows).failure for rows in self._tables(layout)[:2]
        )

    def _ignores_order(self, layout: Layout) -> bool:
        """With equal weights, so that a fault in the weights cannot pass for a sequence."""
        tables, agreed = self._tables(layout), 0
        layout = paired(self.caller, layout, tables[:2])
        for rows in tables:
            # Sorting brings copies together, which changes even a short sequence.
            ordered = rows.take(sorted(range(len(rows)), key=rows.truth.__getitem__))
            orders = rows, ordered, ordered.take(reversed(range(len(rows))))
            a, *others = (self.caller.answer_of(layout, each) for each in orders)
            is_same = (a.values.keys() == b.values.keys() and not differ(a, b) for b in others)
            agreed += bool(a.values) and all(is_same)
        return agreed >= 2

    def _is_random(self, layout: Layout) -> bool:
        rows = self._tables(layout)[0]
        return differ(*(self.caller.answer_of(layout, rows, draw) for draw in (0, 1)))

    def _is_along_columns(self, layout: Layout) -> bool:
        """As a model's coefficients are: the data's first axis is that of other arguments."""
        arrays = {p: a.content for p, a in layout.call.arrays().items() if p[0] in (SELF, MAIN)}
        rows = {
            len(arrays[p])
            for p, axes in layout.axes.items()
            if 0 not in axes and p != layout.weights
        }
        has_own_rows = any(0 in axes for p, axes in layout.axes.items() if p != layout.weights)
        beside = (a for p, a in arrays.items() if p not in layout.axes and a.ndim == 1)
        is_named = any(value.name.startswith("xarray:") for _, value in layout.call.walk())
        return not (self.is_told or has_own_rows or is_named) and any(
            len(a) in rows for a in beside
        )

    def _with_total(self, layout: Layout) -> Layout:
        """Code may rely on weights that its callers have normalised."""
        own = np.array(layout.own_weights)
        total = np.sum(layout.call[layout.weights].content.astype(float))
        if np.isclose(own.sum(), 1) and np.isclose(total, 1) and np.any(own % 1):
            scaled = replace(layout, total="sum")
        elif np.isclose(own.mean(), 1, 1e-6, 0) and len(own) >= 8 and np.any(own * 4 % 1):
            scaled = replace(layout, total="mean")
        else:
            return layout
        rows = self._weighted(layout)
        a, b = (self.caller.answer_of(each, rows) for each in (layout, scaled))
        is_needed = a.failure or (differ(a, b) and not self._obeys_duplication(layout))
        return scaled if is_needed else layout

    def _obeys_duplication(self, layout: Layout) -> bool:
        rows = self._weighted(layout)
        return not differ(
            *(self.caller.answer_of(layout, each) for each in (rows, rows.repeated()))
        )

    def _weighted(self, layout: Layout) -> Rows:
        rows = self._tables(layout)[0]
        return rows.weighted(Random(n).randint(1, 4) + 3.0 * (n == 0) for n in range(len(rows)))

    def _check_weights(self, layout: Layout) -> None:
        """A name such as `w` or "weight" proves nothing. It must behave as some weights do."""
        weights, rows = self.weights, self._weighted(layout)
        is_flat = layout.call[layout.weights].content.size == layout.size
        is_plural = "weigh" in weights.name.lower() and weights.name.lower() != "weight"
        is_named = weights.named and is_flat and (layout.optional or is_plural)
        if self.is_told or is_named or is_of_samples(weights.name):
            return
        answer, tripled, zeroed, dropped = (
            self.caller.answer_of(layout, each)
            for each in (
                rows,
                replace(rows, factor=3),
                rows.weighted((0, *rows.row_weights[1:])),
                rows.take(range(1, len(rows))),
            )
        )
        # Something called "weight" may be a quantity, and a mean is in proportion to that too.
        is_linear = not differ(tripled, combination([(3, answer)]))
        is_price = is_linear and weights.name.lower() != "weight"
        if differ(zeroed, dropped) and differ(answer, tripled) and not is_price:
            raise Question(
                f"may take {weights.name} as a quantity, since a zero there does not remove a row. "
                f"If they are the weights of its rows, give --weight-arg {weights.name}"
            )

    def _by_class(self) -> Iterator[Layout]:
        """For each array whose values may be the classes that the weights are for."""
        start = replace(self.start, weights=self.weights.path, axes={})
        for step in MAIN, SELF:
            for path, array in start.call[(step,)].arrays((step,)).items():
                cells = array.content
                if path == start.weights or not cells.ndim or len(cells) < 2 or "index" in path:
                    continue
                plain = replace(start, size=len(cells), labels=path, axes={path: [0]})
                is_one_hot = cells.ndim == 2 and cells.dtype.kind != "U" and _is_one_hot(cells)
                if cells.size > len(cells) and not is_one_hot:
                    continue
                found_labels = set(plain.class_of)
                strays = found_labels - plain.classes.keys()  # One may mark rows to be ignored.
                is_marker = all(
                    type(y) is int and not 0 <= y < 2 * len(plain.classes) for y in strays
                )
                if len(found_labels - strays) < 2 or len(strays) > 1 or not is_marker:
                    continue
                own, others = self._dimensions(len(cells), path, 0)
                others = [each for each in others if start.weights not in each]
                if start.weights not in own and (others or len(own) > 1):
                    found = self._rows(plain, own, others)
                    yield from () if found.fixed else [found]

    def _weighs_classes(self, layout: Layout) -> bool:
        """The weight of a class matters while it has rows, and not once it has none."""
        has_one_for_each_score = (len(layout.classes),) in {
            a.shape[1:] for a in layout.data.values()
        }
        # So has a loss that misuses them. Coefficients could not be left out.
        is_loss = has_one_for_each_score and not layout.is_model
        is_meant = is_loss and (self.is_told or self._with_optional(layout).optional)
        if is_meant or is_of_classes(self.weights.name):
            return True
        rows = self._tables(layout)[0]
        label = next(y for y in map(layout.class_of.__getitem__, rows.truth) if y in layout.classes)
        heavy = rows.weighted(5.0 if layout.class_of[n] == label else 1.0 for n in rows.truth)
        if not differ(*(self.caller.answer_of(layout, each) for each in (rows, heavy))):
            return False
        others = rows.take(n for n, row in enumerate(rows.truth) if layout.class_of[row] != label)
        answers = (self.caller.answer_of(replace(layout, absent=w), others) for w in (1.0, 5.0))
        return not differ(*answers)


def _is_count(value: Value, layout: Layout) -> bool:
    number = value.content.flat[0] if value.name == "tuple" else value.content  # A shape.
    return value.kind in ("literal", "array") and type(number) is int and number == layout.size


def _is_constant(rows: np.ndarray | None) -> bool:
    return rows is not None and bool(np.all(rows == rows[0]))


def _subsets(dimensions: list[Dimension]) -> list[list[Dimension]]:
    """The largest ones."""
    sizes = range(len(dimensions), -1, -1)
    return list(
        map(list, islice(chain(*(combinations(dimensions, n) for n in sizes)), MOST_SUBSETS))
    )


def _in_doubt(more: Layout, fewer: Layout) -> str:
    names = " and ".join(dict.fromkeys(str(p[1]) for p in more.axes.keys() ^ fewer.axes.keys()))
    doubt = "no experiment tells whether that belongs to them"
    return f"got {more.size} rows and as many entries in {names}, and {doubt}"


def with_ones(
    caller: Caller, start: Layout, weights: Weights, is_told: bool
) -> tuple[Layout, Weights]:
    """If the program passed no weights, the call with ones in their place, where those fit."""
    call, name = start.call, weights.name
    if call[weights.path].kind != "literal":
        return start, weights
    arrays = {p: len(a.content) for p, a in call[(MAIN,)].arrays((MAIN,)).items() if a.content.ndim}
    if arrays and not is_of_classes(name):
        first, size = next(iter(arrays.items()))
        like, is_tensor = call[first[:-1]], call[first[:-1]].name == "torch:tensor"
        dims = (
            {"dims": literal(like.parts["dims"].content[:1])}
            if "dims" in like.parts and like.is_container
            else {}
        )
        is_wrapped = is_tensor or bool(dims)

        def with_so_many(size: int) -> Layout:
            ones = Value("array", np.ones(size, "float32" if is_tensor else "float64"))
            given = container(like.name, ones, **dims) if is_wrapped else ones
            return replace(start, call=call.replaced(weights.argument, given), axes={})

        path = (*weights.path, *[0] * is_wrapped)
        right, longer = (
            caller.answer_of(
                replace(with_so_many(n), weights=path, axes={path: [0]}), table(range(n), [1] * n)
            )
            for n in (size, size + 1)
        )
        if size > 1 and not right.failure and (longer.failure or is_told or is_of_samples(name)):
            return with_so_many(size), replace(weights, path=path)
    raise NotWeights(f"was never given {name}")


def _is_one_hot(cells: np.ndarray) -> bool:
    return bool(np.all((cells == 0) | (cells == 1)) and np.all(cells.sum(1) == 1))


def _axes(value: Value, path: Path, owner: Path | None) -> Iterator[tuple[Path, object, Path, int]]:
    """Each axis of each array, after the container that it is in and what it is called there."""
    owner = owner or (path if value.is_container or value.kind == "records" else None)
    names = value.parts.get("dims") if value.name == "xarray:DataArray" else None
    if owner and value.kind == "tuple" and value.parts[0].kind == "literal":  # xarray's variable.
        names = value.parts[0]
    if value.kind == "array":
        yield from ((owner or path, n, path, n) for n in range(value.content.ndim))
    for key, part in value.parts.items():
        for holder, label, place, n in _axes(part, (*path, key), owner):
            yield holder, names.content[n] if names and part.kind == "array" else label, place, n
