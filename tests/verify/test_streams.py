"""Running metrics need no adapter. `make heavy` tries those of torchmetrics and Keras."""

from pathlib import Path

import pytest

from learnlaws.verify import verify
from tests.verify import streams

pytestmark = pytest.mark.search

STREAMS, BATCHES = Path(streams.__file__), "stream.batches"


@pytest.mark.parametrize(
    ("name", "matches", "fed"),
    [
        ("Error", "squared", "a batch at a time, and merged by metric.merge(part)"),
        ("Recall", "recall", "a batch at a time."),
        ("ReducesLastAxis", "absolute", "merge_state(parts[1:])"),
        ("RowMean", "mean", "a row at a time, and merged by metric + part"),
        ("RowCount", None, "a row at a time."),
    ],
)
def test_a_right_one_passes(name, matches, fed):
    report = verify(f"{STREAMS}:{name}", matches=matches, skip=["matches.large"], cases=30)
    assert (report.kind, report.passed) == ("stream", True), report.results
    assert fed in " ".join(report.remarks)


@pytest.mark.parametrize(
    ("name", "law", "cause"),
    [
        ("MeanOfBatchMeans", BATCHES, "It takes the mean of its batches' answers."),
        ("BatchesByRows", BATCHES, "each counted by its number of rows"),
        ("LastBatchOnly", BATCHES, "last batch only"),
        ("LosesWeightInMerging", BATCHES, None),
        ("MergesLastOfList", BATCHES, None),
        ("KeepsItsFirstReading", BATCHES, None),
        ("MergesMeans", BATCHES, None),
        ("VarianceOfBatches", BATCHES, None),
        ("RowsWithoutWeight", "weights.duplication", "ignores the weights"),
    ],
)
def test_a_wrong_one_fails_and_its_reproducer_shows_it(name, law, cause, reproduce):
    example = verify(f"{STREAMS}:{name}", laws=[law])[law].counterexample
    assert example.rows <= 3
    assert cause in example.cause if cause else example.cause is None
    printed = sorted(f"{float(line):.6g}" for line in reproduce(example).stdout.split())
    assert printed == sorted([example.got.removeprefix("returned "), example.expected])


def test_an_instance_is_verified_as_a_copy():
    metric = streams.Error()
    assert verify(metric, laws=[BATCHES], cases=20).passed
    assert metric.weight == 0


def test_one_that_starts_afresh_when_read_is_not_read_between_batches():
    assert verify(f"{STREAMS}:ResetsWhenRead", laws=[BATCHES], cases=30).passed


def test_a_count_beside_a_value_is_a_question():
    assert "--weight-arg n" in verify(f"{STREAMS}:Meter").obstacle


@pytest.mark.slow
def test_river_is_fed_by_row():
    assert verify("river.metrics:Accuracy", matches="accuracy", skip=["matches.large"]).passed
    example = verify("river.stats:Mean", laws=["weights.zero"]).results[0].counterexample
    assert "ZeroDivisionError" in example.got


@pytest.mark.parametrize("target", ["numpy:average", "exec:true"])
def test_what_has_no_update_is_no_stream(target, cli):
    done = cli("verify", target, "--as", "stream")
    assert (done.returncode, "update method" in done.stderr) == (2, True)
