"""The known ways to get a pocket wrong, in a student's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from learnlaws.laws.pocket.variants import Rules

ALIASED = "the pocket were the same array as the running weights"
BY_PASSES = "the budget counted passes over the data, not updates"

# Each completes "This behaves as if ...".
MISTAKES: list[tuple[str, dict[str, Any]]] = [
    (f"{ALIASED}, or the last vector were returned in its place", {"result": "last"}),
    (f"{ALIASED} once it has been replaced: copy them", {"result": "last if replaced"}),
    ("the pocket were replaced on a tie too (<= where < is meant)", {"keep": "ties"}),
    ("each update started from the pocket, not from the running weights", {"step": "from pocket"}),
    ("it made one update too many", {"extra_updates": 1}),
    ("it made one update too few, or never checked the last one", {"extra_updates": -1}),
    ("the budget counted the rows visited, not the updates", {"budget": "visits"}),
    (BY_PASSES, {"budget": "passes", "order": "cyclic"}),
    (BY_PASSES, {"budget": "passes", "order": "cyclic", "keep": "passes"}),
    ("the result were rescaled by a number that can be negative, which flips its sign",
     {"result": "either sign"}),
    ("a row's weight scaled the step; it should only make the row likelier to be drawn",
     {"step": "weighted"}),
    ("mistakes were drawn uniformly, whatever their weights", {"order": "uniform"}),
    ("the replacement ignored the weights and only counted the mistakes", {"keep": "unweighted"}),
    ("the starting vector w = 0 were not the first pocket", {"keep": "first"}),
    ("the best error so far were never lowered when the pocket is replaced", {"keep": "stale"}),
    ("each vector were compared with the one before it, not with the pocket", {"keep": "previous"}),
    ("the bias were never updated", {"step": "no bias"}),
    ("the bias were returned last, not first", {"result": "bias last"}),
]  # fmt: skip


def suspects(conventions: Sequence[Rules]) -> Iterator[tuple[str, Rules]]:
    for words, departure in MISTAKES:
        for convention in conventions:
            yield f"This behaves as if {words}.", replace(convention, **departure)
