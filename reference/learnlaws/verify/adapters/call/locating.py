"""Find by experiment whether a call's weights belong to rows, to classes, or to neither."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from learnlaws.laws.failures import Unanswered
from learnlaws.verify.adapters.call.axes import RIGID, RowFinder
from learnlaws.verify.adapters.call.layout import Caller, Layout, row_ids, table
from learnlaws.verify.adapters.call.pairing import differ, with_rows_paired
from learnlaws.verify.adapters.probing import AmbiguousWeights, NotWeights
from learnlaws.verify.judge.answers import combination
from learnlaws.verify.recorded.values import MAIN, SELF, Value, container, literal
from learnlaws.verify.recorded.weights import WeightsLocation
from learnlaws.verify.subject.names import is_of_classes, is_of_samples


@dataclass
class Locator(RowFinder):
    """Finds what a call's weights apply to. It `is_user_named` if --weight-arg names them."""

    weights: WeightsLocation
    is_user_named: bool

    def layout(self) -> Layout:
        """Return the layout. Raises Unanswered unless the weights are for rows or classes."""
        given, name = self.start.call[self.weights.path], self.weights.name
        numbers = [part.content for part in given.parts.values()] or given.content
        if not np.all(np.asarray(numbers, float) >= 0):
            raise NotWeights(f"got negative numbers or NaN as {name}, which cannot be row weights")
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
        for axis in (n for n, size in enumerate(given.cells.shape) if size > 1):
            try:
                layouts.append(found := self._by_row(axis))
            except Unanswered as reason:
                reasons.append(reason)
            # On an axis that is not reduced, weights that are constant in a row have no effect.
            else:
                if not found.fixed and (given.cells.ndim == 1 or self.has_effect(found)):
                    return found
        if not layouts and by_class and 2 < len(by_class[0].classes) != by_class[0].size:
            raise AmbiguousWeights(
                f"has one {name} for each class, but does not apply it to the rows of that class. "
                f"If they are class weights, give --weight-arg {name}"
            )
        if not layouts:
            raise reasons[0]
        return min(layouts, key=lambda layout: bool(layout.fixed))

    def _by_row(self, axis: int) -> Layout:
        path, name = self.weights.path, self.weights.name
        size = self.start.call[path].cells.shape[axis]
        own, others = self.dimensions(size, path, axis)
        others = [each for each in others if path not in each]
        plain = replace(self.start, size=size, axes={path: [axis]}, weights=path)
        plain = self._with_optional(plain)
        as_recorded = (table(range(size), [1 + n % k for n in range(size)]) for k in (1, 3))
        is_named = self.weights.named or is_of_samples(name)
        if not is_named and not differ(*(self.caller.answer_of(plain, t) for t in as_recorded)):
            raise NotWeights(f"makes no use of {name!r} in its data")
        if not others and len(own) == 1:
            self._check_use_of_object(plain)
            if plain.optional:
                return replace(plain, fixed=RIGID)
            raise NotWeights(f"got no data that have an entry for each of its {name}")
        found = self.find_rows(plain, own, others)
        if self._is_along_columns(found):
            raise NotWeights(f"has one of its {name} for each column of its data, not for each row")
        if found.fixed and not found.optional:
            raise Unanswered(f"has no laws that we can run: {found.fixed}")
        if not found.fixed:
            self._check_use_of_object(found)
            self._check_weights(found := with_rows_paired(self.caller, self._with_total(found)))
        return found

    def _with_optional(self, layout: Layout) -> Layout:
        """Mark the weights as optional if the call works without them."""
        argument = self.weights.argument
        is_parameter = layout.call[argument[:-1]].has_arguments
        without = replace(layout, optional=argument)
        if is_parameter and not self.caller.answer_of(without, table(range(layout.size))).failure:
            return without
        return layout

    def _is_along_columns(self, layout: Layout) -> bool:
        """True if the weights index columns, like coefficients: other arguments match axis 0."""
        arrays = {p: a.cells for p, a in layout.call.arrays().items() if p[0] in (SELF, MAIN)}
        rows = {
            len(arrays[p])
            for p, axes in layout.axes.items()
            if 0 not in axes and p != layout.weights
        }
        has_own_rows = any(0 in axes for p, axes in layout.axes.items() if p != layout.weights)
        beside = (a for p, a in arrays.items() if p not in layout.axes and a.ndim == 1)
        is_named = any(value.name.startswith("xarray:") for _, value in layout.call.walk())
        is_exempt = self.is_user_named or has_own_rows or is_named
        return not is_exempt and any(len(a) in rows for a in beside)

    def _with_total(self, layout: Layout) -> Layout:
        """Normalise our weights as the program did, if the code relies on that."""
        own = np.array(layout.own_weights)
        total = np.sum(layout.call[layout.weights].cells.astype(float))
        if np.isclose(own.sum(), 1) and np.isclose(total, 1) and np.any(own % 1):
            scaled = replace(layout, total="sum")
        elif np.isclose(own.mean(), 1, 1e-6, 0) and len(own) >= 8 and np.any(own * 4 % 1):
            scaled = replace(layout, total="mean")
        else:
            return layout
        rows = self.weighted(layout)
        a, b = (self.caller.answer_of(each, rows) for each in (layout, scaled))
        is_needed = a.failure or (differ(a, b) and not self.obeys_duplication(layout))
        return scaled if is_needed else layout

    def _check_use_of_object(self, layout: Layout) -> None:
        """Reject a method that ignores its object's rows and weights. All methods are recorded."""
        if layout.weights[0] != SELF or layout.readers:
            return
        rows = self.weighted(layout)
        others = *(rows.take([n]) for n in range(3)), rows.weighted(rows.row_weights[::-1])
        answer, *answers = (self.caller.answer_of(layout, each) for each in (rows, *others))
        if answer.values and all(each.values == answer.values for each in answers):
            raise NotWeights("gives the same answer whatever the rows and weights of its object")

    def _check_weights(self, layout: Layout) -> None:
        """A name such as `w` proves nothing, so require that the values behave like weights."""
        weights, rows = self.weights, self.weighted(layout)
        is_flat = layout.call[layout.weights].cells.size == layout.size
        is_plural = "weigh" in weights.name.lower() and weights.name.lower() != "weight"
        is_named = weights.named and is_flat and (layout.optional or is_plural)
        if self.is_user_named or is_named or is_of_samples(weights.name):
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
        # A "weight" may be a measurement, and a mean is linear in that too.
        is_linear = not differ(tripled, combination([(3, answer)]))
        is_price = is_linear and weights.name.lower() != "weight"
        if differ(zeroed, dropped) and differ(answer, tripled) and not is_price:
            raise AmbiguousWeights(
                f"may take {weights.name} as a feature, since a zero there does not remove a row. "
                f"If they are the weights of its rows, give --weight-arg {weights.name}"
            )

    def _by_class(self) -> Iterator[Layout]:
        """Yield a layout for each array that may hold the labels that the weights are for."""
        start = replace(self.start, weights=self.weights.path, axes={})
        for step in MAIN, SELF:
            for path, array in start.call[(step,)].arrays((step,)).items():
                cells = array.cells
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
                own, others = self.dimensions(len(cells), path, 0)
                others = [each for each in others if start.weights not in each]
                if start.weights not in own and (others or len(own) > 1):
                    found = self.find_rows(plain, own, others)
                    yield from () if found.fixed else [found]

    def _weighs_classes(self, layout: Layout) -> bool:
        """True if a class's weight matters while it has rows, and not once it has none."""
        shapes = {array.shape[1:] for array in layout.data.values()}
        has_one_for_each_score = (len(layout.classes),) in shapes
        # A loss with one weight a score is taken at its word. Coefficients could not be optional.
        is_loss = has_one_for_each_score and not layout.is_model
        is_meant = is_loss and (self.is_user_named or self._with_optional(layout).optional)
        if is_meant or is_of_classes(self.weights.name):
            return True
        rows = self.tables(layout)[0]
        label = next(
            y for y in map(layout.class_of.__getitem__, row_ids(rows)) if y in layout.classes
        )
        heavy = rows.weighted(5.0 if layout.class_of[n] == label else 1.0 for n in row_ids(rows))
        if not differ(*(self.caller.answer_of(layout, each) for each in (rows, heavy))):
            return False
        others = rows.take(
            n for n, row in enumerate(row_ids(rows)) if layout.class_of[row] != label
        )
        answers = (self.caller.answer_of(replace(layout, absent=w), others) for w in (1.0, 5.0))
        return not differ(*answers)


def with_ones(
    caller: Caller, start: Layout, weights: WeightsLocation, is_user_named: bool
) -> tuple[Layout, WeightsLocation]:
    """If the program passed no weights, fill in ones. Raises NotWeights if those do not fit."""
    call, name = start.call, weights.name
    if call[weights.path].kind != "literal":
        return start, weights
    arrays = {p: len(a.cells) for p, a in call[(MAIN,)].arrays((MAIN,)).items() if a.cells.ndim}
    if arrays and not is_of_classes(name):
        first, size = next(iter(arrays.items()))
        like, is_tensor = call[first[:-1]], call[first[:-1]].name == "torch:tensor"
        has_dims = "dims" in like.parts and like.is_container
        dims = {"dims": literal(like.parts["dims"].items[:1])} if has_dims else {}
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
        is_by_row = longer.failure or is_user_named or is_of_samples(name)
        if size > 1 and not right.failure and is_by_row:
            return with_so_many(size), replace(weights, path=path)
    raise NotWeights(f"was never given {name}")


def _is_one_hot(cells: np.ndarray) -> bool:
    return bool(np.all((cells == 0) | (cells == 1)) and np.all(cells.sum(1) == 1))
