"""The laws of any equilibrium solver. Equilibria are not unique, so only regret is judged."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from learnlaws.definitions.arithmetic import exact
from learnlaws.verify import snippets
from learnlaws.verify.engine import Check, Outcome, Seen, Violation, unanswered
from learnlaws.verify.kind import Options, Plan, Unanswered
from learnlaws.verify.results import Counterexample, rounded
from learnlaws.verify.subject import Failure, Subject

# In the order in which they are asked: each takes the ones before it for granted.
STATEMENTS = {
    "exists": "Every game has an equilibrium, so at least one is returned.",
    "shape": "A strategy has one probability for each choice that the player has.",
    "probabilities": "Probabilities are finite, not negative, and add up to 1.",
    "regret": "Neither player gains by deviating from what is returned, beyond rounding.",
    "rescaling": "A game that is solved is also solved with its payoffs in other units.",
}
GAMES = 400
ROUNDING = Fraction(1, 10**5)
# A factor and a shift. All are exact in binary, so the rescaled game has the very same ties.
UNITS = ((3, 0), (1001, 0), (3 / 4096, 0), (3 / 2**16, 0), (10007, 0), (1, -100), (1, 100))
_STATES_ITS_DOMAIN = re.compile(
    r"(zero|constant).sum|degenerate|only|support(s|ed)|be square", re.I
)

Request = Mapping[str, Any]


class Flaw(Exception):
    def __init__(self, law: str, expected: str) -> None:
        self.law, self.expected = law, expected


class Case(NamedTuple):
    game: Request
    units: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Arena(ABC):
    """The games of one kind, each held as the request that asks for its solution."""

    subject: Subject
    seed: int

    kind: ClassVar[str]

    @abstractmethod
    def draw(self, random: Random, progress: float) -> Request:
        """Larger as `progress` goes from 0 to 1."""

    @abstractmethod
    def size(self, game: Request) -> int: ...

    @abstractmethod
    def rescaled(self, game: Request, units: Sequence[tuple[float, float]]) -> Request: ...

    @abstractmethod
    def smaller(self, game: Request) -> Iterator[Request]: ...

    @abstractmethod
    def regrets(self, game: Request, result: Any) -> Iterator[tuple[Fraction, Fraction]]:
        """Each player's regret in each profile, with the range of its payoffs. Raises Flaw."""

    @abstractmethod
    def table(self, game: Request) -> Mapping[str, Sequence[Any]]: ...

    @classmethod
    def replay(cls, subject: Subject, options: Options, law: str, saved: Request) -> Check:
        game = {name: value for name, value in saved.items() if name not in ("units", "seed")}
        judge = partial(cls(subject, saved["seed"]).judge, law.partition(".")[2])
        return Check([Case(game, tuple(saved.get("units", ())))], judge)

    @classmethod
    def plan(cls, subject: Subject, options: Options) -> Plan:
        return cls(subject, options.first_seed)._plan(options)

    def _plan(self, options: Options) -> Plan:
        count = options.cases or GAMES
        random = Random(f"games {options.seed}")
        games = [self.draw(random, n / count) for n in range(count)]
        failures = (self.subject.ask(self.kind, game, self.seed).failure for game in games)
        if all(failure and failure.sort != "lost" for failure in failures):
            raise Unanswered(f"solved no game; on the first it {self._failure(games[0])}")

        def smaller(case: Case) -> Iterator[Case]:
            return (Case(game, case.units) for game in self.smaller(case.game))

        def check(law: str) -> Check:
            name = law.partition(".")[2]
            cases = [Case(game) for game in games]
            if name == "rescaling":
                small = games[: math.ceil(0.7 * count) : 2]
                cases = [Case(game, tuple(random.choices(UNITS, k=2))) for game in small]
            return Check(cases, partial(self.judge, name), smaller, calls_to_shrink=500)

        return Plan(check)

    def judge(self, law: str, case: Case, thorough: bool) -> Outcome:
        game, found = case.game, self._flaw(case.game)
        if case.units and found is None:
            game = self.rescaled(game, case.units)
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
        reply = self.subject.ask(self.kind, game, self.seed)
        if reply.failure:
            return self._excuse(game, reply.failure) or Flaw("exists", "an equilibrium")
        if reply.result in (None, []):
            return Flaw("exists", "an equilibrium")
        try:
            for regret, spread in self.regrets(game, reply.result):
                if regret > ROUNDING * spread:
                    return Flaw("regret", f"a regret of 0, not {float(regret):.6g}")
        except Flaw as flaw:
            return flaw
        return None

    def _excuse(self, game: Request, failure: Failure) -> Seen | None:
        if failure.hung and self.size(game) > 3:
            return Seen("undefined", "the subject was too slow")  # Exponential is not wrong.
        on_purpose = failure.sort == "refused" and "LinAlgError" not in failure.what
        return (
            unanswered(failure) if on_purpose and _STATES_ITS_DOMAIN.search(failure.what) else None
        )

    def _failure(self, game: Request) -> str:
        failure = self.subject.ask(self.kind, game, self.seed).failure
        return failure.what if failure else ""

    def _describe(self, case: Case, game: Request, flaw: Flaw) -> Counterexample:
        result = self.subject.ask(self.kind, game, self.seed).result
        preamble, _ = snippets.preamble(self.subject.target)
        sources = snippets.fields(self.subject, game)
        call = snippets.request(self.subject, self.kind, sources, str(self.seed))
        return Counterexample(
            rows=len(next(iter(self.table(game).values()))),
            input={**case.game, **({"units": case.units} if case.units else {}), "seed": self.seed},
            got=self._failure(game) or ("nothing" if result in (None, []) else self.show(result)),
            expected=flaw.expected,
            table=self.table(game),
            question=self.caption(game),
            reproduce=f"{preamble}\nfound = {call}\n"
            'print(list(found) if hasattr(found, "__next__") else found)',
        )

    def show(self, result: Any) -> str:
        return rounded(result)

    def caption(self, game: Request) -> str:
        return ""


def mixture(given: Sequence[Any]) -> list[Fraction]:
    """Numbers or strings such as "3/4", checked, and then made to add up to exactly 1."""
    try:
        chances = [Fraction(p) if isinstance(p, float) else exact(p) for p in given]
    except (ValueError, OverflowError):
        raise Flaw("probabilities", "finite numbers") from None
    if any(p < -ROUNDING for p in chances) or not 1 - ROUNDING <= sum(chances) <= 1 + ROUNDING:
        raise Flaw("probabilities", "numbers from 0 to 1 that add up to 1")
    chances = [max(p, Fraction(0)) for p in chances]
    return [p / sum(chances) for p in chances]
