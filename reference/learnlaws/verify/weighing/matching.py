"""Pair a subject with a definition: which inputs suit it, and which one the subject computes."""

from collections.abc import Iterator, Sequence

from learnlaws.definitions.costs import Costs
from learnlaws.files.costs import MEASURES
from learnlaws.laws.aims import Layout
from learnlaws.laws.layouts import CONSTANT_FEATURE, PLUS_MINUS, ZERO_ONE
from learnlaws.laws.rows import Rows
from learnlaws.verify.weighing import checks, exact
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.exact import Definition
from learnlaws.verify.weighing.probing import Prober, probe


def layouts_for(asker: Asker, definition: Definition, taken: Sequence[Layout]) -> list[Layout]:
    """Of the layouts that the subject takes, those on which the definition has an answer."""
    layouts = [{**each, "X": CONSTANT_FEATURE} if "X" in each else each for each in taken]
    if isinstance(definition.error, Costs):
        codings = Prober(asker).accepted(
            {name: pool if name == "X" else labels for name, pool in layouts[0].items()}
            for labels in (PLUS_MINUS, ZERO_ONE)
        )
        return _understood(asker, definition, codings) or codings[:1]
    if definition.domain == "reals":
        return [each for each in layouts if isinstance(probe(each).truth[0], int | float)]
    return _understood(asker, definition, layouts) or layouts


def labels_tried(layouts: Sequence[Layout]) -> str:
    codings = dict.fromkeys("/".join(map(repr, probe(layout).labels)) for layout in layouts)
    return f"labels {', '.join(codings)}" if all(codings) else ""


def recognise(asker: Asker, tables: Sequence[Rows]) -> Definition | None:
    """The definition that a plain function computes on all of these tables, if there is one."""
    cells = [cell for rows in tables for column in rows.columns.values() for cell in column]
    errors = MEASURES if asker.kind == "metric" else exact.MINIMISERS
    for name, error in errors.items():
        candidate = Definition(name, error)
        allowed = float | int if candidate.domain == "reals" else float | int | str
        is_defined = all(isinstance(cell, allowed) for cell in cells)
        if is_defined and all(checks.is_right(asker, candidate, rows) for rows in tables):
            return candidate
    return None


def _understood(asker: Asker, definition: Definition, layouts: list[Layout]) -> list[Layout]:
    """Code for the labels 0 and 1 is not wrong on -1 or 2: keep those it gets right when easy."""

    def easy_tables(layout: Layout) -> Iterator[Rows]:
        rows = probe(layout)
        if asker.is_fitted:  # Can it predict each of the labels at all?
            for label in rows.labels if asker.weight_keyword else ():
                yield rows.weighted(1e4 if y == label else 1.0 for y in rows.truth)
        else:
            yield from (probe(layout, variant).unweighted() for variant in range(3))

    return [
        layout
        for layout in layouts
        if all(checks.is_right(asker, definition, rows) for rows in easy_tables(layout))
    ]
