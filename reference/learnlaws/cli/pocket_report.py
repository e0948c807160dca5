"""The report of `learnlaws pocket`, as text and as JSON."""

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

from learnlaws.definitions.costs import Costs
from learnlaws.definitions.perceptron import Vector
from learnlaws.definitions.pocket import Step
from learnlaws.display.numerals import significant
from learnlaws.exact.numbers import Number, exact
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
MISTAKES = "false accepts\n(false positives)", "false rejects\n(false negatives)"
BARS, LONGEST_BAR = 16, 40
WIDE = 100  # weights, past which a LIBSVM file's zeros are not listed


class UpdateRule(TypedDict):
    """The options of the perceptron update, as keywords of `Prepared.run`."""

    start: Vector
    step_size: Number
    sign_of_zero: int


class Experiment(NamedTuple):
    """The settings and results of all the runs."""

    tables: dict[str, Table]  # "train", and perhaps "test"
    costs: Costs
    budget: int
    order: str
    seed: int
    rules: UpdateRule
    first: Run
    updates: list[int]  # of each run
    halted: list[bool]
    scores: dict[str, dict[str, Summary]]  # by table, then by the keys of NAMES

    @property
    def runs(self) -> int:
        """The number of runs."""
        return len(self.updates)

    @property
    def mean_updates(self) -> Fraction:
        """The mean number of updates in a run."""
        return Fraction(sum(self.updates), self.runs)


def to_json(experiment: Experiment, steps: Sequence[Step] | None) -> dict[str, object]:
    """The fields of `--json`, with exact numbers as strings."""

    def error(part: str) -> str | None:
        return (
            str(experiment.scores[part]["pocket"].mean.error) if part in experiment.scores else None
        )

    def described(part: str) -> dict[str, object] | None:
        if (table := experiment.tables.get(part)) is None:
            return None
        scores = {
            name: {key: str(value) for key, value in summary.mean._asdict().items()}
            | {"standard_error": _root(summary.squared_standard_error, 6)}
            for name, summary in experiment.scores[part].items()
        }
        return {"file": str(table.path), "rows": len(table.ys), "notes": table.notes, **scores}

    train = experiment.tables["train"]
    return {
        "weights": [str(entry) for entry in experiment.first.pocket],
        "updates": experiment.first.updates,
        "mean_updates": str(experiment.mean_updates),
        "runs_by_updates": dict(sorted(Counter(experiment.updates).items())),
        "e_in": error("train"),
        "e_test": error("test"),
        "features": train.features,
        "costs": {name: str(cost) for name, cost in vars(experiment.costs).items()},
        "halted": experiment.halted[0],
        "start": [str(entry) for entry in experiment.rules["start"]],
        "step_size": str(experiment.rules["step_size"]),
        "sign_of_zero": experiment.rules["sign_of_zero"],
        **{key: getattr(experiment, key) for key in ("budget", "order", "runs", "seed")},
        "train": described("train"),
        "test": described("test"),
        "trace": None if steps is None else [_step_json(step, train) for step in steps],
    }


def print_trace(steps: Sequence[Step], table: Table) -> None:
    """One line for each update, without rich, which is too slow for so many."""
    columns = "{:>6} {:>6} {:>10} {:>11}  {:8}  {}".format
    click.echo(columns("update", "line", "E_in", "pocket E_in", "pocket", "running w"))
    for n, step in enumerate(steps, 1):
        errors = _rounded(step.error), _rounded(step.pocket_error)
        w = ", ".join(_rounded(entry, 10) for entry in step.w)
        change = "replaced" if step.replaced else "kept"
        click.echo(columns(n, table.lines[step.row], *errors, change, f"({w})"))
    click.echo()


def print_experiment(console: Console, experiment: Experiment) -> None:
    """How each file was read, the first run's pocket, and the scores."""

    def say(text: str = "") -> None:
        console.print(printable(text), soft_wrap=True)

    for part, table in experiment.tables.items():
        accepted, label = table.ys.count(+1), table.columns.label
        # A name that is a number would be taken for the column's position.
        name = table.header[label] if table.header else ""
        column = name if name and not name.isdecimal() else label + 1
        say(
            f"{part}: {table.path}, {len(table.ys):,} rows ({accepted:,} to accept), "
            f"labels in column {column!r}"
        )
        for note in table.notes:
            say(f"  {note}")
    costs, first = experiment.costs, experiment.first
    say(
        f"A false accept (false positive) costs {costs.false_accept}, "
        f"a false reject (false negative) {costs.false_reject}.\n"
    )

    seed = [] if experiment.order == "cyclic" else [f"seed {experiment.seed}"]
    how = ", ".join([f"{experiment.order} order", *seed, *_variations(experiment.rules)])
    end = "halted with no mistake left" if experiment.halted[0] else "the budget is spent"
    which = "First run" if experiment.runs > 1 else "Run"
    say(f"{which} ({how}): {first.updates:,} updates, {end}.")
    say("\n".join(_weights(experiment.tables["train"], first.pocket)))
    if experiment.runs > 1:
        same = " In cyclic order all runs are the same." if experiment.order == "cyclic" else ""
        say(f"\nMeans of {experiment.runs:,} runs, ± one standard error.{same}")
        for line in _updates(experiment):
            say(line)

    for part, scores in experiment.scores.items():
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        grid.add_column(part, overflow="fold")
        for title in ("E_in" if part == "train" else "E_test"), *MISTAKES:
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


def _weights(table: Table, w: Vector) -> Iterator[str]:
    """A line for each weight, other than the zeros of a wide LIBSVM file."""
    hides_zeros = table.indices is not None and len(w) > WIDE
    pairs = zip(("bias", *table.features), w, strict=True)
    shown = [(printable(name), entry) for name, entry in pairs if entry != 0 or not hides_zeros]
    width = max((len(name) for name, _ in shown), default=0)
    for name, entry in shown:
        yield f"  {name:{width}}  {'' if entry < 0 else ' '}{_rounded(entry, 15)}"
    if len(shown) < len(w):
        yield f"  Weights that are 0, and not shown: {len(w) - len(shown):,}."


def _variations(rules: UpdateRule) -> Iterator[str]:
    """The options that differ from their defaults."""
    if any(entry != 0 for entry in rules["start"]):
        yield f"from ({', '.join(_rounded(entry, 10) for entry in rules['start'])})"
    if rules["step_size"] != 1:
        yield f"step size {rules['step_size']}"
    if rules["sign_of_zero"] != -1:
        yield f"sign(0) = {rules['sign_of_zero']}"


def _updates(experiment: Experiment) -> Iterator[str]:
    """The mean number of updates, and its histogram if the runs differ."""
    made, halted = experiment.updates, sum(experiment.halted)
    varies = min(made) < max(made)
    spread = f" ± {_root(squared_standard_error(made), 2)}" if varies else ""
    rest = f", and {len(made) - halted:,} spent the budget" if halted < len(made) else ""
    mean = _rounded(experiment.mean_updates, 7)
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
    near = significant(exact(value), digits)
    return format(near, "f" if abs(near.adjusted()) < 12 else "g")


def _root(square: Fraction | None, digits: int) -> str | None:
    return None if square is None else f"{Context(prec=digits).sqrt(significant(square, 20)):g}"
