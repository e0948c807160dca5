"""The `rows.` laws: changes to feature vectors, and the game built from them."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import TypeAlias

from learnlaws.definitions.features import FeatureCosts, Row, game_from_rows
from learnlaws.definitions.game import (
    Game,
    Utilities,
    adversary_best_response,
    adversary_utility,
    pure,
)
from learnlaws.definitions.risk import Sample
from learnlaws.exact.numbers import Number
from learnlaws.laws.cases.attacks import (
    Attacked,
    limited_attacks,
    sampled_attacks,
)
from learnlaws.laws.cases.strategies import unless_default
from learnlaws.laws.law import Sides, law

Reachable: TypeAlias = Callable[..., Mapping[Row, Number]]
GameFromRows: TypeAlias = Callable[[Sample[Row, int], FeatureCosts, Utilities, Utilities], Game]


@law("rows.reachable", limited_attacks(), about=FeatureCosts.reachable)
def reachable_changes(reachable: Reachable, case: tuple[Attacked, Number | None]) -> Sides:
    """What x reaches is itself and each change below the price, if one is given; the count is of
    those changes."""
    attacked, price = case
    costs, xs, options = attacked.costs, attacked.instances, unless_default("below", price, None)
    cheap = [
        {to: w for to, w in attacked.changes(x).items() if price is None or w < price or to == x}
        for x in xs
    ]
    return Sides(
        [(reachable(costs, x, **options), costs.count(x, price)) for x in xs],
        [(changes, len(changes) - 1) for changes in cheap],
    )


@law("rows.dear-changes", sampled_attacks(), about=game_from_rows)
def dear_changes(
    game_from_rows: GameFromRows, case: tuple[Attacked, list[tuple[Row, int]]]
) -> Sides:
    """The game built from rows leaves out no change that the adversary would gain by."""
    attacked, rows = case
    rules = attacked.game
    plus, minus = (Counter(x for x, y in rows if y == label) for label in (+1, -1))
    masses = {x: plus[x] for x in attacked.instances}
    full = Game(masses, minus, rules.classifier, rules.adversary, rules.moves)
    flagged = frozenset(filter(attacked.model.flags, attacked.instances))

    def earned(game: Game) -> Number:
        answer = adversary_best_response(game, pure(game, flagged, {}))
        return adversary_utility(game, pure(game, flagged, answer))

    built = game_from_rows(rows, attacked.costs, rules.classifier, rules.adversary)
    return Sides(earned(built), earned(full))
