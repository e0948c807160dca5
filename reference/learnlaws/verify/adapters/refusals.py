"""When a subject fails on a table, test whether the table is outside its domain."""

from dataclasses import dataclass, replace

from learnlaws.laws.cases import tables
from learnlaws.laws.cases.rows import DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.failures import Failure
from learnlaws.verify.adapters.probing import Ask, easy_table

ANY_WEIGHTS = "weights"


@dataclass(frozen=True)
class Refusals:
    """Probes on one accepted `schema`. If `keyword_is_guessed`, the weights go into **kwargs."""

    ask: Ask
    schema: Schema
    keyword_is_guessed: bool

    def excuse(self, rows: Rows, failure: Failure) -> str:
        """Return why this failure is not a fault, if an experiment shows that; otherwise ""."""
        if failure.needs_restart:
            return "it was too slow" if failure.category == "hung" and len(rows) > 300 else ""
        if failure.is_out_of_memory and len(rows) > 300:
            return "it ran out of memory"
        if rows.form not in (DataForm.PLAIN, DataForm.MASKED, DataForm.MERGED, DataForm.READ):
            is_silent = failure.category == "undefined" and not self.ask(rows.plain()).failure
            return "" if is_silent else "it gave no answer in the other form"
        if rows.batches and not self.ask(rows.plain()).failure:
            return "it refuses such a batch" if failure.category == "refused" else ""
        outside = "the rows are outside its domain"
        if not rows.is_weighted:
            return "" if failure.category == "crashed" else outside
        if self.ask(rows.unweighted()).failure and not _blames_zero_weight_row(rows, failure):
            return outside
        tags = [ANY_WEIGHTS, *tables.weight_tags(rows)]
        refused, otherwise = filter(self.refuses, tags), ""
        if self.refuses(ANY_WEIGHTS):  # The easy tables may be too small for it, so use these rows.
            light = rows.plain().unweighted().weighted(1.0 + n % 3 for n in range(len(rows)))
            refused = filter(lambda tag: self.ask(_with_weights(light, tag, 0)).failure, tags)
            otherwise = outside
        return next((f"it refuses every table with {tag}" for tag in refused), otherwise)

    def refuses(self, tag: str) -> bool:
        """True if it refuses even easy tables that have weights with this tag."""
        # Any kind of exception counts for fractions in integer-only code, for running out of memory
        # on copies, and for a keyword that we guessed.
        is_unwanted = tag == ANY_WEIGHTS and self.keyword_is_guessed
        any_way = tag in (tables.FRACTIONS, tables.HUGE) or is_unwanted
        for variant, size in enumerate((15, 15, 3, 2, *[331] * (tag == tables.ZERO_WEIGHT))):
            rows = easy_table(self.schema, variant, size)
            if size != 15 and self.ask(rows.unweighted()).failure:
                continue
            failure = self.ask(_with_weights(rows, tag, 5 * variant % size)).failure
            if not failure or failure.category == "undefined":
                return False
            # Arrays were our choice. It may be written for another container.
            wants_other_type = tag == ANY_WEIGHTS and failure.rejects_array
            if failure.needs_restart or not (
                any_way or wants_other_type or failure.category == "refused"
            ):
                return tag == tables.HUGE
        return True


def _with_weights(rows: Rows, tag: str, position: int) -> Rows:
    if tag == tables.FRACTIONS:
        return rows.weighted(w * (0.45 + n / 97) for n, w in enumerate(rows.row_weights))
    if tag == tables.ZERO_WEIGHT:
        return rows.weighted(w * (n != position) for n, w in enumerate(rows.row_weights))
    return replace(rows, factor={tables.TINY: 1e-13, tables.HUGE: 1e15}.get(tag, 1))


def _blames_zero_weight_row(rows: Rows, failure: Failure) -> bool:
    """True if a zero-weight row with an ordinary value, such as 0, may have caused the failure.

    Such a row is outside the domain only if it has an outlier or a NaN, or is explicitly refused.
    """
    tags = tables.Tables().tags(rows)
    is_ordinary = not tags & {tables.OUTLIERS, tables.MISSING}
    return tables.ZERO_WEIGHT in tags and is_ordinary and failure.category != "refused"
