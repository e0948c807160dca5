"""Pass a table of weighted rows to a subject, and read its answer."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from learnlaws.laws.cases.classes import Balanced, as_vector
from learnlaws.laws.cases.rows import Cell, DataForm, Rows
from learnlaws.laws.weights.subject import WeightedSubject
from learnlaws.verify.adapters import forms
from learnlaws.verify.adapters.adapter import Adapter, Request
from learnlaws.verify.adapters.source import Spelling
from learnlaws.verify.judge.answers import PRECISION, Answer
from learnlaws.verify.subject.remote import Reply


class TableCaller(Adapter, WeightedSubject):
    """The calling half of a table adapter: from rows to a request, and a reply to an answer."""

    integer_weights = False
    """True if integer weights must be passed as ints."""
    found_keywords: Sequence[str] = ()
    """The keys of its **kwargs that it was found to read weights from."""
    part = ""
    """Source, such as "[0]", that selects the part of its result that is judged."""
    is_swapped = False
    """True if its answers, and not its names, show that it takes the scores first."""

    @abstractmethod
    def read(self, rows: Rows, result: object) -> Answer:
        """Parse a result into named parts, or into a failure."""

    @property
    def weight_keyword(self) -> str | None:
        """The parameter that takes the weights, if any."""
        return self.signature.weight_keyword(self.weight_field)

    def given(self, spelt: Spelling, name: str) -> str:
        """Return the source of a field, in the form that the request names."""
        if name not in spelt.fields:
            return "None"
        form = DataForm(spelt.request.get("form", ""))
        return forms.written(form, name, spelt.fields[name], spelt.request[name])

    def given_weights(self, spelt: Spelling) -> dict[str, str]:
        """Return the keyword arguments that pass the weights, as source."""
        if not self.weight_keyword or self.weight_field not in spelt.fields:
            return {}
        names = self.found_keywords or [self.weight_keyword]
        return dict.fromkeys(names, self.given(spelt, self.weight_field))

    def imports(self, spelt: Spelling) -> list[str]:
        """Return the import statements that the request's form needs."""
        return [line for form, line in forms.IMPORTS.items() if form == spelt.request.get("form")]

    def last_output(self, spelt: Spelling, result: str) -> str:
        """Select the second of two outputs, which corresponds to the table's target."""
        form, result = spelt.request.get("form"), result + self.part
        is_each = form == DataForm.TWO_OUTPUTS or (
            form == DataForm.OUTPUT_TWICE and self.is_estimator
        )
        return f"np.asarray({result})[..., -1]" if is_each else result

    def request(self, rows: Rows) -> Request:
        """Convert a table to the fields of a request."""
        request: dict[str, object] = {name: _lists(cells) for name, cells in rows.columns.items()}
        request[self.weight_field] = None
        if self.takes_weights and (rows.weights or rows.factor != 1 or self.requires_weights):
            weights = rows.row_weights
            is_whole = self.integer_weights and not any(weight % 1 for weight in weights)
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
        """Make a probing call, and return the raw reply."""
        return self.send(self.request(rows), settings)

    def ask(self, rows: Rows, settings: Mapping[str, float] | None = None) -> Answer:
        """Make a probing call, and return the parsed answer."""
        return self._as_answer(rows, self.reply(rows, settings))

    def _as_answer(self, rows: Rows, reply: Reply) -> Answer:
        answer = Answer(failure=reply.failure) if reply.failure else self.read(rows, reply.result)
        bits = min(reply.bits, 32 if rows.form == DataForm.FLOAT32 else 64)
        precision = max(self.precision, PRECISION[bits])
        return replace(answer, precision=precision, scales=self.scales, result=reply.result)


def _lists(cells: tuple[Cell, ...]) -> list[object]:
    return [list(cell) if isinstance(cell, tuple) else cell for cell in cells]
