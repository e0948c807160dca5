"""`learnlaws pocket`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import compress

import click

from learnlaws.cli.outfiles import Outputs, json_option, json_text, refuse_overwriting, writable
from learnlaws.cli.output import console, progress_bar
from learnlaws.cli.pocket_report import (
    Experiment,
    UpdateRule,
    print_experiment,
    print_trace,
    to_json,
)
from learnlaws.definitions.costs import ACCEPT, REJECT
from learnlaws.definitions.perceptron import checked_start, checked_step
from learnlaws.definitions.pocket import ORDERS
from learnlaws.files.costs import read_costs
from learnlaws.files.numerals import MARKS
from learnlaws.files.separators import SEPARATORS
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
    metavar="cia|supermarket|fp=COST,fn=COST",
    help="Of a false accept (false positive) and a false reject (false negative); or as 5,1.",
)
@click.option("--updates", type=click.IntRange(0, MAX_UPDATES), default=1000, help="The budget.")
@click.option(
    "--order",
    type=click.Choice(ORDERS, case_sensitive=False),
    default="random",
    help="How the next mistake is picked; shuffled is cyclic, after one shuffle.",
)
@click.option("--start", metavar="BIAS,W1,...", help="The first w; by default 0.")
@click.option(
    "--step-size", metavar="NUMBER", default="1", help="What each update is multiplied by."
)
@click.option(
    "--sign-of-zero",
    type=click.IntRange(-1, 1),
    metavar="-1|1|0",
    default=-1,
    help="The prediction at a score of 0; with 0 it is always a mistake.",
)
@click.option("--runs", type=click.IntRange(1, MAX_RUNS), default=1, help="Runs to average.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Each further run adds 1 to it.")
@click.option("--label", metavar="COLUMN", help="A name, or a number from 1; by default the last.")
@click.option("--weight", metavar="COLUMN", help="Row weights, which multiply the costs.")
@click.option("--ignore", metavar="COLUMN", multiple=True, help="A column that is not a feature.")
@click.option("--keep", metavar="COLUMN", multiple=True, help="A feature, not an index.")
@click.option("--positive", metavar="LABEL", help="The label to accept; by default 1, true or yes.")
@click.option(
    "--header/--no-header", default=None, help="Whether TRAIN's first row is a header, if in doubt."
)
@click.option("--test-header/--no-test-header", default=None, help="The same for the test file.")
@click.option("--separator", type=click.Choice(list(SEPARATORS)), help="If in doubt.")
@click.option("--decimal", type=click.Choice(list(MARKS)), help="The decimal mark, if in doubt.")
@click.option("--test-decimal", type=click.Choice(list(MARKS)), help="If the test file's differs.")
@click.option("--encoding", metavar="NAME", help="Such as big5, or several: utf-8,cp1252.")
@click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook with several.")
@click.option("--test-sheet", metavar="NAME", help="If the test file's differs.")
@click.option("--trace", is_flag=True, help="Show each update of the first run.")
@click.option("--plot", metavar="FILE", callback=writable, help="Draw it: .png, .svg or .pdf.")
@json_option
def command(
    train: str,
    test: str | None,
    costs: str,
    updates: int,
    order: str,
    start: str | None,
    step_size: str,
    sign_of_zero: int,
    runs: int,
    seed: int,
    label: str | None,
    weight: str | None,
    ignore: tuple[str, ...],
    keep: tuple[str, ...],
    positive: str | None,
    header: bool | None,
    test_header: bool | None,
    separator: str | None,
    decimal: str | None,
    test_decimal: str | None,
    encoding: str | None,
    sheet: str | None,
    test_sheet: str | None,
    trace: bool,
    plot: str | None,
    json_file: str | None,
) -> int:
    """Train the weighted pocket algorithm on TRAIN, a table of features and labels."""
    cost_matrix, step = read_costs(costs), checked_step(step_size)
    refuse_overwriting([train, test], [plot, json_file])
    if plot is not None:
        format_of(plot)
        require_matplotlib()
    if (trace or plot) and updates > MAX_RECORDED:
        raise ValueError(f"--trace and --plot are limited to {MAX_RECORDED:,} updates")

    with progress_bar() as bar:
        task = bar.add_task("reading", total=None)
        read = partial(read_table, separator=separator, encoding=encoding, sheet=sheet)
        table = read(
            train,
            label,
            ignore,
            keep=keep,
            positive=positive,
            header=header,
            decimal=decimal,
            weight=weight,
        )
        tables = {"train": table}
        if test is not None:
            with _naming_test_options():
                mark = test_decimal or decimal
                tables["test"] = read(
                    test, like=table, header=test_header, decimal=mark, sheet=test_sheet or sheet
                )
        if all(cost_matrix.of_misclassifying(y) == 0 for y in set(table.ys)):
            raise ValueError(f"{train} has only one class, and --costs makes its mistakes free")
        if table.weights and not any(
            compress(map(cost_matrix.of_misclassifying, table.ys), table.weights)
        ):
            raise ValueError(
                f"in {train}, --costs makes the mistakes free on every row with weight"
            )
        entries = None if start is None else re.findall(r"[^\s,()\[\]]+", start)
        rules = UpdateRule(
            start=checked_start(entries, table.xs[0]), step_size=step, sign_of_zero=sign_of_zero
        )
        scorers = {
            part: Scorer(found.xs, found.ys, cost_matrix, found.weights, training=part == "train")
            for part, found in tables.items()
        }
        learner = scorers["train"].prepared

        bar.reset(task, description="runs", total=runs)
        scores = {part: _baselines(scorer) for part, scorer in scorers.items()}
        first, made = learner.run(updates, order, seed, **rules), []
        for k in range(runs):
            repeats_first = k == 0 or order == "cyclic"
            run = first if repeats_first else learner.run(updates, order, seed + k, **rules)
            made.append(run.updates)
            for part, scorer in scorers.items():
                scores[part]["pocket"].append(scorer.of(run.pocket, sign_of_zero))
                scores[part]["last"].append(scorer.of(run.last, sign_of_zero))
            bar.advance(task)
        replay = partial(learner.trace, updates, order, seed, **rules)
        steps = list(replay()) if trace else []

    summaries = {part: {h: summarise(s) for h, s in of.items()} for part, of in scores.items()}
    halted = [score.error == 0 for score in scores["train"]["last"]]
    experiment = Experiment(
        tables, cost_matrix, updates, order, seed, rules, first, made, halted, summaries
    )
    outputs = Outputs()
    outputs.write(json_file, lambda: json_text(to_json(experiment, steps if trace else None)))
    if plot is not None:
        at_start = scorers["train"].of(rules["start"], sign_of_zero)
        errors = [at_start.error, *(each.error for each in steps or replay())]
        points = table.sample if len(table.features) == 2 else []  # Only a plane is drawn.
        with outputs.attempt(plot):
            save(training(errors, points, first.pocket, table.features), plot)
    if json_file != "-":
        if trace:
            print_trace(steps, table)
        print_experiment(console(), experiment)
    return outputs.exit_code(0)


@contextmanager
def _naming_test_options() -> Iterator[None]:
    """In an error about the test file, name the --test-... form of an option."""
    try:
        yield
    except ValueError as error:
        message = re.sub(r"(?<= )(--(?:no-)?)(header|decimal|sheet)\b", r"\1test-\2", str(error))
        raise ValueError(message) from None


def _baselines(scorer: Scorer) -> dict[str, list[Score]]:
    """The scores of the two constant classifiers, and empty lists for those of the runs."""
    return {
        "pocket": [],
        "last": [],
        "accept_all": [scorer.of_constant(ACCEPT)],
        "reject_all": [scorer.of_constant(REJECT)],
    }
