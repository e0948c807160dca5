"""A statistic that is called as f(pairs), with a list of (value, weight)."""

from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.adapters.statistic import StatisticAdapter
from learnlaws.verify.subject.signature import Signature


class PairsAdapter(StatisticAdapter):
    kind = "pairs"

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        return signature.required == ("pairs",)

    @property
    def weight_keyword(self) -> str:
        """The weights arrive in this required argument, so there is no call without them."""
        return "pairs"

    def script(self, spelt: Spelling) -> Script:
        values, weights = spelt.fields["values"], spelt.fields["weights"]
        return Script(spelt.call(f"list(zip({values}, {weights}))"))


ADAPTER = PairsAdapter
