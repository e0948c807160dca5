from fractions import Fraction as F
from itertools import combinations, product, repeat

import numpy as np
import pytest

from learnlaws.definitions.deviation import deviation_probability, in_sample_errors
from learnlaws.definitions.distribution import empirical
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.growth import (
    break_point,
    dichotomies,
    growth,
    sauer,
    shatters,
    vc_dimension,
)
from learnlaws.definitions.hypothesis_sets import Perceptron, intervals, perceptrons, rays, stumps

LINE = [0, 1, 2, 3, 4]
PLANE = [(x, x * x) for x in LINE]
SQUARE = [(0, 0), (0, 1), (1, 0), (1, 1)]
PAIRS = empirical([(0, -1), (2, +1), (2, -1)])


def series(values):
    return pytest.importorskip("pandas").Series(values, index=range(len(values), 0, -1))


@pytest.mark.parametrize(
    ("family", "inputs", "growths", "k"),
    [
        (rays, LINE, [1, 2, 3, 4, 5, 6], 2),
        (intervals, LINE, [1, 2, 4, 7, 11, 16], 3),
        (stumps, LINE, [1, 2, 4, 6, 8, 10], 3),
        (perceptrons, PLANE, [1, 2, 4, 8, 14, 22], 4),
    ],
)
def test_the_usual_sets(family, inputs, growths, k):
    hypotheses = family(inputs)
    assert [growth(hypotheses, inputs, n) for n in range(6)] == growths
    assert (break_point(hypotheses, inputs), vc_dimension(hypotheses, inputs)) == (k, k - 1)
    assert len(hypotheses) == growths[-1]


def test_a_perceptron_misses_only_exclusive_or():
    missing = set(product((1, -1), repeat=4)) - dichotomies(perceptrons(SQUARE), SQUARE)
    assert missing == {(1, -1, -1, 1), (-1, 1, 1, -1)}


def test_the_listed_perceptrons_give_what_a_search_of_weights_gives():
    grid = list(product(range(3), repeat=2))
    searched = map(Perceptron, product(range(-6, 7), range(-3, 4), range(-3, 4)))
    assert dichotomies(perceptrons(grid), grid) == dichotomies(searched, grid)


def test_points_that_no_float_tells_from_a_line_are_shattered():
    bent, straight = ([(0, 0), (1, 1 + lift), (2, 2)] for lift in (F(1, 10**40), 0))
    assert shatters(perceptrons(bent), bent)
    assert not shatters(perceptrons(straight), straight)


def test_shattered_inputs_show_no_break_point():
    assert break_point(stumps([1, 2]), [1, 2]) is None
    assert vc_dimension(stumps([1, 2]), [1, 2]) == 2


def test_a_repeated_input_counts_once():
    assert growth(rays([1, 1.0, 2]), [1, 1, 2] * 20, 2) == 3
    assert shatters(rays([1]), [1, 1])
    assert vc_dimension(perceptrons(SQUARE * 2), [np.array(x) for x in SQUARE * 2]) == 3


@pytest.mark.parametrize("form", [iter, np.array, series])
@pytest.mark.parametrize(("family", "inputs"), [(intervals, LINE), (perceptrons, PLANE)])
def test_any_collection_gives_what_a_list_gives(form, family, inputs):
    hypotheses = family(inputs)
    assert family(form(inputs)) == hypotheses
    for ask in dichotomies, shatters, break_point, vc_dimension, lambda *both: growth(*both, 3):
        assert ask(form(hypotheses), form(inputs)) == ask(hypotheses, inputs)


@pytest.mark.parametrize("form", [iter, np.array, series])
def test_deviations_take_any_collection_of_hypotheses(form):
    hypotheses = rays([0, 2])
    for ask, rest in (in_sample_errors, [3]), (deviation_probability, [3, 0.4]):
        assert ask(zero_one, form(hypotheses), PAIRS, *rest) == ask(
            zero_one, hypotheses, PAIRS, *rest
        )


def test_a_data_frame_is_not_taken_for_its_column_names():
    frame = pytest.importorskip("pandas").DataFrame(PLANE)
    assert growth(perceptrons(frame), frame, 4) == growth(perceptrons(PLANE), PLANE, 4)


def test_sets_of_d_points_memorise_d_examples():
    # The premise of the law bounds.vc-memorising, at a size that can be enumerated.
    sets = [chosen.__contains__ for k in range(3) for chosen in combinations(range(9), k)]
    pairs = empirical((x, True) for x in range(9))
    assert vc_dimension(sets, range(9)) == 2
    assert deviation_probability(zero_one, sets, pairs, 2, "3/4") == 1


def test_a_vast_dimension_costs_nothing():
    assert sauer(5, 10**15) == 32


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: growth(rays(LINE), LINE, 6), r"m\(6\) needs 6 different inputs, but got 5"),
        (lambda: growth(rays(LINE), [1, 1, 1], 3), "but got 1"),
        (lambda: growth([], LINE, 1), "no hypotheses"),
        (lambda: growth(abs, LINE, 1), "hypotheses must be a sequence"),
        (lambda: growth(LINE, rays(LINE), 1), "must be a function"),
        (lambda: growth(repeat(abs), LINE, 1), "an iterator may give at most"),
        (lambda: vc_dimension([lambda x, k=k: k for k in range(4)], [1, 2]), "two labels"),
        (lambda: rays([]), "no points"),
        (lambda: rays(range(17)), "at most 16"),
        (lambda: stumps(PLANE), "a point must be a finite number"),
        (lambda: perceptrons(LINE), "must be a sequence"),
        (lambda: perceptrons([(1, 2, 3)]), "two coordinates"),
        (lambda: perceptrons(["12"]), "two coordinates"),
        (lambda: deviation_probability(zero_one, rays(LINE), [(0, 1)], 1, 0), "a Distribution"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
