import pytest

from learnlaws.definitions.costs import CIA
from learnlaws.definitions.game import DISGUISE, Game
from learnlaws.pictures.tables import cost_matrices, payoff_table


def test_the_label_is_in_the_rows_of_a_cost_matrix():
    (axes,) = cost_matrices({"CIA": CIA}).axes
    cells = {text.get_position(): text.get_text() for text in axes.texts}
    assert [[cells[column, row] for column in (0, 1)] for row in (0, 1)] == [
        ["0", "1"],
        ["1000", "0"],
    ]
    assert (cells[0, 1.3], cells[1, 0.3]) == ("false accept", "false reject")


def test_the_best_responses_have_frames():
    (axes,) = payoff_table(DISGUISE).axes
    cells = [f"[{t.get_text()}]" if t.get_bbox_patch() else t.get_text() for t in axes.texts]
    rows = [label.get_text() for label in axes.get_yticklabels()]
    assert {row: " ".join(cells[4 * i : 4 * i + 4]) for i, row in enumerate(rows)} == {
        "nothing": "−1/5 [12/5] −1/5 9/5",
        "disguised": "−4/5 [12/5] [2/5] −3/5",
        "plain": "[4/5] 0 −2/5 [9/5]",
        "plain and\ndisguised": "1/5 [0] 1/5 −3/5",
    }


def test_what_cannot_be_drawn_is_refused():
    utilities = DISGUISE.classifier, DISGUISE.adversary
    with pytest.raises(ValueError, match="nothing to draw"):
        cost_matrices({})
    with pytest.raises(ValueError, match="at most 8"):
        payoff_table(Game(dict.fromkeys("abcd", 1), {}, *utilities))
    with pytest.raises(ValueError, match="measuring must be free"):
        payoff_table(Game({"a": 1}, {}, *utilities, {}, {"a": {"f": 0}}, {"f": 1}))
