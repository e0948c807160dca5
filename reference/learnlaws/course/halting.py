"""How a training loop ends when no mistake is left."""

from collections.abc import Iterator, Sequence

from learnlaws.course.steps import CheckedRun, Mistake
from learnlaws.course.watching.stubs import Missing

NONE_LEFT = "w has no mistake left, and"


def judge_halting(runs: Sequence[CheckedRun], keeps_pocket: bool) -> Iterator[Mistake | None]:
    """For each run that shows it: what went wrong, if anything."""
    returns = any(len(value.value) > 1 for each in runs for value in each.run.returned)
    for each in runs:
        run, place = each.run, each.run.loop.site.place
        if not each.is_separated:
            if keeps_pocket or not _stops_after_one_pass(each):
                continue
            name, what = "stops too early", "it stops after one pass, with mistakes left"
        elif run.loop.outcome == "endless" and run.trace.endless:
            name, what = "never halts on separable data", f"{NONE_LEFT} this loop never ends"
            place = run.trace.endless.place
        elif run.error and not isinstance(run.error.exception, Missing | SystemExit | MemoryError):
            name, what = (
                "crashes when no mistake is left",
                f"{NONE_LEFT} it raises {run.error.what}",
            )
            place = run.error.places[-1]
        elif run.is_complete and returns and run.returns_nothing:
            name, what = "returns nothing on separable data", f"{NONE_LEFT} it returns nothing"
        else:
            yield from [None] * run.is_complete
            continue
        yield Mistake("halting", name, place, len(run.updates), what)


def _stops_after_one_pass(each: CheckedRun) -> bool:
    passes = [loop.turns for loop in {update.loops[-1] for update in each.run.updates}]
    is_one_pass = passes == [len(each.data.y)] and each.run.loop.turns == 1
    return is_one_pass and each.run.is_complete and each.has_mistakes_left
