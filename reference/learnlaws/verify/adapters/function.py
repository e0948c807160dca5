"""The base of metrics and statistics, which are functions of some columns and their weights."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from learnlaws.laws.cases.rows import WEIGHT_TYPES, DataForm, Rows
from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Harmless
from learnlaws.laws.notation import rounded
from learnlaws.laws.oracle import LeastCost
from learnlaws.verify.adapters import class_weights, scores, traits
from learnlaws.verify.adapters.adapter import Adapter, Call
from learnlaws.verify.adapters.building import built, class_weight
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.source import Script, Spelling, call
from learnlaws.verify.adapters.structure import Structure, find_structure, unstacked
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, Feature, OutputKey, gaps, is_number
from learnlaws.verify.subject.signature import SEED_KEYWORDS
from learnlaws.verify.subject.target import CannotVerify


class FunctionAdapter(TableAdapter):
    """Calls a function on columns, and parses a scalar or structured result."""

    # Otherwise, a tie that the two sides break differently is an inconsistent convention.
    harmless = Adapter.harmless | Harmless.TIES_BY_POSITION
    structure = Structure()
    array_module = ""
    """The array library that it is called with, if that is not numpy."""
    takes_columns = False
    """True if flat columns are passed with the shape (N, 1)."""

    def given(self, spelt: Spelling, name: str) -> str:
        """Also convert to the subject's array library and shape."""
        is_flat = name in self.columns and name in spelt.fields and not _is_nested(spelt, name)
        source = super().given(spelt, name) + "[:, None]" * (self.takes_columns and is_flat)
        return f"{self.array_module}.asarray({source})" if self.array_module else source

    def imports(self, spelt: Spelling) -> list[str]:
        """Import the subject's array library, if it has one."""
        return [f"import {self.array_module}"] if self.array_module else super().imports(spelt)

    def arguments(self, spelt: Spelling) -> tuple[list[str], dict[str, str]]:
        """Return the columns in the order of its parameters, and the weights by keyword."""
        if classes := self.signature.classes:
            given, truths = (self.given(spelt, name) for name in ("y_pred", "y_true"))
            return [f"{given}[{truths} {'==' if each else '!='} 1]" for each in classes], {}
        is_reversed = self.signature.takes_prediction_first or self.is_swapped
        columns = self.columns[:: -1 if is_reversed else 1]
        positional, named = [self.given(spelt, n) for n in columns], self.given_weights(spelt)
        for place, name in enumerate(self.signature.required[: len(columns)]):
            if name in named:  # The weights come before a column.
                positional.insert(place, named.pop(name))
        return positional, named

    def script(self, spelt: Spelling) -> Script:
        """Call it. A best threshold is not unique, so the result is then that threshold's cost."""
        oracle = self.oracle if isinstance(self.oracle, LeastCost) and self.oracle.accepts else None
        if not (oracle or self.signature.classes):
            return self._call(spelt)
        names = {name: name for name in self.fields if name in spelt.fields}
        script = self._call(replace(spelt, fields={**spelt.fields, **names}))
        if oracle:
            script = scores.with_cost(script, oracle, names.get(self.weight_field, "None"))
        return replace(script, steps=[*(f"{n} = {spelt.fields[n]}" for n in names), *script.steps])

    def _call(self, spelt: Spelling) -> Script:
        (positional, named), steps = self.arguments(spelt), self.imports(spelt)
        if seed := self.signature.first_of(SEED_KEYWORDS):
            named[seed] = spelt.seed
        vector = {}
        if "class_vector" in spelt.fields:
            vector[self.class_vector] = self.given(spelt, "class_vector")
        if self.signature.method == "__call__":
            steps += built(self.signature, spelt, "metric", **vector)
            return Script(self.last_output(spelt, call("metric", *positional, **named)), steps)
        named |= class_weight(spelt) | vector
        return Script(self.last_output(spelt, spelt.call(*positional, **named)), steps)

    def layouts(self) -> Iterator[None]:
        """Try numpy arrays first, unless its annotations name another array type."""
        signature = self.signature
        are_named = any(n in signature.annotations for n in ("Tensor", *signature.array_modules))
        modules = ["", *signature.array_modules]
        for module in modules[::-1] if are_named else modules:
            for is_swapped in scores.orders(self):
                self.array_module, self.is_swapped = module, is_swapped
                yield

    def probe_inputs(self, domain: str | None) -> None:
        """Try (N, 1) too: code that reduces the last axis takes a flat array for one row."""
        super().probe_inputs(domain)
        if len(self.columns) == 1 or self.is_program or not self.takes_weights:
            return
        if not traits.tells_rows_apart(self.ask, self.schemas[0]):
            self.takes_columns = True
            self.takes_columns = traits.tells_rows_apart(self.ask, self.schemas[0])
            super().probe_inputs(domain)

    def other_forms(self) -> Iterator[DataForm]:
        """Only weight dtypes apply to a subject with special arrays or per-row results."""
        is_plain = not (self.array_module or self.takes_columns or self.structure.is_by_row)
        is_plain &= not (self.signature.classes or isinstance(self.oracle, LeastCost))
        return (form for form in super().other_forms() if is_plain or form in WEIGHT_TYPES)

    def notes(self) -> Iterator[str]:
        """Also mention (N, 1) arrays, and outputs that are derivatives of others."""
        yield from super().notes()
        if classes := self.signature.classes:
            positives = self.signature.data[classes.index(True)]
            yield f"It is given the scores of each class apart, the positive ones as {positives}."
        if self.is_swapped:
            yield "It is given the scores first, and then the labels."
        if isinstance(self.oracle, LeastCost):
            yield "Each law compares the cost of its threshold, per unit of weight."
        if self.takes_columns:
            yield "It is given arrays of shape (N, 1), as it takes a flat one for a single row."
        for first, second in self.structure.derivatives:
            yield (
                f"Without weights, result{second.removeprefix('value')} is the derivative of "
                f"result{first.removeprefix('value')}. So a row's weight must multiply both."
            )

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Also find the structure of its result, and any vector of class weights."""
        if str(matches).startswith("best-threshold") and (self.is_program or self.kind == "stream"):
            raise CannotVerify("--matches best-threshold is for a Python function")
        super().probe(domain, matches)
        self.structure = find_structure(lambda rows: self.reply(rows).result, self.schemas)
        with self.remote.aside():
            class_weights.find_vector(self)

    def read(self, rows: Rows, result: object) -> Answer:
        """Flatten a result into numbers and labels."""
        if isinstance(self.oracle, LeastCost) and not self.oracle.accepts:
            return Answer()  # Its threshold is still being probed, and may be None or infinite.
        if result is None:  # Also how JSON spells NaN.
            return Answer(failure=Failure("undefined", "returned None, not a number"))
        values: dict[OutputKey, float | str] = {}
        has_value = has_number = False
        parts = unstacked(result) if self.structure.is_stacked else result
        for key, leaf in self.structure.leaves(rows, parts, OutputKey("value")):
            if key.output == "shape":
                values[key] = str(leaf)
            elif is_number(leaf):
                values[key], has_number = float(leaf), True
                has_value |= math.isfinite(leaf)
            else:
                values[key] = repr(leaf)
                has_value |= leaf in rows.labels
        if has_value or self.structure.is_by_row:
            return Answer(values)
        if has_number or result == []:
            return Answer(failure=Failure("undefined", f"returned {rounded(result)}"))
        return Answer(failure=Failure("crashed", f"returned {repr(result)[:60]}, not a number"))

    def plain(self, answer: object) -> object:
        """Return the result if it is a scalar."""
        is_one = isinstance(answer, Answer) and not isinstance(answer.result, list | dict)
        return answer.result if isinstance(answer, Answer) and is_one else None

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        """Name the part of the result that differs."""
        output, position, _ = feature.key
        if output == "shape":
            return "the shape of the result"
        is_part = output.startswith("value[")
        entry = (
            f"the entry for {', '.join(map(str, position))} in " if position and calls[1:] else ""
        )
        return f"{entry}the result{output.removeprefix('value')}" if is_part or entry else ""

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        """Print the whole result, or only the differing part if it is averaged over seeds."""
        result = self.script(spelt).result
        if draws == 1 or feature is None or not feature.key.output.startswith("value"):
            return result
        part = result + feature.key.output.removeprefix("value")
        return f"{part} == {feature.label}" if feature.label else part

    @cached_property
    def respects_masks(self) -> bool:
        """False for per-row results, whose mask is lost in serialisation."""
        # An answer for each row would lose its mask on the way here.
        return not self.structure.is_by_row and super().respects_masks

    @property
    def is_unweighted_function(self) -> bool:
        """True if it takes no row weights."""
        return not self.takes_weights

    @cached_property
    def ignores_repetition(self) -> bool:
        """True if repeating every row of easy tables leaves its answer as it is."""
        return traits.ignores_repetition(self.ask, self.schemas)

    def is_tie(self, rows: Rows, order: Sequence[int]) -> bool:
        """Test that with copies of the rows, as it has no weights to jitter."""
        return traits.is_tie(self.ask, rows, order)

    def why_order_matters(self) -> str:
        """Exempt a per-row result that depends on the order even without weights."""
        rows = easy_table(self.schemas[0]).unweighted()
        if self.structure.is_by_row and gaps(self.ask(rows), self.ask(rows.reversed())):
            return "it answers for each row of a sequence, whose order counts even without weights"
        return ""


def _is_nested(spelt: Spelling, name: str) -> bool:
    return np.ndim(spelt.request[name][0]) > 0
