"""A transformer is a class, instance or factory with fit(X, sample_weight=w) and transform."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from learnlaws.laws.cases.rows import DataForm, Rows
from learnlaws.laws.cases.schemas import Pool
from learnlaws.laws.failures import Failure
from learnlaws.laws.notation import rounded
from learnlaws.laws.transformer import OwnRows, Transformer, on_own_rows
from learnlaws.laws.weights.tables import without_weights
from learnlaws.verify.adapters.adapter import Call, Columns, Request
from learnlaws.verify.adapters.estimator import EstimatorAdapter
from learnlaws.verify.adapters.probing import Prober, easy_table
from learnlaws.verify.adapters.source import Script, Spelling
from learnlaws.verify.adapters.table import NO_FORMULA
from learnlaws.verify.judge.answers import Answer, Feature, OutputKey, gaps
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify


class TransformerAdapter(EstimatorAdapter, Transformer):
    """Fits a transformer to the table, and reads its transform of the queries."""

    kind = "transformer"
    outputs = ("transform",)
    has_arbitrary_signs = False
    imputes = False

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if it has `fit` and `transform`, and no `predict`."""
        return signature.reader == "transform"

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Also find whether its outputs are defined only up to sign."""
        if self.is_program:
            raise CannotVerify(f"exec: does not apply to the kind {self.kind}")
        super().probe(domain, matches)
        self.has_arbitrary_signs = self._projects()

    def probe_inputs(self, domain: str | None) -> None:
        """A transformer that returns its queries unchanged may be an imputer, so try NaN."""
        super().probe_inputs(domain)
        rows = easy_table(self.schemas[0]).unweighted()
        if (self.reply(rows).result or {}).get("transform") == np.array(rows.queries).tolist():
            self.imputes = True
            self.imputes = not self.ask(rows).failure

    def request(self, rows: Rows) -> Request:
        """For an imputer, make the first query NaN."""
        request = super().request(rows)
        if not self.imputes:
            return request
        given = request["queries"]
        queries = [[math.nan] * len(given[0]), *given[1:]]
        inputs = {"X": queries} if isinstance(rows, OwnRows) else {}
        return {**request, "queries": queries, **inputs}

    def as_passed(self, table: Columns, calls: Sequence[Call]) -> Columns:
        """Show the NaN that an imputer received."""
        if self.imputes and calls and "fit_transform" in calls[0].request:
            table = {**table, "X": [math.nan, *table["X"][1:]]}
        return super().as_passed(table, calls)

    def fit_transformed(self, rows: Rows) -> Answer:
        """Call `fit_transform`."""
        return self._as_answer(rows, self.call({**self.request(rows), "fit_transform": True}))

    def why_no_fit_transform(self) -> str:
        """Test that it has a `fit_transform` that takes weights and is right without them."""
        if "fit_transform" not in self.signature.methods or self.signature.form == "constructor":
            return "it has no fit_transform"
        tables = [on_own_rows(easy_table(schema, n)) for n, schema in enumerate(self.schemas[:3])]
        for rows in tables:
            plain = rows.weighted([1.0] * len(rows)) if self.requires_weights else rows.unweighted()
            at_once = self.fit_transformed(plain)
            if at_once.failure or gaps(at_once, self.ask(plain)):
                return "even without weights, its fit_transform is not fit and then transform"
        failures = [self.fit_transformed(rows).failure for rows in tables]
        parameters = self.signature.methods["fit_transform"] or ()
        if all(failures) and self.weight_keyword not in parameters:
            return "its fit_transform takes no weights"
        if not any(
            gaps(self.ask(rows), cast(Answer, without_weights(self, rows))) for rows in tables
        ):
            return "the weights do not move its transform of the training rows"
        return ""

    def _projects(self) -> bool:
        """True if it projects onto learned axes, whose signs are arbitrary."""
        rows = easy_table(self.schemas[-1]).unweighted()
        if (self.reply(rows).result or {}).get("has_components"):
            return True
        tables = [easy_table(schema).unweighted() for schema in self.schemas]
        pairs = [(rows, rows.reversed()) for rows in tables]
        pairs += [(rows, rows.take([*range(len(rows))] * 2)) for rows in tables]
        answers = [(self.ask(a), self.ask(b)) for a, b in pairs]
        return any(gaps(a, b) and not gaps(_unsigned(a), _unsigned(b)) for a, b in answers)

    def script(self, spelt: Spelling) -> Script:
        """Fit and transform, or call `fit_transform`, and densify the result."""
        steps = self.fitting(spelt)
        if "fit_transform" in spelt.fields:  # In place of the last step, which is the fit.
            steps[-1] = steps[-1].replace("model.fit(", "features = model.fit_transform(", 1)
        else:
            steps.append(f"features = model.transform({self.given(spelt, 'queries')})")
        steps.append('features = features.toarray() if hasattr(features, "toarray") else features')
        extras = {"has_components": "model.components_ is not None"}
        return Script('{"transform": np.asarray(features)}', steps, extras)

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        """Return the expression for the entry or the width that differs."""
        if feature is None or feature.key.output != "transform":
            return "np.shape(features)[-1]" if feature else "features"
        q, j = feature.key.position
        entry = f"np.reshape(features, (len(features), -1))[{q}, {j}]"
        return f"abs({entry})" if self.has_arbitrary_signs else entry

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        """Name the query and column that differ."""
        if feature.key.output == "shape":
            return "the number of columns"
        return super().question(calls, feature) + ", up to its sign" * self.has_arbitrary_signs

    def read(self, rows: Rows, result: Any) -> Answer:
        """Parse the transformed queries as a matrix of finite numbers."""
        try:
            table = np.array(result["transform"], float).reshape(len(rows.queries), -1)
        except (KeyError, TypeError, ValueError):
            what = f"returned {rounded(result)[:60]}, not a row of numbers a query"
            return Answer(failure=Failure("crashed", what))
        width = str(table.shape[1])
        values = {OutputKey("transform", at, width): float(x) for at, x in np.ndenumerate(table)}
        if not all(map(math.isfinite, values.values())):
            return Answer(failure=Failure("undefined", "returned nan or infinity"))
        answer = Answer({OutputKey("shape"): width, **values})
        return _unsigned(answer) if self.has_arbitrary_signs else answer

    def other_forms(self) -> Iterator[DataForm]:
        """Several targets do not apply to a transformer."""
        return (form for form in super().other_forms() if form != DataForm.OUTPUT_TWICE)

    def likely_domains(self, prober: Prober, features: Pool) -> list[str]:
        """Most transformers ignore y, so try reals first."""
        return ["reals", "labels"]

    def formula_note(self) -> str:
        """No definition covers a transformer."""
        return f"{NO_FORMULA} --matches has no definition of a transformer: add a law of your own."

    def notes(self) -> Iterator[str]:
        """Also mention that signs are ignored."""
        yield from super().notes()
        if self.has_arbitrary_signs:
            yield "Its outputs are compared up to their signs, as an axis may point either way."


def _unsigned(answer: Answer) -> Answer:
    values = {key: abs(x) if isinstance(x, float) else x for key, x in answer.values.items()}
    return replace(answer, values=values)


ADAPTER = TransformerAdapter
