"""`learnlaws evaluate`."""

import math
from contextlib import suppress

import click

from learnlaws.cli.outfiles import Outputs, json_option, json_text, refuse_overwriting, writable
from learnlaws.definitions.confidence import confidence_level
from learnlaws.evaluation.analysis import evaluated
from learnlaws.exact.numbers import exact
from learnlaws.files.costs import read_costs
from learnlaws.files.numerals import MARKS
from learnlaws.files.scores import ScoreOptions, read_scores
from learnlaws.files.separators import SEPARATORS
from learnlaws.pictures.evaluation import cost_and_trade_off
from learnlaws.pictures.figures import format_of, require_matplotlib, save
from learnlaws.solvers.scored import scored


@click.command("evaluate", context_settings={"show_default": True})
@click.argument("file")
@click.option("--label", required=True, metavar="COLUMN", help="A name, or a number from 1.")
@click.option("--score", required=True, metavar="COLUMN", help="Higher means positive.")
@click.option("--weight", metavar="COLUMN", help="How much each row counts.")
@click.option(
    "--weights",
    type=click.Choice(["reliability", "frequency"], case_sensitive=False),
    default="reliability",
    help="For the intervals, each row is one draw; or a weight of k is k draws.",
)
@click.option(
    "--costs",
    default="fp=1,fn=1",
    metavar="fp=COST,fn=COST",
    help="The cost of a false accept (false positive) and of a false reject (false negative).",
)
@click.option("--threshold", metavar="T", help="Yours: a score of at least T is accepted.")
@click.option("--positive", metavar="LABEL", help="The label to accept; by default 1, true or yes.")
@click.option("--test", metavar="FILE", help="Other rows, from which the intervals are computed.")
@click.option("--delta", default="0.05", metavar="P", help="The chance that an interval misses.")
@click.option("--largest-weight", metavar="W", help="If new rows may outweigh all of these.")
@click.option("--drop-missing", is_flag=True, help="Leave out rows with a missing value.")
@click.option("--header/--no-header", default=None, help="Whether it has a header, if in doubt.")
@click.option("--separator", type=click.Choice(list(SEPARATORS)), help="If in doubt.")
@click.option("--decimal", type=click.Choice(list(MARKS)), help="The decimal mark, if in doubt.")
@click.option("--encoding", metavar="NAME", help="Such as big5, or several: utf-8,cp1252.")
@click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook with several.")
@click.option("--test-sheet", metavar="NAME", help="If the test file's differs.")
@click.option("--plot", metavar="FILE", callback=writable, help="Draw it: .png, .svg or .pdf.")
@json_option
def command(
    file: str,
    label: str,
    score: str,
    weight: str | None,
    weights: str,
    costs: str,
    threshold: str | None,
    positive: str | None,
    test: str | None,
    delta: str,
    largest_weight: str | None,
    drop_missing: bool,
    header: bool | None,
    separator: str | None,
    decimal: str | None,
    encoding: str | None,
    sheet: str | None,
    test_sheet: str | None,
    plot: str | None,
    json_file: str | None,
) -> int:
    """Find what the scores in FILE cost, where to cut them, and an interval for E_out."""
    prices, level = read_costs(costs), confidence_level(delta)
    cut = None if threshold is None else exact(_as_in_a_file(threshold), "the threshold")
    refuse_overwriting([file, test], [plot, json_file])
    if plot is not None:
        format_of(plot)
        require_matplotlib()

    marks = SEPARATORS.get(separator or ""), MARKS.get(decimal or "")
    options = ScoreOptions(
        label, score, weight, positive, drop_missing, header, *marks, encoding, sheet
    )
    tables = [read_scores(file, options)]
    if test is not None:
        tables += [read_scores(test, options._replace(sheet=test_sheet or sheet), tables[0].labels)]
    rows, *others = (scored(table.scores, table.truths, table.weights) for table in tables)
    notes = [note for table in tables for note in table.notes]
    test_rows = others[0] if others else None
    found = evaluated(rows, test_rows, prices, cut, weights, largest_weight, level, notes)

    outputs = Outputs()
    outputs.write(json_file, lambda: json_text(found.to_json()))
    if plot is not None:
        with outputs.attempt(plot):
            save(cost_and_trade_off(found), plot)
    if json_file != "-":
        click.echo(str(found))
    return outputs.exit_code(0)


def _as_in_a_file(text: str) -> float | str:
    """A score is read as the nearest float, so a threshold that is copied from it must be too."""
    with suppress(ValueError):
        return float(text) if math.isfinite(float(text)) else text
    return text
