"""Find the best threshold of rows that have been read, and the intervals."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from learnlaws.definitions.confidence import confidence_level
from learnlaws.definitions.costs import Costs
from learnlaws.evaluation.intervals import Draws
from learnlaws.evaluation.result import Evaluation, Outcome, Policy
from learnlaws.exact.numbers import NumberLike, exact
from learnlaws.exact.numbers import positive as above_zero
from learnlaws.solvers.scored import Scored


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
