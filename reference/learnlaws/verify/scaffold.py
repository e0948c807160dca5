"""An adapter for the user to edit, written for the signature of a subject that we cannot call."""

from collections.abc import Mapping, Sequence

from learnlaws.verify.adapters import source
from learnlaws.verify.adapters.metric import PARAMETERS
from learnlaws.verify.adapters.source import indented
from learnlaws.verify.subject.signature import LIKE_PREDICTIONS, Signature, is_like_weights
from learnlaws.verify.subject.target import Target

HEADING = """# Save this as adapter.py, check it, fill in any ..., and run:
#     learnlaws verify adapter.py:adapted"""
MOST_METHODS = 12


def scaffold(target: Target, signature: Signature) -> str:
    preamble, name = source.preamble(target)
    params = {key: repr(value) for key, value in target.params.items()}
    made = f"copy.deepcopy({name})" if signature.form == "instance" else source.call(name, **params)
    if signature.form == "unbuilt":
        blanks = dict.fromkeys(signature.required, "...")
        body = ["def adapted():", f"    return {source.call(name, **blanks, **params)}"]
    elif signature.form in ("function", "constructor"):
        own, arguments = _arguments(signature.required, signature.optional, signature.values)
        call = source.call(name, *arguments, **params)
        steps = [f"model = {call}", *_reading(signature.methods, "model")]
        steps = [f"return {call}"] if signature.form == "function" else steps
        body = [f"def adapted({own}):", *indented(steps)]
    else:
        body = ["class adapted:", *indented(_wrapper(signature, made))]
    return "\n".join(
        [HEADING, *["import copy"] * (signature.form == "instance"), preamble, "", "", *body]
    )


def _arguments(
    required: Sequence[str], optional: Sequence[str], defaults: Mapping[str, object]
) -> tuple[str, list[str]]:
    """The adapter's parameters, and what it passes on. Names decide which column goes where."""
    weights = [name for name in (*required, *optional) if _is_weights(name)][:1]
    data = [name for name in required if name not in weights]
    is_metric = len(data) > 1 and (data[1] not in PARAMETERS or data[0][0] == "y")
    columns = ["y_true", "y_pred"] if is_metric else ["values"]
    if is_metric and LIKE_PREDICTIONS.search(data[0]) and not LIKE_PREDICTIONS.search(data[1]):
        columns.reverse()
    ours = "sample_weight" if is_metric else "weights"
    given = dict(zip(data, columns, strict=False)) | dict.fromkeys(weights, ours)
    arguments = [given.get(name, f"{name}=...") for name in required] or columns
    # After one keyword, every argument needs its name.
    first = next((n for n, argument in enumerate(arguments) if "=" in argument), len(arguments))
    arguments[first:] = [f"{name}={given.get(name, '...')}" for name in required[first:]]
    arguments += [f"{name}={ours}" for name in weights if name in optional]
    own = sorted(columns, reverse=True)
    # Weights that the adapter requires are passed as ones, where None would not do.
    own += [ours + "=None" * (defaults.get(name, 1) is None) for name in weights]
    return ", ".join(own), arguments


def _is_weights(name: str) -> bool:
    return is_like_weights(name) or name in ("n", "count")


def _wrapper(signature: Signature, made: str) -> list[str]:
    """The methods of a model, or of a running metric, around an object that has other ones."""
    method, required, optional = _taker(signature)
    others = {name: taken for name, taken in signature.methods.items() if method not in name}
    if method == "fit" or required[:1] == ["X"]:
        weights = [name for name in (*required, *optional) if _is_weights(name)][:1]
        data = [name for name in required if name not in weights]
        columns = ["X", "y", *["..."] * len(data)][: max(1, len(data))]
        fit = source.call(
            f"self.model.{method}", *columns, **dict.fromkeys(weights, "sample_weight")
        )
        own = "X, y" + "".join(", sample_weight" + "=None" * (n in optional) for n in weights)
        asked = {name: ["X"] for name, taken in others.items() if taken and len(taken) == 1}
        return [
            f"def fit(self, {own}):",
            *indented([f"self.model = {made}", fit]),
            "",
            "def predict(self, X):",
            *indented(_reading(asked or others, "self.model", "one number for each row of X")),
        ]
    own, arguments = _arguments(required, optional, {})
    return [
        "def __init__(self):",
        f"    self.model = {made}",
        "",
        f"def update(self, {own}):",
        f"    {source.call(f'self.model.{method}', *arguments)}",
        "",
        "def compute(self):",
        *indented(_reading(others, "self.model")),
    ]


def _taker(signature: Signature) -> tuple[str, list[str], list[str]]:
    """The method that most likely takes the data, with its required and its optional parameters."""
    if signature.method:
        return signature.method, list(signature.required), list(signature.optional)
    methods = {name: taken for name, taken in signature.methods.items() if taken}
    name = max(methods, key=lambda n: any(map(_is_weights, methods[n])), default="update")
    taken = methods.get(name, [])
    return name, [n for n in taken if not _is_weights(n)], [*filter(_is_weights, taken)]


def _reading(
    methods: Mapping[str, Sequence[str] | None], model: str, what: str = "the answer"
) -> list[str]:
    named = (
        f"{model}.{name}" + ("" if taken is None else f"({', '.join(taken)})")
        for name, taken in methods.items()
        if not name.startswith("_")
    )
    choices = [f"#     {each}" for each in named][:MOST_METHODS]
    return [f"# Return {what}" + (", such as:" if choices else "."), *choices, "return ..."]
