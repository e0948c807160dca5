"""`evaluate`, on arrays or a data frame. It loads numpy only when it is called."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from learnlaws.definitions.costs import Costs
from learnlaws.exact.numbers import NumberLike

if TYPE_CHECKING:
    from learnlaws.evaluation.result import Evaluation

Column: TypeAlias = str | Iterable[Any]
EQUAL_COSTS = Costs(fp=1, fn=1)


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
) -> "Evaluation":
    """What a scoring system costs, where to cut it, and an interval for E_out.

    `label`, `score` and `weight` are arrays, or name columns of `data`, a data frame or a dict.
    `test` holds other rows under the same names; beside arrays, those are "label", "score" and
    "weight". The other options are those of `learnlaws evaluate`.

    >>> rows = {"y": [0, 0, 1, 0, 1, 1], "p": [0.1, 0.4, 0.4, 0.7, 0.7, 0.9]}
    >>> found = evaluate(rows, label="y", score="p", costs=Costs(fp=1, fn=10))
    >>> found.best.threshold, found.best.cost, found.auc
    (Fraction(2, 5), Fraction(1, 3), Fraction(7, 9))
    """
    from learnlaws.evaluation.analysis import evaluated
    from learnlaws.evaluation.columns import picked, read_rows

    given = {"label": label, "score": score} | ({} if weight is None else {"weight": weight})
    columns = picked(data, given, "the data")
    rows, labels, notes = read_rows(columns, positive, None, drop_missing)
    test_rows = None
    if test is not None:
        names = {role: each if isinstance(each, str) else role for role, each in given.items()}
        try:
            test_rows, _, more = read_rows(
                picked(test, names, "it"), positive, labels, drop_missing
            )
        except ValueError as error:
            raise ValueError(f"in the test data, {error}") from None
        notes += [f"in the test data, {note}" for note in more]
    return evaluated(rows, test_rows, costs, threshold, weights, largest_weight, delta, notes)
