"""An equilibrium described in sentences. The length is bounded, whatever the size of the game."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import islice

from learnlaws.definitions.game import Game, Instance, Measure, Profile, Tree
from learnlaws.display.numerals import significant
from learnlaws.exact.numbers import ONE, Number, exact
from learnlaws.files.output import plural

NAMES_SHOWN = 8
TREE_LINES_SHOWN = 40
NAME_WIDTH = 40
NUMBER_WIDTH = 24


def describe(path: str, game: Game, profile: Profile, u_c: Number, u_a: Number) -> Iterator[str]:
    """The lines to print about a certified equilibrium."""
    moves = sum(map(len, game.moves.values()))
    yield f"{path}: {_count(len(game.positive), 'instance')}, {_count(moves, 'move')}"
    if game.total != 1:
        yield f"The masses are divided by their total, {_number(game.total)}."
    yield from ("", "The classifier", *_flags(profile))
    if profile.trees:
        yield from ("", *_trees(profile))
    yield from ("", "The adversary", *_disguises(game, profile), "")
    yield f"The classifier earns {_number(u_c)} per instance, and the adversary {_number(u_a)}."
    yield "Regret 0 for both, checked exactly: neither gains by changing its strategy."


def _flags(profile: Profile) -> Iterator[str]:
    always, never, sometimes = [], [], []
    for x, q in profile.flag.items():
        if not q:
            never.append(x)
        elif q is ONE or q == 1:
            always.append(x)
        else:
            sometimes.append(x)
    if always:
        yield f"  always flags {_names(always)}"
    for x in sometimes[:NAMES_SHOWN]:
        yield f"  flags {_name(x)} with chance {_number(profile.flag[x])}"
    if len(sometimes) > NAMES_SHOWN:
        yield f"  flags {len(sometimes) - NAMES_SHOWN:,} more by chance (--json lists them)"
    if never:
        yield f"  never flags {_names(never)}"


def _disguises(game: Game, profile: Profile) -> Iterator[str]:
    unchanged, changes = [], []
    for x, mass in game.positive.items():
        if mass:
            if moved := [(x, to, p) for to, p in profile.play[x].items() if to != x and p]:
                changes += moved
            else:
                unchanged.append(x)
    for x, to, chance in changes[:NAMES_SHOWN]:
        how = "always" if chance == 1 else f"with chance {_number(chance)}"
        yield f"  disguises {_name(x)} as {_name(to)} {how}, at cost {_number(game.moves[x][to])}"
    if len(changes) > NAMES_SHOWN:
        yield f"  uses {_count(len(changes) - NAMES_SHOWN, 'more disguise')} (--json lists them)"
    if unchanged:
        yield f"  never disguises {_names(unchanged)}"
    if not unchanged and not changes:
        yield "  has nothing to send: no instance has positive mass"


def _trees(profile: Profile) -> Iterator[str]:
    drawn = [tree for tree, chance in profile.trees.items() if chance]
    yield "Its decision tree" if len(drawn) == 1 else f"It draws one of {len(drawn)} decision trees"

    def lines() -> Iterator[str]:
        for tree in nlargest(TREE_LINES_SHOWN, drawn, key=profile.trees.__getitem__):
            chance = profile.trees[tree]
            yield from _tree(tree, "always" if chance == 1 else f"with chance {_number(chance)}")

    first = list(islice(lines(), TREE_LINES_SHOWN + 1))
    yield from first[:TREE_LINES_SHOWN]
    if len(first) > TREE_LINES_SHOWN:
        yield "  ... (--json has every tree in full)"


def _tree(tree: Tree, when: str, indent: str = "  ") -> Iterator[str]:
    if isinstance(tree, Measure):
        yield f"{indent}{when}: measure {_name(tree.feature)}"
        for value, subtree in tree.branches:
            yield from _tree(subtree, f"if {_name(value)}", indent + "  ")
    else:
        yield f"{indent}{when}: {'flag' if tree else 'pass'}"


def _name(x: Instance) -> str:
    text = repr(str(x)) if isinstance(x, str) else str(x)
    return text if len(text) <= NAME_WIDTH else f"{text[: NAME_WIDTH - 13]}...{text[-10:]}"


def _names(instances: Iterable[Instance]) -> str:
    listed = list(instances)
    more = f" and {len(listed) - NAMES_SHOWN:,} more" if len(listed) > NAMES_SHOWN else ""
    return ", ".join(map(_name, listed[:NAMES_SHOWN])) + more


def _count(n: int, noun: str) -> str:
    return f"{n:,} {plural(noun, n)}"


def _number(value: Number) -> str:
    """Exact while that is easy to read.

    >>> [_number(exact(value)) for value in ("3/4", "1234/4321", f"1/{3 * 10**30}")]
    ['3/4', '1234/4321 (about 0.2856)', 'about 3.333e-31']
    """
    fraction = exact(value)
    text, rounded = str(fraction), significant(fraction, 4)
    if len(text) > NUMBER_WIDTH:
        return f"about {rounded:g}"
    about = "" if rounded == fraction else "about "
    return text if fraction.denominator < 100 else f"{text} ({about}{rounded:g})"
