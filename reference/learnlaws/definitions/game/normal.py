"""The normal form: a row for each pure classifier, and a column for each pure adversary."""

from itertools import compress, product
from math import prod
from typing import NamedTuple

from learnlaws.definitions.game.profile import Adversary, Classifier, Profile, pure
from learnlaws.definitions.game.rules import Game
from learnlaws.definitions.game.trees import Group, every_tree, partial_assignments
from learnlaws.definitions.game.utility import adversary_utility, classifier_utility
from learnlaws.definitions.matrix_game import Strategy
from learnlaws.exact.collections import mixture
from learnlaws.exact.finite import total
from learnlaws.exact.numbers import Number

MAX_CELLS = 100_000


class NormalForm(NamedTuple):
    """A[i][j] is U_C and B[i][j] is U_A when classifiers[i] meets adversaries[j]."""

    A: list[list[Number]]
    B: list[list[Number]]
    classifiers: list[Classifier]
    adversaries: list[Adversary]


def normal_form(game: Game) -> NormalForm:
    """The game as two matrices. Their size is exponential, and is limited to MAX_CELLS.

    >>> from learnlaws.definitions.game import DISGUISE
    >>> form = normal_form(DISGUISE)
    >>> len(form.classifiers), form.adversaries
    (4, [{'plain': 'plain'}, {'plain': 'disguised'}])
    """
    senders = [x for x in game.instances if game.positive[x]]
    cells = _count_trees(game) if game.measuring_costs else 2 ** len(game.instances)
    for x in senders:
        cells = _within_limit(cells * len(game.options(x)))
    _within_limit(cells)

    classifiers: list[Classifier]
    if game.measuring_costs:
        classifiers = list(every_tree(game, game.instances))
    else:
        choices = product((False, True), repeat=len(game.instances))
        classifiers = [frozenset(compress(game.instances, chosen)) for chosen in choices]
    adversaries: list[Adversary] = [
        dict(zip(senders, sent, strict=True)) for sent in product(*map(game.options, senders))
    ]
    form = NormalForm([], [], classifiers, adversaries)
    for classifier in classifiers:
        row = [pure(game, classifier, adversary) for adversary in adversaries]
        form.A.append([classifier_utility(game, profile) for profile in row])
        form.B.append([adversary_utility(game, profile) for profile in row])
    return form


def mixed(game: Game, form: NormalForm, row: Strategy, column: Strategy) -> Profile:
    """The profile that a pair of mixed strategies of the normal form amounts to."""
    by_row, by_column = mixture(row, "the row strategy"), mixture(column, "the column strategy")
    rows = [(pure(game, c, {}), p) for c, p in zip(form.classifiers, by_row, strict=True) if p]
    columns = list(zip(form.adversaries, by_column, strict=True))
    return Profile(
        flag={x: total(p for sure, p in rows if sure.flag[x]) for x in game.instances},
        play={
            x: {to: total(p for sent, p in columns if sent[x] == to) for to in game.options(x)}
            for x in form.adversaries[0]
        },
        trees={tree: p for sure, p in rows for tree in sure.trees},
    )


def _count_trees(game: Game) -> int:
    # Instances that differ can be flagged in every combination, so a large game is refused at once.
    _within_limit(2 ** len({frozenset(features.items()) for features in game.features.values()}))
    trees: dict[Group, int] = {}
    for group, splits in partial_assignments(game):
        measuring = sum(prod(trees[part] for part in parts.values()) for parts in splits.values())
        trees[group] = _within_limit(2 + measuring)
    return trees[tuple(game.instances)]


def _within_limit(cells: int) -> int:
    if cells > MAX_CELLS:
        raise ValueError(
            f"the normal form has more than {MAX_CELLS:,} cells: it grows exponentially with "
            "the instances; `solve` and `regrets` work without it"
        )
    return cells
