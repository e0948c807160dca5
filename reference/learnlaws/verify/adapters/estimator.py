"""An estimator is a class, instance or factory with fit(X, y, sample_weight=w) and predict.

It may also be a class whose constructor takes the data, and whose `fit` takes none.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from learnlaws.laws.cases import wide
from learnlaws.laws.cases.rows import Rows
from learnlaws.laws.cases.schemas import (
    COUNT_FEATURES,
    SIGNED_FEATURES,
    TARGET_DOMAINS,
    Pool,
    Schema,
)
from learnlaws.laws.failures import Inapplicable
from learnlaws.laws.law import Harmless
from learnlaws.laws.notation import rounded
from learnlaws.verify.adapters import folds, predictions, traits
from learnlaws.verify.adapters.adapter import Adapter, Call, Columns, Request
from learnlaws.verify.adapters.building import built
from learnlaws.verify.adapters.effort import EFFORTS
from learnlaws.verify.adapters.predictions import CLUSTER, SCORES
from learnlaws.verify.adapters.probing import Prober, domain_of, easy_table
from learnlaws.verify.adapters.source import Script, Spelling, call
from learnlaws.verify.adapters.table import TableAdapter
from learnlaws.verify.judge.answers import Answer, Feature
from learnlaws.verify.subject.signature import Signature

# Fallbacks, in order, for a model that rejects the first.
FEATURES_TO_TRY = (COUNT_FEATURES[1], COUNT_FEATURES[0], SIGNED_FEATURES[1])
FITTED_SCORES = "{n: x for n, x in vars(model).items() if n.endswith('score_') and np.isscalar(x)}"


class EstimatorAdapter(TableAdapter):
    """Fits a model to the table, and reads its predictions and scores on the queries."""

    kind = "estimator"
    fields = ("X", "y", "queries", "sample_weight")
    columns = ("X", "y")
    is_estimator = True
    harmless = Adapter.harmless | Harmless.TIES | Harmless.ORDER
    wanted_sizes = (traits.LARGE_TABLE,)
    normalised_within = 1e-7  # Models usually have a small regulariser.
    outputs: tuple[str, ...] = ("predict", *SCORES)
    cv_settings: Sequence[str] = ()
    """The `cv` parameters that we set to folds that depend only on a row's values."""

    @classmethod
    def fits(cls, signature: Signature) -> bool:
        """True if it has `fit` and `predict`, or is constructed from X and y."""
        if signature.form == "constructor":
            return len(signature.data) == 2 and bool(signature.methods.keys() & {"fit", "predict"})
        return signature.reader == "predict"

    def layouts(self) -> Iterator[None]:
        """Try our own folds first, then without: a `cv` may accept only a number."""
        named = [] if self.is_program else folds.cv_settings(self.signature)
        for settings in (named, []) if named else ([],):
            self.cv_settings = settings
            yield

    def probe(self, domain: str | None, matches: str | None) -> None:
        """Also require enough rows for two folds."""
        super().probe(domain, matches)
        if self.cv_settings:
            self.fewest_rows = max(self.fewest_rows, folds.FEWEST_DISTINCT_ROWS + 2)

    def request(self, rows: Rows) -> Request:
        """Add each row's fold, if the model cross-validates."""
        request = super().request(rows)
        return {**request, "fold": folds.folds(rows)} if self.cv_settings else request

    def answer(self, rows: Rows) -> Answer:
        """Discard a table that is too small for two folds."""
        if self.cv_settings and len(folds.distinct(rows)) < folds.FEWEST_DISTINCT_ROWS:
            raise Inapplicable("too few distinct rows for two folds")
        return super().answer(rows)

    @property
    def takes_targets(self) -> bool:
        """True if `fit` takes a y."""
        names = self.signature.parameters
        return self.is_program or not names or names[1:2] not in ((), (self.weight_keyword,))

    def fitting(self, spelt: Spelling) -> list[str]:
        """Return the statements that leave a fitted `model`."""
        signature, weights = self.signature, self.given_weights(spelt)
        data, steps = [self.given(spelt, name) for name in self.columns], self.imports(spelt)
        if signature.form == "constructor":
            is_target_first = signature.data[0].lower().startswith(("y", "endog", "target", "resp"))
            seeds = dict.fromkeys(signature.seed_settings, spelt.seed)
            made = spelt.call(*data[:: -1 if is_target_first else 1], **weights, **seeds)
            fit = ["fitted = model.fit()", "model = model if fitted is None else fitted"]
            return [*steps, f"model = {made}", *fit * ("fit" in signature.methods)]
        splits = dict.fromkeys(self.cv_settings if "fold" in spelt.fields else (), folds.SPLITS)
        steps += [f"fold = {spelt.fields['fold']}"] if splits else []
        steps += built(signature, spelt, "model", **splits)
        return [*steps, call("model.fit", *data[: 1 + self.takes_targets], **weights)]

    def script(self, spelt: Spelling) -> Script:
        """Fit, then collect predictions, scores and classes."""
        queries = self.given(spelt, "queries")
        # A scoring method often exists but is disabled.
        extras = {method: f"np.asarray(model.{method}({queries}))" for method in SCORES}
        extras |= {"fitted": FITTED_SCORES} if self.cv_settings else {}
        result = f'{{"predict": np.asarray({self._predictions(spelt)})}}'
        return Script(result, self.fitting(spelt), {"classes": "model.classes_", **extras})

    def _predictions(self, spelt: Spelling) -> str:
        return self.last_output(spelt, f"model.predict({self.given(spelt, 'queries')})")

    def reading(self, spelt: Spelling, feature: Feature | None, draws: int) -> str:
        """Return the expression for the one prediction or score that differs."""
        predictions = self._predictions(spelt)
        if feature and feature.key.output.endswith("score_"):
            return f"model.{feature.key.output}"
        if feature is None or feature.key.output not in self.outputs:
            return predictions
        output, position, context = feature.key
        if context == CLUSTER:
            read = f"(found := list({predictions})).index(found[{position[0]}])"
        else:
            indices = (
                n if isinstance(n, int) else f"list(model.classes_).index({n})" for n in position
            )
            scores = f"model.{output}({self.given(spelt, 'queries')})"
            whole = predictions if output == "predict" else scores
            whole = f"np.asarray({whole})" if spelt.request.get("form") else whole
            read = f"{whole}[{']['.join(map(str, indices))}]"
        return f"{read} == {feature.label}" if draws > 1 and feature.label else read

    def as_passed(self, table: Columns, calls: Sequence[Call]) -> Columns:
        """Hide an unused y, and show the folds."""
        passed = {name: cells for name, cells in table.items() if name != "y" or self.takes_targets}
        fold = calls[0].request.get("fold") if calls and table else None
        return {**passed, "fold": fold} if fold else passed

    def question(self, calls: Sequence[Call], feature: Feature) -> str:
        """Name the method, query and class that differ."""
        if feature.key.output not in self.outputs:
            return feature.key.output if feature.key.output.endswith("score_") else ""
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
        """Format the entry that differs, or else all the predictions."""
        if feature.key not in answer.values:
            is_fit = isinstance(answer.result, dict) and self.outputs[0] in answer.result
            return rounded(answer.result[self.outputs[0]] if is_fit else answer.result, digits)
        value = answer.values[feature.key]
        return value if isinstance(value, str) else rounded(value, digits)

    def read(self, rows: Rows, result: object) -> Answer:
        """Parse predictions and scores."""
        return predictions.read(rows, result, supervised=self.signature.is_supervised)

    def notes(self) -> Iterator[str]:
        """Also mention the folds."""
        yield from super().notes()
        if self.cv_settings:
            names = ", ".join(self.cv_settings)
            yield f"Its {names} is set to two folds that keep a row's copies together."

    def untried(self) -> Iterator[str]:
        """Also mention results other than predictions."""
        yield from super().untried()
        if self.signature.form == "constructor":
            yield "any result but its predictions, such as standard errors"

    def plain(self, answer: object) -> object:
        """Return the first prediction."""
        if not isinstance(answer, Answer) or answer.failure:
            return None
        first = answer.result["predict"][0]
        return first[0] if isinstance(first, list) else first

    def why_not_normalised(self) -> str:
        """Only a model with numeric outputs can be shown to be normalised."""
        # A regulariser seldom changes a predicted label, yet it outweighs tiny weights.
        labels_only = "it predicts labels only, which cannot show that it is normalised"
        return super().why_not_normalised() if self.scales else labels_only

    def find_schemas(self, prober: Prober, domain: str | None) -> tuple[str, list[Schema]]:
        """Find the features and targets that the model accepts."""
        for features in FEATURES_TO_TRY:
            for name in [domain] if domain else self.likely_domains(prober, features):
                targets = [
                    y for y in domain_of(TARGET_DOMAINS, name) if _learns(prober, features, y)
                ]
                for choices in (SIGNED_FEATURES, COUNT_FEATURES) if targets else ():
                    if taken := prober.accepted({"X": x, "y": targets[0]} for x in choices):
                        plain = [{**schema, "y": y} for schema in taken for y in targets]
                        return name, [*plain, *self._wide_schemas(prober, plain)]
        return "", []

    def _wide_schemas(self, prober: Prober, plain: Sequence[Schema]) -> Iterator[Schema]:
        """Fits are expensive, so one schema has both many features and many classes if possible."""
        x, y = plain[0]["X"], plain[0]["y"]
        entries = Pool(tuple(dict.fromkeys(row[0] for row in x.vectors)))
        # An outlier with positive weight would defeat a correct solver.
        constants = [number for number in self.signature.constants if abs(number) <= 100]
        width = max(len(schema["X"].vectors[0]) for schema in plain)
        decimals = wide.vectors(wide.continuous(entries, constants), width)
        slots = [[{"X": decimals, "y": wide.continuous(y, constants)}]]
        for features, count in zip(wide.FEATURE_COUNTS, wide.CLASS_COUNTS, strict=True):
            inputs = (wide.vectors(entries, features), x)
            targets = (wide.classes(count), y) if y.holds_labels else (y,)
            slots.insert(-1, [{"X": a, "y": b} for a in inputs for b in targets])
        for choices in slots:
            taken = prober.accepted_beside(plain[0], choices)
            learnt = (schema for schema in taken if _learns(prober, schema["X"], schema["y"]))
            yield from islice((s for s in learnt if self._is_affordable(s, plain[0])), 1)

    def _is_affordable(self, schema: Schema, plain: Schema) -> bool:
        """False for 12 classes if the model fits an ensemble a class, which would take too long."""
        if self.is_program or schema["y"] != wide.classes(max(wide.CLASS_COUNTS)):
            return True
        many, few = (self.work(self.request(easy_table(s).unweighted())) for s in (schema, plain))
        return many <= max(max(EFFORTS), 6 * few)

    def likely_domains(self, prober: Prober, features: Pool) -> list[str]:
        """Order the domains to try. A classifier has `classes_`, or always predicts labels."""
        reals = Pool(tuple(value + 0.25 for value in TARGET_DOMAINS["reals"][1].reals))
        on_reals = prober.answer(easy_table({"X": features, "y": reals}))
        if on_reals is None:
            return ["labels", "reals", "vectors"]
        result, supervised = on_reals.result, self.signature.is_supervised
        only_labels = supervised and all(value in (-1, 0, 1) for value in on_reals.values.values())
        knows_classes = "classes" in result or (supervised and "predict_proba" in result)
        words = _learns(prober, features, Pool(("a", "b")))
        return ["labels", "reals"] if knows_classes or only_labels or words else ["reals", "labels"]


def _learns(prober: Prober, features: Pool, targets: Pool) -> bool:
    """True if it accepts these targets and, if they are labels, predicts only those labels."""
    answer = prober.answer(easy_table({"X": features, "y": targets}))
    if answer is None or not targets.holds_labels:
        return answer is not None
    predicted = {value for key, value in answer.values.items() if key.output == "predict"}
    return predicted <= set(map(repr, targets.values))


ADAPTER = EstimatorAdapter
