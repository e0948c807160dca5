"""Statements that sound right and are false, each with its counterexample."""

from fractions import Fraction as F

from learnlaws.definitions.costs import CIA
from learnlaws.definitions.distribution import Distribution, mean
from learnlaws.definitions.errors import absolute, squared, zero_one
from learnlaws.definitions.ideal import ideal, modes
from learnlaws.definitions.risk import e_in
from learnlaws.definitions.weights import class_weights, duplicate, error_per_example

SAMPLE = [("staff", +1), ("intruder", -1)]


def test_the_likelier_label_need_not_be_ideal():
    labels = Distribution({+1: 0.7, -1: 0.3})
    assert modes(labels) == {+1}
    assert ideal(CIA, labels) == {-1}


def test_the_mean_is_not_ideal_under_every_error():
    labels = Distribution({1: 0.2, 2: 0.7, 3: 0.1})
    assert mean(labels) in ideal(squared, labels)
    assert mean(labels) not in ideal(zero_one, labels)
    assert mean(labels) not in ideal(absolute, labels)


def test_squared_error_is_not_the_only_one_whose_ideal_is_the_mean():
    def bregman_divergence_of_the_fourth_power(c, y):
        return y**4 - c**4 - 4 * c**3 * (y - c)

    labels, grid = Distribution({1: 0.2, 2: 0.7, 3: 0.1}), [F(n, 10) for n in range(41)]
    assert ideal(bregman_divergence_of_the_fourth_power, labels, grid) == {mean(labels)}


def test_the_per_example_error_is_not_the_error_on_the_copies():
    weights = class_weights(CIA, SAMPLE)
    assert error_per_example(zero_one, lambda x: +1, SAMPLE, weights) == 500
    assert e_in(zero_one, lambda x: +1, duplicate(SAMPLE, weights)) == F(1000, 1001)


def test_copying_only_the_mistakes_of_a_hypothesis_picks_the_wrong_one():
    sample = [("x", +1)] * 2 + [("x", -1)]
    accept, reject = (lambda x: +1), (lambda x: -1)
    by_label = duplicate(sample, class_weights(CIA, sample))
    by_mistakes_of_reject = duplicate(sample, [max(1, CIA(reject(x), y)) for x, y in sample])

    def best(error, rows):
        return min(accept, reject, key=lambda h: e_in(error, h, rows))

    assert best(CIA, sample) is best(zero_one, by_label) is reject
    assert best(zero_one, by_mistakes_of_reject) is accept
