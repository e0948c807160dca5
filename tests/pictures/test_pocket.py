import pytest

from learnlaws.pictures.pocket import training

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
