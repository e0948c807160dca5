"""What metrics and statistics share: they are plain functions of some columns and their weights."""

import math
from collections.abc import Sequence
from functools import cached_property

from learnlaws.laws.cases.rows import Cell, Rows
from learnlaws.laws.failures import Failure
from learnlaws.laws.law import Harmless, Json
from learnlaws.laws.notation import rounded
from learnlaws.verify.adapters import traits
from learnlaws.verify.adapters.adapter import Adapter, Call
from learnlaws.verify.adapters.probing import easy_table
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.adapters.structure import Structure, find_structure
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, Feature, OutputKey, gaps
from learnlaws.verify.subject.target import SEED_KEYWORDS


class FunctionAdapter(TableAdapter):
    # Any other tie that the sides break in two ways is an inconsistent convention.
    harmless = Adapter.harmless | Harmless.TIES_BY_POSITION
    structure = Structure()

    def script(self, spelt: Spelling) -> Script:
        named = (
            {"class_weight": spelt.fields["class_weight"]} if "class_weight" in spelt.fields else {}
        )
        if self.weight_keyword and self.weight_field in spelt.fields:
            named[self.weight_keyword] = spelt.fields[self.weight_field]
        if seed := self.signature.first_of(SEED_KEYWORDS):
            named[seed] = spelt.seed
        return Script(
            spelt.call(*(spelt.fields.get(name, "None") for name in self.columns), **named)
        )

    def probe(self, domain: str | None, matches: str | None) -> None:
        super().probe(domain, matches)
        self.structure = find_structure(lambda rows: self.reply(rows).result, self.schemas)

    def read(self, rows: Rows, result: Json) -> Answer:
        if result is None:  # Also how JSON spells NaN.
            return Answer(failure=Failure("undefined", "returned None, not a number"))
        values: dict[OutputKey, float | str] = {}
        has_value = has_number = False
        for key, leaf in self.structure.leaves(rows, result, OutputKey("value")):
            if key.output == "shape":
                values[key] = leaf
            elif isinstance(leaf, float) or (isinstance(leaf, int) and abs(leaf) < 2**1000):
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

    def plain(self, answer: object) -> Cell:
        is_one = isinstance(answer, Answer) and not isinstance(answer.result, list | dict)
        return answer.result if isinstance(answer, Answer) and is_one else None

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        output, position, _ = feature.key
        if output == "shape":
            return "the shape of the result"
        is_part = output.startswith("value[")
        entry = (
            f"the entry for {', '.join(map(str, position))} in " if position and calls[1:] else ""
        )
        return f"{entry}the result{output.removeprefix('value')}" if is_part or entry else ""

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        result = self.script(spelt).result
        if draws == 1 or feature is None or not feature.key.output.startswith("value"):
            return result
        part = result + feature.key.output.removeprefix("value")
        return f"{part} == {feature.label}" if feature.label else part

    @cached_property
    def skips_nan(self) -> bool:
        # JSON has no NaN to send to a program.
        return not self.is_program and traits.skips_nan(self.ask, self.schemas[0])

    def why_order_matters(self) -> str:
        rows = easy_table(self.schemas[0]).unweighted()
        reordered = rows.take(reversed(range(len(rows))))
        if self.structure.is_by_row and gaps(self.ask(rows), self.ask(reordered)):
            return "it answers for each row of a sequence, whose order counts even without weights"
        return ""
