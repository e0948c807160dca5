"""The containers that the formulas return: how they are looked up, hashed and shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from numbers import Rational, Real
from typing import Generic, TypeVar, cast

from learnlaws.display.numerals import printable
from learnlaws.display.tables import Records, html_table
from learnlaws.exact.numbers import ZERO, Number, exact

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Steps(Records[T]):
    """An iterator over the steps of an algorithm."""


@dataclass(frozen=True)
class Masses(Generic[T_co]):
    """An exact mass for each outcome. In a lookup, 0.2 and 1/5 are the same outcome."""

    masses: Mapping[T_co, Number]

    def __post_init__(self) -> None:
        object.__setattr__(self, "masses", {t: printable(p) for t, p in self.masses.items()})

    def _mass_of(self, outcome: object) -> Number:
        found = self.masses.get(outcome)  # type: ignore[arg-type]  # as `in`, any key
        return self._by_exact_key.get(_exact_key(outcome), ZERO) if found is None else found

    @cached_property
    def _by_exact_key(self) -> Mapping[object, Number]:
        masses: dict[object, Number] = {}
        for t, p in self.masses.items():
            key = _exact_key(t)
            masses[key] = printable(masses.get(key, ZERO) + p)
        return masses

    def __hash__(self) -> int:
        return hash(frozenset(self.masses.items()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({ {t: str(p) for t, p in self.masses.items()} })"

    def _repr_html_(self) -> str:
        return html_table(("outcome", "probability"), self.masses.items())


def _exact_key(outcome: object) -> object:
    """The outcome, with its finite floats read by `exact`."""
    if isinstance(outcome, tuple):
        return tuple(map(_exact_key, outcome))
    is_float = isinstance(outcome, Real) and not isinstance(outcome, Rational)
    return exact(outcome) if is_float and isfinite(cast(float, outcome)) else outcome
