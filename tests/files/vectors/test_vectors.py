import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from learnlaws.cli.vectors import command
from learnlaws.files import vectors
from tests.files.vectors.consumer import Consumer, passes, read

HERE = Path(__file__).parent
DOCUMENT = vectors.document()
BY_ID = {vector["id"]: vector for vector in DOCUMENT["vectors"]}
SCHEMA = Draft202012Validator(json.loads(vectors.schema()))
VERSION_1 = json.loads((HERE / "version-1.json").read_text())  # Never regenerate it.


@pytest.mark.parametrize("vector", BY_ID.values(), ids=BY_ID)
def test_right_code_passes_and_the_named_mistake_fails(vector):
    assert passes(vector, Consumer().answer(vector))
    assert not passes(vector, Consumer(vector["catches"]["id"]).answer(vector), slack=1e-6)


def test_an_equilibrium_is_called_unique_only_if_it_is():
    several = set()
    for name, vector in BY_ID.items():
        if expected := read(vector["expected"]).get("zero_regret"):
            assert passes(vector, expected["example"])
            if expected["unique"]:
                assert Consumer().answer(vector) == expected["example"]
            else:
                several.add(name.removeprefix("equilibria."))
    assert several == {
        "coordination",  # two pure, one mixed
        "tied-columns",  # any mixture of the first two columns
        "free-disguise",  # both are flagged, so the split between them is open
        "dear-false-positive",  # only the gap of 1/4 between the two flags is fixed
        "two-disguises",  # any split that overfills neither
    }


def test_the_known_answers_for_scores_are_among_them():
    known = {
        "auc": "7/9",
        "auc-weighted": "43/50",
        "average-precision": "34/45",
        "average-precision-weighted": "117/140",
        "brier": "14/75",
        "brier-weighted": "151/1000",
        "eer-unweighted": "1/3",
        "eer": "4/15",
        "eer-closest": "3/10",
        "eer-hull": "6/25",
        "best-supermarket": "2/5",
        "cost-supermarket": "1/5",
        "best-cia": "9/10",
        "cost-cia": "3/10",
    }
    assert {name: BY_ID[f"scores.{name}"]["expected"]["equals"] for name in known} == known
    ends = "no-mistakes", "three-mistakes-low", "three-mistakes-high"
    found = [read(BY_ID[f"intervals.{name}"]["expected"])["between"][0] for name in ends]
    assert [f"{float(end):.6f}" for end in found] == ["0.036217", "0.006230", "0.085176"]


def test_ids_are_pinned():
    assert [v["id"] for v in DOCUMENT["vectors"]] == (HERE / "ids.txt").read_text().split()
    assert len(BY_ID) == len(DOCUMENT["vectors"])


def test_a_version_1_file_still_opens_and_its_vectors_are_unchanged():
    SCHEMA.validate(VERSION_1)
    for old in VERSION_1["vectors"]:
        new = BY_ID[old["id"]]
        assert all(new[key] == old[key] for key in ("operation", "input", "expected"))
        assert new["catches"]["id"] == old["catches"]["id"]


def test_the_schema_accepts_the_vectors():
    Draft202012Validator.check_schema(SCHEMA.schema)
    SCHEMA.validate(DOCUMENT)


def test_the_schema_rejects_a_damaged_vector():
    for vector in {vector["operation"]: vector for vector in BY_ID.values()}.values():
        for damage in {"input": {}}, {"expected": {"equals": 0.5}}, {"catches": None}:
            assert not SCHEMA.is_valid(DOCUMENT | {"vectors": [vector | damage]}), vector["id"]


def invoke(*words):
    return CliRunner().invoke(command, words, catch_exceptions=False)


def test_the_command_writes_the_same_bytes_every_time(cli, tmp_path):
    file = tmp_path / "vectors.json"
    # Only another process can have another order of sets.
    written = cli("vectors", "--json", file, env=os.environ | {"PYTHONHASHSEED": "random"})
    assert (written.returncode, written.stdout) == (0, "")
    assert file.read_bytes() == invoke().stdout_bytes
    assert json.loads(file.read_text("ascii")) == DOCUMENT


def test_topics_and_the_schema():
    chosen = json.loads(invoke("--topic", "weights", "--topic", "errors").stdout)
    assert next(iter(BY_ID)) == chosen["vectors"][0]["id"]
    assert {v["id"].split(".")[0] for v in chosen["vectors"]} == {"errors", "weights"}
    assert json.loads(invoke("--schema").stdout) == SCHEMA.schema
    refused = invoke("--topic", "wieghts")
    assert (refused.exit_code, "'weights'" in refused.output) == (2, True)


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_the_javascript_consumer_in_the_docs(tmp_path):
    page = (HERE.parents[2] / "docs/reference/vectors.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```js\n(.*?)```", page, re.DOTALL)

    def run(source, document):
        (tmp_path / "check.js").write_text(source, encoding="utf-8")
        (tmp_path / "vectors.json").write_text(json.dumps(document))
        words = ["node", "check.js", "vectors.json"]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    for document in VERSION_1, DOCUMENT:
        done = run(code, document)
        assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.strip() in page
    broken = run(code.replace("/ sum(v.weights)", "/ v.weights.length"), DOCUMENT)
    assert broken.returncode == 1
    assert "weights.per-weight: Divides by the number of rows" in broken.stdout
