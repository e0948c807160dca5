"""The law of transformers."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import cast

from learnlaws.definitions.distribution import Distribution, mean
from learnlaws.laws.cases.rows import Rows, Vector
from learnlaws.laws.cases.schemas import REALS, SIGNED_FEATURES, Schema
from learnlaws.laws.cases.tables import Tables
from learnlaws.laws.law import Harmless, Sides, Wording, law
from learnlaws.laws.weights.subject import OurError, WeightedSubject
from learnlaws.laws.weights.tables import needs_weights, without_weights


class Transformer(WeightedSubject):
    """A subject that is fitted to the rows, and whose answer is the transform of the queries."""

    @abstractmethod
    def fit_transformed(self, rows: Rows) -> object:
        """Return the result of `fit_transform` on the rows."""

    def why_no_fit_transform(self) -> str:
        """Return why the `fit_transform` law does not apply, or ""."""
        return ""


class OurCentring(OurError, Transformer):
    """Our example transformer: it subtracts the weighted mean of its one feature."""

    schemas = ({"X": SIGNED_FEATURES[0], "y": REALS},)

    def answer(self, rows: Rows) -> object:
        """Centre the queries."""
        shares = Distribution(dict(enumerate(map(Fraction, rows.row_weights))))
        centre = mean(shares.map(lambda n: Fraction(rows.inputs[n][0])))
        return [Fraction(x) - centre for (x,) in cast(Iterable[Vector], rows.queries)]

    def fit_transformed(self, rows: Rows) -> object:
        """Centre the rows, which are their own queries."""
        return self.answer(rows)


OURS: Transformer = OurCentring(mean)


class OwnRows(Rows):
    """A table whose queries are its own inputs."""


def on_own_rows(rows: Rows) -> OwnRows:
    """Return the table with its inputs as its queries."""
    return OwnRows(rows.columns, rows.weights, rows.factor, queries=rows.columns["X"])


def _tailor(subject: WeightedSubject, random: Random, schema: Schema, rows: Rows) -> Rows:
    """Often zero one weight: only that affects a statistic such as a maximum."""
    zeroed = random.randrange(len(rows) * (1 if subject.weights_are_mask else 4))
    rows = rows.weighted(w * (n != zeroed) for n, w in enumerate(rows.row_weights))
    return replace(rows, queries=())


class _TrainingTables(Tables):
    """Every row is also a query, so large tables are left out."""

    def large(self, subject: WeightedSubject, seed: int) -> Iterable[Rows]:
        return ()


def _needs_fit_transform(subject: WeightedSubject) -> str:
    assert isinstance(subject, Transformer)
    return needs_weights(subject) or subject.why_no_fit_transform()


@law(
    "transformer.fit-transform",
    _TrainingTables(_tailor, has_nan=False),
    about=OURS,
    assumes="the two agree without weights",
    needs=_needs_fit_transform,
    control=lambda subject, rows: without_weights(subject, on_own_rows(rows)),
    harmless=lambda subject: subject.harmless & ~Harmless.ORDER,  # Both sides have one row order.
    wording=lambda subject, rows, _: Wording(names=("fit_transform", "fit, then transform")),
    example="""
import numpy as np
x, weights = np.array([0.0, 4.0]), [3, 1]
(x - x.mean()).tolist()  # a violation: this fit_transform drops the weights
(x - np.average(x, weights=weights)).tolist()  # fit, then transform
""",
)
def fit_transform(subject: WeightedSubject, rows: Rows) -> Sides:
    """With weights, `fit_transform` equals `fit` and then `transform` of the same rows."""
    assert isinstance(subject, Transformer)
    return Sides(subject.fit_transformed(on_own_rows(rows)), subject.answer(on_own_rows(rows)))
