"""A statistic is called as f(values, weights=w)."""

from functools import partial

from learnlaws.laws.aims import Layout
from learnlaws.laws.layouts import STATISTIC_DOMAINS
from learnlaws.verify.kind import Kind
from learnlaws.verify.weighing import claims
from learnlaws.verify.weighing.functions import FunctionAsker, call_function
from learnlaws.verify.weighing.plan import plan
from learnlaws.verify.weighing.probing import Prober, domain_of
from learnlaws.verify.weighing.replay import replay


class StatisticAsker(FunctionAsker):
    kind = "statistic"
    weight_field = "weights"


def _find_layouts(prober: Prober, domain: str | None) -> tuple[str, list[Layout]]:
    for name in [domain] if domain else STATISTIC_DOMAINS:
        if layouts := prober.accepted(domain_of(STATISTIC_DOMAINS, name)):
            break
    return name, layouts


KIND = Kind(
    "statistic",
    claims.LAWS,
    fields=("values", "weights"),
    fits=lambda traits: (
        traits.form == "function" and len(traits.data) == 1 and traits.data != ("game",)
    ),
    call=partial(call_function, ("values",), "weights"),
    plan=lambda subject, options: plan(StatisticAsker(subject), _find_layouts, options),
    replay=partial(replay, StatisticAsker),
    assumes=claims.ASSUMES,
    examples=claims.EXAMPLES,
)
