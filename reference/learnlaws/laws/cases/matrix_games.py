"""The two-player matrix games that a solver is tried on."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import cast

from learnlaws.definitions.matrix_game import regrets
from learnlaws.exact.numbers import exact
from learnlaws.laws.cases.solvers import Arguments, Games, Malformed, Units, mixture

# The share of the games that have at most so many strategies a side.
SIZES = {0.1: 2, 0.75: 3, 0.96: 4, 0.985: 5, 1: 6}


class MatrixGames(Games):
    """Bimatrix games of up to six strategies a side, half of them zero-sum."""

    def draw(self, random: Random, progress: float) -> Arguments:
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

    def size(self, game: Arguments) -> int:
        A = _matrices(game)["A"]
        return max(len(A), len(A[0]))

    def traits(self, game: Arguments) -> Mapping[str, bool]:
        A, B = (_matrices(game)[name] for name in "AB")
        sums = {a + b for rows in zip(A, B, strict=True) for a, b in zip(*rows, strict=True)}
        replies = [*zip(*A, strict=True), *B]
        payoffs = [payoff for row in (*A, *B) for payoff in row]
        return {
            "that are not zero-sum": sums != {0},
            "that are not constant-sum": len(sums) > 1,
            "that are not square": len(A) != len(A[0]),
            "that are not symmetric": list(map(list, zip(*A, strict=True))) != B,
            "with over one row": len(A) > 1,
            "with over two rows": len(A) > 2,
            "with over two columns": len(A[0]) > 2,
            "in which a player has one choice": 1 in (len(A), len(A[0])),
            "with tied payoffs": any(len(set(each)) < len(each) for each in replies),
            "with tied best responses": any(each.count(max(each)) > 1 for each in replies),
            "with negative payoffs": min(payoffs) < 0,
            "with payoffs that are not positive": min(payoffs) <= 0,
            "with fractional payoffs": any(payoff % 1 for payoff in payoffs),
        }

    def rescaled(self, game: Arguments, units: Units) -> Arguments:
        A, B = (_matrices(game)[name] for name in "AB")
        if _mapped(A, -1, 0) == B:  # A solver may take zero-sum games only.
            units = units[0], (units[0][0], -units[0][1])
        return {"A": _mapped(A, *units[0]), "B": _mapped(B, *units[1])}

    def smaller(self, game: Arguments) -> Iterator[Arguments]:
        both = _matrices(game)
        rows, columns = len(both["A"]), len(both["A"][0])
        for i in range(rows if rows > 1 else 0):
            yield {name: m[:i] + m[i + 1 :] for name, m in both.items()}
        for j in range(columns if columns > 1 else 0):
            yield {name: [row[:j] + row[j + 1 :] for row in m] for name, m in both.items()}
        halved = {name: [[float(int(v / 2)) for v in row] for row in m] for name, m in both.items()}
        if halved != game:
            yield halved
        for i, j in product(range(rows), range(columns)):
            for divisor in (1000, 2):
                cell = {name: [row.copy() for row in m] for name, m in both.items()}
                for m in cell.values():
                    m[i][j] = float(int(m[i][j] / divisor))
                if cell != game:
                    yield cell

    def regrets(self, game: Arguments, result: object) -> Iterator[tuple[Fraction, Fraction]]:
        A, B = ([list(map(Fraction, row)) for row in _matrices(game)[name]] for name in "AB")
        shape = [len(A), len(A[0])]
        pairs = [result] if _shape(result) else result
        if not isinstance(pairs, list) or any(_shape(pair) != shape for pair in pairs):
            raise Malformed("shape", f"a pair of strategies, of lengths {shape[0]} and {shape[1]}")
        for row, column in [tuple(map(mixture, pair)) for pair in pairs]:
            for regret, m in zip(regrets(A, B, row, column), (A, B), strict=True):
                yield exact(regret), max(map(max, m)) - min(map(min, m))

    def table(self, game: Arguments) -> Mapping[str, Sequence[object]]:
        return _matrices(game)


def _matrices(game: Arguments) -> Mapping[str, list[list[float]]]:
    return cast("Mapping[str, list[list[float]]]", game)


def _mapped(matrix: list[list[float]], factor: float, shift: float) -> list[list[float]]:
    return [[factor * value + shift for value in row] for row in matrix]


def _shape(pair: object) -> list[int] | None:
    """The lengths of a list of flat lists."""
    if isinstance(pair, list) and all(
        isinstance(strategy, list) and not any(isinstance(p, list) for p in strategy)
        for strategy in pair
    ):
        return list(map(len, pair))
    return None
