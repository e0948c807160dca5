"""What the weight laws ask of a subject, and our own weighted error as one such subject."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import squared
from learnlaws.definitions.risk import e_in, errors_on
from learnlaws.definitions.weights import error_per_weight
from learnlaws.exact.finite import dot, total
from learnlaws.exact.numbers import Number, exact
from learnlaws.laws.cases.recipe import Recipe
from learnlaws.laws.cases.rows import Form, Rows, Weight
from learnlaws.laws.cases.schemas import REALS, THREE, Schema
from learnlaws.laws.law import Harmless
from learnlaws.laws.oracle import Oracle


class WeightedSubject(ABC):
    """Code that answers for a table of rows. The defaults describe a plain weighted mean."""

    schemas: Sequence[Schema]
    """The sorts of table that it takes."""
    oracle: Oracle | None = None
    """The definition that it is said to compute."""
    meaning = "frequency"
    """What its weights are said to be."""
    harmless = Harmless.NOTHING
    fewest_rows = 2
    is_estimator = False
    is_single = False
    """Whether it computes in single precision."""
    takes_weights = True
    requires_weights = False
    takes_fractions = True
    gets_copies = False
    """Whether it could not modify our arguments if it tried."""
    class_vector = ""
    """The setting that takes its class weights, if it takes them as a vector."""

    @abstractmethod
    def answer(self, rows: Rows) -> object:
        """Its whole answer, to be compared with another of its answers."""

    @abstractmethod
    def value(self, rows: Rows) -> object:
        """Its answer as one number or label, to be compared with a definition."""

    @abstractmethod
    def value_of_arrays(self, recipe: Recipe) -> object: ...

    @abstractmethod
    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        """Each argument that a call changes: what it was, and what it has become."""

    @cached_property
    def large_sizes(self) -> Sequence[int]:
        """The sizes of the large tables that it has time for."""
        return ()

    @cached_property
    def skips_nan(self) -> bool:
        return False

    @cached_property
    def skips_masked(self) -> bool:
        return False

    @cached_property
    def forms(self) -> Sequence[Form]:
        """The other forms in which it takes a table."""
        return ()

    @cached_property
    def is_pointwise(self) -> bool:
        """Whether it is the mean or the sum of its answers for single rows."""
        return True

    @cached_property
    def only_masks(self) -> bool:
        """Whether a weight matters only by being zero or not."""
        return False

    @cached_property
    def makes_copies(self) -> bool:
        return False

    @cached_property
    def balanced_cases(self) -> int:
        """How many tables it gets with class_weight="balanced": none, unless it takes that."""
        return 0

    @cached_property
    def oracle_schemas(self) -> Sequence[Schema]:
        """The sorts of table on which it can be compared with its oracle."""
        return self.schemas

    def plain(self, answer: object) -> object:
        """An answer as one number or label, or None if it is neither."""
        return answer

    def combination(self, terms: Iterable[tuple[Fraction, object]]) -> object:
        """Σ c × answer, over the terms (c, answer)."""
        return sum(factor * cast(Fraction, answer) for factor, answer in terms)

    def recognised(self) -> Oracle | None:
        """The definition that it computes, as far as that is known."""
        return self.oracle

    def why_not_normalised(self) -> str:
        return ""

    def why_no_total(self) -> str:
        return ""

    def why_no_class_weights(self) -> str:
        return ""

    def why_order_matters(self) -> str:
        return ""


class RunningSubject(WeightedSubject):
    """A metric that is updated with some rows at a time."""

    batch_forms: Sequence[Form] = (Form.PLAIN, Form.MERGED)
    """The ways in which it can be given a table in parts."""


_TYPES = {Form.BOOLEAN: np.bool_, Form.INTEGER: np.int64, Form.SINGLE: np.float32}


class OurError(WeightedSubject):
    """The squared error of a table, by one of our definitions. The plain E_in takes no weights."""

    schemas = ({"y_true": THREE, "y_pred": REALS},)
    oracle = Oracle("squared", squared)

    def __init__(self, definition: Callable[..., object] = error_per_weight) -> None:
        self.definition = definition

    @cached_property
    def forms(self) -> Sequence[Form]:
        return tuple(_TYPES)

    def answer(self, rows: Rows) -> object:
        if not rows.class_weights:
            return self._error(*self._arguments(rows))
        # A class weight scales that class's share in the mean of the classes' errors.
        shares, errors = {}, {}
        for label, cost in rows.class_weights.items():
            members = rows.take(n for n, y in enumerate(rows.truth) if y == label)
            sample, weights = self._arguments(members)
            shares[label] = exact(cost) * sum(weights)
            errors[label] = error_per_weight(squared, lambda x: x, sample, weights)
        return Distribution(shares).expect(errors.__getitem__)

    def value(self, rows: Rows) -> object:
        return self.answer(rows.weighted(map(Fraction, rows.row_weights)))

    def value_of_arrays(self, recipe: Recipe) -> object:
        from learnlaws.solvers import arrays

        truth, guess, weights = recipe.arrays
        return float(arrays.error_per_weight(squared, guess, truth, weights))

    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        before, after = self._arguments(rows), self._arguments(rows)
        self._error(*after)
        pairs = zip(("sample", "weights"), before, after, strict=True)
        return {name: (old, new) for name, old, new in pairs if old != new}

    def _arguments(self, rows: Rows) -> tuple[list[tuple[float, float]], list[Fraction]]:
        given: Iterable[Weight | np.generic] = rows.weights or (1,) * len(rows)
        given = np.array(given, _TYPES[rows.form]) if rows.form in _TYPES else given
        # A table's weights are decimals: the parts of a split row add up only as such.
        weights = [exact(str(w) if isinstance(w, float) else w) * exact(rows.factor) for w in given]
        sample = cast(list[tuple[float, float]], [(guess, y) for y, guess in rows.records])
        return sample, weights if rows.is_weighted else []

    def _error(self, sample: list[tuple[float, float]], weights: list[Fraction]) -> object:
        if weights:
            return self.definition(squared, lambda x: x, sample, weights)
        return e_in(squared, lambda x: x, sample)


class OurSkippingError(OurError):
    """A row with a NaN gets the weight zero."""

    @cached_property
    def skips_nan(self) -> bool:
        return True

    def answer(self, rows: Rows) -> object:
        weights = (w * (n not in rows.missing) for n, w in enumerate(rows.row_weights))
        return super().answer(rows.weighted(weights).filled(0.0))


class OurRunningError(OurError, RunningSubject):
    """Each batch gives its own Σ w e and Σ w, and those are added."""

    def answer(self, rows: Rows) -> object:
        if not rows.batches:
            return super().answer(rows)
        errors, weights = zip(*map(self._sums, rows.in_batches()), strict=True)
        return total(errors) / total(weights)

    def _sums(self, batch: Rows) -> tuple[Number, Number]:
        sample, given = self._arguments(batch)
        weights = given or [Fraction(1)] * len(batch)
        return dot(weights, errors_on(squared, lambda x: x, sample)), total(weights)
