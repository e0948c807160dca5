"""Find out from a few simple calls which tables a subject accepts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import TypeAlias, TypeVar

from learnlaws.laws.cases.rows import Cell, Rows
from learnlaws.laws.cases.schemas import Pool, Schema
from learnlaws.laws.cases.wide import is_wide
from learnlaws.laws.failures import Unanswered
from learnlaws.verify.judge.answers import Answer, gaps
from learnlaws.verify.subject.remote import Reply
from learnlaws.verify.subject.target import CannotVerify

T = TypeVar("T")
Ask: TypeAlias = Callable[[Rows], Answer]


class AmbiguousWeights(Unanswered):
    """No law can be run until the user names the subject's weight parameter."""


class NotWeights(Unanswered):
    """A recorded call has no row weights or no result, so no law applies to it."""


def domain_of(domains: Mapping[str, T], name: str) -> T:
    """Look up a domain by name. Raises CannotVerify."""
    if name not in domains:
        raise CannotVerify(f"the domain of this kind is one of {', '.join(domains)}; not {name!r}")
    return domains[name]


def easy_table(schema: Schema, variant: int = 0, size: int = 15) -> Rows:
    """Build a deterministic table with balanced classes, no outliers and small weights."""
    random = Random(variant)

    def column(pool: Pool) -> tuple[Cell, ...]:
        values = random.sample(pool.values, len(pool.values))
        if variant and pool.holds_labels:
            values.append(values[0])
        return tuple(random.sample((values * size)[:size], size))

    columns = {name: column(pool) for name, pool in schema.items()}
    weights = tuple(float(random.randint(1, 3)) for _ in range(size))
    return Rows(columns, weights, queries=columns.get("X", ())[:6])


class Prober:
    """Tries schemas on a subject, and remembers the first failure."""

    def __init__(self, ask: Ask, reply: Callable[[Rows], Reply]) -> None:
        self._ask, self._reply = ask, reply
        self._complaint = ""
        self._deaths = 0
        self._has_answered = False

    def answered(self, rows: Rows) -> Rows | None:
        """Return the table unweighted, or else weighted, whichever the subject answers."""
        failures = []
        for table in (rows.unweighted(), rows):
            if not (failure := self._ask(table).failure):
                self._has_answered = True
                return table
            failures.append(failure)
        if all(failure.needs_restart for failure in failures):
            self._deaths += 1
            # An external program may die on strings that it does not support, but not on
            # everything.
            if failures[0].category == "hung" or (self._deaths >= 3 and not self._has_answered):
                raise Unanswered(failures[0].what)
        self._complaint = self._complaint or str(failures[0])
        return None

    def answer(self, rows: Rows) -> Answer | None:
        """Return the answer with or without weights, or None if both calls fail."""
        return self._ask(table) if (table := self.answered(rows)) else None

    def accepted(self, schemas: Iterable[Schema]) -> list[Schema]:
        """Return the schemas that it answers, preferring those without a RuntimeWarning."""
        tables = [
            (schema, table) for schema in schemas if (table := self.answered(easy_table(schema)))
        ]
        clean = [schema for schema, table in tables if not self._reply(table).arithmetic_error]
        return clean or [schema for schema, _ in tables]

    def accepted_beside(self, plain: Schema, schemas: Iterable[Schema]) -> Iterator[Schema]:
        """Yield the wide schemas that it handles as cleanly and about as fast as a plain one."""
        usual = self._reply(self.answered(easy_table(plain)) or easy_table(plain))
        for schema in filter(is_wide, schemas):
            with suppress(Unanswered):  # It may try every order of the classes.
                if table := self.answered(easy_table(schema)):
                    reply = self._reply(table)
                    is_clean = usual.arithmetic_error or not reply.arithmetic_error
                    if is_clean and reply.seconds < 1 + 20 * usual.seconds:
                        yield schema

    def responds(self, schema: Schema) -> bool:
        """True if it answers, and its answer depends on the data."""
        first = self.answer(easy_table(schema))
        others = (self.answer(easy_table(schema, variant)) for variant in (1, 2, 3))
        return bool(first and any(other and gaps(first, other) for other in others))

    def unanswered(self) -> Unanswered:
        """Return the error to raise when no schema was accepted."""
        return Unanswered(f"answered none of the inputs tried; on the first it {self._complaint}")
