"""A classification-game solver is called as f(game), and returns `flag` and `play`."""

from learnlaws.laws.solver import GameSolver
from learnlaws.verify.adapters.solver import SolverAdapter
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.subject.signature import Signature


class GameAdapter(SolverAdapter, GameSolver):
    """Calls a solver of classification games."""

    kind = "game"
    fields = ("game",)

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if its one argument is named `game`."""
        return signature.data == ("game",)

    def script(self, spelt: Spelling) -> Script:
        """Call the solver, and name the parts of a pair."""
        found = f"found = {spelt.call(spelt.fields['game'])}"
        named = 'dict(zip(("flag", "play"), found)) if isinstance(found, tuple | list) else found'
        return Script(named, [found])


ADAPTER = GameAdapter
