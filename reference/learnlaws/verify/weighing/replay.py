"""Judge a weighted subject again on one saved input."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from learnlaws.laws.rows import Rows
from learnlaws.verify.engine import Check
from learnlaws.verify.kind import Options
from learnlaws.verify.subject import Subject
from learnlaws.verify.weighing import checks, exact
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.claims import LARGE, MATCHES, REWRITES, UNMODIFIED
from learnlaws.verify.weighing.judge import Judge


def replay(
    kind: Callable[..., Asker],
    subject: Subject,
    options: Options,
    law: str,
    saved: Mapping[str, Any],
) -> Check:
    asker = kind(subject, saved["seed"], saved.get("whole_weights", False))
    judge = Judge(asker, min(saved.get("draws", 8), 100))
    definition = exact.read_definition(options.matches, asker.kind) if options.matches else None
    if law == LARGE and definition:
        from learnlaws.verify.weighing.large import Large

        return Large(asker, definition).replay(saved)
    columns = [name for name in ("X", "y", "y_true", "y_pred", "values") if name in saved]
    cases = [Rows.from_json(saved, columns)]
    if law == MATCHES and definition:
        return Check(cases, partial(checks.judge_match, judge, definition))
    if law == UNMODIFIED:
        return Check(cases, partial(checks.judge_arguments, asker))
    return Check(cases, partial(checks.judge_rewrite, judge, REWRITES[law], lambda: None))
