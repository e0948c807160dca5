import pytest

from learnlaws.definitions.costs import CIA, SUPERMARKET
from learnlaws.definitions.distribution import Distribution
from learnlaws.pictures.ideal import error_by_prediction, threshold_by_costs

LABELS = Distribution({1: 0.2, 2: 0.7, 3: 0.1})


def points(line):
    return line.get_xydata().tolist()


def test_each_measure_marks_its_own_ideal():
    marks = [points(axes.lines[-1]) for axes in error_by_prediction(LABELS).axes]
    assert marks == [[[2, 0.3]], [[1.9, 0.29]], [[2, 0.3]]]


def test_the_curves_are_the_expected_errors():
    zero_one, squared, absolute = (axes.lines for axes in error_by_prediction(LABELS).axes)
    assert set(zero_one[0].get_ydata()) == {1}
    assert points(zero_one[1]) == [[1, 0.8], [2, 0.3], [3, 0.9]]
    c = squared[0].get_xdata()
    assert squared[0].get_ydata() == pytest.approx((c - 1.9) ** 2 + 0.29)
    by_hand = 0.2 * abs(c - 1) + 0.7 * abs(c - 2) + 0.1 * abs(c - 3)
    assert absolute[0].get_ydata() == pytest.approx(by_hand)


def test_tied_modes_stand_apart_and_tied_medians_are_joined():
    tied = Distribution({1: 4, 2: 1, 4: 1, 5: 4})
    modes, _, medians = (axes.lines[-1] for axes in error_by_prediction(tied).axes)
    assert (points(modes), modes.get_linestyle()) == ([[1, 0.6], [5, 0.6]], "None")
    assert (points(medians), medians.get_linestyle()) == ([[2, 1.8], [4, 1.8]], "-")
    assert (modes.get_label(), medians.get_label()) == ("ideal: 1, 5", "ideal: 2 to 4")


def test_costs_are_drawn_at_the_two_decisions():
    (axes,) = error_by_prediction(Distribution({+1: 7, -1: 3}), {"CIA": CIA}).axes
    assert [points(line) for line in axes.lines] == [[[-1, 0.7], [1, 300]], [[-1, 0.7]]]


def test_a_users_own_error_is_drawn_at_the_candidates():
    (axes,) = error_by_prediction(LABELS, {"short": lambda c, y: int(c < y)}, [2, 3]).axes
    assert [points(line) for line in axes.lines] == [[[2, 0.1], [3, 0]], [[3, 0]]]


def test_the_threshold_is_where_the_two_costs_cross():
    shop, cia = threshold_by_costs({"shop": SUPERMARKET, "CIA": CIA}).axes
    accept, reject, threshold = shop.lines
    assert (points(accept), points(reject)) == ([[0, 1], [1, 0]], [[0, 0], [1, 10]])
    assert (threshold.get_xdata()[0], cia.lines[2].get_xdata()[0]) == (1 / 11, 1000 / 1001)
    (shade,) = shop.patches
    corners = shade.get_patch_transform().transform(shade.get_path().vertices)[:, 0]
    assert (corners.min(), corners.max()) == pytest.approx((1 / 11, 1))


def test_a_name_stays_text():
    (axes,) = threshold_by_costs({"$1 or $10": SUPERMARKET}).axes
    assert not axes.title.get_parse_math()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: error_by_prediction(Distribution({"spam": 1})), "a label must be a finite number"),
        (lambda: error_by_prediction(LABELS, {"mine": max}), "give the candidates"),
        (lambda: threshold_by_costs({}), "nothing to draw"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
