"""The interface that the weight laws call, and our own weighted errors as subjects."""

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
from learnlaws.laws.cases.rows import DataForm, Rows, Weight
from learnlaws.laws.cases.schemas import REALS, THREE, Schema
from learnlaws.laws.law import Harmless
from learnlaws.laws.oracle import Oracle


class WeightedSubject(ABC):
    """Code that computes an answer from a table. The defaults describe a plain weighted mean."""

    schemas: Sequence[Schema]
    """The kinds of table that it accepts."""
    oracle: Oracle | None = None
    """The definition that the user says it computes."""
    meaning = "frequency"
    """What the user says its weights mean."""
    harmless = Harmless.NOTHING
    fewest_rows = 2
    is_estimator = False
    is_float32 = False
    """True if it computes in float32."""
    takes_weights = True
    requires_weights = False
    takes_fractions = True
    gets_copies = False
    """True if it cannot modify our arguments, as an external program cannot."""
    class_vector = ""
    """The parameter that takes its class weights, if it takes them as a vector."""

    @abstractmethod
    def answer(self, rows: Rows) -> object:
        """Return its full result, for comparison with another of its results."""

    @abstractmethod
    def value(self, rows: Rows) -> object:
        """Return its result as one number or label, for comparison with a definition."""

    @abstractmethod
    def value_of_arrays(self, recipe: Recipe) -> object:
        """Like `value`, on the large arrays that the recipe generates."""

    @abstractmethod
    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        """Return each argument that a call mutates, with its values before and after."""

    @cached_property
    def large_sizes(self) -> Sequence[int]:
        """The sizes of the large tables that it is fast enough for."""
        return ()

    @cached_property
    def skips_nan(self) -> bool:
        """True if it skips rows that contain NaN."""
        return False

    @cached_property
    def skips_masked(self) -> bool:
        """True if it skips the masked rows of a masked array."""
        return False

    @cached_property
    def forms(self) -> Sequence[DataForm]:
        """The other containers and dtypes that it accepts."""
        return ()

    @cached_property
    def is_pointwise(self) -> bool:
        """True if its answer is the mean or the sum of its answers for single rows."""
        return True

    @cached_property
    def weights_are_mask(self) -> bool:
        """True if a weight matters only by being zero or positive."""
        return False

    @cached_property
    def repeats_rows(self) -> bool:
        """True if it fails on huge weights, as code that repeats rows does."""
        return False

    @cached_property
    def balanced_cases(self) -> int:
        """The number of tables to try with class_weight="balanced"; 0 if it lacks that option."""
        return 0

    @cached_property
    def oracle_schemas(self) -> Sequence[Schema]:
        """The kinds of table on which it can be compared with its oracle."""
        return self.schemas

    @property
    def is_unweighted_function(self) -> bool:
        """True if it is no model and takes no weights. The laws then reorder and repeat rows."""
        return False

    @cached_property
    def ignores_repetition(self) -> bool:
        """True if it is neither a total nor a statistic that depends on the size of the sample."""
        return True

    def is_tie(self, rows: Rows, order: Sequence[int]) -> bool:
        """True if this order of unweighted rows changes its answer only by breaking a tie."""
        return False

    def plain(self, answer: object) -> object:
        """Reduce an answer to one number or label, or to None if it is neither."""
        return answer

    def combination(self, terms: Iterable[tuple[Fraction, object]]) -> object:
        """Return the linear combination Σ c × answer of the terms (c, answer)."""
        return sum(factor * cast(Fraction, answer) for factor, answer in terms)

    def recognised(self) -> Oracle | None:
        """Return the definition that it computes, if that is known."""
        return self.oracle

    def why_not_normalised(self) -> str:
        """Return why scaling all the weights may change its answer, or ""."""
        return ""

    def why_no_total(self) -> str:
        """Return why its answer is not a sum over the rows, or ""."""
        return ""

    def why_no_class_weights(self) -> str:
        """Return why the class weight law does not apply, or ""."""
        return ""

    def why_order_matters(self) -> str:
        """Return why its answer may depend on the order of the rows, or ""."""
        return ""


class RunningSubject(WeightedSubject):
    """A streaming metric, which is updated with some rows at a time."""

    batch_forms: Sequence[DataForm] = (DataForm.PLAIN, DataForm.MERGED)
    """The ways in which it can be fed a table in parts."""


_TYPES = {DataForm.BOOLEAN: np.bool_, DataForm.INTEGER: np.int64, DataForm.FLOAT32: np.float32}


class OurError(WeightedSubject):
    """The squared error of a table, by one of our definitions. Without weights it is plain E_in."""

    schemas = ({"y_true": THREE, "y_pred": REALS},)
    oracle = Oracle("squared", squared)

    def __init__(self, definition: Callable[..., object] = error_per_weight) -> None:
        self.definition = definition

    @cached_property
    def forms(self) -> Sequence[DataForm]:
        """The weight dtypes, which our definitions read exactly."""
        return tuple(_TYPES)

    def answer(self, rows: Rows) -> object:
        """Return the exact error."""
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
        """Return the exact error, reading float weights as binary fractions."""
        return self.answer(rows.weighted(map(Fraction, rows.row_weights)))

    def value_of_arrays(self, recipe: Recipe) -> object:
        """Return the error from the array solver."""
        from learnlaws.solvers import arrays

        truth, guess, weights = recipe.arrays
        return float(arrays.error_per_weight(squared, guess, truth, weights))

    def modified(self, rows: Rows) -> Mapping[str, Sequence[object]]:
        """Call the definition on copies, and compare them with the originals."""
        before, after = self._arguments(rows), self._arguments(rows)
        self._error(*after)
        pairs = zip(("sample", "weights"), before, after, strict=True)
        return {name: (old, new) for name, old, new in pairs if old != new}

    def _arguments(self, rows: Rows) -> tuple[list[tuple[float, float]], list[Fraction]]:
        given: Iterable[Weight | np.generic] = rows.weights or (1,) * len(rows)
        given = np.array(given, _TYPES[rows.form]) if rows.form in _TYPES else given
        # Read weights as decimals: only then do the parts of a split row add up exactly.
        weights = [exact(str(w) if isinstance(w, float) else w) * exact(rows.factor) for w in given]
        sample = cast(list[tuple[float, float]], [(guess, y) for y, guess in rows.records])
        return sample, weights if rows.is_weighted else []

    def _error(self, sample: list[tuple[float, float]], weights: list[Fraction]) -> object:
        if weights:
            return self.definition(squared, lambda x: x, sample, weights)
        return e_in(squared, lambda x: x, sample)


class OurSkippingError(OurError):
    """Our error, giving a row that contains NaN the weight zero."""

    @cached_property
    def skips_nan(self) -> bool:
        """Always true."""
        return True

    def answer(self, rows: Rows) -> object:
        """Return the error of the rows without NaN."""
        weights = (w * (n not in rows.missing) for n, w in enumerate(rows.row_weights))
        return super().answer(rows.weighted(weights).filled(0.0))


class OurRunningError(OurError, RunningSubject):
    """Our error as a streaming metric: it accumulates Σ w e and Σ w over the batches."""

    def answer(self, rows: Rows) -> object:
        """Return the error, accumulated batch by batch."""
        if not rows.batches:
            return super().answer(rows)
        errors, weights = zip(*map(self._sums, rows.in_batches()), strict=True)
        return total(errors) / total(weights)

    def _sums(self, batch: Rows) -> tuple[Number, Number]:
        sample, given = self._arguments(batch)
        weights = given or [Fraction(1)] * len(batch)
        return dot(weights, errors_on(squared, lambda x: x, sample)), total(weights)
