import pytest

from learnlaws.definitions.costs import CIA, SUPERMARKET
from learnlaws.pictures.pocket import boundaries, running_and_pocket, training

SAMPLE = [((0, 0), -1), ((2, 2), +1)]


def test_the_pocket_line_is_the_least_error_so_far():
    (axes,) = training([3, 4, 1, 2], [((0,), -1)], (0, 0), ["a"]).axes
    assert [list(line.get_ydata()) for line in axes.lines] == [[3, 4, 1, 2], [3, 3, 1, 1]]


def test_the_accepted_side_is_shaded():
    (shade,) = training([1], SAMPLE, (-1, 1, 0), ["a", "b"]).axes[1].patches
    assert min(x for x, _ in shade.get_xy()) == 1


def test_a_pocket_of_zeros_accepts_no_one():
    legend = training([1], SAMPLE, (0, 0, 0), ["a", "b"]).axes[1].get_legend()
    assert legend.get_texts()[-1].get_text() == "pocket accepts no one"


def test_numbers_past_a_float_are_refused():
    with pytest.raises(ValueError, match="cannot be drawn"):
        training([10**400], SAMPLE, (0, 0, 0), ["a", "b"])


def test_a_run_is_drawn_from_zero_with_its_weights():
    sample = [((1,), +1), ((2,), -1), ((3,), +1)]  # w = (0, 0), (1, 1), (0, -1), (1, 2)
    (axes,) = running_and_pocket(sample, 3, [3, 3, 6], order="cyclic").axes
    assert [list(line.get_ydata()) for line in axes.lines] == [[3, 1, 3, 1], [3, 1, 1, 1]]


def test_the_supermarket_accepts_the_doubtful_print_and_the_cia_does_not():
    sample = [((-1, -1), -1), ((0, 0), -1), ((0, 0), +1), ((1, 1), +1)]
    (axes,) = boundaries(sample, 30, {"supermarket": SUPERMARKET, "CIA": CIA}).axes
    prints = [(-0.99, -0.99), (-0.01, -0.01), (0.99, 0.99)]
    assert {
        shade.get_label(): list(shade.get_path().contains_points(prints)) for shade in axes.patches
    } == {"supermarket accepts": [False, True, True], "CIA accepts": [False, False, True]}


def test_boundaries_need_two_features():
    with pytest.raises(ValueError, match="takes 2 features"):
        boundaries([((1,), +1)], 1, {"CIA": CIA})
