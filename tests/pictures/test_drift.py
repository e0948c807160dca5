from dataclasses import replace

import pytest
from matplotlib.colors import to_hex

from learnlaws.definitions.game import DISGUISE, Game
from learnlaws.pictures.drift import best_responses
from learnlaws.pictures.figures import BLUE, ORANGE


def test_the_players_take_turns_around_the_equilibrium():
    (axes,) = best_responses(DISGUISE, "plain", "disguised", rounds=3).axes
    corners = [[0, 0], [1, 0], [1, 1], [0, 1], [0, 0], [1, 0]]
    assert axes.collections[0].get_offsets().tolist() == corners
    tails = [[round(v) for v in arrow.get_path().vertices[0]] for arrow in axes.patches]
    assert tails == corners[:4]
    assert [to_hex(arrow.get_edgecolor()) for arrow in axes.patches] == [ORANGE, BLUE] * 2
    assert axes.lines[0].get_xydata().tolist() == [[0.5, 0.75]]


def test_play_that_rests_has_no_arrows():
    poor = replace(DISGUISE.adversary, false_negative="1/2")
    game = Game(DISGUISE.positive, DISGUISE.negative, DISGUISE.classifier, poor, DISGUISE.moves)
    (axes,) = best_responses(game, "plain", "disguised").axes
    assert (list(axes.patches), axes.lines[0].get_xydata().tolist()) == ([], [[0, 0]])


@pytest.mark.parametrize("move", [("disguised", "plain"), ("plain", "typo"), ("typo", "plain")])
def test_a_move_that_the_game_lacks_is_refused(move):
    with pytest.raises(ValueError, match="no positive"):
        best_responses(DISGUISE, *move)
