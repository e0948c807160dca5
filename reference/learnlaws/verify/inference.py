"""Infer a subject's kind, or tell the user what to do if that fails."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from learnlaws.files.entries import suggestion
from learnlaws.laws.oracle import OF_SCORES
from learnlaws.verify.adapters import adapters, keywords
from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.adapters.call import CallAdapter
from learnlaws.verify.adapters.callable import CallableAdapter
from learnlaws.verify.adapters.metric import MetricAdapter
from learnlaws.verify.adapters.statistic import StatisticAdapter
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.scaffold import working_adapter
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify

if TYPE_CHECKING:
    from learnlaws.laws.kinds import Kind

ON_REAL_CALLS = (
    "Code of any signature can be verified on its real calls, with `learnlaws run SCRIPT`, "
    "`learnlaws run -m pytest` or verify(f, args=..., kwargs=...)"
)
DEFINITIONS = "definitions"
"""As a kind, this stands for each function of a module that is named as a definition."""
_tried: WeakKeyDictionary[Remote, str] = WeakKeyDictionary()


def adapter_called(kind: str) -> type[Adapter]:
    """Return the adapter of a calling convention or of a definition. Raises CannotVerify."""
    if kind in adapters():
        return adapters()[kind]
    if kind == DEFINITIONS:
        raise CannotVerify(f"the kind {kind} is for a whole module or file, with no function named")
    # These import Hypothesis, which is slow.
    from learnlaws.laws.kinds import kinds
    from learnlaws.verify.definitions.laws import adapter_of

    if found := adapter_of(kind):
        return found
    hint = suggestion(kind, [*nameable_kinds(), DEFINITIONS, *kinds()])
    raise CannotVerify(
        f"unknown kind {kind!r}{hint}; the kinds are {', '.join(nameable_kinds())}, "
        f"{DEFINITIONS}, and the name of a definition, such as e_in"
    )


def option_for(kind: "Kind") -> str:
    """Return the word after --as for a definition. A calling convention keeps its own name."""
    return kind.qualified_name if kind.name in adapters() else kind.name


def kind_that_matches(signature: Signature, matches: str) -> str | None:
    """Only a metric can match a definition on scores, whatever its two parameters are called."""
    is_of_scores = matches in OF_SCORES or matches.startswith("best-threshold:")
    is_metric = is_of_scores and signature.is_function and len(signature.data) == 2
    return MetricAdapter.kind if is_metric else None


def adapter_for(remote: Remote, kind: str | None, *, has_own_laws: bool = False) -> type[Adapter]:
    """Return the adapter for the named kind, or the one that fits. Raises CannotVerify."""
    signature, name = remote.signature, remote.target.name
    if signature.problem:
        raise CannotVerify(f"cannot load {name}: {signature.problem}. {ON_REAL_CALLS}")
    if kind == "pocket" and signature.parameters[:2] == ("sample", "updates"):
        return adapter_called("pocket.pocket")  # These are the definition's own parameters.
    if kind:
        return adapter_called(kind)
    fitting = [adapter for adapter in adapters().values() if adapter.fits(signature)]
    # An adapter that refines another is preferred to it.
    fitting = [a for a in fitting if not any(b is not a and issubclass(b, a) for b in fitting)]
    if len(fitting) == 1:
        return fitting[0]
    if has_own_laws and not remote.target.command:
        return CallableAdapter
    advice = f"name its kind with --as ({', '.join(nameable_kinds())}, or a definition)"
    if needs := ", ".join(signature.required):
        advice += f", or fix some of its parameters ({needs}) with --param"
    if question := keywords.question(signature):
        advice += f". It {question}"
    raise CannotVerify(f"cannot tell what {name} is: {advice}. {ON_REAL_CALLS}")


def nameable_kinds() -> list[str]:
    """Return the kinds that --as accepts, which exclude a recorded call."""
    return [kind for kind, adapter in adapters().items() if adapter is not CallAdapter]


def ready_adapter(remote: Remote, adapter: type[Adapter] = TableAdapter) -> str:
    """Return the source of a wrapper that was seen to work, for a metric or a statistic."""
    is_function = issubclass(adapter, MetricAdapter | StatisticAdapter)
    if remote.target.command or not is_function or remote.restarts:
        return ""
    if remote not in _tried:
        _tried[remote] = working_adapter(remote.target, remote.signature, remote.timeout)
    return _tried[remote]
