"""The quick way to read a large game: a column at a time, where nothing in it needs a second look.

At anything unusual it gives up, and `parse_game` reads entry by entry and words the error.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import chain
from operator import is_
from typing import Any

from learnlaws.definitions.game import Game, Utilities
from learnlaws.exact.numbers import ZERO, Number
from learnlaws.files.entries import Numbers
from learnlaws.solvers.whole import total


def plain_game(
    instances: Mapping[str, Any],
    listed: Sequence[Any],
    classifier: Utilities,
    adversary: Utilities,
    numbers: Numbers,
) -> Game | None:
    """The game, if it has only masses and moves, and all of them are valid."""
    entries = list(instances.values())
    if not set(map(type, chain(entries, listed))) <= {dict} or not set(map(len, listed)) <= {3}:
        return None
    if not set(chain.from_iterable(entries)) <= {"positive", "negative"}:
        return None
    name = dict(zip(instances, instances, strict=True))  # One object a name is quicker to look up.
    try:  # Ctrl-C would have to wait for a `map` over millions of scattered names.
        masses = numbers.read_all([e.get(k, 0) for e in entries for k in ("positive", "negative")])
        tails, heads = ([name[move[end]] for move in listed] for end in ("from", "to"))
        costs = numbers.read_all([move["cost"] for move in listed])
    except (KeyError, TypeError, ValueError):
        return None
    moves: dict[str, dict[str, Fraction]] = {x: {} for x in instances}
    for x, to, cost in zip(tails, heads, costs, strict=True):
        moves[x][to] = cost
    if sum(map(len, moves.values())) < len(listed) or any(map(is_, tails, heads)):
        return None
    given, mass = _by_id(masses), total(masses)
    if not mass or any(v.numerator < 0 for v in chain(given.values(), _by_id(costs).values())):
        return None

    share: dict[int, Number] = {key: v / mass if v else ZERO for key, v in given.items()}
    shares = list(map(share.__getitem__, map(id, masses)))
    # The constructor would check every move again, and divide equal masses one by one.
    game = Game({"": 1}, {}, classifier, adversary)
    positive, negative = (dict(zip(instances, shares[k::2], strict=True)) for k in (0, 1))
    vars(game).update(positive=positive, negative=negative, moves=moves, total=mass)
    return game


def _by_id(values: Sequence[Fraction]) -> dict[int, Fraction]:
    """Equal numbers in a file are one object, and a Fraction is slow to hash."""
    return dict(zip(map(id, values), values, strict=True))
