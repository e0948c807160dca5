"""Spam filters against a spammer who misspells words, on the SMS Spam Collection.

python examples/sms_spam.py SMSSpamCollection --plot spam.png
"""

import re
import reprlib
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import cast
from unicodedata import normalize
from zlib import crc32

import click
from rich.table import Table

from learnlaws.cli.outfiles import writable
from learnlaws.cli.output import console
from learnlaws.definitions.camouflage import aware_flags
from learnlaws.definitions.features import FeatureCosts, Row, game_from_rows
from learnlaws.definitions.game import (
    Game,
    Instance,
    Profile,
    Utilities,
    adversary_best_response,
    classifier_best_response,
    pure,
)
from learnlaws.definitions.naive_bayes import fit
from learnlaws.exact.numbers import Number
from learnlaws.pictures.attack import utility_by_prize
from learnlaws.pictures.figures import format_of, require_matplotlib, save
from learnlaws.solvers.camouflage import CamouflageStrategy
from learnlaws.solvers.game import solve
from learnlaws.solvers.regrets import classifier_utility

FILTER = Utilities(true_positive=1, false_negative=-1, true_negative=1, false_positive=-10)
PRIZES = [Fraction(n, 2) for n in (1, 3, 5, 7)]  # Hiding a word costs 1.
MAX_WORDS, MAX_CHARACTERS, MAX_HEADING = 20, 20_000_000, 5
MESSAGE = re.compile(r"""[\s,;"']*(ham|spam)["']? ?(?:[\t,;]|  )(.*)""", re.IGNORECASE)
MISLABELLED = re.compile(r"[^\t]*\t\S+ \S+ \S")

Message = tuple[frozenset[str], int]
Flag = Callable[[Row], Number | int]  # the chance of flagging each pattern
Plan = Mapping[Row, Mapping[Instance, Number | int]]  # the chances of what each is sent as
Rows = list[tuple[Row, int]]


def read_messages(path: Path) -> list[Message]:
    """The words and the label of each line. Quotes are plain text, so this is no CSV."""
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"more than the limit of {MAX_CHARACTERS:,} characters")
    messages: list[Message] = []
    for n, line in enumerate(normalize("NFKC", text).split("\n"), 1):
        if found := MESSAGE.match(line):
            if "\t" in found[2].strip():
                raise ValueError(f"line {n}: a tab in the text; keep only the label and the text")
            words = frozenset(re.findall(r"[^\W\d_]+", found[2].lower()))
            messages.append((words, +1 if found[1].lower() == "spam" else -1))
        elif line.strip(' \t,;"'):
            shown = reprlib.repr(line)
            if messages or n > MAX_HEADING or MISLABELLED.match(line):
                raise ValueError(f"line {n}: expected ham or spam, a tab and a text, not {shown}")
            click.echo(f"Line {n} is taken as a heading: {shown}", err=True)
    return messages


def split(messages: list[Message]) -> tuple[list[Message], list[Message]]:
    """Hold out about a third, by a hash of the words, so that copies stay on one side."""
    sides: tuple[list[Message], list[Message]] = [], []
    for words, y in messages:
        sides[crc32(" ".join(sorted(words)).encode()) % 3 == 0].append((words, y))
    if any({y for _, y in side} != {+1, -1} for side in sides):
        raise ValueError("too few messages: both training and held-out ones need ham and spam")
    return sides


def vocabulary(messages: list[Message], size: int) -> list[str]:
    """The words whose count of spam messages most exceeds their count of ham."""
    lead: Counter[str] = Counter()
    for words, y in messages:
        lead.update(dict.fromkeys(words, y))
    return sorted(lead, key=lambda word: (-lead[word], word))[:size]


def as_rows(messages: list[Message], features: list[str]) -> Rows:
    return [(tuple(int(word in words) for word in features), y) for words, y in messages]


def patterns(instances: Iterable[Instance]) -> list[Row]:
    """The instances of a game that was built from rows are rows."""
    return cast(list[Row], list(instances))


def earned(game: Game, flag: Flag, plan: Plan) -> Number:
    """U_C when the spammer follows the plan and, where it is silent, plays a best response."""
    chances = {x: flag(x) for x in patterns(game.instances)}
    answer = adversary_best_response(game, Profile(chances, {}))
    play = {x: plan.get(x, {answer[x]: 1}) for x in patterns(game.instances) if game.positive[x]}
    return classifier_utility(game, Profile(chances, play))


