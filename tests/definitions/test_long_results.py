"""Results with more digits than Python prints by default, and sizes that must stay quick."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

import learnlaws as ll
from learnlaws.definitions import confusion, distribution, risk, scores, surrogates, weights
from learnlaws.definitions.features import FeatureCosts, game_from_rows
from learnlaws.definitions.game import DISGUISE
from learnlaws.definitions.growth import sauer
from learnlaws.definitions.naive_bayes import fit
from learnlaws.definitions.pocket import Training
from learnlaws.solvers import arrays

RATIOS = [Fraction(1, 10**60 + n) for n in range(90)]
SIGNS = [+1, +1, -1] * 30
GUESSES = [+1, -1] * 45
SAMPLE = list(zip(SIGNS, RATIOS, strict=True))
LABELLED = list(zip(RATIOS, SIGNS, strict=True))
U = DISGUISE.classifier, DISGUISE.adversary


def zero(x):
    return 0


RESULTS = {
    "e_in": lambda: risk.e_in(ll.absolute, zero, SAMPLE),
    "arithmetic on it": lambda: 1 / (2 - abs(-risk.e_in(ll.absolute, zero, SAMPLE)) ** 2 * 3 + 1),
    "top e_in": lambda: ll.e_in(ll.absolute, zero, SAMPLE * 50),
    "per weight": lambda: weights.error_per_weight(
        ll.absolute, zero, LABELLED[:1] + SAMPLE[1:], RATIOS
    ),
    "top per weight": lambda: ll.error_per_weight(ll.CIA, lambda x: 1, LABELLED * 50, RATIOS * 50),
    "arrays": lambda: arrays.error_per_example(ll.absolute, [0] * 90, RATIOS),
    "variance": lambda: distribution.variance(ll.empirical(RATIOS)),
    "ideal": lambda: ll.ideal(ll.squared, ll.empirical(RATIOS)),
    "cells": lambda: confusion.cells(confusion.confusion(GUESSES, SIGNS, RATIOS)),
    "f1": lambda: confusion.f1(confusion.confusion(GUESSES, SIGNS, RATIOS)),
    "top f1": lambda: ll.f1(ll.confusion(GUESSES * 50, SIGNS * 50, RATIOS * 50)),
    "pocket": lambda: Training([((0,), +1)] * 90, RATIOS).start(),
    "line": lambda: surrogates.least_squares_line(LABELLED),
    "likelihood": lambda: surrogates.flip_likelihood(lambda x: 1, LABELLED * 2, keep=RATIOS[1]),
    "joint": lambda: fit([([0] * 90, 1), ([1] * 90, 0)], U[0], RATIOS[1]).joint([0] * 90, 1),
    "brier": lambda: scores.brier_score(RATIOS, SIGNS),
    "roc": lambda: scores.roc_curve(GUESSES, SIGNS, RATIOS),
    "top ap": lambda: ll.average_precision(
        range(12_000), np.random.default_rng(0).random(12_000) < 0.5
    ),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_long_result_prints(name):
    result = RESULTS[name]()
    assert min(len(repr(result)), len(f"{result}")) > 4300


def test_sauers_sum_is_of_binomials():
    assert sauer(300, 120) == sum(comb(300, i) for i in range(121))
    assert f"{ll.vc_epsilon(10**6, 0.05, 7850):.4f}" == "0.6408"


@pytest.mark.parametrize("kind", [int, float, bool, str, np.uint8])
def test_numpy_rows_name_their_instances_plainly(kind):
    X = np.array([[1, 0], [0, 0]]).astype(kind)
    costs = FeatureCosts([{(X[0, 0], X[0, 1]): 1}, {(X[0, 1], X[0, 0]): 1}])
    for rows in X, map(tuple, X):
        game = game_from_rows(zip(rows, [1, 0], strict=True), costs, *U)
        assert tuple(X[0].tolist()) in game.instances
        assert {type(v) for x in game.instances for v in x} == {type(X.item(0))}


def test_a_masked_feature_is_still_missing():
    with pytest.raises(ValueError, match="must not be NaN"):
        fit([(np.ma.array([1.0], mask=[True]), 1), ([0.0], 0)], U[0])
