"""Laws for equilibrium solvers: `nash.` for matrix games, `solver.` for classification games.

Equilibria are not unique, so only regret is judged.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from learnlaws.laws.cases.classification_games import ClassificationGames, as_game
from learnlaws.laws.cases.matrix_games import MatrixGames
from learnlaws.laws.cases.solvers import ROUNDING, Arguments, Games, Malformed, Units
from learnlaws.laws.failures import Failure, Inapplicable, NoAnswer
from learnlaws.laws.law import Cases, Harmless, Law, Sides, Wording

# In order of checking: each law assumes the earlier ones.
STATEMENTS = {
    "exists": "Every game has an equilibrium, so at least one is returned.",
    "shape": "A strategy has one probability for each choice that the player has.",
    "probabilities": "Probabilities are finite, not negative, and add up to 1.",
    "regret": "Neither player gains by deviating from what is returned, beyond rounding.",
    "rescaling": "A game that is solved is also solved with its payoffs in other units.",
}
ASSUMES = {
    "exists": "a finite game, in mixed strategies, of a kind that the solver takes",
    "shape": "an answer was returned",
    "probabilities": "the answer has the right shape",
    "regret": "the answer is a pair of mixed strategies; any equilibrium passes",
    "rescaling": "the factors are positive; the answer need not be the same equilibrium",
}
# A factor and a shift. All are exact in binary, so the rescaled game has the very same ties.
UNITS = ((3, 0), (1001, 0), (3 / 4096, 0), (3 / 2**16, 0), (10007, 0), (1, -100), (1, 100))
EXTREME_UNITS = ((3 / 2**30, 0), (3 / 2**42, 0), (3 * 2**30, 0))


class Solver(ABC):
    """What the solver laws need from a subject."""

    games: Games
    is_quick = False
    """True if it is fast enough for many more of the largest games."""

    @abstractmethod
    def solve(self, game: Arguments) -> object:
        """Return the solver's result for a game. Raises NoAnswer."""


class MatrixSolver(Solver):
    """A solver of two-player matrix games."""

    games = MatrixGames()


class GameSolver(Solver):
    """A solver of classification games."""

    games = ClassificationGames()


class OurMatrixSolver(MatrixSolver):
    """Our exact vertex enumeration, as a subject."""

    @property
    def definition(self) -> object:
        """The function under test."""
        from learnlaws.solvers.vertices import extreme_equilibria

        return extreme_equilibria

    def solve(self, game: Arguments) -> object:
        """Return every extreme equilibrium."""
        from learnlaws.solvers.vertices import extreme_equilibria

        return [list(map(list, pair)) for pair in extreme_equilibria(game["A"], game["B"])]


class OurGameSolver(GameSolver):
    """Our exact solver of classification games, as a subject."""

    @property
    def definition(self) -> object:
        """The function under test."""
        from learnlaws.solvers.game import solve

        return solve

    def solve(self, game: Arguments) -> object:
        """Return an equilibrium in the JSON shape that other solvers use."""
        from learnlaws.solvers.game import solve

        profile = solve(as_game(game)).profile
        play = [(x, to, p) for x, chances in profile.play.items() for to, p in chances.items()]
        moves = [dict(zip(("from", "to", "probability"), move, strict=True)) for move in play]
        return {"flag": profile.flag, "play": moves}


class GameCase(NamedTuple):
    """A game, and the rescaling of payoffs to apply to it, if any."""

    game: Arguments
    units: Units = ()


