"""Load a user-defined `Law`. Hypothesis draws and shrinks its cases; our judge compares them."""

import os
import reprlib
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Case, Cases, Harmless, Law, Sides, Wording
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.catalogue import AnyLaw
from learnlaws.verify.drawing import Drawn
from learnlaws.verify.experiment import Experiment
from learnlaws.verify.judge.noise import Trial
from learnlaws.verify.subject.loading import resolve
from learnlaws.verify.subject.places import with_place
from learnlaws.verify.subject.target import CannotVerify

CASES = 200

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxlist = _SHORT.maxtuple = 200


def load_law(law: object) -> AnyLaw:
    """Return a `Law`, importing it if it is given as module:attribute. Raises CannotVerify."""
    if isinstance(law, str) and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # As for a target, the current folder is searched.
    try:
        found = resolve(law) if isinstance(law, str) else law
    except Exception as error:
        why = error if isinstance(error, CannotVerify) else with_place(error)
        raise CannotVerify(f"cannot load the law {law}: {why}") from None
    if not isinstance(found, Law):
        raise CannotVerify(f"{law} is not a Law; declare one with @law(id, cases)")
    return found


def prepared(law: Law[Adapter, Case], adapter: Adapter, asked: int | None) -> Law[Adapter, Case]:
    """Wrap a law so that `Search` can draw its cases, and its own errors are reported as such."""

    def sides(subject: Adapter, case: Case) -> Sides:
        try:
            found = law.sides(subject, case)
            if not isinstance(found, Sides):
                raise TypeError(f"it must return Sides, not {_SHORT.repr(found)}")
            return found
        except Inapplicable:
            raise
        except Exception as error:
            raise CannotVerify(f"the law {law.id} raised {with_place(error)}") from error

    def harmless(subject: Adapter) -> Harmless:
        """The law may be about the order of the rows."""
        return subject.harmless & ~(Harmless.ORDER | Harmless.TIES_BY_POSITION)

    ready = replace(law, sides=sides, harmless=law.harmless or harmless)
    if isinstance(law.cases, Cases):
        return ready
    cases = _Cases(law.id, law.cases, asked or CASES, lambda: Experiment(ready, adapter))
    ready = replace(ready, cases=cases, wording=law.wording or _worded)
    return ready


def _worded(subject: Adapter, case: object, sides: Sides) -> Wording:
    return Wording(question="" if isinstance(case, Rows) else f"on {_SHORT.repr(case)}")


class _Cases(Drawn[Case]):
    def count(self, subject: Adapter, asked: int) -> int:
        count = super().count(subject, asked)
        self.enough = min(self.enough, count)
        return count

    def warped(self, case: Case, step: int) -> Case:
        return case.warped(step) if isinstance(case, Rows) else case

    def table(self, case: Case) -> Mapping[str, Sequence[object]]:
        return Tables().table(case) if isinstance(case, Rows) else {}

    def rows(self, case: Case) -> int:
        if isinstance(case, Rows):
            return len(case)
        calls = self.experiment().evaluate(case, Trial()).calls
        fields = calls[0].request.values() if calls else ()
        return len(next((field for field in fields if isinstance(field, list | np.ndarray)), ()))
