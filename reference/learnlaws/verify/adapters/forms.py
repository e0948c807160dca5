"""Other containers and dtypes for a table: their source, and which ones a subject accepts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from learnlaws.laws.cases.rows import SEVERAL_OUTPUTS, WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.cases.schemas import Schema
from learnlaws.laws.cases.tables import with_nan
from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.probing import Ask, easy_table
from learnlaws.verify.judge.answers import gaps
from learnlaws.verify.subject.signature import Signature

IMPORTS = {DataForm.PANDAS: "import pandas as pd", DataForm.SPARSE: "import scipy.sparse"}
MASKED_VALUE = 50.0
_DTYPES = {DataForm.BOOLEAN: "bool", DataForm.INTEGER: "int", DataForm.FLOAT32: "np.float32"}
_CONTAINERS = re.compile(r"(?i)list|array.?like|sequence|iterable|series|frame|pandas")
_CONVERSIONS = re.compile(r"(as|asany|check_)?array|to_numpy|values|i?loc|pd|pandas")
_SKIPPING = re.compile(r"(\b|_)nan[a-z]|\b(pd|Series|DataFrame)\b")
_FILLING = re.compile(r"fillna|nan_to_num")
_MASKS = re.compile(r"ma|mask|getmask.*|.*masked.*|compressed|filled")


def written(form: DataForm, name: str, source: str, cells: Sequence[object]) -> str:
    """Return source that converts the array `source`, of the field `name`, to this form.

    >>> written(DataForm.PANDAS, "weights", "w", [1.0, 3.0])
    'pd.Series(w, index=[1, 0])'
    """
    is_weights, is_input = "weight" in name, name in ("X", "queries")
    if form in _DTYPES and is_weights:
        return f"{source}.astype({_DTYPES[form]})"
    if form == DataForm.INTEGER_VALUES and not is_weights:
        return f"{source}.astype(int)"
    if form == DataForm.LISTS:
        return f"{source}.tolist()"
    if form == DataForm.PANDAS:  # All columns get one index, so aligning them changes nothing.
        container = "DataFrame" if isinstance(cells[0], list) else "Series"
        return f"pd.{container}({source}, index={_shuffled(len(cells))})"
    if form == DataForm.SPARSE and is_input:
        return f"scipy.sparse.csr_array({source})"
    if form in SEVERAL_OUTPUTS and not (is_weights or is_input):
        return f"{source}[:, None] ** {[2, 1] if form == DataForm.TWO_OUTPUTS else [1, 1]}"
    if form == DataForm.MASKED and not is_weights and isinstance(cells[0], float):
        return f"np.ma.masked_equal(np.nan_to_num({source}, nan={MASKED_VALUE}), {MASKED_VALUE})"
    return source


def _shuffled(size: int) -> list[int]:
    order = Random(size).sample(range(size), size)
    return order[::-1] if order == sorted(order) else order


def forms_to_try(signature: Signature, schema: Schema) -> Iterator[DataForm]:
    """Yield candidate forms. Other containers are skipped if annotations ask only for ndarrays."""
    annotations, pools = signature.annotations, schema.values()
    if all(isinstance(x, float) and not x % 1 for pool in pools for x in pool.values):
        yield DataForm.INTEGER_VALUES
    if "ndarray" in annotations.lower() and not _CONTAINERS.search(annotations):
        return
    yield from (DataForm.LISTS, DataForm.PANDAS)
    if "X" in schema:
        yield DataForm.SPARSE
    if all(isinstance(pool.values[0], float) for name, pool in schema.items() if name != "X"):
        # A model may fit its outputs jointly, so a different second output would change the first.
        yield from (DataForm.OUTPUT_TWICE,) if "X" in schema else SEVERAL_OUTPUTS


def takes(form: DataForm, ask: Ask, schema: Schema, signature: Signature) -> bool:
    """True if the subject supports this form, and does not just happen to run on it.

    Code for numpy arrays often runs on other containers with different semantics. A container
    counts only if the code documents it, converts its arguments, or gets the simplest tables right.
    """
    rows = easy_table(schema)
    rows = rows.weighted([1.0] * len(rows)) if form in WEIGHT_TYPES else rows
    if (failure := ask(replace(rows, form=form)).failure) and failure.category != "undefined":
        return False

    def agrees(plain: Rows, other: DataForm = form) -> bool:
        answer = ask(replace(plain, form=other))
        return not answer.failure and not gaps(answer, ask(plain))

    said = f"{signature.annotations} {signature.doc}"
    if form == DataForm.LISTS:
        return bool(_CONTAINERS.search(said)) or agrees(rows.unweighted())
    if form == DataForm.PANDAS:
        converts = any(map(_CONVERSIONS.fullmatch, signature.names))
        is_meant = converts or _CONTAINERS.search(said) or agrees(rows, DataForm.LISTS)
        return bool(is_meant) or (agrees(rows) and agrees(easy_table(schema, 1)))
    if form in SEVERAL_OUTPUTS:
        is_said = re.search(r"(?i)outputs|multi.?output|\baxis\b", f"{said} {signature.values}")
        ones = rows.weighted([1.0] * len(rows))
        has_its_shape = ask(replace(ones, form=form)).values.keys() == ask(ones).values.keys()
        # Code that flattens its input sees each value twice, which moves a quantile of a few rows.
        few = (easy_table(schema, size, size).unweighted() for size in (2, 3, 4))
        is_flattened = any(gaps(ask(replace(each, form=form)), ask(each)) for each in few)
        return agrees(rows.unweighted()) and (bool(is_said) or (has_its_shape and not is_flattened))
    return True


def skips_nan(ask: Ask, schema: Schema, signature: Signature) -> bool:
    """True if the subject skips NaN, or tries to, even if it is also wrong without weights."""
    rows = with_nan(easy_table(schema, size=7).unweighted(), 0)
    if not rows.missing or ask(rows).failure:
        return False
    if "X" in schema:  # The NaN is in a target, and a model's options may refer to its inputs.
        return traits.skips_nan(ask, schema)
    is_told_to = any(
        value in ("omit", "ignore", "drop", "skip") or (value is True and "skip" in name)
        for name, value in signature.values.items()
        if re.search(r"nan|skip_?na|missing", name)
    )
    names = " ".join(signature.names)
    sums_around_it = bool(_SKIPPING.search(names)) and not _FILLING.search(names)
    is_meant_to = is_told_to or (sums_around_it and _adds_nothing_for_nan(ask, schema))
    return is_meant_to or traits.skips_nan(ask, schema)


def _adds_nothing_for_nan(ask: Ask, schema: Schema) -> bool:
    """True if NaN counts as 0, as in nansum, and not as any low score, as in `score >= t`."""
    tables = list(traits.tables_with_nan(schema))

    def counts_as(*fills: float) -> bool:
        return not any(gaps(ask(rows), ask(rows.filled(*fills))) for rows in tables)

    return counts_as(0.0) and not counts_as(-3.0, -5.0)


def respects_masks(ask: Ask, schema: Schema) -> bool:
    """True if masking some values changes the answer."""
    rows = easy_table(schema, size=7).unweighted()
    rows = with_nan(with_nan(with_nan(rows, 0), 2), 3)
    if not rows.missing or (masked := ask(replace(rows, form=DataForm.MASKED))).failure:
        return False
    return bool(gaps(masked, ask(rows.filled(MASKED_VALUE))))


def is_written_for_masks(ask: Ask, schema: Schema, signature: Signature) -> bool:
    """True if the code names masks, or handles them correctly with unit weights.

    Any numpy code propagates a mask in part, so a response to masks is not enough.
    """

    def with_ones(rows: Rows) -> Rows:
        return replace(rows.weighted([1.0] * len(rows)), form=DataForm.MASKED)

    names_masks = any(map(_MASKS.fullmatch, signature.names))
    return names_masks or traits.skips_nan(lambda rows: ask(with_ones(rows)), schema)
