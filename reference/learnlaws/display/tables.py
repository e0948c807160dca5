"""Tables for a notebook."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from html import escape
from itertools import islice
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

ROWS_SHOWN = 50


def html_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The first ROWS_SHOWN rows, with every cell as text."""

    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(_text(cell))}</{tag}>' for cell in cells)}</tr>"

    lines = [line("td", row) for row in islice(rows, ROWS_SHOWN + 1)]
    more = f"<p>The first {ROWS_SHOWN} rows are shown.</p>" * (len(lines) > ROWS_SHOWN)
    body = "".join(lines[:ROWS_SHOWN])
    return f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>{more}"


def _text(cell: object) -> str:
    return f"({', '.join(map(_text, cell))})" if isinstance(cell, tuple) else str(cell)


class Records(Generic[T]):
    """An iterator of dataclasses. A notebook shows those to come, without using them up."""

    def __init__(self, records: Iterator[T]) -> None:
        self._rest = records
        self._ahead: list[T] = []
        self._error: ValueError | None = None

    def __iter__(self) -> "Records[T]":
        return self

    def __next__(self) -> T:
        if self._ahead:
            return self._ahead.pop(0)
        if self._error:
            raise self._error
        return next(self._rest)

    def _repr_html_(self) -> str:
        try:
            self._ahead.extend(islice(self._rest, ROWS_SHOWN + 1 - len(self._ahead)))
        except ValueError as error:  # Kept, because a generator raises only once.
            self._error = error
        if self._error:
            raise self._error
        if not self._ahead:
            return "<p>No steps are left.</p>"
        return html_table(vars(self._ahead[0]), (vars(one).values() for one in self._ahead))


def shown_as_table(generate: Callable[P, Iterator[T]]) -> Callable[P, Iterator[T]]:
    """Make a generator of dataclasses return `Records`."""

    @wraps(generate)
    def records(*arguments: P.args, **keywords: P.kwargs) -> Iterator[T]:
        return Records(generate(*arguments, **keywords))

    return records
