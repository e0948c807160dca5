"""An adapter for the user to edit, written for the signature of a subject that we cannot call."""

from collections.abc import Mapping, Sequence

from learnlaws.verify.adapters import source
from learnlaws.verify.subject.signature import (
    LIKE_PREDICTIONS,
    LIKE_WEIGHTS,
    NOT_OF_ROWS,
    Signature,
)
from learnlaws.verify.subject.target import Target

HEADING = """# Save this as adapter.py, check it, fill in any ..., and run:
#     learnlaws verify adapter.py:adapted"""
MOST_METHODS = 12


def scaffold(target: Target, signature: Signature) -> str:
    preamble, name = source.preamble(target)
    params = {key: repr(value) for key, value in target.params.items()}
    made = name if signature.form == "instance" else source.call(name, **params)
    if signature.form == "unbuilt":
        blanks = dict.fromkeys(signature.required, "...")
        body = ["def adapted():", f"    return {source.call(name, **blanks, **params)}"]
    elif signature.method == "fit":
        body = _estimator(signature, made)
    elif signature.form in ("function", "constructor"):
        head, arguments = _arguments(signature.required, signature.optional)
        call = source.call(name, *arguments, **params)
        steps = [f"model = {call}", *_reading(signature.methods, "model")]
        body = [head, *_indented([f"return {call}"] if signature.form == "function" else steps)]
    else:
        method, parameters = _taker(signature)
        head, arguments = _arguments(*parameters)
        others = {other: taken for other, taken in signature.methods.items() if other != method}
        call = source.call(f"model.{method}", *arguments)
        body = [head, *_indented([f"model = {made}", call, *_reading(others, "model")])]
    return "\n".join([HEADING, preamble, "", "", *body])


def _arguments(required: Sequence[str], optional: Sequence[str]) -> tuple[str, list[str]]:
    """The adapter's first line, and what it passes on. Names decide which column goes where."""
    weights = [n for n in (*required, *optional)[1:] if _is_weights(n)][:1]
    data = [name for name in required if name not in weights]
    is_metric = len(data) > 1
    columns = ["y_true", "y_pred"] if is_metric else ["values"]
    if is_metric and LIKE_PREDICTIONS.search(data[0]) and not LIKE_PREDICTIONS.search(data[1]):
        columns.reverse()
    ours = "sample_weight" if is_metric else "weights"
    given = dict(zip(data, columns, strict=False)) | dict.fromkeys(weights, ours)
    arguments = [given.get(name, "...") for name in required] or columns
    arguments += [f"{name}={ours}" for name in weights if name in optional]
    own = sorted(columns, reverse=True)
    own += [ours if weights[0] in required else f"{ours}=None"] if weights else []
    blanks = ", ".join(name for name in required if name not in given)
    return f"def adapted({', '.join(own)}):" + f"  # Fill in: {blanks}" * bool(blanks), arguments


def _is_weights(name: str) -> bool:
    return bool(LIKE_WEIGHTS.search(name)) and not NOT_OF_ROWS.search(name)


def _taker(signature: Signature) -> tuple[str, tuple[Sequence[str], Sequence[str]]]:
    """The method that most likely takes the data, with its required and its optional parameters."""
    if signature.method:
        return signature.method, (signature.required, signature.optional)
    methods = {name: taken for name, taken in signature.methods.items() if taken}
    name = max(methods, key=lambda n: any(map(_is_weights, methods[n])), default="update")
    taken = methods.get(name, [])
    return name, ([n for n in taken if not _is_weights(n)], [*filter(_is_weights, taken)])


def _estimator(signature: Signature, made: str) -> list[str]:
    weights = [name for name in signature.parameters[1:] if _is_weights(name)][:1]
    data = ["X", "y", *["..."] * len(signature.data)][: max(1, len(signature.data))]
    fit = source.call("self.model.fit", *data, **dict.fromkeys(weights, "sample_weight"))
    asked = {name: taken for name, taken in signature.methods.items() if "fit" not in name}
    asked = {name: taken for name, taken in asked.items() if taken and len(taken) == 1} or asked
    return [
        "class adapted:",
        f"    def fit(self, X, y{', sample_weight=None' * len(weights)}):",
        f"        self.model = {made}",
        f"        {fit}",
        "",
        "    def predict(self, X):",
        *_indented(_indented(_reading(asked, "self.model", "one number for each row of X"))),
    ]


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


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]