def worst_ties(game: Game, flag: Flag) -> Plan:
    """Of the spammer's best responses, the one that is flagged least."""

    def send(x: Row) -> Row:
        options = game.options(x)
        return min(
            patterns(options), key=lambda to: (game.delta * flag(to) + options[to], flag(to))
        )

    return {x: {send(x): 1} for x in patterns(game.instances) if game.positive[x]}


def compare(training: Rows, held_out: Rows, prize: Fraction) -> list[dict[str, Number]]:
    """What each filter, built on the training rows, earns on those and on the held-out rows."""
    hide = FeatureCosts([{(1, 0): 1}] * len(training[0][0]))
    spammer = Utilities(true_positive=0, false_negative=prize, true_negative=0, false_positive=0)
    known, fresh = (game_from_rows(rows, hide, FILTER, spammer) for rows in (training, held_out))
    attack = CamouflageStrategy(fit(training, FILTER), hide, prize)
    bayes, aware = cache(attack.model.flags), cache(partial(aware_flags, attack))
    best = classifier_best_response(known, pure(known, frozenset(), {}))
    assert isinstance(best, frozenset)  # Measuring is free, so it is no tree.
    balance = solve(known).profile

    # A table has no entry for a pattern that it never saw, so naive Bayes decides there.
    def table(x: Row) -> bool:
        return x in best if known.positive.get(x) or known.negative.get(x) else bayes(x)

    def equilibrium(x: Row) -> Number | int:
        return balance.flag[x] if x in balance.flag else bayes(x)

    def scores(game: Game) -> dict[str, Number]:
        stay: Plan = {x: {x: 1} for x in patterns(game.instances)}
        camouflage: Plan = {x: {attack(x): 1} for x in patterns(game.instances) if game.positive[x]}
        mixed = {x: balance.play[x] for x in patterns(balance.play) if known.positive[x]}
        return {
            "naive Bayes, untouched": earned(game, bayes, stay),
            "naive Bayes, attacked": earned(game, bayes, camouflage),
            "aware, same attack": earned(game, aware, camouflage),
            "aware, attacked anew": earned(game, aware, {}),
            "best table, untouched": earned(game, table, stay),
            "best table, attacked": earned(game, table, {}),
            "equilibrium, worst ties": earned(game, equilibrium, worst_ties(game, equilibrium)),
            "equilibrium": earned(game, equilibrium, mixed),
        }

    return [scores(known), scores(fresh)]


def report(path: Path, words: int, plot: str | None) -> None:
    try:
        training, held_out = split(read_messages(path))
    except UnicodeDecodeError:
        raise ValueError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    features = vocabulary(training, words)
    results = [compare(as_rows(training, features), as_rows(held_out, features), p) for p in PRIZES]
    titles = f"in-sample ({len(training):,} messages)", f"held out ({len(held_out):,} messages)"
    panels = {
        title: {name: [result[side][name] for result in results] for name in results[0][side]}
        for side, title in enumerate(titles)
    }
    table = Table("utility per message", *(f"prize {prize}" for prize in PRIZES), box=None)
    for title, lines in panels.items():
        table.add_row(title, style="bold")
        for name, utilities in lines.items():
            table.add_row(f"  {name}", *(f"{float(u):.3f}" for u in utilities))
    console().print(f"Words, each hidden at a cost of 1: {' '.join(features)}\n", table, sep="\n")
    if plot:
        save(utility_by_prize(PRIZES, panels), plot)


@click.command()
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--words", default=16, type=click.IntRange(1, MAX_WORDS), help="Vocabulary size.")
@click.option("--plot", metavar="FILE", callback=writable, help="Draw to a .png, .svg or .pdf.")
def main(path: Path, words: int, plot: str | None) -> None:
    """Compare spam filters under attack. Each line of PATH is ham or spam, a tab, and a text."""
    try:
        if plot:
            format_of(plot)
            require_matplotlib()
        report(path, words, plot)
    except (OSError, ValueError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)


if __name__ == "__main__":
    main()
