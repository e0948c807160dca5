"""Why a weight law does not apply to a subject."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from learnlaws.laws import aims, rewrites
from learnlaws.laws.aims import Layout
from learnlaws.laws.rewrites import Rewrite
from learnlaws.laws.rows import Rows
from learnlaws.verify.weighing.answers import widest_gap
from learnlaws.verify.weighing.asker import Asker
from learnlaws.verify.weighing.probing import probe


def reason_to_skip(asker: Asker, law: Rewrite, layout: Layout, tables: Sequence[Rows]) -> str:
    """Empty if the law applies. `layout` is one that the subject takes, and so are `tables`."""
    if not asker.weight_keyword:
        return "the subject takes no weights"
    if law is rewrites.UNIT and asker.requires_weights:
        return "the subject cannot be called without weights"
    if law is rewrites.SCALE and not _is_normalised(asker, [probe(layout), *tables]):
        return "not normalised: repeating all the rows changes the answer"
    if law is rewrites.CLASS:
        return _why_no_class_weights(asker, probe(layout))
    return ""


def _is_normalised(asker: Asker, tables: Sequence[Rows]) -> bool:
    """Judged without weights, so that a fault in the weights cannot excuse itself."""
    for rows in tables:
        for times in (2, 25) if len(rows) <= 4 else (3,):
            once = asker.ask(rows.unweighted())
            again = asker.ask(rows.weighted([times] * len(rows)).repeated())
            if widest_gap(once, again).relative > asker.tolerance(once, again).same / 10:
                return False
    return True


def _why_no_class_weights(asker: Asker, rows: Rows) -> str:
    if not asker.has_class_weights or not isinstance(rows.truth[0], int | str):
        return "the subject has no class weights to set"
    weighed = aims.with_class_weights(Random(0), {}, rows)
    answer = asker.ask(weighed)
    if answer.failure and answer.failure.sort == "refused":
        return f"given class weights, the subject {answer.failure.what}"
    plain = asker.ask(replace(weighed, class_weights={}))
    if asker.subject.target.command and answer.values == plain.values:
        return "the program does not read class_weight"
    return ""
