"""A function of any signature. It has no built-in laws: a law of the user's own calls it."""

from learnlaws.verify.adapters.adapter import Adapter
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify


class CallableAdapter(Adapter):
    """Passes each call on as it is given."""

    kind = "callable"
    fields = ()

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """False: this kind is named, or else is what remains."""
        return False

    def script(self, spelt: Spelling) -> Script:
        """Return a call with no arguments, as this kind has no fields."""
        return Script(spelt.call())

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Check that the subject is Python code."""
        if self.is_program:
            raise CannotVerify(f"the kind {self.kind} is for Python code, not an exec: program")


ADAPTER = CallableAdapter
