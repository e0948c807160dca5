"""A statistic is called as f(values, weights=w)."""

from learnlaws.laws.cases.schemas import STATISTIC_DOMAINS, Schema
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.probing import Prober, domain_of
from learnlaws.verify.subject.target import Signature


class StatisticAdapter(FunctionAdapter):
    kind = "statistic"
    fields = ("values", "weights")
    columns = ("values",)
    weight_field = "weights"

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        data = signature.data
        return signature.form == "function" and len(data) == 1 and data != ("game",)

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        for name in [domain] if domain else STATISTIC_DOMAINS:
            if schemas := prober.accepted(domain_of(STATISTIC_DOMAINS, name)):
                break
        return name, schemas


ADAPTER = StatisticAdapter
