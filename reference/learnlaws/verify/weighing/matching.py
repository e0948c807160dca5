"""Pair a subject with a definition: which inputs suit it, and which one the subject computes."""

from collections.abc import Sequence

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
        return _codings_for_costs(asker, definition, layouts[0])
    if definition.domain == "reals":
        return [each for each in layouts if isinstance(probe(each).truth[0], int | float)]
    return layouts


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


def _codings_for_costs(asker: Asker, definition: Definition, layout: Layout) -> list[Layout]:
    """Reject is -1 to some and 0 to others: take the coding that the subject gets right."""

    def understands(coding: Layout) -> bool:
        tables = (probe(coding, variant).unweighted() for variant in range(3))
        return all(checks.is_right(asker, definition, rows) for rows in tables)

    codings = Prober(asker).accepted(
        {name: pool if name == "X" else labels for name, pool in layout.items()}
        for labels in (PLUS_MINUS, ZERO_ONE)
    )
    return list(filter(understands, codings)) or codings[:1]
