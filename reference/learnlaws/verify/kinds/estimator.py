"""An estimator is a class, instance or factory with fit(X, y, sample_weight=w) and predict."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from learnlaws.laws.aims import Layout, Pool
from learnlaws.laws.layouts import COUNT_FEATURES, SIGNED_FEATURES, TARGET_DOMAINS
from learnlaws.verify.kind import Kind
from learnlaws.verify.loading import Loaded
from learnlaws.verify.weighing import claims
from learnlaws.verify.weighing.models import SCORES, ModelAsker
from learnlaws.verify.weighing.plan import plan
from learnlaws.verify.weighing.probing import Prober, domain_of, probe
from learnlaws.verify.weighing.replay import replay

# For a model that takes none of the plainer ones first.
FEATURES_TO_TRY = (COUNT_FEATURES[1], COUNT_FEATURES[0], SIGNED_FEATURES[1])


def _fit_and_predict(loaded: Loaded, request: Mapping[str, Any]) -> dict[str, Any]:
    settings = dict.fromkeys(loaded.traits.seed_settings, request["seed"])
    if "class_weight" in request:
        settings["class_weight"] = loaded.hand("class_weight", dict(request["class_weight"]))
    model = loaded.estimator(settings)
    data = loaded.hand("X", request["X"]), loaded.hand("y", request["y"])
    model.fit(*data, **loaded.weights("sample_weight", request))
    result = {"predict": np.asarray(model.predict(loaded.hand("queries", request["queries"])))}
    if hasattr(model, "classes_"):
        result["classes"] = model.classes_
    for method in SCORES:
        with suppress(Exception):  # Optional, and often there but switched off.
            result[method] = np.asarray(getattr(model, method)(np.array(request["queries"])))
    return result


def _find_layouts(prober: Prober, domain: str | None) -> tuple[str, list[Layout]]:
    for features in FEATURES_TO_TRY:
        for name in [domain] if domain else _likely_domains(prober, features):
            targets = [y for y in domain_of(TARGET_DOMAINS, name) if _learns(prober, features, y)]
            if targets:
                signed = prober.accepted({"X": x, "y": targets[0]} for x in SIGNED_FEATURES)
                taken = signed or prober.accepted({"X": x, "y": targets[0]} for x in COUNT_FEATURES)
                return name, [{**layout, "y": y} for layout in taken for y in targets]
    return "", []


def _likely_domains(prober: Prober, features: Pool) -> list[str]:
    """A classifier says which classes it has seen, or predicts only labels, whatever it is fed."""
    reals = Pool(tuple(value + 0.25 for value in TARGET_DOMAINS["reals"][1].values))
    on_reals = prober.answer(probe({"X": features, "y": reals}))
    if on_reals is None:
        return ["labels", "reals", "vectors"]
    result = on_reals.reply.result
    supervised = prober.asker.subject.traits.is_supervised
    only_labels = supervised and all(value in (-1, 0, 1) for value in on_reals.values.values())
    knows_classes = "classes" in result or (supervised and "predict_proba" in result)
    words = _learns(prober, features, Pool(("a", "b")))
    return ["labels", "reals"] if knows_classes or only_labels or words else ["reals", "labels"]


def _learns(prober: Prober, features: Pool, targets: Pool) -> bool:
    """Whether it takes these targets and, if they are labels, answers in them."""
    answer = prober.answer(probe({"X": features, "y": targets}))
    if answer is None or not targets.holds_labels:
        return answer is not None
    predictions = {value for spot, value in answer.values.items() if spot.output == "predict"}
    return predictions <= set(map(repr, targets.values))


KIND = Kind(
    "estimator",
    claims.LAWS,
    fields=("X", "y", "queries", "sample_weight"),
    fits=lambda traits: traits.form in ("factory", "instance"),
    call=_fit_and_predict,
    plan=lambda subject, options: plan(ModelAsker(subject), _find_layouts, options),
    replay=partial(replay, ModelAsker),
    assumes=claims.ASSUMES,
    examples=claims.EXAMPLES,
)
