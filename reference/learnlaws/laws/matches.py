"""The `matches.` laws, which compare a subject with an exact definition (the oracle)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import cast

from learnlaws.definitions.ideal import Interval
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases import tables
from learnlaws.laws.cases.large import ROWS, Recipes
from learnlaws.laws.cases.recipe import Recipe
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.shrink import schema_of
from learnlaws.laws.failures import Inapplicable, NoAnswer
from learnlaws.laws.law import Harmless, Sides, Wording, law
from learnlaws.laws.notation import rounded
from learnlaws.laws.oracle import LeastCost, OfScores, Oracle
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.laws.weights.tables import OURS

FEW_ROWS = 100
STRETCH = 0.75
# Pairwise or blocked float32 sums err by under 1e-4; a single running total errs by about 1e-2.
ALLOWED_ERROR = {"float32": 1e-3, "int32": 1e-6}


def _oracle(subject: WeightedSubject) -> Oracle:
    if subject.oracle is None:
        raise Inapplicable("no definition is named")
    return subject.oracle


def _needs_oracle(subject: WeightedSubject) -> str:
    if subject.oracle is None:
        return "needs --matches"
    none = f"the subject takes none of the values that {subject.oracle.name} is defined on"
    return "" if subject.oracle_schemas else none


def _tailor(subject: WeightedSubject, random: Random, schema: Schema, rows: Rows) -> Rows:
    """Keep the weights, zero some of them, rescale them, or remove them."""
    oracle = _oracle(subject)
    if oracle.costs and len(rows) < 100 and random.random() < 0.5:
        rows = tables.near_threshold(random, oracle.costs, rows)
        if isinstance(oracle, LeastCost) and not subject.takes_weights:
            return rows.repeated() if sum(rows.row_weights) < 300 else rows.unweighted()
    if oracle.domain == "reals" and random.random() < 0.25:  # Fractional, but exact in binary.
        rows = rows.stretched(STRETCH)
    form = random.random()
    if not subject.takes_weights or form < 0.3:
        return rows.unweighted()
    if form < 0.55 and not subject.skips_nan:
        return tables.with_zero_weight_rows(subject, random, schema, rows)
    # Even a small regulariser outweighs tiny weights.
    is_scaled = form > 0.85 and not subject.is_estimator
    return tables.with_exact_factor(subject, random, rows) if is_scaled else rows


class _OracleTables(tables.Tables):
    def schemas(self, subject: WeightedSubject) -> Sequence[Schema]:
        return subject.oracle_schemas

    def smaller(self, subject: WeightedSubject, case: Rows) -> Iterator[Rows]:
        whole = case.mapped(lambda x: x / STRETCH)
        if not schema_of(case, self.schemas(subject)) and schema_of(whole, self.schemas(subject)):
            yield whole
        yield from super().smaller(subject, case)

    def is_well_posed(self, subject: WeightedSubject, case: Rows) -> bool:
        """A counterexample is less convincing if another convention gives the subject's answer."""
        if not super().is_well_posed(subject, case):
            return False
        with suppress(Inapplicable, NoAnswer):
            for other in _oracle(subject).conventions if _oracle(subject).name == "eer" else ():
                if subject.value(case) in _near(other, case, ALLOWED_ERROR["int32"]):
                    return False
        return True


def _worded(subject: WeightedSubject, rows: Rows, sides: Sides) -> Wording:
    oracle = _oracle(subject)
    right = oracle.show(rows)
    words = Wording(names=("got", oracle.title), expected=right, exact=right)
    if isinstance(oracle, LeastCost):
        own = f"the cost of accepting score {oracle.accepts} its threshold"
        return words | Wording(names=(own, "the least cost"))
    if others := [f"{o.title} is {o.show(rows)}" for o in oracle.conventions if o != oracle]:
        words["note"] = f"That convention is the nearest to its answers; {' and '.join(others)}."
    return words


def _harmless(subject: WeightedSubject) -> Harmless:
    """The order of scores is exact. If stretching them moves the answer, the code bins them."""
    is_ranking = subject.oracle and subject.oracle.domain == "scores"
    return subject.harmless & ~Harmless.ROUNDING if is_ranking else subject.harmless


