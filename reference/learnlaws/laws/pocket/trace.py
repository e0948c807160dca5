"""Laws of the pocket algorithm: what it updates on, what it keeps, and what a weight stands for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Protocol, TypeAlias

from learnlaws.definitions.distribution import Distribution
from learnlaws.definitions.errors import zero_one
from learnlaws.definitions.perceptron import Vector, VectorSample, mistakes, predict, update
from learnlaws.definitions.pocket import Step, Training, outcome_distribution, pocket, trace
from learnlaws.definitions.weights import duplicate, error_per_example
from learnlaws.exact.numbers import ONE, ZERO, Number, Rational
from learnlaws.laws.cases import training as some
from learnlaws.laws.cases.strategies import counts
from learnlaws.laws.cases.training import Point, Setting
from learnlaws.laws.law import Sides, law
from learnlaws.laws.perceptron import most_updates

Pocket: TypeAlias = Callable[[VectorSample, int, Sequence[Rational], str, int], Vector]


class Trace(Protocol):
    """The signature of `trace`."""

    def __call__(
        self,
        sample: VectorSample,
        updates: int,
        weights: Sequence[Rational] = ...,
        order: str = ...,
        seed: int = ...,
    ) -> Iterable[Step]: ...


class OutcomeDistribution(Protocol):
    """The signature of `outcome_distribution`."""

    def __call__(
        self, sample: VectorSample, updates: int, weights: Sequence[Rational] = ..., /
    ) -> Distribution[Vector]: ...


def _error(run: Setting, w: Vector) -> Number:
    return error_per_example(zero_one, partial(predict, w), run.sample, run.weights)


def _visited(run: Setting, steps: Iterable[Step]) -> list[Vector]:
    return [(ZERO,) * (1 + len(run.sample[0][0])), *(step.w for step in steps)]


def _wrong(run: Setting, w: Vector) -> list[int]:
    return [n for n in mistakes(w, run.sample) if run.weights[n] > 0]


@law("pocket.updates", some.runs(), about=trace)
def updates_on_mistakes(trace: Trace, run: Setting) -> Sides:
    """Each step adds y (1, x), unscaled, for a mistake of the running w that has some weight."""
    steps = list(trace(*run))
    return Sides(
        [(step.w, True) for step in steps],
        [
            (update(w, *run.sample[step.row]), step.row in _wrong(run, w))
            for w, step in zip(_visited(run, steps), steps, strict=False)
        ],
    )


@law("pocket.budget", some.runs(), about=trace)
def budget(trace: Trace, run: Setting) -> Sides:
    """The budget counts updates, and a run ends short of it only when no mistake is left."""
    steps = list(trace(*run))
    unfinished = _wrong(run, _visited(run, steps)[-1])
    return Sides(len(steps), run.updates if unfinished else min(len(steps), run.updates))


@law("pocket.cyclic", some.runs(orders=("cyclic",)), about=trace)
def cyclic(trace: Trace, run: Setting) -> Sides:
    """In cyclic order, the search for a mistake carries on from the row after the last one."""
    steps = list(trace(*run))
    rows = [step.row for step in steps]
    nearest = [
        min(((n - last - 1) % len(run.sample), n) for n in _wrong(run, w))[1]
        for w, last, _ in zip(_visited(run, steps), [-1, *rows], steps, strict=False)
    ]
    return Sides(rows, nearest)


@law("pocket.shuffled", some.runs(orders=("shuffled",)), about=trace)
def shuffled(trace: Trace, run: Setting) -> Sides:
    """A run in shuffled order is the cyclic run on the rows as its seed shuffles them, once."""
    rows = list(range(len(run.sample)))
    Random(run.seed).shuffle(rows)
    sample, weights = [run.sample[n] for n in rows], [run.weights[n] for n in rows]
    return Sides(
        [step.row for step in trace(*run)],
        [rows[step.row] for step in trace(sample, run.updates, weights, "cyclic")],
    )


@law(
    "pocket.errors",
    some.runs(),
    about=trace,
    proved="the start and any step, on any sample in any dimension; the loop that repeats the "
    "step is checked on 3 rows",
)
def errors(trace: Trace, run: Setting) -> Sides:
    """The errors in a trace are the weighted 0/1 errors, per example, of its two vectors."""
    steps = list(trace(*run))
    return Sides(
        [(step.error, step.pocket_error) for step in steps],
        [(_error(run, step.w), _error(run, step.pocket)) for step in steps],
    )


@law(
    "pocket.never-worse",
    some.runs(),
    about=trace,
    proved="any step, on any sample in any dimension; the loop that repeats the step is checked "
    "on 3 rows",
)
def never_worse(trace: Trace, run: Setting) -> Sides:
    """The pocket's error never rises, and it falls exactly when the pocket is replaced."""
    steps = list(trace(*run))
    errors = [_error(run, w) for w in [*_visited(run, []), *(step.pocket for step in steps)]]
    return Sides(
        [(after <= before, after < before) for before, after in pairwise(errors)],
        [(True, step.replaced) for step in steps],
    )


