"""When a subject fails on a table, test whether the table is outside its domain."""

from dataclasses import dataclass, replace

from learnlaws.laws.cases import tables
from learnlaws.laws.cases.rows import Form, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.failures import Failure
from learnlaws.verify.adapters.probing import Ask, easy_table

ANY_WEIGHTS = "weights"
NOT_FOR_ARRAYS = "AttributeError: 'numpy.ndarray' object has no attribute"


@dataclass(frozen=True)
class Refusals:
    """Probes on one accepted `schema`. If `keyword_is_guessed`, the weights go into **kwargs."""

    ask: Ask
    schema: Schema
    keyword_is_guessed: bool

    def excuse(self, rows: Rows, failure: Failure) -> str:
        """Return why this failure is not a fault, if an experiment shows that; otherwise ""."""
        if failure.is_lost:
            return "it was too slow" if failure.sort == "hung" and len(rows) > 300 else ""
        if failure.is_out_of_memory and len(rows) > 300:
            return "it ran out of memory"
        if rows.form not in (Form.PLAIN, Form.MASKED, Form.MERGED, Form.READ):
            is_silent = failure.sort == "undefined" and not self.ask(rows.plain()).failure
            return "" if is_silent else "it gave no answer in the other form"
        if rows.batches and not self.ask(rows.plain()).failure:
            return "it refuses such a batch" if failure.sort == "refused" else ""
        outside = "the rows are outside its domain"
        if not rows.is_weighted:
            return "" if failure.sort == "crashed" else outside
        if self.ask(rows.unweighted()).failure and not _blames_zero_weight_row(rows, failure):
            return outside
        sorts = [ANY_WEIGHTS, *tables.sorts_of_weights(rows)]
        refused, otherwise = filter(self.refuses, sorts), ""
        if self.refuses(ANY_WEIGHTS):  # The easy tables may be too small for it, so use these rows.
            light = rows.plain().unweighted().weighted(1.0 + n % 3 for n in range(len(rows)))
            refused = filter(lambda sort: self.ask(_with_weights(light, sort, 0)).failure, sorts)
            otherwise = outside
        return next((f"it refuses every table with {sort}" for sort in refused), otherwise)

    def refuses(self, sort: str) -> bool:
        """True if it refuses even easy tables that have weights with this tag."""
        # Any kind of exception counts for fractions in integer-only code, for running out of memory
        # on copies, and for a keyword that we guessed.
        is_unwanted = sort == ANY_WEIGHTS and self.keyword_is_guessed
        any_way = sort in (tables.FRACTIONS, tables.HUGE) or is_unwanted
        for variant, size in enumerate((15, 15, 3, 2, *[331] * (sort == tables.ZERO_WEIGHT))):
            rows = easy_table(self.schema, variant, size)
            if size != 15 and self.ask(rows.unweighted()).failure:
                continue
            failure = self.ask(_with_weights(rows, sort, 5 * variant % size)).failure
            if not failure or failure.sort == "undefined":
                return False
            # Arrays were our choice. It may be written for another container.
            wants_other_type = sort == ANY_WEIGHTS and NOT_FOR_ARRAYS in failure.what
            if failure.is_lost or not (any_way or wants_other_type or failure.sort == "refused"):
                return sort == tables.HUGE
        return True


def _with_weights(rows: Rows, sort: str, position: int) -> Rows:
    if sort == tables.FRACTIONS:
        return rows.weighted(w * (0.45 + n / 97) for n, w in enumerate(rows.row_weights))
    if sort == tables.ZERO_WEIGHT:
        return rows.weighted(w * (n != position) for n, w in enumerate(rows.row_weights))
    return replace(rows, factor={tables.TINY: 1e-13, tables.HUGE: 1e15}.get(sort, 1))


def _blames_zero_weight_row(rows: Rows, failure: Failure) -> bool:
    """True if a zero-weight row with an ordinary value, such as 0, may have caused the failure.

    Such a row is outside the domain only if it has an outlier or a NaN, or is explicitly refused.
    """
    sorts = tables.Tables().sorts(rows)
    is_ordinary = not sorts & {tables.OUTLIERS, tables.MISSING}
    return tables.ZERO_WEIGHT in sorts and is_ordinary and failure.sort != "refused"
