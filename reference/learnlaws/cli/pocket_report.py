"""What `learnlaws pocket` found, for a terminal and as JSON."""

from collections.abc import Sequence
from decimal import Context
from typing import NamedTuple

import click
from rich import box
from rich.console import Console
from rich.table import Table as Grid

from learnlaws.cli.rounding import significant
from learnlaws.definitions.arithmetic import Number
from learnlaws.definitions.costs import Costs
from learnlaws.definitions.pocket import Step
from learnlaws.files.output import printable
from learnlaws.files.table import Table
from learnlaws.solvers.experiment import Summary
from learnlaws.solvers.pocket import Run

NAMES = {
    "pocket": "pocket",
    "last": "last running w",
    "accept_all": "accept everyone",
    "reject_all": "reject everyone",
}


class Outcome(NamedTuple):
    tables: dict[str, Table]  # "train", and perhaps "test"
    costs: Costs
    budget: int
    order: str
    runs: int
    seed: int
    first: Run
    halted: bool
    scores: dict[str, dict[str, Summary]]  # by table, then by the keys of NAMES


def to_json(outcome: Outcome, steps: Sequence[Step] | None) -> dict[str, object]:
    def error(part: str) -> str | None:
        return str(outcome.scores[part]["pocket"].mean.error) if part in outcome.scores else None

    def described(part: str) -> dict[str, object] | None:
        if (table := outcome.tables.get(part)) is None:
            return None
        scores = {
            name: {key: str(value) for key, value in summary.mean._asdict().items()}
            | {"standard_error": _standard_error(summary, 6)}
            for name, summary in outcome.scores[part].items()
        }
        return {"file": str(table.path), "rows": len(table.sample), "notes": table.notes, **scores}

    train = outcome.tables["train"]
    return {
        "weights": [str(entry) for entry in outcome.first.pocket],
        "updates": outcome.first.updates,
        "e_in": error("train"),
        "e_test": error("test"),
        "features": train.features,
        "costs": {name: str(cost) for name, cost in vars(outcome.costs).items()},
        **{key: getattr(outcome, key) for key in ("halted", "budget", "order", "runs", "seed")},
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
        accepted = sum(y > 0 for _, y in table.sample)
        column = table.header[table.label_column] if table.header else table.label_column + 1
        say(
            f"{part}: {table.path}, {len(table.sample):,} rows ({accepted:,} to accept), "
            f"labels in column {column!r}"
        )
        for note in table.notes:
            say(f"  {note}")
    costs, first = outcome.costs, outcome.first
    say(f"A false accept costs {costs.false_accept}, a false reject {costs.false_reject}.\n")

    how = "cyclic order" if outcome.order == "cyclic" else f"random order, seed {outcome.seed}"
    end = "halted with no mistake left" if outcome.halted else "the budget is spent"
    say(f"{'First run' if outcome.runs > 1 else 'Run'} ({how}): {first.updates:,} updates, {end}.")
    names = [printable(name) for name in ("bias", *outcome.tables["train"].features)]
    for name, entry in zip(names, first.pocket, strict=True):
        say(f"  {name:{max(map(len, names))}}  {'' if entry < 0 else ' '}{_rounded(entry, 15)}")
    if outcome.runs > 1:
        same = " In cyclic order all runs are the same." if outcome.order == "cyclic" else ""
        say(f"\nMeans of {outcome.runs:,} runs, ± one standard error.{same}")

    for part, scores in outcome.scores.items():
        grid = Grid(part, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for title in ("E_in" if part == "train" else "E_test"), "false accepts", "false rejects":
            grid.add_column(title, justify="right", overflow="fold")
        for name, summary in scores.items():
            error, *counts = summary.mean
            spread = _standard_error(summary, 2)
            shown = _rounded(error) + (f" ± {spread}" if spread else "")
            grid.add_row(NAMES[name], shown, *(_rounded(count, 7) for count in counts))
        say()
        console.print(grid)
        baseline = min(("reject_all", "accept_all"), key=lambda name: scores[name].mean.error)
        if scores[baseline].mean.error <= scores["pocket"].mean.error:
            say(f'Here the pocket does no better than "{NAMES[baseline]}".')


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


def _standard_error(summary: Summary, digits: int) -> str | None:
    square = summary.squared_standard_error
    return None if square is None else f"{Context(prec=digits).sqrt(significant(square, 20)):g}"
