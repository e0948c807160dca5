"""Check each update of a run, and each replacement of its pocket, against `Training.step`."""

from bisect import bisect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from statistics import mode
from typing import NamedTuple

import numpy as np

from learnlaws.course.grade import Criterion
from learnlaws.course.interpretation import Interpretation
from learnlaws.course.watching.instrument import Site
from learnlaws.course.watching.trace import Value
from learnlaws.course.watching.values import Vector
from learnlaws.definitions.perceptron import update
from learnlaws.definitions.pocket import Step
from learnlaws.exact.numbers import Number
from learnlaws.laws.pocket.results import show
from learnlaws.solvers.training import AmbiguousSign, FloatTraining, fractions

ALIASED = "aliased pocket"
WORSE = "the pocket is replaced by a worse vector"
NOT_KEPT = "a better vector is not kept"
TIE = "the pocket is replaced on a tie"
NOT_FIRST = "the start is not the first pocket"
NO_BIAS = "w has no bias"
MOST_STEPS = 300
"""Of a longer run, only the length and the end are judged."""


class Mistake(NamedTuple):
    """What was `seen` at this place and update. Update 0 stands for the run as a whole."""

    criterion: Criterion
    name: str
    place: str
    update: int
    seen: str

    def __str__(self) -> str:
        return f"{self.place}{f', update {self.update}' * bool(self.update)}: {self.seen}"


