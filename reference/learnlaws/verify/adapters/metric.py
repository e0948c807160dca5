"""A metric is called as f(y_true, y_pred, sample_weight=w)."""

from dataclasses import replace

from learnlaws.laws.cases.schemas import METRIC_DOMAINS, WORDS, Pool, Schema
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.probing import Prober, domain_of
from learnlaws.verify.subject.signature import LIKE_PREDICTIONS, Signature

HINTS = {"prob": "probabilities", "score": "scores", "decision": "scores", "logit": "scores"}
PARAMETERS = ("q", "p", "k", "alpha", "tau", "quantile", "quantiles", "percentile", "power", "axis")


class MetricAdapter(FunctionAdapter):
    kind = "metric"
    fields: tuple[str, ...] = ("y_true", "y_pred", "sample_weight")
    columns: tuple[str, ...] = ("y_true", "y_pred")

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """Two arguments and `weights` could as well be a statistic and its parameter."""
        data = signature.data
        if not signature.is_function or len(data) != 2 or "updates" in signature.optional:
            return False
        if data[1] in PARAMETERS and data[0][0] != "y":
            return False
        is_named = data[0][0] == "y" or any(map(LIKE_PREDICTIONS.search, data))
        return is_named or signature.weight_keyword("sample_weight") == "sample_weight"

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        return metric_schemas(self.signature, prober, domain)


def metric_schemas(
    signature: Signature, prober: Prober, domain: str | None
) -> tuple[str, list[Schema]]:
    prediction = signature.data[:1] if signature.takes_prediction_first else signature.data[1:2]
    domain = domain or _infer_domain(prober, "".join(prediction).lower())
    accepted = prober.accepted(domain_of(METRIC_DOMAINS, domain))
    # Code that looks for the label 1 gives one answer on any strings, so it does not take them.
    taken = [
        schema
        for schema in accepted
        if not isinstance(schema["y_true"].values[0], str) or prober.responds(schema)
    ]
    return domain, taken or accepted


def _infer_domain(prober: Prober, name: str) -> str:
    """By the name of its parameter for predictions, or else by the inputs that it responds to."""
    hinted = [domain for hint, domain in HINTS.items() if hint in name]
    if not hinted and any(
        prober.responds(schema) for schema in METRIC_DOMAINS["labels"] if WORDS in schema.values()
    ):
        return "labels"
    candidates = [*hinted, "reals", "scores", "probabilities", "labels", "multilabel"]
    for domain in candidates:
        if any(prober.responds(_not_whole(schema)) for schema in METRIC_DOMAINS[domain]):
            return domain
    return next(
        (d for d in ["labels", *candidates] if prober.accepted(METRIC_DOMAINS[d])), "labels"
    )


def _not_whole(schema: Schema) -> Schema:
    """Whole numbers would pass for labels."""

    def shifted(pool: Pool) -> Pool:
        whole = all(isinstance(value, float) and value % 1 == 0 for value in pool.values)
        return replace(pool, values=tuple(value + 0.25 for value in pool.values)) if whole else pool

    return {name: shifted(pool) for name, pool in schema.items()}


ADAPTER = MetricAdapter
