import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from learnlaws.definitions.game import DISGUISE
from learnlaws.files import game as files
from learnlaws.files.game import game_json, parse_game, read_game
from tests.solvers.games import any_game

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
PLAIN = (EXAMPLES / "no-pure-equilibrium.json").read_text()
COSTLY = (EXAMPLES / "costly-measuring.json").read_text()
MOVE = '{"from": "plain", "to": "disguised", "cost": 1}'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "game.json").write_text(text, encoding)
        return read_game(tmp_path / "game.json")

    return read


def test_the_example_is_the_game_of_the_definitions(read):
    assert vars(read(PLAIN)) == vars(DISGUISE) | {"total": 1}


@pytest.mark.parametrize("text", [PLAIN, COSTLY], ids=["plain", "costly"])
def test_a_game_survives_being_written(read, text):
    game = read(text)
    assert read(json.dumps(game_json(game))) == game == parse_game(json.loads(text))


def test_decimals_are_exact(read):
    game = read(PLAIN.replace('"cost": 1', f'"cost": 1.{"0" * 29}1'))
    assert game.moves["plain"]["disguised"] == 1 + Fraction(1, 10**30)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_capital_keys_change_nothing(read, encoding):
    capitals = PLAIN.replace("moves", "Moves").replace("true_", "TRUE_").replace("from", "From")
    assert read(capitals, encoding) == read(PLAIN)


BAD = [
    (PLAIN, '"to": "disguised"', '"to": "disguise"', "move 1: 'disguise' is not an instance"),
    (PLAIN, '"from": "plain"', '"from": []', "move 1: [] is not an instance"),
    (PLAIN, MOVE, f"{MOVE}, {MOVE}", "move 2: the move from 'plain' to 'disguised' is repeated"),
    (PLAIN, '"disguised": {', '"plain": {', "instances: the key 'plain' is repeated"),
    (PLAIN, '"negative": 0.1', '"positive": 1', "instance 'plain': the key 'positive' is repeated"),
    (PLAIN, '"negative": 0.1', '"Positive": 1', "instance 'plain': the key 'positive' is repeated"),
    (PLAIN, "0.6", "-0.6", "the positive mass of 'plain' must not be negative"),
    (PLAIN, '"cost": 1', '"cost": -1', "from 'plain' to 'disguised' must not be negative"),
    (PLAIN, ', "cost": 1', "", "move 1: 'cost' is missing"),
    (PLAIN, '"to": "disguised"', '"to": "plain"', "from 'plain' to itself must cost 0"),
    (PLAIN, '"false_negative": 4, ', "", "adversary: 'false_negative' is missing"),
    (PLAIN, '"true_positive": 1', '"true_postive": 1', "did you mean 'true_positive'"),
    (PLAIN, '"moves"', '"move"', "unknown key 'move'"),
    (PLAIN, "0.6", "1e999999999", "instance 'plain': the positive mass has an exponent"),
    (PLAIN, "0.6", "9" * 5000, "instance 'plain': the positive mass is longer"),
    (PLAIN, "0.6", "NaN", "instance 'plain': the positive mass must be a finite number"),
    (PLAIN, "0.6", '"1/0"', "instance 'plain': the positive mass must be a finite number"),
    (PLAIN, "0.6", "true", "instance 'plain': the positive mass must be a number, not true"),
    (PLAIN, "0.6", "0,6", "not valid JSON at line 4"),
    (PLAIN, PLAIN, "[]", "expected an object"),
    (PLAIN, PLAIN, "[" * 100_000, "nested too deeply"),
    (COSTLY, '"link": 0.1', '"links": 0.1', "the feature 'link' of 'loud link' has no measuring"),
    (COSTLY, '"link": 0.1', '"link": -1', "measuring 'link' must not be negative"),
    (COSTLY, '"yes", "link": "no"', '"yes"', "'loud' has no value for the feature 'link'"),
    (COSTLY.replace('"no"', "0"), '"yes"', '"0"', "'shouts' has the values '0' and 0"),
    (COSTLY, '"yes", "link": "no"', '"Yes", "link": "no"', "has the values 'yes' and 'Yes'"),
]


@pytest.mark.parametrize(("text", "old", "new", "message"), BAD, ids=[bad[3] for bad in BAD])
def test_a_bad_file_gets_one_message_that_names_the_entry(read, text, old, new, message):
    with pytest.raises(ValueError, match=r"^[^\n]*game\.json: [^\n]*$") as caught:
        read(text.replace(old, new))
    assert message in str(caught.value)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_INSTANCES", "MAX_MOVES"])
def test_a_game_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(files, limit, 2)
    with pytest.raises(ValueError, match="limited to"):
        read(COSTLY)


def test_any_game_survives_being_written(read):
    for game in (any_game(Random(seed), measuring=seed % 2) for seed in range(40)):
        assert read(json.dumps(game_json(game))) == game


def test_a_colon_in_a_name_hides_no_repeated_key(read):
    named = PLAIN.replace('"disguised"', '"to:do"')
    assert read(named).instances == ["plain", "to:do"]
    with pytest.raises(ValueError, match="'positive' is repeated"):
        read(named.replace('"negative": 0.1', '"positive": 1'))


def test_denominators_that_would_swamp_the_arithmetic_are_refused():
    instances = {str(k): {"positive": f"1/{10**900 + k}"} for k in range(20)}
    with pytest.raises(ValueError, match="common denominator"):
        parse_game(json.loads(PLAIN) | {"instances": instances})
