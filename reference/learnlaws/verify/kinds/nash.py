"""A matrix-game solver is called as f(A, B), and returns one pair of strategies or several."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice, product
from random import Random
from typing import Any

from learnlaws.definitions.arithmetic import exact
from learnlaws.definitions.matrix_game import regrets
from learnlaws.verify.equilibria.claims import ASSUMES, STATEMENTS, prefixed
from learnlaws.verify.equilibria.games import Flaw, Games, Request, mixture
from learnlaws.verify.equilibria.plan import plan, replay
from learnlaws.verify.kind import Kind
from learnlaws.verify.loading import Loaded

MOST_EQUILIBRIA = 100
# The share of the games that have at most so many strategies a side.
SIZES = {0.1: 2, 0.75: 3, 0.96: 4, 0.985: 5, 1: 6}


def _solve(loaded: Loaded, request: Request) -> Any:
    def listed(value: Any) -> Any:
        if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
            return [listed(part) for part in islice(value, MOST_EQUILIBRIA)]
        return value

    return listed(loaded.call(loaded.hand("A", request["A"]), loaded.hand("B", request["B"])))


class MatrixGames(Games):
    kind = "nash"

    def draw(self, random: Random, progress: float) -> Request:
        most = next(size for share, size in SIZES.items() if progress < share)
        rows, columns = random.sample((most, random.choice((most, random.randint(1, most)))), 2)
        if progress > 0.99:
            rows = columns = most
        # Few payoffs make ties; many make a generic game.
        reach = random.choice((1, 2, 3, 9, 999))

        def matrix() -> list[list[float]]:
            return [
                [float(random.randint(-reach, reach)) for _ in range(columns)] for _ in range(rows)
            ]

        A = matrix()
        # A zero-sum game is the likeliest to have no pure equilibrium to fall back on.
        return {"A": A, "B": _mapped(A, -1, 0) if random.random() < 0.5 else matrix()}

    def size(self, game: Request) -> int:
        return max(len(game["A"]), len(game["A"][0]))

    def rescaled(self, game: Request, units: Sequence[tuple[float, float]]) -> Request:
        if game["B"] == _mapped(game["A"], -1, 0):  # A solver may take zero-sum games only.
            units = units[0], (units[0][0], -units[0][1])
        return {name: _mapped(game[name], *unit) for name, unit in zip("AB", units, strict=True)}

    def smaller(self, game: Request) -> Iterator[Request]:
        rows, columns = len(game["A"]), len(game["A"][0])
        for i in range(rows if rows > 1 else 0):
            yield {name: m[:i] + m[i + 1 :] for name, m in game.items()}
        for j in range(columns if columns > 1 else 0):
            yield {name: [row[:j] + row[j + 1 :] for row in m] for name, m in game.items()}
        halved = {name: [[float(int(v / 2)) for v in row] for row in m] for name, m in game.items()}
        if halved != game:
            yield halved
        for i, j in product(range(rows), range(columns)):
            for divisor in (1000, 2):
                cell = {name: [row.copy() for row in m] for name, m in game.items()}
                for m in cell.values():
                    m[i][j] = float(int(m[i][j] / divisor))
                if cell != game:
                    yield cell

    def regrets(self, game: Request, result: Any) -> Iterator[tuple[Fraction, Fraction]]:
        A, B = ([list(map(Fraction, row)) for row in game[name]] for name in "AB")
        shape = [len(A), len(A[0])]
        pairs = [result] if _shape(result) else result
        if not isinstance(pairs, list) or any(_shape(pair) != shape for pair in pairs):
            raise Flaw("shape", f"a pair of strategies, of lengths {shape[0]} and {shape[1]}")
        for row, column in [tuple(map(mixture, pair)) for pair in pairs]:
            for regret, m in zip(regrets(A, B, row, column), (A, B), strict=True):
                yield exact(regret), max(map(max, m)) - min(map(min, m))

    def table(self, game: Request) -> Mapping[str, Sequence[Any]]:
        return game


def _mapped(matrix: list[list[float]], factor: float, shift: float) -> list[list[float]]:
    return [[factor * value + shift for value in row] for row in matrix]


def _shape(pair: Any) -> list[int] | None:
    """The lengths of a list of flat lists."""
    if isinstance(pair, list) and all(
        isinstance(strategy, list) and not any(isinstance(p, list) for p in strategy)
        for strategy in pair
    ):
        return list(map(len, pair))
    return None


KIND = Kind(
    "nash",
    prefixed("nash", STATEMENTS),
    fields=("A", "B"),
    fits=lambda traits: (
        [name.upper() for name in traits.data] == ["A", "B"]
        and traits.weight_keyword("sample_weight") is None
    ),
    call=_solve,
    plan=partial(plan, MatrixGames()),
    replay=partial(replay, MatrixGames()),
    assumes=prefixed("nash", ASSUMES),
)
