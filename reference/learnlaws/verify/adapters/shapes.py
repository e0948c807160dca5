"""The sizes and shapes of table that a subject is tried on, and those that it is not."""

from collections.abc import Iterator, Sequence

from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.calling import TableCaller
from learnlaws.verify.adapters.probing import easy_table


def large_sizes(subject: TableCaller, wanted: Sequence[int]) -> Sequence[int]:
    """Those of the wanted sizes, or smaller ones, that it has time for."""

    def seconds(size: int) -> float:
        reply = subject.reply(easy_table(subject.schemas[0], size=size).unweighted())
        is_hung = reply.failure and reply.failure.sort == "hung"
        return subject.remote.timeout if is_hung else reply.seconds

    return traits.affordable_sizes(seconds, wanted, subject.remote.timeout)


def untried(subject: TableCaller) -> Iterator[str]:
    if subject.is_estimator:
        yield "over two features"
    truths = [easy_table(schema).truth for schema in subject.schemas]
    if isinstance(truths[0][0], int) and not any(isinstance(y[0], str) for y in truths):
        yield "labels that are strings, which it does not take"
    if isinstance(truths[0][0], int | str):
        has_three = any(len(set(y)) == 3 for y in truths)
        yield "over three classes" if has_three else "three classes, which it does not take"
    if isinstance(truths[0][0], float) and min(map(min, truths)) > 0:
        yield "negative values, which it does not take"
