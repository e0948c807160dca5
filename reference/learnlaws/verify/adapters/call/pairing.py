"""Find the per-row outputs of a recorded call, and how to pair a row with its copies."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.failures import Unanswered
from learnlaws.verify.adapters.call.layout import Caller, Layout, Pairing, table
from learnlaws.verify.adapters.call.sampling import row_pool
from learnlaws.verify.adapters.probing import NotWeights
from learnlaws.verify.adapters.structure import Place, lists_in
from learnlaws.verify.judge.answers import Answer, gaps
from learnlaws.verify.recorded.values import ATTRIBUTE

CLEAR_GAP = 1e-4
"""A relative gap too large to be rounding, even in float32."""
MOST_ROWS = 60


def differ(a: Answer, b: Answer) -> bool:
    """True if only one side fails, or the answers differ by more than float32 rounding."""
    return bool(a.failure) != bool(b.failure) or any(g.relative > CLEAR_GAP for g in gaps(a, b))


def paired(caller: Caller, layout: Layout, tables: Sequence[Rows]) -> Layout:
    """Mark as per-row each list whose length equals that of every table."""
    lengths = [
        {place for place, found in lists_in(reply.result).items() if len(found) == len(rows)}
        for rows in tables
        if not (reply := caller.reply_of(layout, rows)).failure
    ]
    places = set.intersection(*lengths) if lengths else set()
    return replace(layout, by_row=dict.fromkeys(sorted(places), "same"))


def with_rows_paired(caller: Caller, layout: Layout) -> Layout:
    """Classify per-row outputs: w·e sums over a row's copies, and a fitted value repeats.

    Any other output, such as √w·x or an argument that is returned unchanged, is not compared.
    """
    some = row_pool(layout).draw(Random(0), min(layout.size, MOST_ROWS))
    tables = [table([*some, *some[:n]], [1] * (len(some) + n)) for n in (1, 2)]
    layout = paired(caller, layout, tables)
    if not layout.by_row:
        return layout
    groups = layout.class_of if layout.labels else range(layout.size)
    rows = table(some, [(2, 3, 1)[hash(groups[row]) % 3] for row in some])
    twins = table([*some, some[0]], [1] * len(some) + [1 if layout.labels else 5])
    result = lists_in(caller.reply_of(layout, rows).result)
    arguments = [rows.row_weights, *(array[some] for array in layout.data.values())]

    def read(place: Place, pairing: Pairing, rows: Rows) -> Answer:
        only = {**dict.fromkeys(layout.by_row, "none"), place: pairing}
        answer = caller.answer_of(replace(layout, by_row=only), rows)  # type: ignore[arg-type]
        values = {key: x for key, x in answer.values.items() if key.output == place[0]}
        return replace(answer, values=values)

    reversed_result = lists_in(caller.reply_of(layout, rows.reversed()).result)

    def pairing(place: Place) -> Pairing:
        if _ignores_row_order(result.get(place), reversed_result.get(place)):
            return "none"  # A grid may have as many points as there are rows.
        if any(_is_equal(result.get(place), argument) for argument in arguments):
            return "none"
        sums = read(place, "sum", rows)
        if sums.values and not differ(sums, read(place, "sum", rows.repeated())):
            return "sum"
        return "same" if len(read(place, "same", twins).values) == len(sums.values) else "none"

    def ignores_weights(place: Place) -> bool:
        others = rows.repeated(), rows.weighted([1] * len(rows))
        return not any(differ(read(place, "same", rows), read(place, "same", t)) for t in others)

    found = {place: pairing(place) for place in layout.by_row}
    # Next to a weighted gradient, an unweighted Hessian is a bug.
    unweighted = [place for place in found if found[place] == "same" and ignores_weights(place)]
    found |= dict.fromkeys(unweighted, "sum" if "sum" in found.values() else "none")
    layout = replace(layout, by_row=found)
    if not (answer := caller.answer_of(layout, rows)).values:
        kind = NotWeights if not unweighted else Unanswered
        raise kind("has per-row outputs that cannot be compared with those of repeated rows")
    ones = table(some, [1] * len(some))
    is_object = any(layout.call[(step,)].positional == ATTRIBUTE for step in layout.readers)
    if is_object and not differ(answer, caller.answer_of(layout, ones)):
        of_ones = lists_in(caller.reply_of(layout, ones).result)
        if any(repr(result.get(place)) != repr(of_ones.get(place)) for place in found):
            kind = Unanswered if layout.is_model else NotWeights
            raise kind("only stores its weights, or its rows with the weights applied")
    return layout


def _ignores_row_order(entries: object, of_reversed_rows: object) -> bool:
    """True if these numbers keep their order when the rows are reversed."""
    with suppress(TypeError, ValueError):
        a, b = np.asarray(entries, float), np.asarray(of_reversed_rows, float)
        return a.ndim > 0 and np.allclose(a, b, atol=0) and not np.allclose(a, b[::-1], atol=0)
    return False


def _is_equal(entries: object, argument: object) -> bool:
    a, b = np.asarray(entries, object), np.asarray(argument, object)
    return a.size == b.size and bool(np.all(a.ravel() == b.ravel()))
