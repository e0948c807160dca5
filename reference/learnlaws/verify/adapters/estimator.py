"""An estimator is a class, instance or factory with fit(X, y, sample_weight=w) and predict."""

from collections.abc import Sequence

from learnlaws.laws.cases.rows import Cell, Rows
from learnlaws.laws.cases.schemas import (
    COUNT_FEATURES,
    SIGNED_FEATURES,
    TARGET_DOMAINS,
    Pool,
    Schema,
)
from learnlaws.laws.law import Harmless, Json
from learnlaws.laws.notation import rounded
from learnlaws.verify.adapters import predictions, traits
from learnlaws.verify.adapters.adapter import Adapter, Call
from learnlaws.verify.adapters.predictions import CLUSTER, SCORES
from learnlaws.verify.adapters.probing import Prober, domain_of, easy_table
from learnlaws.verify.adapters.source import Script, Spelling, call
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, Feature
from learnlaws.verify.subject.target import Signature

# For a model that takes none of the plainer ones first.
FEATURES_TO_TRY = (COUNT_FEATURES[1], COUNT_FEATURES[0], SIGNED_FEATURES[1])
# A copy of a fitted instance would remember its fit, so it is built anew where it can be.
CLONES = {
    "protocol": "{0}.__sklearn_clone__()",
    "parameters": "type({0})(**copy.deepcopy({0}.get_params(deep=False)))",
    "copy": "copy.deepcopy({0})",
}


class EstimatorAdapter(TableAdapter):
    kind = "estimator"
    fields = ("X", "y", "queries", "sample_weight")
    columns = ("X", "y")
    is_estimator = True
    harmless = Adapter.harmless | Harmless.TIES | Harmless.ORDER
    wanted_sizes = (traits.LARGE_TABLE,)
    normalised_within = 1e-7  # A slight regulariser is usual in a model.

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        return signature.form in ("factory", "instance")

    def script(self, spelt: Spelling) -> Script:
        signature, fields = self.signature, spelt.fields
        settings = {**dict.fromkeys(signature.seed_settings, spelt.seed), **spelt.settings}
        if "class_weight" in fields:
            settings["class_weight"] = fields["class_weight"]
        later = {n: value for n, value in settings.items() if signature.settings[n] == "set_params"}
        if signature.form == "instance":
            made, later = CLONES[signature.clone].format(spelt.subject), {**spelt.params, **later}
        else:
            at_once = {n: value for n, value in settings.items() if n not in later}
            made = call(spelt.subject, **{**spelt.params, **at_once})
        weights = {}
        if self.weight_keyword and self.weight_field in fields:
            weights[self.weight_keyword] = fields[self.weight_field]
        steps = [
            f"model = {made}",
            *([call("model.set_params", **later)] if later else []),
            *(f"model{attribute} = {spelt.seed}" for attribute in signature.seed_attributes),
            call("model.fit", *(fields.get(name, "None") for name in self.columns), **weights),
        ]
        queries = fields.get("queries", "None")
        # A method of scores is often there but switched off.
        scores = {method: f"np.asarray(model.{method}({queries}))" for method in SCORES}
        result = f'{{"predict": np.asarray(model.predict({queries}))}}'
        return Script(result, steps, {"classes": "model.classes_", **scores})

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        queries = spelt.fields.get("queries", "None")
        if feature is None or feature.key.output not in ("predict", *SCORES):
            return f"model.predict({queries})"
        output, position, context = feature.key
        if context == CLUSTER:
            read = f"(found := list(model.predict({queries}))).index(found[{position[0]}])"
        else:
            indices = (
                n if isinstance(n, int) else f"list(model.classes_).index({n})" for n in position
            )
            read = f"model.{output}({queries})[{']['.join(map(str, indices))}]"
        return f"{read} == {feature.label}" if draws > 1 and feature.label else read

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        if feature.key.output not in ("predict", *SCORES):
            return ""
        output, (q, *column), context = feature.key
        at = rounded(calls[0].request["queries"][q])
        if context == CLUSTER:
            return f"the first query in the same cluster as {at}"
        if not column:
            return f"{output} at {at}"
        return (
            f"{output} at {at}, {'class' if isinstance(column[0], str) else 'column'} {column[0]}"
        )

    def show(self, answer: Answer, feature: Feature, digits: int) -> str:
        if feature.key.output not in ("predict", *SCORES):
            is_fit = isinstance(answer.result, dict) and "predict" in answer.result
            return rounded(answer.result["predict"] if is_fit else answer.result, digits)
        value = answer.values[feature.key]
        return value if isinstance(value, str) else rounded(value, digits)

    def read(self, rows: Rows, result: Json) -> Answer:
        return predictions.read(rows, result, supervised=self.signature.is_supervised)

    def plain(self, answer: object) -> Cell:
        if not isinstance(answer, Answer) or answer.failure:
            return None
        first = answer.result["predict"][0]
        return first[0] if isinstance(first, list) else first

    def why_not_normalised(self) -> str:
        # A regulariser seldom moves a predicted label, and yet outweighs tiny weights.
        labels_only = "it predicts labels only, which cannot show that it is normalised"
        return super().why_not_normalised() if self.scales else labels_only

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        for features in FEATURES_TO_TRY:
            for name in [domain] if domain else self._likely_domains(prober, features):
                targets = [
                    y for y in domain_of(TARGET_DOMAINS, name) if _learns(prober, features, y)
                ]
                for choices in (SIGNED_FEATURES, COUNT_FEATURES) if targets else ():
                    if taken := prober.accepted({"X": x, "y": targets[0]} for x in choices):
                        return name, [{**schema, "y": y} for schema in taken for y in targets]
        return "", []

    def _likely_domains(self, prober: Prober, features: Pool) -> list[str]:
        """A classifier says which classes it has seen, or predicts only labels on any input."""
        reals = Pool(tuple(value + 0.25 for value in TARGET_DOMAINS["reals"][1].values))
        on_reals = prober.answer(easy_table({"X": features, "y": reals}))
        if on_reals is None:
            return ["labels", "reals", "vectors"]
        result, supervised = on_reals.result, self.signature.is_supervised
        only_labels = supervised and all(value in (-1, 0, 1) for value in on_reals.values.values())
        knows_classes = "classes" in result or (supervised and "predict_proba" in result)
        words = _learns(prober, features, Pool(("a", "b")))
        return ["labels", "reals"] if knows_classes or only_labels or words else ["reals", "labels"]


def _learns(prober: Prober, features: Pool, targets: Pool) -> bool:
    """Whether it takes these targets and, if they are labels, answers in them."""
    answer = prober.answer(easy_table({"X": features, "y": targets}))
    if answer is None or not targets.holds_labels:
        return answer is not None
    predicted = {value for key, value in answer.values.items() if key.output == "predict"}
    return predicted <= set(map(repr, targets.values))


ADAPTER = EstimatorAdapter