def _labels_tried(subject: WeightedSubject) -> str:
    pools = (pool for schema in subject.oracle_schemas for pool in schema.values())
    codings = dict.fromkeys(
        f"0 to {max(pool.values)}" if pool.is_wide else "/".join(map(repr, pool.values))
        for pool in pools
        if pool.holds_labels
    )
    name = _oracle(subject).title
    return f"{name}, on the labels {', '.join(codings)}" if codings else name


@law(
    "matches.definition",
    _OracleTables(_tailor, has_nan=False, needs_weights=False),
    about=OURS,
    assumes="a definition is named with --matches; rounding is allowed for",
    needs=_needs_oracle,
    harmless=_harmless,
    wording=_worded,
    remark=_labels_tried,
    example="""
import numpy as np
from learnlaws.definitions.distribution import Distribution, mean
float(np.average([1, 2], weights=[1, 3]))  # the subject
mean(Distribution({1: 1, 2: 3}))  # the definition
""",
)
def definition(subject: WeightedSubject, rows: Rows) -> Sides:
    """The answer is that of the exact definition; where several tie, any one of them."""
    oracle = _oracle(subject)
    if oracle.costs and "y_pred" not in rows.columns and min(rows.truth) == 1:
        raise Inapplicable("no label stands for rejecting")
    right = oracle.right_answers(rows)
    return Sides(subject.value(rows), right, "in")


@dataclass(frozen=True)
class _Near:
    """The numbers within a relative error of any of these intervals."""

    intervals: Sequence[tuple[float, float]]
    error: float

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and any(
            low - self.error * abs(low) <= value <= high + self.error * abs(high)
            for low, high in self.intervals
        )

    def __repr__(self) -> str:
        ends = (dict.fromkeys(map(rounded, pair)) for pair in self.intervals)
        return " or ".join(map(" to ".join, ends))


def _near(oracle: Oracle, rows: Rows, error: float) -> _Near:
    right = oracle.right_answers(rows)
    ends = [(right.low, right.high)] if isinstance(right, Interval) else [(y, y) for y in right]
    intervals = sorted((float(a), float(b)) for a, b in cast(list[tuple[Number, Number]], ends))
    return _Near(intervals, error)


def _right_answers(subject: WeightedSubject, recipe: Recipe) -> _Near:
    error = ALLOWED_ERROR["float32" if subject.is_float32 else recipe.dtype]
    return _near(_oracle(subject), recipe.tallied(list(subject.schemas[0])), error)


def _needs_arrays(subject: WeightedSubject) -> str:
    if reason := _needs_oracle(subject):
        return reason
    if subject.is_estimator:
        return "no estimator is fitted to a million rows"
    if isinstance(subject.oracle, OfScores):
        return "its million rows hold no scores"
    if isinstance(next(iter(subject.oracle_schemas[0].values())).values[0], str):
        return "the subject takes only strings as labels, and these rows are numbers"
    return ""


@law(
    "matches.large",
    Recipes(),
    about=OURS,
    assumes="a definition is named with --matches; the subject is not an estimator",
    needs=_needs_arrays,
    harmless=lambda subject: Harmless.NOTHING,
    wording=lambda subject, recipe, _: Wording(
        names=("got", _oracle(subject).name),
        expected=repr(_right_answers(subject, recipe)),
        question=f"on {recipe.rows:,} row{'s' * (recipe.rows > 1)} of {recipe.dtype}",
        calls=1,
    ),
    remark=lambda subject: f"of {ROWS:,} rows each",
    example="""
import numpy as np
values = np.full(10**6, 1001, dtype=np.float32)  # the exact mean is 1001
round(float(values.mean()))  # summed pairwise, it holds
round(float(values.cumsum()[-1]) / 10**6)  # a running total drifts: a violation
""",
)
def large(subject: WeightedSubject, recipe: Recipe) -> Sides:
    """On a million rows of float32 or int32, the answer is still that of the definition."""
    try:
        subject.value_of_arrays(replace(recipe, rows=min(FEW_ROWS, recipe.rows)))
    except NoAnswer:
        raise Inapplicable(f"it takes no arrays of {recipe.dtype}") from None
    return Sides(subject.value_of_arrays(recipe), _right_answers(subject, recipe), "in")
