"""Judge all the runs of one training loop, by each criterion but the budget."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from learnlaws.course.budget import judge_budget
from learnlaws.course.grade import Criterion
from learnlaws.course.steps import (
    ALIASED,
    NO_BIAS,
    NOT_FIRST,
    NOT_KEPT,
    NOT_RESET,
    TIE,
    WORSE,
    CheckedRun,
    Mistake,
)
from learnlaws.course.watching.stubs import Missing
from learnlaws.laws.pocket.outcomes import same_direction
from learnlaws.laws.pocket.subject import SIGNS

FALSE_ALARM_RATE = 1e-6
LAST = "the result is the last vector, not the pocket"


@dataclass
class Assessment:
    """A criterion that is not in `seen` is unseen. `doubt` says why it cannot pass as it is."""

    mistakes: list[Mistake] = field(default_factory=list)
    seen: set[Criterion] = field(default_factory=set)
    sign_of_zero: int = -1
    doubt: str = ""

    @property
    def keeps_pocket(self) -> bool:
        """False for plain PLA."""
        return "replacement" in self.seen

    def has(self, name: str) -> bool:
        """Whether it made this mistake."""
        return any(each.name == name for each in self.mistakes)

    def add(self, mistake: Mistake | None) -> None:
        """Only the first of each name is kept."""
        if mistake and not self.has(mistake.name):
            self.mistakes.append(mistake)
            self.seen.add(mistake.criterion)


def assess(runs: Sequence[CheckedRun], asked: Sequence[int], *, is_random: bool) -> Assessment:
    """`asked` are the budgets that the assignment set, if the teacher gave them."""
    labels = {each.data.example(0)[1] for each in runs if not each.data.before[0].any()}
    # From w = 0, the mistakes are the examples whose label is not sign(0).
    found = Assessment(seen={"update"}, sign_of_zero=-labels.pop() if len(labels) == 1 else 0)
    long = [each for each in runs if len(each.run.updates) >= 3]  # Fewer fit other data by chance.
    wrong = (each for each in long if all(view.update_mistake for view in each.views))
    firsts = [each.update_mistake for each in wrong if each.update_mistake]
    for first in [each for each in firsts if each.name == NOT_RESET] or firsts:
        found.add(first if all(m.criterion != first.criterion for m in found.mistakes) else None)
    if is_random and not found.mistakes:
        found.add(_wrong_draws(long))
    is_step_right = all(each.name == NO_BIAS for each in found.mistakes)
    if not found.has(NOT_RESET):
        _judge_replacement([each for each in long if each.is_pocket_known], found)
    if found.keeps_pocket:
        _judge_result(long, found)
    if found.keeps_pocket and is_step_right:
        is_seen, mistake = judge_budget(runs, asked)
        found.seen |= {"budget"} if is_seen else set()
        found.add(mistake)
    for mistake in _halting(runs, found.keeps_pocket):
        found.seen.add("halting")
        found.add(mistake)
    return found


def _wrong_draws(runs: Sequence[CheckedRun]) -> Mistake | None:
    """A likelihood ratio test of P(row) ∝ weight against ∝ √weight; see Ville's inequality."""
    log_ratio, drawn, expected = 0.0, 0, 0.0
    for each in (each for each in runs if len(each.views) == 1 and np.ptp(each.row_weights)):
        for before, row in zip(each.data.before, each.data.rows, strict=True):
            if (margins := each.data.margins(before)).all() and margins[row] < 0:
                weight, wrong = each.row_weights[row], each.row_weights[margins < 0]
                log_ratio += math.log(wrong.sum() / np.sqrt(wrong).sum() / math.sqrt(weight))
                drawn += weight < wrong.mean()
                expected += wrong[wrong < wrong.mean()].sum() / wrong.sum()
    if log_ratio < -math.log(FALSE_ALARM_RATE):
        return None
    what = f"{drawn} updates were on the lighter mistakes, where their weights give {expected:.0f}"
    place = runs[0].run.updates[0].site.place
    return Mistake("update", "mistakes are not drawn by their weights", place, 0, what)


def _judge_replacement(runs: Sequence[CheckedRun], found: Assessment) -> None:
    """It passes if one rule for sign(0), in its count of errors, explains every run."""
    if runs and not runs[0].run.choices:
        if _keeps_least_error(runs):
            found.seen |= {"replacement", "result"}
            return
        runs = [each for each in runs if each.taken]
    by_sign: dict[int, list[Mistake]] = {}
    for sign in dict.fromkeys([found.sign_of_zero, *SIGNS]) if runs else ():
        found.seen.add("replacement")
        wrong = (e for e in runs if all(view.replacement_mistakes(sign) for view in e.views))
        by_sign[sign] = [mistake for each in wrong for mistake in each.replacement_mistakes(sign)]
        if not by_sign[sign]:
            return
    # A slip is named only if no graver mistake, which would look like it now and then, was seen.
    counts = Counter(mistake for each in by_sign.values() for mistake in set(each))
    every = by_sign.get(found.sign_of_zero, [])
    certain = [each for each in every if counts[each] == len(SIGNS)]
    grave = [m for name in (ALIASED, WORSE, NOT_KEPT) for m in certain or every if m.name == name]
    if any(each.name == NOT_FIRST for each in every):  # That explains a tie with the start too.
        every = [each for each in every if (each.name, each.update) != (TIE, 1)]
    for mistake in grave[:1] or [each for each in every if each in certain] or every:
        found.add(mistake)


