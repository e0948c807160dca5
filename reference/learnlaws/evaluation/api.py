"""`evaluate`, on arrays or a data frame."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from learnlaws.definitions.confidence import confidence_level
from learnlaws.definitions.costs import Costs
from learnlaws.evaluation.intervals import Draws
from learnlaws.evaluation.result import Evaluation, Outcome, Policy
from learnlaws.exact.numbers import NumberLike, exact, is_missing
from learnlaws.exact.numbers import positive as above_zero
from learnlaws.files.labels import Labels, label_of, read_labels
from learnlaws.files.numerals import CellText
from learnlaws.files.output import plural
from learnlaws.solvers.scored import Scored, as_column, scored
from learnlaws.solvers.sums import Array

Column = str | Iterable[Any]
EQUAL_COSTS = Costs(false_accept=1, false_reject=1)


def evaluate(
    data: Any = None,
    *,
    label: Column,
    score: Column,
    weight: Column | None = None,
    costs: Costs = EQUAL_COSTS,
    threshold: NumberLike | None = None,
    positive: object = None,
    test: Any = None,
    weights: Literal["reliability", "frequency"] = "reliability",
    largest_weight: NumberLike | None = None,
    delta: NumberLike = 0.05,
    drop_missing: bool = False,
) -> Evaluation:
    """What a scoring system costs, where to cut it, and an interval for E_out.

    `label`, `score` and `weight` are arrays, or name columns of `data`, a data frame or a dict.
    `test` holds other rows under the same names; beside arrays, those are "label", "score" and
    "weight". The other options are those of `learnlaws evaluate`.

    >>> rows = {"y": [0, 0, 1, 0, 1, 1], "p": [0.1, 0.4, 0.4, 0.7, 0.7, 0.9]}
    >>> found = evaluate(rows, label="y", score="p", costs=Costs(false_accept=1, false_reject=10))
    >>> found.best.threshold, found.best.cost, found.auc
    (Fraction(2, 5), Fraction(1, 3), Fraction(7, 9))
    """
    given = {"label": label, "score": score} | ({} if weight is None else {"weight": weight})
    columns = _columns(data, given, "the data")
    rows, labels, notes = _read(columns, positive, None, drop_missing)
    test_rows = None
    if test is not None:
        names = {role: each if isinstance(each, str) else role for role, each in given.items()}
        try:
            test_rows, _, more = _read(_columns(test, names, "it"), positive, labels, drop_missing)
        except ValueError as error:
            raise ValueError(f"in the test data, {error}") from None
        notes += [f"in the test data, {note}" for note in more]
    return evaluated(rows, test_rows, costs, threshold, weights, largest_weight, delta, notes)


def evaluated(
    rows: Scored,
    test_rows: Scored | None,
    costs: Costs,
    threshold: NumberLike | None,
    weights: str,
    largest_weight: NumberLike | None,
    delta: NumberLike,
    notes: Sequence[str],
) -> Evaluation:
    """Evaluate rows that have been read."""
    if weights not in ("reliability", "frequency"):
        raise ValueError(
            f"`weights` says what they mean, reliability or frequency, not {weights!r}"
        )
    if not isinstance(costs, Costs):
        raise ValueError(f"the costs must be such as Costs(fp=1, fn=50), not {costs!r}")
    are_counts = weights == "frequency"
    if rows.weights is None and (are_counts or largest_weight is not None):
        raise ValueError("an option about the weights was given, but no column of weights")
    if are_counts and largest_weight is not None:
        raise ValueError("frequency weights need no largest weight")
    stated = (
        None if largest_weight is None else exact(above_zero(largest_weight, "the largest weight"))
    )
    draws, test = (
        each and Draws(each, costs, confidence_level(delta), are_counts, stated)
        for each in (rows, test_rows)
    )
    assert draws
    warnings = []
    if test and all(map(np.array_equal, rows[:2], test.rows[:2])):
        test, warnings = None, ["The test rows are these same rows, so they were not used."]
    curve, judge = draws.curve, test or draws
    points = curve.best_points(costs)

    def policy(t: Fraction | None, *, is_chosen: bool) -> Policy:
        k = judge.curve.point_at(t)
        interval = judge.band([k])[0] if is_chosen and not test else judge.interval(k)
        outcome, on_test = Outcome.of(draws, t), Outcome.of(test, t) if test else None
        return Policy(**vars(outcome), interval=interval, test=on_test)

    has_both = bool(curve.negative and curve.positive)
    auc = curve.auc() if has_both else None
    asked = None if threshold is None else exact(threshold, "the threshold")
    return Evaluation(
        best=policy(curve.threshold(points[0]), is_chosen=True),
        at=None if asked is None else policy(asked, is_chosen=False),
        accept_all=Outcome.of(draws, curve.threshold(len(curve) - 1)),
        reject_all=Outcome.of(draws, None),
        tied=len(points),
        auc=auc,
        eer=exact(curve.equal_error_rate()) if has_both else None,
        warnings=[*warnings, *_warnings(draws, test, auc)],
        notes=notes,
        draws=draws,
        test_draws=test,
    )


def _warnings(draws: Draws, test: Draws | None, auc: Fraction | None) -> Iterable[str]:
    for name, each in ("The rows", draws), ("The test rows", test):
        if each and not (each.curve.negative and each.curve.positive):
            only = "positive" if each.curve.positive else "negative"
            yield f"{name} have only one class: all the weight is on {only} labels."
    if auc is not None and auc < Fraction(1, 2):
        yield (
            f"The scores rank backwards: AUC is {float(auc):.4f}, below 1/2. A higher score should "
            "mean positive. Check which label is the positive one, or negate the scores."
        )


def _columns(data: Any, given: dict[str, Any], where: str) -> dict[str, Array]:
    found = {}
    for role, column in given.items():
        if isinstance(column, str):
            try:
                column = data[column]
            except (LookupError, TypeError, ValueError):
                raise ValueError(f"{where} has no column {column!r}") from None
        if len(shape := getattr(column, "shape", ())) > 1:
            raise ValueError(f"the {role}s must be one column, but have the shape {shape}")
        found[role] = as_column(column, f"the {role}s")
    if len({len(column) for column in found.values()}) > 1:
        lengths = ", ".join(f"{len(column)} {role}s" for role, column in found.items())
        raise ValueError(f"the lengths differ: {lengths}")
    return found


def _read(
    columns: dict[str, Array], positive: object, like: Labels | None, drop_missing: bool
) -> tuple[Scored, Labels, list[str]]:
    is_kept = np.ones(len(columns["label"]), bool)
    for role, column in columns.items():
        if column.dtype == object:
            is_there = np.array([not (x is None or is_missing(x)) for x in column], bool)
        else:
            is_there = column == column
        if not (drop_missing or is_there.all()):
            raise ValueError(
                f"the {role} at index {is_there.argmin()} is missing; "
                "drop_missing=True leaves such rows out"
            )
        is_kept &= is_there
    if not is_kept.any():
        raise ValueError("there are no rows")
    values, scores, *weights = (column[is_kept] for column in columns.values())
    texts = values.astype(str) if values.dtype == object else values
    distinct, positions = np.unique(texts, return_inverse=True)
    labels = _labels(list(map(str, distinct)), positive, like)
    rows = scored(scores, np.array(labels.signs)[positions], weights[0] if weights else None)
    dropped = len(is_kept) - len(scores)
    return (
        rows,
        labels,
        [f"dropped {dropped:,} {plural('row', dropped)} with a missing value"] * bool(dropped),
    )


def _labels(distinct: list[str], positive: object, like: Labels | None) -> Labels:
    """As in a file. Only the wording of an error differs."""
    if len(distinct) > 2 or (like and len({*like.used, *map(label_of, distinct)}) > 2):
        found = [*dict.fromkeys([*map(label_of, distinct), *(like.used if like else ())])]
        if len(found) > 2:
            raise ValueError(f"there must be two labels, not {len(found):,}: {found[:5]}")
    accept = like.positive if like else None if positive is None else str(positive)
    try:
        return read_labels([CellText(0, text) for text in distinct], accept, must_occur=not like)
    except ValueError as error:
        message = str(error).replace(", or another column with --label", "")
        raise ValueError(message.replace("--positive", "`positive`")) from None
