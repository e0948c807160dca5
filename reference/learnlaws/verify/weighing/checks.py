"""How each law judges one case."""

from collections.abc import Callable
from dataclasses import replace

from learnlaws.laws.rewrites import ORDER, SCALE, UNIT, Rewrite
from learnlaws.laws.rows import Rows
from learnlaws.verify.engine import Outcome, Seen, Violation, unanswered
from learnlaws.verify.results import Counterexample, rounded
from learnlaws.verify.subject import Failure, Reply
from learnlaws.verify.weighing.answers import FAILS, Answer, Spot, widest_gap
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.exact import Definition
from learnlaws.verify.weighing.judge import NOISE, Judge
from learnlaws.verify.weighing.noise import Shakes, Side, is_unsteady
from learnlaws.verify.weighing.writeup import case_json, case_table, write_up

BOTH_VALID = "Both answers are valid: this is a tie, and the subject's convention is inconsistent."
A_TIE = (
    "This is a tie (a tiny change of the weights moves the answer), so both answers may be "
    "valid; the subject's convention is inconsistent."
)


def judge_rewrite(
    judge: Judge, law: Rewrite, known: Callable[[], Definition | None], rows: Rows, thorough: bool
) -> Outcome:
    """`known` gives the definition that the subject computes, if there is one."""
    if not law.applies(rows):
        return Seen("undefined", "the law did not apply")
    asker = judge.asker
    left, right = Side(asker.ask, rows), Side(asker.ask, law.rewrite(rows))
    # Jitter hides a convention that differs between the sides, which is a true fault of a plain
    # function and of unit weights.
    shakes = Shakes(
        weights=asker.is_fitted and law is not UNIT,
        values=True,
        scale=not asker.is_fitted,
        order=asker.is_fitted and law is not ORDER,
        seed=True,
    )
    found = judge.compare(left, right, law.contrast(rows), shakes, thorough)
    if isinstance(found, Seen):
        return found

    if law is SCALE and found.gap.feature.label and not _copies_agree(asker, rows):
        return Seen("undefined", "the subject was not shown to be normalised")

    def moves(shakes: Shakes) -> bool:
        return found.gap.feature != FAILS and is_unsteady([left, right], found.gap, shakes, 8)

    is_tie = not asker.is_fitted and moves(Shakes(weights=True))
    if is_tie and found.draws == 1 and moves(Shakes(order=True)):
        return NOISE  # Giving a tie to whichever row comes first is a convention like any other.

    def describe() -> Counterexample:
        example = write_up(asker, left, right, found, law.names)
        if found.gap.feature == FAILS:
            return example
        if definition := known():
            both_valid = all(is_right(asker, definition, side.rows) for side in (left, right))
            exact = definition.show(rows) if not rows.class_weights else None
            return replace(example, exact=exact, note=BOTH_VALID if both_valid else "")
        tie = not shakes.weights and moves(Shakes(weights=True))
        return replace(example, note=A_TIE if tie else "")

    return Violation(describe)


def _copies_agree(asker: Asker, rows: Rows) -> bool:
    """A regulariser seldom moves a predicted label, so ask again on this very table."""
    if rows.factor % 1 or sum(rows.row_weights) > 1000:
        return False
    scaled, plain = (asker.ask(side.repeated()) for side in (rows, SCALE.rewrite(rows)))
    return widest_gap(scaled, plain).relative <= asker.tolerance(scaled, plain).same


def judge_match(judge: Judge, definition: Definition, rows: Rows, thorough: bool) -> Outcome:
    asker = judge.asker
    if (
        definition.name.startswith("costs")
        and "y_pred" not in rows.columns
        and min(rows.truth) == 1
    ):
        return Seen("undefined", "there was nobody to reject")
    left, right = _against(asker, definition, rows)
    shakes = Shakes(weights=asker.is_fitted, values=True, order=asker.is_fitted, seed=True)
    found = judge.compare(left, right, None, shakes, thorough)
    if isinstance(found, Seen):
        return found

    def describe() -> Counterexample:
        example = write_up(asker, left, right, found, ("got", definition.name))
        return replace(example, expected=definition.show(rows), exact=definition.show(rows))

    return Violation(describe)


def judge_arguments(asker: Asker, rows: Rows, thorough: bool) -> Outcome:
    answer = asker.ask(rows)
    if answer.failure:
        return unanswered(answer.failure)
    if not answer.reply.modified:
        return Seen("agreed")
    name, (before, after) = next(iter(answer.reply.modified.items()))
    return Violation(
        lambda: Counterexample(
            rows=len(rows),
            input=case_json(asker, rows),
            got=rounded(after),
            expected=rounded(before),
            names=("after the call", "before"),
            table=case_table(rows),
            question=f"the argument {name}",
            reproduce=asker.watching_snippet(rows, name),
        )
    )


def is_right(asker: Asker, definition: Definition, rows: Rows) -> bool:
    found = Judge(asker, draws=2).compare(*_against(asker, definition, rows), None, Shakes(), False)
    return found == Seen("agreed")


def _against(asker: Asker, definition: Definition, rows: Rows) -> tuple[Side, Side]:
    """The subject's one answer, and the right answer that is nearest to it."""
    spot = Spot("predict", (0,)) if asker.is_fitted else Spot("value")

    def given(rows: Rows, draw: int) -> Answer:
        answer = asker.ask(rows, draw)
        if answer.failure or spot in answer.values:
            return replace(answer, ties=frozenset())
        wrong_shape = f"returned {rounded(answer.reply.result)}, not one value"
        return Answer(answer.reply, failure=Failure("faulted", wrong_shape))

    def exact(rows: Rows, draw: int) -> Answer:
        nearest = definition.nearest(rows, given(rows, draw).values.get(spot, ""))
        return Answer(Reply(nearest), {spot: nearest})

    return Side(given, rows), Side(exact, rows)
