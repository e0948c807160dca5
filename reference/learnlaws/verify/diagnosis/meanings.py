"""Test whether a subject's weights have a different meaning from the declared one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import chain

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.weights.meanings import MEANINGS
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.noise import SMALL_GAP
from learnlaws.verify.search import Search

MOST_CASES = 40


class Meanings:
    """Tries other meanings. `holds` returns the run's own verdict, so that the two agree."""

    def __init__(self, subject: TableAdapter, holds: Callable[[str], bool]) -> None:
        self._subject, self._holds = subject, holds
        self.obeys = cache(self._obeys)

    def without(self, law: AnyLaw) -> str | None:
        """Return an obeyed meaning that lacks this law, if the declared one's first law fails."""
        given = MEANINGS[self._subject.meaning]
        others = (meaning for meaning, laws in MEANINGS.items() if law in given and law not in laws)
        meaning = next(filter(self.obeys, others), None)
        return meaning if meaning and not self._holds(given[0].id) else None

    def _obeys(self, meaning: str) -> bool:
        """True if the meaning's laws hold. One easy table rules out most subjects."""
        subject, first = self._subject, MEANINGS[meaning][0]
        tripled = replace(easy_table(subject.schemas[0]), factor=3)
        if Experiment[Rows](first, subject).widest_gap(tripled) > SMALL_GAP:
            return False
        laws, of_the_run = self._laws_that_apply(meaning), self._laws_that_apply(subject.meaning)
        return (
            first in laws
            and all(self._holds(law.id) for law in laws if law in of_the_run)
            and all(self._holds_on_a_few(law) for law in laws if law not in of_the_run)
        )

    def has_class_costs(self, law: AnyLaw) -> bool:
        """True if it takes only class weights, and obeys their law when they are read as costs."""
        if self._subject.takes_weights or self._subject.meaning == "cost":
            return False
        with self._meaning("cost"):
            return self._holds_on_a_few(law)

    def _laws_that_apply(self, meaning: str) -> list[AnyLaw]:
        with self._meaning(meaning):
            laws = MEANINGS[meaning]
            return [law for law in laws if not (law.needs and law.needs(self._subject))]

    @contextmanager
    def _meaning(self, meaning: str) -> Iterator[None]:
        given, self._subject.meaning = self._subject.meaning, meaning
        try:
            yield
        finally:
            self._subject.meaning = given

    def _holds_on_a_few(self, law: AnyLaw) -> bool:
        search = Search(Experiment[Rows](law, self._subject), quickly=True)
        count = min(self._subject.effort.cases, MOST_CASES)
        like = next(search.small_cases(count))
        ordinary = search.experiment.cases.ordinary(self._subject, like)  # It may have rare rows.
        search.examine(chain(search.small_cases(count, may_add=True), filter(None, [ordinary])))
        return search.holds