def _keeps_least_error(runs: Sequence[CheckedRun]) -> bool:
    """Whether it gives the pocket's error and no vector: as a count, a rate or an accuracy."""
    runs = [each for each in runs if each.run.is_complete and each.is_decided]
    if not runs or any(each.uses(each.run.vectors[-1]) for each in runs):
        return False
    for sign in SIGNS:
        names, is_telling = {value.name for value in runs[0].run.values}, False
        for each in runs:
            last = each.definition(sign, True)[-1]
            rates = np.array([each.rate(last.pocket_error), 1 - each.rate(last.pocket_error)])
            forms = np.outer(rates, [1, 100, len(each.data.y)])
            held = {value.name: value.value for value in each.run.values if len(value.value) == 1}
            read = {name for _, site in each.run.afterwards for name in site.reads}
            names &= {name for name in read & held.keys() if np.isclose(forms, held[name]).any()}
            is_telling |= last.error > last.pocket_error
        if names and is_telling:
            return True
    return False


def _judge_result(runs: Sequence[CheckedRun], found: Assessment) -> None:
    """Which vector is used after the loop? One run that uses the pocket excuses a mode that does
    not, since the homework also asks for the last vector.
    """
    mistake = None
    for each in (each for each in runs if each.taken and not each.run.error):
        run, pocket, last = each.run, each.taken[-1][0].value, each.run.vectors[-1]
        if not run.choices:
            found.seen.add("result")
        if not run.choices or len(run.updates) in each.indices_of(pocket):
            continue
        returned = [value for value in run.returned if len(value.value) == len(pocket)]
        opposite = [v for v in returned if same_direction(v.value, tuple(-a for a in pocket))]
        gives_last = [v.value for v in returned if v.value in (pocket, last)] == [last]
        guards = {site.guard for site in run.choices}
        its_errors = {value.site.name for value in run.values if value.site.guard in guards}
        uses, uses_last = each.uses(pocket), each.uses(last)
        if {pocket, last} <= {value.value for value in returned} and len(uses_last) > 1:
            uses, uses_last = uses[1:], uses_last[1:]  # It returns both, and its caller decides.
        read = {name for _, site in run.afterwards for name in site.reads}
        curves = {
            v.site.name for v in run.values if v.site.kind == "entry" and run.pocket in v.site.reads
        }
        if opposite and any(pocket):
            what = "it returns a negative multiple of the pocket, which predicts the opposite"
            found.add(Mistake("result", "the sign is flipped", opposite[0].site.place, 0, what))
        elif uses and gives_last and all(site.function == run.loop.site.function for site in uses):
            found.doubt = (
                f"{returned[0].site.place} returns the last vector, but the pocket is used too: "
                "see which of them the assignment asks for"
            )
        elif uses or curves & read or (its_errors & read and not uses_last and not returned):
            found.seen.add("result")
        elif uses_last:
            what = "the last vector is used after training, and the pocket is not"
            mistake = mistake or Mistake("result", LAST, uses_last[0].place, 0, what)
        elif returned and returned[0].name.endswith("return") and not run.pocket.startswith("."):
            what = "it returns a vector that is not the pocket, and never uses the pocket"
            mistake = Mistake(
                "result", "the result is not the pocket", returned[0].site.place, 0, what
            )
    if "result" in found.seen:
        found.doubt = ""
    else:
        found.add(mistake)


def _halting(runs: Sequence[CheckedRun], keeps_pocket: bool) -> Iterator[Mistake | None]:
    """For each run that shows how the loop ends on separable data: what went wrong, if anything."""
    returns = any(len(value.value) > 1 for each in runs for value in each.run.returned)
    for each in runs:
        run, made = each.run, len(each.run.updates)
        if not each.is_separated:
            passes = {update.loops[-1] for update in run.updates}
            is_one_pass = [loop.turns for loop in passes] == [
                len(each.data.y)
            ] and run.loop.turns == 1
            if is_one_pass and not keeps_pocket and run.is_complete and each.has_mistakes_left:
                what = "it stops after one pass over the data, with mistakes left"
                yield Mistake("halting", "stops too early", run.loop.site.place, made, what)
        elif run.loop.outcome == "endless" and run.trace.endless:
            what = "w has no mistake left, and this loop never ends"
            name = "never halts on separable data"
            yield Mistake("halting", name, run.trace.endless.place, made, what)
        elif run.error and not isinstance(run.error.exception, Missing | SystemExit | MemoryError):
            what = f"w has no mistake left, and it raises {run.error.what}"
            name = "crashes when no mistake is left"
            yield Mistake("halting", name, run.error.places[-1], made, what)
        elif run.is_complete and returns and run.returns_nothing:
            what = "w has no mistake left, and the function then returns nothing"
            yield Mistake(
                "halting", "returns nothing on separable data", run.loop.site.place, made, what
            )
        elif run.is_complete:
            yield None
