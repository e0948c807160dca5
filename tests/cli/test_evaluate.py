import json
from fractions import Fraction as F

import pytest

ROWS = "y,s,w\n0,0.1,3\n0,0.4,1\n1,0.4,2\n0,0.7,1\n1,0.7,1\n1,0.9,2\n"
COLUMNS = "--label", "y", "--score", "s", "--weight", "w"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "rows.csv").write_text(ROWS)
    return path


def test_json(cli, file):
    done = cli(
        "evaluate", file, *COLUMNS, "--costs", "fp=1,fn=10", "--threshold", 0.7, "--json", "-"
    )
    found = json.loads(done.stdout)
    metrics = [found[key] for key in ("rows", "auc", "average_precision", "eer")]
    assert (done.returncode, metrics) == (0, [6, "43/50", "117/140", "4/15"])
    keys = "threshold", "cost", "false_accept_rate", "false_reject_rate"
    assert [found["best"][key] for key in keys] == ["0.4", "1/5", "2/5", "0"]
    assert [found["at"][key] for key in keys] == ["0.7", "21/10", "1/5", "2/5"]
    for policy in found["best"], found["at"]:
        low, high = map(F, policy["interval"])
        assert 0 <= low <= F(policy["cost"]) <= high <= 10


def test_it_opens_with_the_answer(cli, data):
    columns = "--label", "label", "--score", "score", "--weight", "weight"
    done = cli("evaluate", data / "scored.csv", *columns, "--costs", "1,50", "--threshold", 0.5)
    assert " ".join(done.stdout.split()).startswith(
        "Accept scores of 0.106159 and above: that costs 0.565 per unit of weight, the least on "
        "these 10,095 rows. Your threshold, 0.5, costs 0.752, which is 0.187 more. With 95%"
    )


def test_a_threshold_that_is_copied_from_a_score_accepts_it(cli, file):
    file.write_text(f"y,s,w\n0,0,1\n1,{5 / 7},1\n")
    found = json.loads(cli("evaluate", file, *COLUMNS, "--threshold", 5 / 7, "--json", "-").stdout)
    assert (found["at"]["cost"], found["best"]["threshold"]) == ("0", repr(5 / 7))


def test_accepting_nobody_is_null(cli, file):
    done = cli(
        "evaluate", file, *COLUMNS, "--costs", "1,0", "--json", out := file.with_name("r.json")
    )
    assert json.loads(out.read_text())["best"]["threshold"] is None
    assert done.stdout.startswith("Accept nobody")


@pytest.mark.parametrize("rows", [ROWS, "y,s,w\n1,5,1\n"])
def test_a_test_file_and_a_picture(cli, file, rows):
    file.write_text(rows)
    (test := file.with_name("test.csv")).write_text(f"{ROWS}1,0.2,1\n")
    done = cli(
        "evaluate", file, *COLUMNS, "--test", test, "--plot", picture := file.with_name("p.svg")
    )
    assert (done.returncode, "from the 7 test rows" in done.stdout) == (0, True)
    assert "band for E_out" in picture.read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--threshold", "high"], "the threshold must be a finite number"),
        (["--threshold", "nan"], "the threshold must be a finite number"),
        (["--delta", "95"], "δ must be above 0 and below 1"),
        (["--plot", "p.jpg"], "must end in .png"),
        (["--json", "rows.csv"], "is an input"),
        (["--test", "absent.csv"], "No such file"),
    ],
)
def test_bad_options(cli, file, options, message):
    done = cli("evaluate", file, *COLUMNS, *options, cwd=file.parent)
    assert (done.returncode, done.stdout, file.read_text()) == (2, "", ROWS)
    assert message in done.stderr
