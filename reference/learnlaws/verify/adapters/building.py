"""Source code that constructs a fresh model or streaming metric."""

from learnlaws.verify.adapters.source import Spelling, call
from learnlaws.verify.subject.signature import Signature

# A copy of a fitted instance would keep its fit, so it is rebuilt where possible.
CLONES = {
    "protocol": "{0}.__sklearn_clone__()",
    "parameters": "type({0})(**copy.deepcopy({0}.get_params(deep=False)))",
    "copy": "copy.deepcopy({0})",
}


def class_weight(spelt: Spelling) -> dict[str, str]:
    """Return the class_weight keyword with its source, if the request sets it."""
    source = "'balanced'" if "balanced" in spelt.fields else spelt.fields.get("class_weight")
    return {"class_weight": source} if source else {}


def built(signature: Signature, spelt: Spelling, name: str, /, **more: str) -> list[str]:
    """Return statements that bind a fresh, seeded object to `name`, with `more` settings."""
    seeds = dict.fromkeys(signature.seed_settings, spelt.seed)
    settings = {**seeds, **spelt.settings, **class_weight(spelt), **more}
    later = {n: value for n, value in settings.items() if signature.settings[n] == "set_params"}
    if signature.form == "instance":
        made, later = CLONES[signature.clone].format(spelt.subject), {**spelt.params, **later}
    else:
        at_once = {n: value for n, value in settings.items() if n not in later}
        made = call(spelt.subject, **{**spelt.params, **at_once})
    return [
        f"{name} = {made}",
        *([call(f"{name}.set_params", **later)] if later else []),
        *(f"{name}{attribute} = {spelt.seed}" for attribute in signature.seed_attributes),
    ]
