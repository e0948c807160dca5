"""The base of equilibrium solvers: it decides which failures are outside their domain."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

from learnlaws.laws.cases.solvers import Arguments
from learnlaws.laws.failures import Failure, NoAnswer, Unanswered
from learnlaws.laws.solver import Solver
from learnlaws.verify.adapters.adapter import Adapter, Call
from learnlaws.verify.adapters.effort import CHEAPEST
from learnlaws.verify.subject.remote import Reply

GAMES = 400
QUICK = 10_000  # Function calls for one of the largest games.


class SolverAdapter(Adapter, Solver):
    """Calls a solver on games, and tracks the kinds of game that it refuses or hangs on."""

    effort = replace(CHEAPEST, cases=GAMES, calls_to_shrink=500)
    precision = 1e-6  # Probabilities come from a linear program, to about its tolerance.

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Check that it solves some game, and measure its speed."""
        self.scales = {"value": 1}
        self._refused: dict[str, bool] = {}
        self._solved: set[str] = set()
        self._lost: dict[str, list[Arguments]] = defaultdict(list)
        failures = map(self._failure, self._games)
        if all(failure and not failure.needs_restart for failure in failures):
            first = self._failure(self._games[0])
            raise Unanswered(f"solved no game; on the first it {first}")
        if not self.is_program:
            self.is_quick = 0 < self.work(self._games[-1]) < QUICK

    def solve(self, game: Arguments) -> object:
        """Return the solver's result. Raises NoAnswer, with an excuse if there is one."""
        tags = self.games.tags(game)
        # Each hang costs a time-out, so skip the kinds of game on which it has always hung.
        fatal = [s for s, lost in self._lost.items() if len(lost) >= 3 and s not in self._solved]
        if fatal and set(fatal) <= set(tags) and game not in self._lost[fatal[0]]:
            spared = Failure("hung", "was not asked", excuse=f"it hangs or dies on {fatal[-1]}")
            self.record(Call(game, self.first_seed, Reply(failure=spared)))
            raise NoAnswer(spared)
        reply = self.call(game)
        if failure := reply.failure:
            for tag in tags if failure.needs_restart else ():
                self._lost[tag] += [game] * (game not in self._lost[tag])
            raise NoAnswer(replace(failure, excuse=self._excuse(game, failure)))
        self._solved.update(tags)
        return untupled(reply.result)

    def __call__(self, *arguments: object, **keywords: object) -> object:
        return untupled(super().__call__(*arguments, **keywords))

    def untried(self) -> Iterator[str]:
        """Yield the kinds of game that it refuses."""
        yield from (f"{tag}, which it refuses" for tag, is_so in self._refused.items() if is_so)

    @cached_property
    def _games(self) -> list[Arguments]:
        """The games that the laws draw, so that the replies are cached for them."""
        return [self.games.draw(self.generator(n), n / GAMES) for n in range(GAMES)]

    def _failure(self, game: Arguments) -> Failure | None:
        return self.send(game).failure

    def _excuse(self, game: Arguments, failure: Failure) -> str:
        size = self.games.size(game)
        if failure.category == "hung" and size > 3:
            # Exponential time is not a fault. A hang is, if other games of this size finish at
            # once.
            others = (g for g in self._games if self.games.size(g) >= size and g != game)
            is_slow = (f and f.category == "hung" for f in map(self._failure, islice(others, 2)))
            return "it was too slow" if any(is_slow) else ""
        if failure.category == "refused":
            refused = filter(self._refuses, self.games.tags(game))
            return next((f"it refuses all {tag}" for tag in refused), "")
        return ""

    def _refuses(self, tag: str) -> bool:
        if tag not in self._refused:
            rescaled = (self.games.rescaled(game, [(3 / 16, 0)] * 2) for game in self._games)
            alike = (game for game in (*self._games, *rescaled) if tag in self.games.tags(game))
            failures = map(self._failure, alike)
            self._refused[tag] = all(f and f.category == "refused" for f in failures)
        return self._refused[tag]


def untupled(result: object) -> object:
    """Convert tuples, which arrive as dictionaries with the keys "0", "1", ..., to lists."""
    if isinstance(result, dict) and list(result) == list(map(str, range(len(result)))):
        result = list(result.values())
    if isinstance(result, dict):
        return {key: untupled(part) for key, part in result.items()}
    return list(map(untupled, result)) if isinstance(result, list) else result
