"""A metric is called as f(y_true, y_pred, sample_weight=w)."""

from collections.abc import Sequence
from dataclasses import replace

from learnlaws.laws.cases import wide
from learnlaws.laws.cases.schemas import METRIC_DOMAINS, WORDS, Pool, Schema
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.probing import Prober, domain_of
from learnlaws.verify.subject.signature import LIKE_PREDICTIONS, Signature

HINTS = {"prob": "probabilities", "score": "scores", "decision": "scores", "logit": "scores"}
PARAMETERS = ("q", "p", "k", "alpha", "tau", "quantile", "quantiles", "percentile", "power", "axis")


class MetricAdapter(FunctionAdapter):
    """Calls a function of targets and predictions."""

    kind = "metric"
    fields: tuple[str, ...] = ("y_true", "y_pred", "sample_weight")
    columns: tuple[str, ...] = ("y_true", "y_pred")

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True for two data parameters named like y's; others may be values and an option."""
        data = signature.data
        if not signature.is_function or len(data) != 2 or "updates" in signature.optional:
            return False
        if data[1] in PARAMETERS and data[0][0] != "y":
            return False
        is_named = data[0][0] == "y" or any(map(LIKE_PREDICTIONS.search, data)) or signature.classes
        return bool(is_named) or signature.weight_keyword("sample_weight") == "sample_weight"

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Find the targets and predictions that it accepts."""
        return metric_schemas(self.signature, prober, domain)


def metric_schemas(
    signature: Signature, prober: Prober, domain: str | None
) -> tuple[str, list[Schema]]:
    """Return a metric's domain, and the schemas of that domain that it accepts."""
    if signature.classes:  # The labels never reach it.
        domain = domain if domain == "probabilities" else "scores"
        first = METRIC_DOMAINS[domain][0]
        return domain, prober.accepted([first, wide.continuous_schema(first, signature.constants)])
    # A parameter may be the number of classes, or one that they must exceed.
    named = (n for n in signature.numbers.values() if isinstance(n, int) and 4 <= n <= 30)
    counts = sorted({*wide.CLASS_COUNTS, *(n + more for n in named for more in (0, 2))})
    domain = domain or _infer_domain(prober, signature.prediction_name.lower(), counts)
    accepted = prober.accepted(domain_of(METRIC_DOMAINS, domain))
    # Code that looks for the label 1 is constant on strings, so it does not support them.
    taken = [
        schema
        for schema in accepted
        if not isinstance(schema["y_true"].values[0], str) or prober.responds(schema)
    ]
    plain, many = taken or accepted, list(wide.many_classes(domain, counts))
    if not any(map(prober.responds, plain)) and (only := list(filter(prober.responds, many))):
        return domain, only  # Top-3 accuracy is always 1 on three classes.
    if not plain:
        return domain, []
    wider = [wide.continuous_schema(plain[0], signature.constants), *many]
    return domain, [*plain, *prober.accepted_beside(plain[0], wider)]


def _infer_domain(prober: Prober, name: str, counts: Sequence[int]) -> str:
    """Infer the domain from the prediction parameter's name, or else from inputs that matter."""
    hinted = [domain for hint, domain in HINTS.items() if hint in name]
    of_words = (schema for schema in METRIC_DOMAINS["labels"] if WORDS in schema.values())
    if not hinted and any(map(prober.responds, of_words)):
        return "labels"
    candidates = [*hinted, "reals", "scores", "probabilities", "labels", "multilabel"]
    for domain in candidates:
        if any(prober.responds(_not_whole(schema)) for schema in METRIC_DOMAINS[domain]):
            return domain
    for domain in candidates:
        if any(map(prober.responds, wide.many_classes(domain, counts))):
            return domain
    return next(
        (d for d in ["labels", *candidates] if prober.accepted(METRIC_DOMAINS[d])), "labels"
    )


def _not_whole(schema: Schema) -> Schema:
    """Shift integer values by 0.25, so that they cannot be taken for labels."""

    def shifted(pool: Pool) -> Pool:
        whole = all(isinstance(value, float) and value % 1 == 0 for value in pool.values)
        return replace(pool, values=tuple(value + 0.25 for value in pool.reals)) if whole else pool

    return {name: shifted(pool) for name, pool in schema.items()}


ADAPTER = MetricAdapter
