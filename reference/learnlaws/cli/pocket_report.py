"""What `learnlaws pocket` found, for a terminal and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypedDict

import click
from rich import box
from rich.console import Console
from rich.table import Table as Grid

from learnlaws.cli.rounding import significant
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.perceptron import Vector
from learnlaws.definitions.pocket import Step
from learnlaws.exact.numbers import Number
from learnlaws.files.output import printable
from learnlaws.files.table import Table
from learnlaws.solvers.experiment import Summary, squared_standard_error
from learnlaws.solvers.pocket import Run

NAMES = {
    "pocket": "pocket",
    "last": "last running w",
    "accept_all": "accept everyone",
    "reject_all": "reject everyone",
}
BARS, LONGEST_BAR = 16, 40


class Rules(TypedDict):
    start: Vector
    step_size: Number
    sign_of_zero: int


class Outcome(NamedTuple):
    tables: dict[str, Table]  # "train", and perhaps "test"
    costs: Costs
    budget: int
    order: str
    seed: int
    rules: Rules
    first: Run
    updates: list[int]  # of each run
    halted: list[bool]
    scores: dict[str, dict[str, Summary]]  # by table, then by the keys of NAMES

    @property
    def runs(self) -> int:
        return len(self.updates)

    @property
    def mean_updates(self) -> Fraction:
        return Fraction(sum(self.updates), self.runs)


def to_json(outcome: Outcome, steps: Sequence[Step] | None) -> dict[str, object]:
    def error(part: str) -> str | None:
        return str(outcome.scores[part]["pocket"].mean.error) if part in outcome.scores else None

    def described(part: str) -> dict[str, object] | None:
        if (table := outcome.tables.get(part)) is None:
            return None
        scores = {
            name: {key: str(value) for key, value in summary.mean._asdict().items()}
            | {"standard_error": _root(summary.squared_standard_error, 6)}
            for name, summary in outcome.scores[part].items()
        }
        return {"file": str(table.path), "rows": len(table.ys), "notes": table.notes, **scores}

    train = outcome.tables["train"]
    return {
        "weights": [str(entry) for entry in outcome.first.pocket],
        "updates": outcome.first.updates,
        "mean_updates": str(outcome.mean_updates),
        "runs_by_updates": dict(sorted(Counter(outcome.updates).items())),
        "e_in": error("train"),
        "e_test": error("test"),
        "features": train.features,
        "costs": {name: str(cost) for name, cost in vars(outcome.costs).items()},
        "halted": outcome.halted[0],
        "start": [str(entry) for entry in outcome.rules["start"]],
        "step_size": str(outcome.rules["step_size"]),
        "sign_of_zero": outcome.rules["sign_of_zero"],
        **{key: getattr(outcome, key) for key in ("budget", "order", "runs", "seed")},
        "train": described("train"),
        "test": described("test"),
        "trace": None if steps is None else [_step_json(step, train) for step in steps],
    }


def print_trace(steps: Sequence[Step], table: Table) -> None:
    """Plain lines, since there may be very many."""
    columns = "{:>6} {:>6} {:>10} {:>11}  {:8}  {}".format
    click.echo(columns("update", "line", "E_in", "pocket E_in", "pocket", "running w"))
    for n, step in enumerate(steps, 1):
        errors = _rounded(step.error), _rounded(step.pocket_error)
        w = ", ".join(_rounded(entry, 10) for entry in step.w)
        change = "replaced" if step.replaced else "kept"
        click.echo(columns(n, table.lines[step.row], *errors, change, f"({w})"))
    click.echo()


def print_outcome(console: Console, outcome: Outcome) -> None:
    def say(text: str = "") -> None:
        console.print(printable(text), soft_wrap=True)

    for part, table in outcome.tables.items():
        accepted, place = table.ys.count(+1), table.label_column
        # A name that is a number would be taken for the column's place.
        name = table.header[place] if table.header else ""
        column = name if name and not name.isdecimal() else place + 1
        say(
            f"{part}: {table.path}, {len(table.ys):,} rows ({accepted:,} to accept), "
            f"labels in column {column!r}"
        )
        for note in table.notes:
            say(f"  {note}")
    costs, first = outcome.costs, outcome.first
    say(f"A false accept costs {costs.false_accept}, a false reject {costs.false_reject}.\n")

    seed = [] if outcome.order == "cyclic" else [f"seed {outcome.seed}"]
    how = ", ".join([f"{outcome.order} order", *seed, *_variations(outcome.rules)])
    end = "halted with no mistake left" if outcome.halted[0] else "the budget is spent"
    say(f"{'First run' if outcome.runs > 1 else 'Run'} ({how}): {first.updates:,} updates, {end}.")
    names = [printable(name) for name in ("bias", *outcome.tables["train"].features)]
    width = max(map(len, names))
    for name, entry in zip(names, first.pocket, strict=True):
        say(f"  {name:{width}}  {'' if entry < 0 else ' '}{_rounded(entry, 15)}")
    if outcome.runs > 1:
        same = " In cyclic order all runs are the same." if outcome.order == "cyclic" else ""
        say(f"\nMeans of {outcome.runs:,} runs, ± one standard error.{same}")
        for line in _updates(outcome):
            say(line)

    for part, scores in outcome.scores.items():
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        grid.add_column(part, overflow="fold")
        for title in ("E_in" if part == "train" else "E_test"), "false accepts", "false rejects":
            grid.add_column(title, justify="right", overflow="fold")
        for name, summary in scores.items():
            error, *counts = summary.mean
            spread = _root(summary.squared_standard_error, 2)
            shown = _rounded(error) + (f" ± {spread}" if spread else "")
            grid.add_row(NAMES[name], shown, *(_rounded(count, 7) for count in counts))
        say()
        console.print(grid)
        baseline = min(("reject_all", "accept_all"), key=lambda name: scores[name].mean.error)
        if scores[baseline].mean.error <= scores["pocket"].mean.error:
            say(f'Here the pocket does no better than "{NAMES[baseline]}".')


def _variations(rules: Rules) -> Iterator[str]:
    """The rules that are not the usual ones."""
    if any(entry != 0 for entry in rules["start"]):
        yield f"from ({', '.join(_rounded(entry, 10) for entry in rules['start'])})"
    if rules["step_size"] != 1:
        yield f"step size {rules['step_size']}"
    if rules["sign_of_zero"] != -1:
        yield f"sign(0) = {rules['sign_of_zero']}"


def _updates(outcome: Outcome) -> Iterator[str]:
    """Their mean, and their histogram unless all runs made as many."""
    made, halted = outcome.updates, sum(outcome.halted)
    varies = min(made) < max(made)
    spread = f" ± {_root(squared_standard_error(made), 2)}" if varies else ""
    rest = f", and {len(made) - halted:,} spent the budget" if halted < len(made) else ""
    mean = _rounded(outcome.mean_updates, 7)
    yield f"Mean number of updates: {mean}{spread}. Runs that halted: {halted:,}{rest}."
    if not varies:
        return
    round_sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    size = next(size for size in round_sizes if max(made) // size - min(made) // size < BARS)
    runs = Counter(n // size for n in made)
    names = {
        k: f"{k * size}-{(k + 1) * size - 1}" if size > 1 else str(k)
        for k in range(min(runs), max(runs) + 1)
    }
    width = max(map(len, ["updates", *names.values()]))
    yield ""
    yield f"{'updates':>{width}} {'runs':>7}"
    for k, name in names.items():
        bar = "#" * -(-runs[k] * LONGEST_BAR // max(runs.values()))  # rounded up, so one run shows
        yield f"{name:>{width}} {runs[k]:7,}  {bar}".rstrip()


def _step_json(step: Step, table: Table) -> dict[str, object]:
    return {
        "line": table.lines[step.row],
        "w": [str(entry) for entry in step.w],
        "error": str(step.error),
        "pocket_error": str(step.pocket_error),
        "replaced": step.replaced,
    }


def _rounded(value: Number, digits: int = 5) -> str:
    near = significant(value, digits)
    return format(near, "f" if abs(near.adjusted()) < 12 else "g")


def _root(square: Fraction | None, digits: int) -> str | None:
    return None if square is None else f"{Context(prec=digits).sqrt(significant(square, 20)):g}"
