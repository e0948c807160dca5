import pytest

from learnlaws.definitions.costs import SUPERMARKET
from learnlaws.pictures.surrogates import error_by_score, line_of_least_squares


def test_each_panel_has_the_three_errors_under_the_cost_of_its_label():
    def heights(axes, s):
        return [dict(line.get_xydata().tolist())[s] for line in axes.lines]

    positive, negative = error_by_score(SUPERMARKET).axes
    assert heights(positive, -1) == [10, 20, 40]
    assert heights(negative, -2) == [0, 0, 1]


def test_the_line_and_its_one_mistake():
    (axes,) = line_of_least_squares(zip([0, 1, 2, 3, 40], [-1, -1, 1, 1, 1], strict=True)).axes
    _, line, rings, _, boundary = axes.lines
    assert line.get_ydata() == pytest.approx([-205 / 2977, 3275 / 2977])
    assert rings.get_xydata().tolist() == [[2, 1]]
    assert boundary.get_xdata()[0] == pytest.approx(205 / 87)


def test_a_level_line_has_no_boundary():
    (axes,) = line_of_least_squares([(0, 1), (1, 1)]).axes
    assert "score 0" not in [line.get_label() for line in axes.lines]
