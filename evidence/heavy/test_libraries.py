"""Libraries that are too large for `make test`. The verdicts are model-labelled."""

import pytest

from learnlaws.verify import verify


@pytest.fixture(autouse=True)
def keras_backend(monkeypatch):
    monkeypatch.setenv("KERAS_BACKEND", "torch")


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("torchmetrics:MeanSquaredError", {"matches": "squared"}),
        ("torchmetrics:PearsonCorrCoef", {}),
        ("torchmetrics:MeanMetric", {"params": {"nan_strategy": "ignore"}}),
        ("torchmetrics.classification:BinaryF1Score", {"matches": "f1"}),
        ("torchmetrics.functional:mean_absolute_error", {"matches": "absolute"}),
        ("keras.metrics:Mean", {"matches": "mean"}),
        ("keras.metrics:MeanSquaredError", {"matches": "squared"}),
        ("keras.metrics:Precision", {"matches": "precision"}),
        ("keras.metrics:AUC", {}),
        ("keras.losses:MeanSquaredError", {"matches": "squared", "weights": "cost"}),
    ],
)
def test_right_code_passes(target, options):
    report = verify(target, **options)
    assert report.passed, report.results


@pytest.mark.parametrize(
    ("target", "law"),
    [
        ("torchmetrics.classification:BinaryAUROC", "stream.batches"),
        ("dask.array:average", "arguments.missing"),
    ],
)
def test_an_open_bug_is_found(target, law):
    assert verify(target, laws=[law])[law].counterexample.rows == 2


def test_a_loss_is_recognised_as_weighted_by_cost():
    [result] = verify("keras.losses:MeanSquaredError", laws=["weights.duplication"]).results
    assert "--weights cost" in result.counterexample.cause


@pytest.mark.parametrize(("divides_by_rows", "code"), [(False, 0), (True, 1)])
def test_a_loss_module_is_verified_on_a_real_call(divides_by_rows, code):
    import torch

    class Loss(torch.nn.Module):
        def __init__(self, weight=None):
            super().__init__()
            self.register_buffer("weight", weight)

        def forward(self, logits, target):
            each = torch.nn.functional.cross_entropy(logits, target, self.weight, reduction="none")
            return each.mean() if divides_by_rows else each.sum() / self.weight[target].sum()

    logits = torch.randn(16, 3, generator=torch.Generator().manual_seed(0), requires_grad=True)
    report = verify(Loss(torch.tensor([1.0, 3.0, 0.5])), args=(logits, torch.arange(16) % 3))
    assert report.exit_code == code
