import json
from fractions import Fraction
from pathlib import Path

from learnlaws.cli.solve_report import describe
from learnlaws.definitions.game import DISGUISE, Game, Profile

EXAMPLES = Path(__file__).parents[2] / "examples" / "games"
PLAIN = EXAMPLES / "no-pure-equilibrium.json"


def test_the_known_answer_as_a_story_and_as_json(cli, tmp_path):
    done = cli("solve", PLAIN, "--json", tmp_path / "out.json")
    assert "flags 'disguised' with chance 3/4" in done.stdout
    assert "disguises 'plain' as 'disguised' with chance 1/2" in done.stdout
    result = json.loads((tmp_path / "out.json").read_text())
    assert result["flag"] == {"plain": "1", "disguised": "3/4"}
    assert {move["to"]: move["probability"] for move in result["play"]} == {
        "plain": "1/2",
        "disguised": "1/2",
    }
    assert (result["classifier_utility"], result["adversary_utility"]) == ("1/5", "0")


def test_costly_measuring_gives_trees_that_flag_as_stated(cli):
    path = EXAMPLES / "costly-measuring.json"
    result = json.loads(cli("solve", path, "--json", "-").stdout)

    def flags(tree, features):
        if isinstance(tree, str):
            return tree == "flag"
        then = {branch["value"]: branch["then"] for branch in tree["branches"]}
        return flags(then[features[tree["measure"]]], features)

    for x, entry in json.loads(path.read_text())["instances"].items():
        chances = [t["probability"] for t in result["trees"] if flags(t["tree"], entry["features"])]
        assert sum(map(Fraction, chances)) == Fraction(result["flag"][x])


def test_utilities_outside_the_assumptions_are_one_line(cli, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(PLAIN.read_text().replace('"false_negative": 4', '"false_negative": 0'))
    done = cli("solve", path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "false_negative" in done.stderr


def test_the_story_of_a_large_game_is_short():
    xs = [f"\x1b[2J\n{k}" for k in range(500)]
    masses, moves = dict.fromkeys(xs, 1), {x: {xs[0]: 0} for x in xs}
    game = Game(masses, masses, DISGUISE.classifier, DISGUISE.adversary, moves)
    profile = Profile(dict.fromkeys(xs, 0.5), {x: {xs[0]: 1} for x in xs})
    text = "\n".join(describe("game.json", game, profile, 0, 0))
    assert text.count("\n") < 30
    assert "\x1b" not in text
    assert "their total, 1000" in text
