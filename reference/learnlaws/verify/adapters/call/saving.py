"""A counterexample of a recorded call as JSON: the call itself, on the few rows that it needs.

Reading one evaluates nothing, and imports only the code that the user names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast, get_args

import numpy as np

from learnlaws.files.values import encode
from learnlaws.laws.cases.rows import Cell, DataForm, Rows
from learnlaws.verify.adapters.call.layout import ROW, Layout, row_ids
from learnlaws.verify.recorded.describing import Describer, described
from learnlaws.verify.recorded.recording import Recording
from learnlaws.verify.recorded.values import MAIN, RAGGED, SELF, Kind, Path, Value
from learnlaws.verify.subject.target import CannotVerify, Target

_PATHS = ("weights", "optional", "labels")
_PLAIN = ("total", "chained", "fixed")


def to_json(recording: Recording, layout: Layout, case: Rows) -> dict[str, object]:
    """Serialise the call and its layout, reduced to the rows of the case."""
    rows = sorted(set(row_ids(case)))
    number: dict[Cell, int] = {row: n for n, row in enumerate(rows)}

    def cut(path: Path, value: Value) -> Value:
        if value.kind != "array":
            return value
        axes, kept = layout.axes.get(path, ()), rows
        if path == layout.weights:  # Only their type and shape are kept.
            return replace(value, content=value.cells.take(rows, axes[0])) if axes else value
        if path in layout.queries:
            axes, kept = [0], list(cast(Sequence[int], case.queries) or range(layout.query_count))
        cells = recording.cells(value.id, value.substitute, axes, kept)
        return replace(
            value, content=cells, substitute="positions" if value.substitute == "positions" else ""
        )

    return {
        "call": _encoded(layout.call.mapped(cut)),
        "layout": {
            **{name: getattr(layout, name) for name in (*_PATHS, *_PLAIN)},
            "size": len(rows),
            "axes": list(layout.axes.items()),
            "by_row": list(layout.by_row.items()),
        },
        "defaults": encode(recording.defaults),
        "settings": encode(recording.settings),
        "rows": [number[row] for row in row_ids(case)],
        "weights": case.weights and list(map(float, case.weights)),
        "factor": case.factor,
        "class_weights": [[number[row], cost] for row, cost in case.class_weights.items()],
        "form": str(case.form),
        "recorded_rows": rows,
        "recorded_queries": list(case.queries),
    }


def _encoded(value: Value) -> object:
    content = encode(value.content) if value.kind in ("literal", "array") else None
    parts = [[key, _encoded(part)] for key, part in value.parts.items()]
    others = {"name": value.name, "positional": value.positional, "parts": parts}
    others["numbered"] = value.substitute == "positions"
    return {"kind": value.kind, "content": content} | {k: v for k, v in others.items() if v}


def case_of(
    data: Mapping[str, Any], numbers: Sequence[int] = (), queries: Sequence[int] = ()
) -> Rows:
    """Read a saved case, with its rows as saved, or else mapped to these `numbers`."""
    numbers = numbers or range(data["layout"]["size"])
    rows = [int(numbers[n]) for n in data["rows"]]
    weights = tuple(map(float, data["weights"] or ()))
    if not rows or len(weights) not in (0, len(rows)):
        raise ValueError("the rows are empty, or differ from the weights in length")
    costs: dict[Cell, float] = {int(numbers[n]): float(cost) for n, cost in data["class_weights"]}
    factor, form = float(data["factor"]), DataForm(data["form"])
    return Rows({ROW: tuple(rows)}, weights or None, factor, costs, tuple(queries), form=form)


def layout_of(recording: Recording, saved: Mapping[str, Any]) -> Layout:
    """Rebuild the layout that a counterexample saved."""
    given: dict[str, Any] = {name: tuple(saved[name]) for name in _PATHS}
    given |= {name: saved[name] for name in _PLAIN}
    return Layout(
        recording.call,
        int(saved["size"]),
        {tuple(path): list(map(int, axes)) for path, axes in saved["axes"]},
        by_row={(str(output), int(depth)): how for (output, depth), how in saved["by_row"]},
        **given,
    )


def recording_of(data: Any, target: object, params: Mapping[str, object]) -> Recording:
    """Rebuild a saved call on the user's target. `params` supply or allow any other code in it."""
    call, name = _decoded(data["call"]), Target(target).name
    method = call[(MAIN,)].name
    readers = (step for key, step in call.parts.items() if key not in (SELF, MAIN))
    if any(isinstance(v.content, str) for step in readers for _, v in step.walk()):
        raise CannotVerify("it passes text to a further method, which a file is not trusted to do")
    if isinstance(target, str):
        if call[(SELF,)].is_container and not name.endswith(f".{method}"):
            raise CannotVerify(f"it is a call of the method {method}, which TARGET must name")
        name = name.removesuffix(f".{method}") if method else name
    own = Value("object", name=name) if isinstance(target, str) else Describer(1).pickled(target)

    def resolved(path: Path, value: Value) -> Value:
        if value.kind not in ("object", "call", "state") or value.is_container:
            return value
        if path == (SELF,):
            return replace(value, name=own.name, content=own.content)
        if value.name in [given for given in params.values() if isinstance(given, str)]:
            return value
        key = next(str(key) for key in reversed(path) if isinstance(key, str))
        if key in params and not isinstance(params[key], str):
            return described(lambda describer: describer.value(params[key]))
        if value.name.startswith("<"):
            raise CannotVerify(
                f"a file cannot hold {key}, a {value.name[1:-1]}: give it to replay(), in params"
            )
        raise CannotVerify(
            f"it calls {value.name}; if you trust it, add --param code{len(params)}={value.name}"
        )

    if call[(SELF,)].name.startswith("<") and isinstance(target, str):
        raise CannotVerify("a file cannot hold the object that was called: pass it to replay()")
    call = call.mapped(resolved)
    return Recording(
        Target(target).name,
        call,
        defaults=data["defaults"],
        settings=data["settings"],
        saved_layout=data["layout"],
    )


def _decoded(data: Any) -> Value:
    """Names become source, so each must be an identifier; all else is written with `repr`."""
    kind, name, content = data["kind"], str(data.get("name", "")), data["content"]
    parts = {key: _decoded(part) for key, part in data.get("parts", ())}
    is_public = name in ("", "__call__") or (name.isidentifier() and not name.startswith("_"))
    if kind not in get_args(Kind) or (kind == "method" and not is_public):
        raise ValueError(f"no such part of a call: {kind} {name}")
    if kind == "array" and not isinstance(content, np.ndarray):
        raise ValueError("an array has no cells")
    if kind == "array" and name in RAGGED:
        Recording.ragged(content, name)  # It raises on cells that are no rows.
    content = content if kind in ("literal", "array") else None
    return Value(
        kind,
        content,
        name,
        parts,
        int(data.get("positional", 0)),
        "positions" if data.get("numbered") else "",
    )
