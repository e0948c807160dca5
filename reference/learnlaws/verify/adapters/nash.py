"""A matrix-game solver is called as f(A, B), and returns one pair of strategies or several."""

from learnlaws.laws.solver import MatrixSolver
from learnlaws.verify.adapters.solver import SolverAdapter
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.subject.signature import Signature


class NashAdapter(SolverAdapter, MatrixSolver):
    """Calls a solver of matrix games."""

    kind = "nash"
    fields = ("A", "B")

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if its arguments are named A and B."""
        names = [name.upper() for name in signature.data]
        return names == ["A", "B"] and signature.weight_keyword("sample_weight") is None

    def script(self, spelt: Spelling) -> Script:
        """Call the solver, and collect up to 100 equilibria."""
        found = f"found = {spelt.call(spelt.fields['A'], spelt.fields['B'])}"
        # It may be a generator, and one that never ends.
        listed = (
            '[pair for pair, _ in zip(found, range(100))] if hasattr(found, "__iter__") else found'
        )
        return Script(listed, [found])


ADAPTER = NashAdapter