@dataclass(frozen=True)
class _Games(Cases[Solver, GameCase]):
    games: Games
    rescales: bool

    def count(self, subject: Solver, asked: int) -> int:
        return math.ceil(0.45 * asked) if self.rescales else asked

    def draw(self, subject: Solver, random: Random, n: int, count: int) -> GameCase:
        if not self.rescales:
            return GameCase(self.games.draw(random, n / count))
        game = self.games.draw(random, 0.7 * n / count)
        extreme = [random.choice(EXTREME_UNITS)] * 2
        return GameCase(game, extreme if n > 0.7 * count else random.choices(UNITS, k=2))

    def large(self, subject: Solver, seed: int) -> Iterator[GameCase]:
        for n in range(300 if subject.is_quick and not self.rescales else 0):
            random = Random(f"{seed} large {n}")
            yield GameCase(self.games.draw(random, random.uniform(0.96, 1)))

    def smaller(self, subject: Solver, case: GameCase) -> Iterator[GameCase]:
        return (GameCase(game, case.units) for game in self.games.smaller(case.game))

    def to_json(self, case: GameCase) -> Mapping[str, object]:
        return {**case.game, "units": case.units} if case.units else case.game

    def from_json(self, data: Mapping[str, Any]) -> GameCase:
        return GameCase(
            {k: v for k, v in data.items() if k not in ("units", "seed")}, data.get("units", ())
        )

    def table(self, case: GameCase) -> Mapping[str, Sequence[object]]:
        return self.games.table(self.asked(case))

    def tags(self, case: GameCase) -> frozenset[str]:
        size, factors = self.games.size(case.game), [factor for factor, _ in case.units]
        found = {
            f"games with {size} choices": size > 3,
            "tiny payoffs": min(factors, default=1) < 1e-6,
            "huge payoffs": max(factors, default=1) > 1e6,
        }
        return frozenset(filter(found.__getitem__, found))

    def asked(self, case: GameCase) -> Arguments:
        return self.games.rescaled(case.game, case.units) if case.units else case.game


class _Unmet(NamedTuple):
    """The first law that an answer breaks, and what was expected of it."""

    law: str
    expected: str


def _first_unmet(games: Games, game: Arguments, result: object) -> _Unmet | None:
    if result in (None, []):
        return _Unmet("exists", "an equilibrium")
    try:
        for regret, spread in games.regrets(game, result):
            if regret > ROUNDING * spread:
                return _Unmet("regret", f"a regret of 0, not {float(regret):.6g}")
    except Malformed as malformed:
        return _Unmet(malformed.law, malformed.expected)
    return None


@dataclass(frozen=True)
class _Answers:
    """The answers to a game that obey these laws."""

    games: Games
    game: Arguments
    laws: Sequence[str]

    def __contains__(self, result: object) -> bool:
        unmet = _first_unmet(self.games, self.game, result)
        return unmet is None or unmet.law not in self.laws


def _sides(name: str, solver: Solver, case: GameCase) -> Sides:
    games, names = solver.games, list(STATEMENTS)
    earlier = names[: names.index(name)]
    try:
        result = solver.solve(case.game)
    except NoAnswer as stopped:
        if not earlier or stopped.failure.excuse:
            raise
        result = None
    if earlier and result not in _Answers(games, case.game, earlier):
        raise Inapplicable("it breaks an earlier law")
    if not case.units:
        return Sides(result, _Answers(games, case.game, [name]), "in")
    rescaled = games.rescaled(case.game, case.units)
    return Sides(solver.solve(rescaled), _Answers(games, rescaled, earlier), "in")


def _wording(cases: _Games, solver: Solver, case: GameCase, sides: Sides) -> Wording:
    game, result = cases.asked(case), None if isinstance(sides.left, Failure) else sides.left
    unmet = _first_unmet(solver.games, game, result)
    expected = unmet.expected if unmet else ""
    expected += ", as it gives before rescaling" * bool(case.units)
    words = Wording(expected=expected, question=solver.games.caption(game), calls=1)
    if sides.left in (None, []):
        words["got"] = "nothing"
    return words


def _laws(family: str, ours: Solver) -> tuple[Law[Solver, GameCase], ...]:
    return tuple(
        Law(
            f"{family}.{name}",
            statement,
            cases := _Games(ours.games, rescales=name == "rescaling"),
            partial(_sides, name),
            about=ours,
            assumes=ASSUMES[name],
            harmless=lambda solver: Harmless.NOTHING,
            wording=partial(_wording, cases),
        )
        for name, statement in STATEMENTS.items()
    )


MATRIX_LAWS = _laws("nash", OurMatrixSolver())
GAME_LAWS = _laws("solver", OurGameSolver())
