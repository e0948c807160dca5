"""Redraw the docs' pictures: `python docs/pictures/draw.py [NAME ...]`, by default all."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from doctest import DocTestParser
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from learnlaws.definitions.costs import CIA, SUPERMARKET, Costs
from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.game import DISGUISE
from learnlaws.evaluation.api import evaluate
from learnlaws.pictures import drift, tables
from learnlaws.pictures.bounds import deviation_under_hoeffding
from learnlaws.pictures.diagram import learning_diagram
from learnlaws.pictures.evaluation import cost_and_trade_off
from learnlaws.pictures.figures import save
from learnlaws.pictures.ideal import error_by_prediction, threshold_by_costs
from learnlaws.pictures.perceptron import one_update
from learnlaws.pictures.surrogates import error_by_score

PICTURES: dict[str, Callable[[], Figure]] = {}


def picture(draw: Callable[[], Figure]) -> Callable[[], Figure]:
    """The function `a_b` draws the file `a-b.png`."""
    PICTURES[draw.__name__.replace("_", "-")] = draw
    return draw


picture(learning_diagram)


@picture
def cost_matrix() -> Figure:
    return tables.cost_matrices({"supermarket": SUPERMARKET, "CIA": CIA})


@picture
def ideal_predictions() -> Figure:
    return error_by_prediction(Distribution({1: 0.2, 2: 0.7, 3: 0.1}))


@picture
def tied_predictions() -> Figure:
    return error_by_prediction(Distribution({1: 0.4, 2: 0.1, 4: 0.1, 5: 0.4}))


@picture
def thresholds() -> Figure:
    equal = Costs(false_accept=1, false_reject=1)
    return threshold_by_costs({"supermarket": SUPERMARKET, "equal costs": equal, "CIA": CIA})


@picture
def hoeffding() -> Figure:
    pairs = Distribution({("x", +1): 0.7, ("x", -1): 0.3})
    return deviation_under_hoeffding(zero_one, lambda x: +1, pairs, range(1, 101), epsilon=0.1)


def drawn_in(chapter: str, name: str) -> Figure:
    """Run a chapter's examples as far as the one that gives this name to a figure."""
    page = Path(__file__).parents[1] / "chapters" / chapter
    examples, names = iter(DocTestParser().get_examples(page.read_text("utf-8"))), {}
    while name not in names:
        with redirect_stdout(None):
            exec(next(examples).source, names)
    return names[name]


@picture
def stand_ins() -> Figure:
    return error_by_score()


@picture
def least_squares() -> Figure:
    return drawn_in("2-error.md", "tilted")


@picture
def update() -> Figure:
    return one_update(((1, -2), 1, +1), ((2, 1), 2, -1))


@picture
def pocket_errors() -> Figure:
    return drawn_in("5-pocket.md", "errors")


@picture
def pocket_boundaries() -> Figure:
    return drawn_in("5-pocket.md", "lines")


@picture
def payoff_table() -> Figure:
    return tables.payoff_table(DISGUISE)


@picture
def best_responses() -> Figure:
    return drift.best_responses(DISGUISE, "plain", "disguised")


@picture
def cost_by_threshold() -> Figure:
    random = np.random.default_rng(0)
    label = random.random(10_000) < 0.1
    score = 1 / (1 + np.exp(2 - label - 0.8 * random.normal(size=len(label))))
    return cost_and_trade_off(evaluate(label=label, score=score, costs=SUPERMARKET, threshold=0.5))


if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        if name not in PICTURES:
            sys.exit(f"there is no picture {name!r}: choose from {', '.join(PICTURES)}")
        save(PICTURES[name](), Path(__file__).with_name(f"{name}.png"))
