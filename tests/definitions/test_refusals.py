"""What the bounds, the attack and the game refuse, and the cause that each names."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from learnlaws.definitions import matrix_game
from learnlaws.definitions.bounds import hoeffding, sample_complexity, union_bound, vc_bound
from learnlaws.definitions.confusion import confusion
from learnlaws.definitions.deviation import binomial, in_sample_errors
from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.drift import answering, nature
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.features import labelled
from learnlaws.definitions.game import (
    DISGUISE,
    PASS,
    Game,
    Measure,
    Profile,
    check_profile,
    mixed,
    normal_form,
    pure,
    utilities_on,
    walk,
)
from learnlaws.definitions.growth import vc_dimension
from learnlaws.definitions.ideal import ideal
from learnlaws.definitions.perceptron import examples, score
from learnlaws.definitions.pocket import outcome_distribution, pocket, trace
from learnlaws.definitions.sampling import iid
from learnlaws.definitions.surrogates import Hinge
from learnlaws.definitions.weights import duplicate
from learnlaws.exact.collections import mixture
from learnlaws.exact.reals import Exponential
from tests.definitions.test_attack import U_A, U_C, words
from tests.definitions.test_game import cube

MODEL, PAIRS, TREE = words([2]), empirical([(1, 1)]), Measure("f", ((0, PASS),))


def game(**parts):
    return Game({"x": 1}, {"y": 1}, U_C, U_A, **parts)


REFUSED = [
    ("δ must be above 0 and at most 1", lambda: sample_complexity(lambda n: hoeffding(n, 1), 1.5)),
    ("M must be a whole number", lambda: union_bound(1, 1, 0)),
    ("N must be a whole number", lambda: vc_bound(0, 1, 1)),
    ("N must be a whole number", lambda: in_sample_errors(zero_one, [abs], PAIRS, 0)),
    ("N must be a whole number", lambda: binomial(-1, 0)),
    ("factor must be positive", lambda: Exponential(F(0), F(1))),
    ("no hypotheses", lambda: vc_dimension([], [1])),
    ("at least 0, not -1", lambda: iid(PAIRS, -1)),
    ("sample is empty", lambda: duplicate([], [])),
    ("w needs 2 entries", lambda: score([0], [1])),
    ("a sequence of numbers", lambda: examples([("12", 1)])),
    ("x at index 0 must be a finite", lambda: examples([(["a"], 1)])),
    ("index 1 has 2 features, the first has 1", lambda: examples([([1], 1), ([1, 2], 1)])),
    ("whole number", lambda: outcome_distribution([([1], 1)], -1)),
    ("whole number", lambda: pocket([([1], 1)], "5")),
    ("the order must be", lambda: next(trace([([1], 1)], 1, order="sorted"))),
    ("step size must be above 0", lambda: pocket([([1], 1)], 1, step_size=0)),
    (r"sign\(0\) must be", lambda: pocket([([1], 1)], 1, sign_of_zero=2)),
    ("for two labels", lambda: vc_dimension([abs], [1, 2, 3])),
    ("must be hashable", lambda: confusion([{}], [1])),
    ("no known minimiser", lambda: ideal(Hinge, empirical([1]))),
    ("add up to 1", lambda: mixture([1, F(1, 10**12)], "it")),
    ("row 2 has 2 features, but row 1 has 1", lambda: labelled([([1], 1), ([1, 2], 1)])),
    ("prior must be at most 1", lambda: replace(MODEL, prior=2)),
    ("same number of features", lambda: replace(MODEL, negative=[])),
    ("right verdict", lambda: replace(MODEL, utilities=replace(U_C, false_negative=1))),
    ("right verdict", lambda: replace(MODEL, utilities=replace(U_C, false_positive=1))),
    ("the model has 1", lambda: MODEL.joint((1, 1), +1)),
    ("label must be", lambda: MODEL.joint((1,), 2)),
    ("at least one time", lambda: nature(answering(DISGUISE), [], [PASS])),
    ("at least one time", lambda: nature(answering(DISGUISE), [0], [])),
    ("B must be 1 x 1", lambda: matrix_game.payoffs([[1]], [[1, 2]], [1], [1])),
    ("A must be 1 x 1", lambda: matrix_game.payoffs([[1], [2]], [[1]], [1], [1])),
    ("utilities cover", lambda: U_C(0, +1)),
    ("utilities cover", lambda: U_C(+1, 0)),
    ("mass above 0", lambda: Game({"x": 0}, {}, U_C, U_A)),
    ("mass of 'x' must not be negative", lambda: Game({"x": F(-1)}, {"x": 2}, U_C, U_A)),
    ("starts from 'z'", lambda: game(moves={"z": {}})),
    ("leads to 'z'", lambda: game(moves={"x": {"z": 1}})),
    ("staying is free", lambda: game(moves={"x": {"x": 1}})),
    ("features are given for 'z'", lambda: game(features={"z": {}})),
    ("no measuring cost", lambda: game(features={"x": {"g": 0}}, measuring_costs={"f": 1})),
    ("no value for the feature 'f'", lambda: game(measuring_costs={"f": 1})),
    ("no branch", lambda: walk(TREE, {"f": 1})),
    ("no branch", lambda: walk(TREE, {})),
    ("no branch", lambda: pure(game(), TREE, {})),
    ("must be a decision tree", lambda: pure(cube(1, [1]), frozenset(), {})),
    ("add up to 1", lambda: check_profile(game(), Profile({"x": 0, "y": 0}, {"x": {"x": 2}}))),
    ("test set is empty", lambda: utilities_on(game(), PASS, {}, [])),
    ("no way to send 'z'", lambda: utilities_on(game(), PASS, {}, [("z", +1)])),
    ("no way to send 'x' as 'y'", lambda: utilities_on(game(), PASS, {"x": "y"}, [("x", +1)])),
    ("shorter", lambda: mixed(DISGUISE, normal_form(DISGUISE), [1], [1, 0])),
    ("shorter", lambda: mixed(DISGUISE, normal_form(DISGUISE), [1, 0, 0, 0], [1])),
]


@pytest.mark.parametrize(("cause", "call"), REFUSED, ids=[cause for cause, _ in REFUSED])
def test_a_refusal_names_its_cause(cause, call):
    with pytest.raises(ValueError, match=cause):
        call()
