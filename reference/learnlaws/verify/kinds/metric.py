"""A metric is called as f(y_true, y_pred, sample_weight=w)."""

from dataclasses import replace
from functools import partial

from learnlaws.laws.aims import Layout, Pool
from learnlaws.laws.layouts import METRIC_DOMAINS, WORDS
from learnlaws.verify.kind import Kind
from learnlaws.verify.target import Traits
from learnlaws.verify.weighing import claims
from learnlaws.verify.weighing.functions import FunctionAsker, call_function
from learnlaws.verify.weighing.plan import plan
from learnlaws.verify.weighing.probing import Prober, domain_of
from learnlaws.verify.weighing.replay import replay

HINTS = {"prob": "probabilities", "score": "scores", "decision": "scores"}


class MetricAsker(FunctionAsker):
    kind = "metric"


def _find_layouts(prober: Prober, domain: str | None) -> tuple[str, list[Layout]]:
    domain = domain or _infer_domain(prober)
    accepted = prober.accepted(domain_of(METRIC_DOMAINS, domain))
    # Code that looks for the label 1 gives one answer on any words: it does not really take them.
    numeric = [layout for layout in accepted if not isinstance(layout["y_true"].values[0], str)]
    taken = [layout for layout in accepted if layout in numeric or prober.responds(layout)]
    return domain, taken or accepted


def _infer_domain(prober: Prober) -> str:
    """By the name of its second parameter, or else by the inputs that it responds to."""
    name = "".join(prober.asker.subject.traits.data[1:2]).lower()
    hinted = [domain for hint, domain in HINTS.items() if hint in name]
    if not hinted and any(
        prober.responds(layout) for layout in METRIC_DOMAINS["labels"] if WORDS in layout.values()
    ):
        return "labels"
    candidates = [*hinted, "reals", "scores", "probabilities", "labels", "multilabel"]
    for domain in candidates:
        if any(prober.responds(_not_whole(layout)) for layout in METRIC_DOMAINS[domain]):
            return domain
    return next(
        (d for d in ["labels", *candidates] if prober.accepted(METRIC_DOMAINS[d])), "labels"
    )


def _not_whole(layout: Layout) -> Layout:
    """Whole numbers would pass for labels."""

    def shifted(pool: Pool) -> Pool:
        whole = all(isinstance(value, float) and value % 1 == 0 for value in pool.values)
        return replace(pool, values=tuple(value + 0.25 for value in pool.values)) if whole else pool

    return {name: shifted(pool) for name, pool in layout.items()}


def _fits(traits: Traits) -> bool:
    """Two arguments and `weights` could as well be a statistic and its parameter."""
    if traits.form != "function" or len(traits.data) != 2 or "updates" in traits.optional:
        return False
    return traits.weight_keyword("sample_weight") == "sample_weight" or traits.data[0][0] == "y"


KIND = Kind(
    "metric",
    claims.LAWS,
    fields=("y_true", "y_pred", "sample_weight"),
    fits=_fits,
    call=partial(call_function, ("y_true", "y_pred"), "sample_weight"),
    plan=lambda subject, options: plan(MetricAsker(subject), _find_layouts, options),
    replay=partial(replay, MetricAsker),
    assumes=claims.ASSUMES,
    examples=claims.EXAMPLES,
)
