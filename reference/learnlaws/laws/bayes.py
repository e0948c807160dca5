"""Laws of cost-sensitive naive Bayes."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TypeAlias

from hypothesis import strategies as st

from learnlaws.definitions.features import Row
from learnlaws.definitions.game import DISGUISE, classifier_best_response, pure
from learnlaws.definitions.naive_bayes import NaiveBayes, fit
from learnlaws.exact.numbers import Rational
from learnlaws.laws.cases.attacks import MODEL_IS_TRUE, Attacked, attacks, feature_rows
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.law import Sides, law

Flags: TypeAlias = Callable[[NaiveBayes, Row], bool]
Fit: TypeAlias = Callable[..., NaiveBayes]

_smoothings: st.SearchStrategy[Rational] = st.sampled_from([1, 0, 2, 1, Fraction(1, 2), 4, 1])


@law("bayes.best-response", attacks(), about=NaiveBayes.flags, assumes=MODEL_IS_TRUE)
def bayes_is_best(flags: Flags, case: Attacked) -> Sides:
    """Naive Bayes is the best response to an adversary who changes nothing; a tie passes."""
    game = case.game
    flagged = {x for x in case.instances if flags(case.model, x)}
    return Sides(flagged, classifier_best_response(game, pure(game, frozenset(), {})))


@law("bayes.fit", st.tuples(feature_rows, feature_rows, _smoothings), about=fit)
def fitted_by_counting(fit: Fit, case: tuple[Sequence[Row], Sequence[Row], Rational]) -> Sides:
    """The fitted P(x, y) is the share of y, times each value's smoothed share within y."""
    plus, minus, extra = case
    both = [*plus, *minus]
    sample = [(x, +1) for x in plus] + [(x, -1) for x in minus]
    model = fit(sample, DISGUISE.classifier, **unless_default("smoothing", extra, 1))

    def counted(x: Row, rows: Sequence[Row]) -> Fraction:
        chance = Fraction(len(rows), len(both))
        for i, value in enumerate(x):
            values = {row[i] for row in both}
            matching = sum(row[i] == value for row in rows)
            chance *= Fraction(matching + extra, len(rows) + extra * len(values))
        return chance

    return Sides(
        [(model.joint(x, +1), model.joint(x, -1)) for x in both],
        [(counted(x, plus), counted(x, minus)) for x in both],
    )