@law(
    "pocket.first-best",
    some.runs(),
    about=pocket,
    proved="any sample in any dimension, by induction on the updates; the loop that repeats the "
    "step is checked on 3 rows",
)
def first_best(pocket: Pocket, run: Setting) -> Sides:
    """The pocket is the first of the visited vectors to have the least error, w = 0 included."""
    return Sides(pocket(*run), min(_visited(run, trace(*run)), key=partial(_error, run)))


@law(
    "pocket.halts",
    some.separable(),
    about=trace,
    assumes="some u separates the sample with margin ρ > 0; every |(1, x)| is at most R",
    proved="the bound, for any sample in any dimension, by induction on the updates; the loop "
    "that repeats the step is checked on 3 rows",
)
def halts(trace: Trace, case: tuple[Point, Setting]) -> Sides:
    """On separable data, a run halts within (R/ρ)² updates, with a pocket of error 0."""
    u, run = case
    bound = most_updates(u, run.sample)
    steps = list(trace(*run._replace(updates=bound + 1)))
    kept = steps[-1].pocket if steps else _visited(run, [])[0]
    return Sides((len(steps) <= bound, _error(run, kept)), (True, 0))


@law(
    "pocket.virtual-copying",
    some.runs(counts, most_updates=3),
    about=outcome_distribution,
    assumes="integer weights; random order",
    proved="the start, and the chances and the replacement of any step, on any sample in any "
    "dimension; the weighted draw among 5 rows; the loop that repeats the step is "
    "checked on 3 rows",
)
def virtual_copying(outcome_distribution: OutcomeDistribution, run: Setting) -> Sides:
    """The weighted pocket has exactly the outcome distribution of the plain one on the copies."""
    return Sides(
        outcome_distribution(run.sample, run.updates, run.weights),
        outcome_distribution(duplicate(run.sample, run.weights), run.updates),
    )


@law(
    "pocket.copies-draw-alike",
    some.runs(counts, orders=("random",)),
    about=trace,
    assumes="integer weights; random order",
)
def copies_draw_alike(trace: Trace, run: Setting) -> Sides:
    """For the same seed, the weighted run visits the vectors of the plain run on the copies."""
    on_copies = trace(duplicate(run.sample, run.weights), run.updates, seed=run.seed)
    return Sides(_visited(run, trace(*run)), _visited(run, on_copies))


@law("pocket.possible", some.runs(most_updates=3), about=outcome_distribution)
def possible(outcome_distribution: OutcomeDistribution, run: Setting) -> Sides:
    """Whatever a run returns, in any order, has a positive chance in random order."""
    chances = outcome_distribution(run.sample, run.updates, run.weights)
    return Sides({pocket(*run)}, set(chances.masses), "<=")


@law("pocket.every-draw", some.runs(most_updates=4), about=outcome_distribution)
def by_every_draw(outcome_distribution: OutcomeDistribution, case: Setting) -> Sides:
    """The chance of a pocket is the sum, over the runs that end with it, of their chances."""
    rules = Training(case.sample, case.weights)

    def runs(step: Step, chance: Number, left: int) -> Iterator[tuple[Step, Number]]:
        wrong = {n: rules.weights[n] for n in rules.mistakes(step.w)}
        if not (wrong and left):
            yield step, chance
            return
        for row, p in Distribution(wrong).masses.items():
            yield from runs(rules.step(step, row), chance * p, left - 1)

    chances: dict[Vector, Number] = {}
    for last, chance in runs(rules.start(), ONE, case.updates):
        chances[last.pocket] = chances.get(last.pocket, ZERO) + chance
    return Sides(outcome_distribution(case.sample, case.updates, case.weights).masses, chances)
