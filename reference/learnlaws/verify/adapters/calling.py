"""Hand a table of weighted rows to a subject, and take its answer."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from learnlaws.laws.cases.classes import Balanced, as_vector
from learnlaws.laws.cases.rows import Cell, Form, Rows
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.adapters import forms
from learnlaws.verify.adapters.adapter import Adapter, Request
from learnlaws.verify.adapters.source import Spelling
from learnlaws.verify.judge.answers import PRECISION, Answer
from learnlaws.verify.subject.remote import Reply


class TableCaller(Adapter, WeightedSubject):
    whole_weights = False
    """Whether whole weights are to be passed as ints."""
    found_keywords: Sequence[str] = ()
    """Those of its **kwargs under which it was found to read weights."""

    @abstractmethod
    def read(self, rows: Rows, result: object) -> Answer:
        """Name the parts of a result, or say why it is no answer."""

    @property
    def weight_keyword(self) -> str | None:
        return self.signature.weight_keyword(self.weight_field)

    def given(self, spelt: Spelling, name: str) -> str:
        """The source of a field, in the form that the request names."""
        if name not in spelt.fields:
            return "None"
        form = Form(spelt.request.get("form", ""))
        return forms.written(form, name, spelt.fields[name], spelt.request[name])

    def given_weights(self, spelt: Spelling) -> dict[str, str]:
        if not self.weight_keyword or self.weight_field not in spelt.fields:
            return {}
        names = self.found_keywords or [self.weight_keyword]
        return dict.fromkeys(names, self.given(spelt, self.weight_field))

    def imports(self, spelt: Spelling) -> list[str]:
        return [line for form, line in forms.IMPORTS.items() if form == spelt.request.get("form")]

    def last_output(self, spelt: Spelling, result: str) -> str:
        """Of two outputs, the second stands for the table's one."""
        form = spelt.request.get("form")
        is_each = form == Form.TWO_OUTPUTS or (form == Form.OUTPUT_TWICE and self.is_estimator)
        return f"np.asarray({result})[..., -1]" if is_each else result

    def request(self, rows: Rows) -> Request:
        request: dict[str, object] = {name: _lists(cells) for name, cells in rows.columns.items()}
        request[self.weight_field] = None
        if self.takes_weights and (rows.weights or rows.factor != 1 or self.requires_weights):
            weights = rows.row_weights
            is_whole = self.whole_weights and not any(weight % 1 for weight in weights)
            request[self.weight_field] = list(map(int, weights) if is_whole else weights)
        if rows.class_weights and self.class_vector:
            request["class_vector"] = as_vector(rows)
        elif rows.class_weights:
            request["class_weight"] = list(map(list, rows.class_weights.items()))
        if isinstance(rows, Balanced):
            request["balanced"] = True
        if rows.queries:
            request["queries"] = _lists(rows.queries)
        if rows.form:
            request["form"] = rows.form
        return request

    def reply(self, rows: Rows, settings: Mapping[str, float] | None = None) -> Reply:
        return self.send(self.request(rows), settings)

    def ask(self, rows: Rows, settings: Mapping[str, float] | None = None) -> Answer:
        return self._as_answer(rows, self.reply(rows, settings))

    def _as_answer(self, rows: Rows, reply: Reply) -> Answer:
        answer = Answer(failure=reply.failure) if reply.failure else self.read(rows, reply.result)
        bits = min(reply.bits, 32 if rows.form == Form.SINGLE else 64)
        precision = max(self.precision, PRECISION[bits])
        return replace(answer, precision=precision, scales=self.scales, result=reply.result)


def _lists(cells: tuple[Cell, ...]) -> list[object]:
    return [list(cell) if isinstance(cell, tuple) else cell for cell in cells]
