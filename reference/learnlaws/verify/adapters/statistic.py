"""A statistic is called as f(values, weights=w). It may be a class that is built from them."""

from collections.abc import Iterator, Sequence

from learnlaws.laws.cases import wide
from learnlaws.laws.cases.schemas import STATISTIC_DOMAINS, Schema
from learnlaws.verify.adapters.function import FunctionAdapter
from learnlaws.verify.adapters.probing import Prober, domain_of
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.subject.signature import Signature

SUMMARIES = ("mean", "average", "median", "mode", "sum", "var", "variance", "std")
POINTS = "np.array([0.0, 1.0, 2.5])"


class StatisticAdapter(FunctionAdapter):
    """Calls a function or class of one column of values."""

    kind = "statistic"
    fields: tuple[str, ...] = ("values", "weights")
    columns: tuple[str, ...] = ("values",)
    weight_field = "weights"

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if it has one data parameter, and is a function or has a known summary."""
        can_be_read = signature.is_function or bool(_readings(signature))
        return can_be_read and len(signature.data) == 1 and signature.data != ("game",)

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Find the values that it accepts."""
        return statistic_schemas(prober, domain, self.signature.constants)

    @property
    def readings(self) -> dict[str, str]:
        """The summaries to read from a class. With an oracle, only the one of the same name."""
        readings, wanted = _readings(self.signature), self.oracle.name if self.oracle else ""
        return {n: read for n, read in readings.items() if wanted.startswith(n)} or readings

    def script(self, spelt: Spelling) -> Script:
        """Call the function, or construct the class and read its summaries."""
        if not self.readings:
            return super().script(spelt)
        positional, named = self.arguments(spelt)
        steps = [*self.imports(spelt), f"model = {spelt.call(*positional, **named)}"]
        parts = {name: self.last_output(spelt, read) for name, read in self.readings.items()}
        each = ", ".join(f"{name!r}: {read}" for name, read in parts.items())
        return Script(f"{{{each}}}" if len(parts) > 1 else min(parts.values()), steps)

    def untried(self) -> Iterator[str]:
        """Also mention the attributes that were not read."""
        yield from super().untried()
        if self.readings:
            yield f"any answer but {', '.join(self.readings.values())}"


def statistic_schemas(
    prober: Prober, domain: str | None, constants: Sequence[float]
) -> tuple[str, list[Schema]]:
    """Return a statistic's domain, and the schemas of that domain that it accepts."""
    for name in [domain] if domain else STATISTIC_DOMAINS:
        if schemas := prober.accepted(domain_of(STATISTIC_DOMAINS, name)):
            wider = [wide.continuous_schema(schemas[0], constants)]
            wider += [{"values": wide.classes(n)} for n in wide.CLASS_COUNTS if name == "labels"]
            return name, [*schemas, *prober.accepted_beside(schemas[0], wider)]
    return name, []


def _readings(signature: Signature) -> dict[str, str]:
    """Return the source of each summary of a class built from the values, or of its curve."""
    methods = signature.methods if signature.form == "constructor" else {}
    plain = (name for name in SUMMARIES if name in methods and not methods[name])
    found = {name: f"model.{name}{'' if methods[name] is None else '()'}" for name in plain}
    return found or ({"curve": f"model({POINTS})"} if methods.get("__call__") else {})


ADAPTER = StatisticAdapter
