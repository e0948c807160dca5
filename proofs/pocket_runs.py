"""The loops that repeat the pocket's step, and the draw of a mistake. Their sizes are fixed."""

from itertools import product
from random import Random

from learnlaws.definitions.pocket import outcome_distribution, pocket, trace
from learnlaws.definitions.sampling import weighted_indices
from learnlaws.laws.cases.training import Setting
from learnlaws.laws.pocket import trace as laws
from proofs.engine.branches import reals
from proofs.engine.rules import assume, prove
from proofs.harness import proof
from tests.laws.wrong import pocket as wrong


class AnyDraw(Random):
    def randrange(self, stop):
        self.stop, (self.draw,) = stop, reals("draw")
        assume(lambda: 0 <= self.draw < stop)
        return self.draw


@proof(
    "pocket.virtual-copying",
    weighted_indices,
    lambda weights, seed: weighted_indices([1] * len(weights), seed),
)
def rows_are_drawn_by_weight(weighted_indices):
    weights, random = reals("a b c d e"), AnyDraw()
    assume(lambda: all(w > 0 for w in weights))
    n = next(weighted_indices(weights, random))
    prove(
        lambda: (
            random.stop == sum(weights) and sum(weights[:n]) <= random.draw < sum(weights[: n + 1])
        )
    )


def small_runs(updates, orders=("cyclic", "random")):
    """Three rows on a line, in every labelling, under three sets of weights and of options."""
    labellings = product((+1, -1), repeat=3)
    choices = [
        {},
        {"weights": (2, 0, 3), "start": (1, -1), "sign_of_zero": +1},
        {"weights": (5, 1, 2), "step_size": 2, "sign_of_zero": 0},
    ]
    for seed, (ys, options, order) in enumerate(product(labellings, choices, orders)):
        sample = list(zip([(-1,), (0,), (2,)], ys, strict=True))
        yield Setting(sample, updates, order=order, seed=seed, **options)


def in_every_small_run(subject, runs, *claims):
    for run, law in product(runs, claims):
        prove(lambda run=run, law=law: law.sides(subject, run).hold)


@proof("pocket.errors", trace, wrong.under(wrong.CountsMistakes, trace))
def the_trace_reports_its_steps(trace):
    in_every_small_run(trace, small_runs(6), laws.errors)


@proof("pocket.never-worse", trace, wrong.under(wrong.KeepsTheLast, trace))
def the_trace_keeps_its_pocket(trace):
    in_every_small_run(trace, small_runs(6), laws.never_worse)


@proof("pocket.updates", trace, wrong.under(wrong.DividesByTheStepSize, trace))
def the_trace_takes_its_steps(trace):
    in_every_small_run(trace, small_runs(6), laws.updates_on_mistakes)


@proof("pocket.halts", trace, wrong.under(wrong.UpdatesThePocket, trace))
def the_trace_updates_until_no_mistake_is_left(trace):
    in_every_small_run(trace, small_runs(6), laws.updates_on_mistakes, laws.budget)
    in_every_small_run(trace, small_runs(6, ["cyclic"]), laws.cyclic)


@proof("pocket.first-best", pocket, wrong.under(wrong.ReplacesOnATie, pocket))
def the_last_pocket_is_returned(pocket):
    in_every_small_run(pocket, small_runs(6), laws.first_best)


@proof("pocket.virtual-copying", trace, wrong.drawing_uniformly)
def the_trace_draws_by_weight(trace):
    in_every_small_run(trace, small_runs(6, ["random"]), laws.copies_draw_alike)


@proof(
    "pocket.virtual-copying",
    outcome_distribution,
    wrong.under(wrong.ScalesTheStep, outcome_distribution),
)
def the_distribution_follows_every_draw(distribution):
    runs = (run._replace(seed=0) for run in small_runs(3, ["random"]))
    in_every_small_run(distribution, runs, laws.virtual_copying, laws.by_every_draw)