class CheckedRun:
    """A run under its first interpretation. `views` has it under each one, this included.

    `weigh` gives the weight of an example, and `budget` is what our call passed, if we made one.
    """

    def __init__(
        self,
        found: Sequence[Interpretation],
        weigh: Callable[[Vector, int], float],
        budget: int | None,
    ) -> None:
        self.data, self.run, self.budget, self._weigh = found[0], found[0].run, budget, weigh
        self.views = [self, *(CheckedRun([each], weigh, budget) for each in found[1:])]
        self.step_size = mode(float(f"{abs(factor):.5g}") for factor in self.data.factors)
        self.definition = cache(self._definition)
        self._weights = [copies * weigh(*each) for each, copies in self.data.examples.items()]

    @cached_property
    def row_weights(self) -> "np.typing.NDArray[np.float64]":
        """The weight of each row."""
        rows = zip(self.data.X.tolist(), self.data.y.tolist(), strict=True)
        return np.array([self._weigh(x, y) for x, y in rows], float)

    @property
    def is_separated(self) -> bool:
        """Whether the last vector has no mistake left."""
        return all(view.data.margins(view.data.after[-1]).min() > 0 for view in self.views)

    @property
    def has_mistakes_left(self) -> bool:
        """Whether it has one under any rule for sign(0)."""
        return all(view.data.margins(view.data.after[-1]).min() < 0 for view in self.views)

    @property
    def is_decided(self) -> bool:
        """Whether the error of each of its vectors is beyond doubt."""
        return len(self.views) == 1 and len(self.definition(-1, True)) == len(self.run.vectors)

    def rate(self, error: Number) -> float:
        """An error of the definition, per unit of weight."""
        return float(error) * len(self._weights) / sum(self._weights)

    def _definition(self, sign_of_zero: int, has_first_pocket: bool) -> list[Step]:
        """Its steps through the program's own vectors, up to one whose error rounding decides.

        Each step starts from the vector that it turns into the program's, bit for bit.
        `update_mistake` checks that the program started from there too.
        """
        data, steps = self.data, []
        X, y = zip(*data.examples, strict=True)
        start, rows = data.before[0].tolist(), {each: n for n, each in enumerate(data.examples)}
        training = FloatTraining(
            X, y, self._weights, start=start, step_size=self.step_size, sign_of_zero=sign_of_zero
        )
        with suppress(AmbiguousSign):
            steps.append(training.start())
            if not has_first_pocket:
                steps[0] = replace(steps[0], pocket_error=Fraction(sum(self._weights) + 1))
            for n, after in enumerate(data.after[:MOST_STEPS].tolist()):
                x, label = training.sample[row := rows[data.example(n)]]
                before = update(fractions(after), x, -training.step_size * label)
                steps.append(training.step(replace(steps[-1], w=before), row))
        return steps

    @cached_property
    def update_mistake(self) -> Mistake | None:
        """The first update that is not w + η y (1, x), for a mistake of the running w."""
        for n, each in enumerate(self.run.updates[:MOST_STEPS]):
            if found := self._wrong_update(n):
                criterion: Criterion = "halting" if "no mistake left" in found[0] else "update"
                return Mistake(criterion, found[0], each.site.place, n + 1, found[1])
        what = (
            f"w has an entry for each of the {len(each.after)} features, and no bias moves with it"
        )
        return None if self.data.has_bias else Mistake("update", NO_BIAS, each.site.place, 0, what)

    def _wrong_update(self, n: int) -> tuple[str, str] | None:
        data, (x, y) = self.data, self.data.example(n)
        margins, factor = data.margins(data.before[n]), data.factors[n]
        margin, step = margins[data.rows[n]], factor * y * np.r_[data.has_bias, x]
        move = data.after[n] - data.before[n]
        if n and self.run.updates[n].before != self.run.vectors[n]:
            return "an update is undone", (
                f"it starts from {show(self.run.updates[n].before)}, "
                f"and not from the result of update {n}, {show(self.run.vectors[n])}"
            )
        if factor < 0:
            return "the update has the wrong sign", "y (1, x) is subtracted from w"
        if margins.min() > 0:
            return "updates with no mistake left", "w classifies every row correctly"
        if margin > 0:
            return "updates on a row that is no mistake", (
                f"the row has the label {y:+} and the score {y * margin:+.3g}"
            )
        # (y - sign(score)) x is half as large at a score of 0, where numpy's sign is 0.
        if min(abs(factor / self.step_size - size) for size in (1, 1 if margin else 0.5)) > 1e-3:
            return "the step size varies", f"it is {factor:.4g} here, and else {self.step_size:g}"
        if np.abs(move - step).max() > 1e-3 * np.abs(step).max():
            return "some entries of w are updated wrongly", (
                f"w, bias first, moves by {show(tuple(move))}, "
                f"where η y (1, x) is {show(tuple(step))}"
            )
        return None

    def indices_of(self, value: Vector) -> list[int]:
        """When the running vector had this value, with or without its separate bias."""
        forms = (value, value[1:], value[:-1]) if self.data.bias else (value,)
        return [n for each in forms for n in self.run.indices.get(each, ())]

    def uses(self, vector: Vector) -> list[Site]:
        """The statements after the loop that read a variable which ended with this vector."""
        held = {
            each.site.name: each.value for each in self.run.values if self.indices_of(each.value)
        }
        names = {
            name
            for name, value in held.items()
            if {*self.indices_of(value)} & {*self.indices_of(vector)}
        }
        return [site for _, site in self.run.afterwards if site.reads & names]

    @cached_property
    def taken(self) -> list[tuple[Value, int]]:
        """Each value of the running vector that the pocket took, with the updates made by then.

        Without a variable for it, the pocket may be one earlier vector that is returned.
        """
        run, times = self.run, [each.time for each in self.run.updates]
        if not run.choices:
            found = {each.value: each for each in run.returned if self.indices_of(each.value)}
            found.pop(run.vectors[-1], None)
            return [(each, len(times)) for each in found.values() if len(found) == 1]
        later = {time for time, site in run.afterwards if site in run.choices}
        own = (each for each in run.trace.values if each.site.name == run.pocket)
        values = (
            each for each in own if times[0] <= each.time <= run.loop.end or each.time in later
        )
        return [(each, bisect(times, each.time)) for each in values if self.indices_of(each.value)]

    def replacement_mistakes(
        self, sign_of_zero: int, has_first_pocket: bool = True
    ) -> list[Mistake]:
        """Up to the first that is no slip at a tie or at the start.

        The program may take a vector late, or pass over one that a later one beats.
        """
        run, held, found = self.run, 0, list[Mistake]()
        steps = self.definition(sign_of_zero, has_first_pocket)
        for value, made in self.taken:
            indices = [n for n in self.indices_of(value.value) if n <= made]
            if not indices or max(indices) >= len(steps):
                return found
            if not (right := [n for n in indices if n == held or steps[n].pocket == steps[n].w]):
                found.append(self._misreplaced(steps, held, max(indices), value, made))
                if found[-1].name == NOT_FIRST:
                    return found + self.replacement_mistakes(sign_of_zero, False)
                if found[-1].name != TIE:
                    return found
            held = (right or indices)[-1]
        # A last update that is never compared counts against the budget.
        last = max(held, len(run.updates) - (not run.is_complete or not run.was_compared(-1)))
        if last < len(steps) and steps[last].pocket_error < steps[held].error:
            site = (run.choices[0].guard if run.choices else None) or run.loop.site
            found.append(self._not_kept(steps[: last + 1], held, site.place))
        return found

    def _misreplaced(
        self, steps: list[Step], held: int, new: int, value: Value, made: int
    ) -> Mistake:
        if steps[new].error < steps[held].error:
            return self._not_kept(steps[: new + 1], new, value.site.place)
        old, error = (f"{self.rate(steps[n].error):.3g}" for n in (held, new))
        name, what = WORSE, f"the pocket (error {old}) was replaced by a vector with error {error}"
        if value.is_alias:
            name, what = ALIASED, f"{what}, since it is the same array as w: copy it"
        elif steps[new].error == steps[held].error:
            name, what = TIE, f"the pocket (error {old}) was replaced by a vector that is no better"
        elif (held, new) == (0, 1):
            name, what = (
                NOT_FIRST,
                f"the start has error {old}, but the pocket took a vector with error {error}",
            )
        return Mistake("replacement", name, value.site.place, made, what)

    def _not_kept(self, steps: list[Step], held: int, place: str) -> Mistake:
        best = next(n for n, step in enumerate(steps) if step.w == steps[-1].pocket)
        error, kept = (f"{self.rate(steps[n].error):.3g}" for n in (best, held))
        other = "a later one that is no better" if error == kept else f"one with error {kept}"
        what = f"the new vector has error {error}, but the pocket keeps {other}"
        return Mistake("replacement", NOT_KEPT, place, best, what)
