"""`learnlaws pocket`."""

import click

from learnlaws.cli.output import (
    console,
    json_option,
    progress_bar,
    refuse_overwriting,
    writable,
    write_json,
)
from learnlaws.cli.pocket_report import Outcome, print_outcome, print_trace, to_json
from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.definitions.pocket import ORDERS
from learnlaws.files.costs import read_costs
from learnlaws.files.table import read_table
from learnlaws.pictures.figures import format_of, require_matplotlib, save
from learnlaws.pictures.pocket import training
from learnlaws.solvers.experiment import Score, Scorer, summarise

MAX_UPDATES = 10**7
MAX_RECORDED = 10**5  # A trace or a plot keeps every step.
MAX_RUNS = 10**5


@click.command("pocket", context_settings={"show_default": True})
@click.argument("train")
@click.option("--test", metavar="FILE", help="A table with the same columns, to be scored on.")
@click.option(
    "--costs",
    default="1,1",
    metavar="cia|supermarket|ACCEPT,REJECT",
    help="The cost of a false accept and of a false reject.",
)
@click.option("--updates", type=click.IntRange(0, MAX_UPDATES), default=1000, help="The budget.")
@click.option("--order", type=click.Choice(ORDERS, case_sensitive=False), default="random")
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), default=1, help="Runs to average.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Each further run adds 1 to it.")
@click.option("--label", metavar="COLUMN", help="A name, or a number from 1; by default the last.")
@click.option("--ignore", metavar="COLUMN", multiple=True, help="A column that is not a feature.")
@click.option("--trace", is_flag=True, help="Show each update of the first run.")
@click.option("--plot", metavar="FILE", callback=writable, help="Draw it: .png, .svg or .pdf.")
@json_option
def command(
    train: str,
    test: str | None,
    costs: str,
    updates: int,
    order: str,
    runs: int,
    seed: int,
    label: str | None,
    ignore: tuple[str, ...],
    trace: bool,
    plot: str | None,
    json_file: str | None,
) -> int:
    """Train the weighted pocket algorithm on TRAIN, a table of features and labels."""
    prices = read_costs(costs)
    refuse_overwriting([train, test], [plot, json_file])
    if plot is not None:
        format_of(plot)
        require_matplotlib()
    if (trace or plot) and updates > MAX_RECORDED:
        raise ValueError(f"--trace and --plot are limited to {MAX_RECORDED:,} updates")

    with progress_bar() as bar:
        task = bar.add_task("reading", total=None)
        tables = {"train": read_table(train, label, ignore)}
        if test is not None:
            tables["test"] = read_table(test, like=tables["train"])
        if all(prices.of_misclassifying(y) == 0 for _, y in tables["train"].sample):
            raise ValueError(f"{train} has only one class, and --costs makes its mistakes free")
        scorers = {
            part: Scorer(table.sample, prices, training=part == "train")
            for part, table in tables.items()
        }
        learner = scorers["train"].prepared

        bar.reset(task, description="runs", total=runs)
        scores = {part: _baselines(scorer) for part, scorer in scorers.items()}
        first = learner.run(updates, order, seed)
        for k in range(runs):
            repeats_first = k == 0 or order == "cyclic"
            run = first if repeats_first else learner.run(updates, order, seed + k)
            for part, scorer in scorers.items():
                scores[part]["pocket"].append(scorer.of(run.pocket))
                scores[part]["last"].append(scorer.of(run.last))
            bar.advance(task)
        steps = list(learner.trace(updates, order, seed)) if trace or plot else []

    summaries = {part: {h: summarise(s) for h, s in of.items()} for part, of in scores.items()}
    halted = scorers["train"].of(first.last).error == 0
    outcome = Outcome(tables, prices, updates, order, runs, seed, first, halted, summaries)
    if json_file != "-":
        if trace:
            print_trace(steps, tables["train"])
        print_outcome(console(), outcome)
    write_json(json_file, to_json(outcome, steps if trace else None))
    if plot is not None:
        errors = [scorers["train"].of_constant(REJECT).error, *(step.error for step in steps)]
        save(training(errors, tables["train"].sample, first.pocket, tables["train"].features), plot)
    return 0


def _baselines(scorer: Scorer) -> dict[str, list[Score]]:
    """The scores of the two constant classifiers, and empty lists for those of the runs."""
    return {
        "pocket": [],
        "last": [],
        "accept_all": [scorer.of_constant(ACCEPT)],
        "reject_all": [scorer.of_constant(REJECT)],
    }
