"""Judge a solver's answer to one game."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from learnlaws.verify import snippets
from learnlaws.verify.engine import Outcome, Seen, Violation, unanswered
from learnlaws.verify.equilibria.claims import STATEMENTS
from learnlaws.verify.equilibria.games import ROUNDING, Flaw, Games, Request
from learnlaws.verify.results import Counterexample
from learnlaws.verify.subject import Failure, Reply, Subject

_STATES_ITS_DOMAIN = re.compile(
    r"(zero|constant).sum|degenerate|only|supported|be square|^raised NotImplemented", re.I
)
_GIVES_UP = re.compile(r"no \w* ?\w* ?equilibri|not f[io]u?nd|failed|unable|LinAlgError", re.I)
MOST_TIME_OUTS = 3


class Case(NamedTuple):
    game: Request
    units: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Referee:
    games: Games
    subject: Subject
    seed: int

    def ask(self, game: Request) -> Reply:
        return self.subject.ask(self.games.kind, game, self.seed)

    def judge(self, law: str, case: Case, thorough: bool) -> Outcome:
        game, found = case.game, self._flaw(case.game)
        if case.units and found is None:
            game = self.games.rescaled(game, case.units)
            found = self._flaw(game)
            if isinstance(found, Flaw):
                found = Flaw(law, f"{found.expected}, as it gives before rescaling")
        if isinstance(found, Seen):
            return found
        order = list(STATEMENTS).index
        if found is None or order(found.law) > order(law):
            return Seen("agreed")
        if found.law != law:
            return Seen("undefined", f"the answer broke the earlier law on {found.law}")
        return Violation(partial(self._describe, case, game, found))

    def _flaw(self, game: Request) -> Flaw | Seen | None:
        if self.subject.losses >= MOST_TIME_OUTS and self.games.size(game) > 3:
            return Seen("undefined", "large games were left out", is_notable=True)
        reply = self.ask(game)
        if reply.failure:
            return self._excuse(game, reply.failure) or Flaw("exists", "an equilibrium")
        if reply.result in (None, []):
            return Flaw("exists", "an equilibrium")
        try:
            for regret, spread in self.games.regrets(game, reply.result):
                if regret > ROUNDING * spread:
                    return Flaw("regret", f"a regret of 0, not {float(regret):.6g}")
        except Flaw as flaw:
            return flaw
        return None

    def _excuse(self, game: Request, failure: Failure) -> Seen | None:
        if failure.hung and self.games.size(game) > 3:
            # Exponential is not wrong.
            return Seen("undefined", "the subject was too slow", is_notable=True)
        on_purpose = failure.sort == "refused" and not _GIVES_UP.search(failure.what)
        if on_purpose and _STATES_ITS_DOMAIN.search(failure.what):
            return replace(unanswered(failure), is_notable=True)
        return None

    def failure(self, game: Request) -> str:
        failure = self.ask(game).failure
        return failure.what if failure else ""

    def _describe(self, case: Case, game: Request, flaw: Flaw) -> Counterexample:
        result = self.ask(game).result
        preamble, _ = snippets.preamble(self.subject.target)
        sources = snippets.fields(self.subject, game)
        call = snippets.request(self.subject, self.games.kind, sources, str(self.seed))
        return Counterexample(
            rows=len(next(iter(self.games.table(game).values()))),
            input={**case.game, **({"units": case.units} if case.units else {}), "seed": self.seed},
            got=self.failure(game)
            or ("nothing" if result in (None, []) else self.games.show(result)),
            expected=flaw.expected,
            table=self.games.table(game),
            question=self.games.caption(game),
            reproduce=f"{preamble}\nfound = {call}\n"
            'print(list(found) if hasattr(found, "__next__") else found)',
        )
