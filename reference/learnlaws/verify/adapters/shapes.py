"""The sizes and shapes of table that a subject is tried on, and those that it is not."""

from collections.abc import Iterator, Sequence

import numpy as np

from learnlaws.laws.cases.shrink import LAST_BLOCK
from learnlaws.laws.cases.tables import DISTINCT_ROWS
from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.adapters.effort import EFFORTS
from learnlaws.verify.adapters.probing import easy_table

LARGEST_BLOCK = 2**17


def large_sizes(subject: TableCaller, wanted: Sequence[int]) -> Sequence[int]:
    """Return the large table sizes to test, reduced to what the subject is fast enough for.

    One size is added for continuous values. A large constant in its code may be a block size, so
    tables just exceed the smallest such constant, twice that, and the largest. An expensive model
    gets none of these extras.
    """
    is_costly = subject.is_estimator and subject.effort.cases < EFFORTS[13_000].cases
    if wanted and not is_costly:
        whole = (int(n) for n in subject.signature.constants if not n % 1)
        blocks = [n for n in whole if max(wanted) <= n <= LARGEST_BLOCK]
        ends = (blocks[0], 2 * blocks[0], blocks[-1]) if blocks else ()
        wanted = [DISTINCT_ROWS, *wanted, *(end + LAST_BLOCK for end in ends)]

    def seconds(size: int) -> float:
        reply = subject.reply(easy_table(subject.schemas[0], size=size).unweighted())
        is_hung = reply.failure and reply.failure.category == "hung"
        return subject.remote.timeout if is_hung else reply.seconds

    return traits.affordable_sizes(seconds, wanted, subject.remote.timeout)


def untried(subject: TableCaller) -> Iterator[str]:
    """Yield the shapes and value types that no law was tried on."""
    if subject.is_estimator:
        yield f"over {max(len(schema['X'].vectors[0]) for schema in subject.schemas)} features"
    truths = [easy_table(schema).truth for schema in subject.schemas]
    if isinstance(truths[0][0], int) and not any(isinstance(y[0], str) for y in truths):
        yield "labels that are strings, which it does not take"
    if isinstance(truths[0][0], int | str):
        most = max(len(easy_table(schema, size=40).labels) for schema in subject.schemas)
        yield f"over {most} classes" if most > 2 else "three classes, which it does not take"
    if isinstance(truths[0][0], float) and min(map(np.min, truths)) > 0:
        yield "negative values, which it does not take"
