"""Plain calls, for code that has no script. One counts only if a training run is then seen."""

import inspect
import io
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from learnlaws.course.watching.data import Data
from learnlaws.course.watching.instrument import WATCHER, Site

# What a required parameter is offered, by the first pattern that its name has.
_OFFERS = {
    r"test.*(file|path)|(file|path).*test": "'test.dat'",
    r"file|path": "'train.dat'",
    r"(^y|label|target).*(test|val)|(test|val).*(y$|label|target)": "y_test",
    r"^x.*(test|val)|(test|val).*(x$|feat|input)": "X_test",
    r"test": "test_data",
    r"^(ys?|y_.*|.*_y|y?train_?y|ytrain)$|label|target": "y",
    r"^(xs?|x_.*|.*_x|trainx|xtrain)$|feature(?!s?_?(num|count|dim))|input": "X",
    r"^(eta|lr|alpha|nu)$|rate|step_?size": "1",
    r"dim|^d$|n_?features": "size",
    r"^(w|theta)_?(0|init.*)?$|weight|start|init": "start",
    r"data|sample|row|point|train|example": "data",
}
SHAPES = ("arrays", "columns", "lists", "pairs", "records", "labels 0 and 1")


class _Record(dict[str, Any]):
    """An example whose features and label go by whatever keys or attributes are asked for."""

    def __missing__(self, key: str) -> Any:
        if not isinstance(key, str) or key.startswith("_"):
            raise AttributeError(key)
        return self["y" if re.search("(?i)^y|label|target|class", key) else "x"]

    __getattr__ = __missing__


@dataclass(frozen=True)
class Call:
    """Statements that train. The inputs have a column of `ones` or not, in one of the `SHAPES`."""

    source: str
    ones: bool
    shape: str
    defaults: tuple[str, ...]

    def __str__(self) -> str:
        text = self.source.partition("\nwith ")[0].replace("homework.", "").replace("\n", "; ")
        return (
            text
            + ", with a column of ones" * self.ones
            + f", with {self.shape}" * (self.shape != "arrays")
        )

    def with_budget(self, loop: Site) -> "Call":
        """If the training loop was seen to count up to one default, our budget replaces it."""
        named = [name for name in self.defaults if loop.function + name in loop.reads]
        if loop.kind != "for" or len(named) != 1 or "updates" in self.source:
            return self
        return replace(self, source=f"{self.source[:-1]}, {named[0]}=updates)".replace("(, ", "("))

    def names(self, data: Data, updates: int, weighted: bool) -> dict[str, object]:
        """The variables that its source uses. The weight of a row depends on its first feature."""
        names: dict[str, object] = {"updates": updates, "suppress": suppress}
        for suffix, file in ("", "train"), ("_test", "test"):
            table = np.loadtxt(
                io.BytesIO(data.resampled(data.format.text(2 * data.seed + bool(suffix))))
            )
            X, y = table[:, :-1], table[:, -1].astype(int)
            names.setdefault(
                "weights", np.array([*map(row_weight, X)]) if weighted else np.ones(len(y))
            )
            names.setdefault("positives", (y > 0).sum())
            X = np.c_[np.ones(len(y)), X] if self.ones else X
            parts: list[Any] = [X, y, np.c_[X, y], np.zeros(X.shape[1])]
            if self.shape == "columns":
                parts[1::2] = y[:, None], parts[3][:, None]
            elif self.shape == "lists":
                parts = [part.tolist() for part in parts]
            elif self.shape == "pairs":
                parts[2] = list(zip(X, y, strict=True))
            elif self.shape == "labels 0 and 1":
                parts[1:3] = (y + 1) // 2, np.c_[X, (y + 1) // 2]
            elif self.shape == "records":
                parts[2] = [_Record(x=row, y=label) for row, label in zip(X, y, strict=True)]
            names |= zip(
                (f"X{suffix}", f"y{suffix}", f"{file}_data".removeprefix("train_"), "start"),
                parts,
                strict=True,
            )
        return names | {"size": X.shape[1]}


def row_weight(x: Any) -> float:
    """Binary fractions, so that their sums are exact."""
    return (0.25, 0.5, 1.5, 4)[int(x[0] * 7) % 4]


def plain_calls(module: ModuleType) -> dict[str, list[Call]]:
    """For each function and method of the module that has a loop, itself or in what it calls."""
    found: dict[str, list[str]] = {}
    for name, value in vars(module).items():
        if _is_own(value):
            found[name] = [_call(f"homework.{name}", value, ())] * _may_loop(value, vars(module))
        elif inspect.isclass(value) and (methods := dict(inspect.getmembers(value, _is_own))):
            found |= _method_calls(name, value, methods, vars(module))
    return {
        name: [
            Call(source, ones, shape, _integer_defaults(vars(module).get(name)))
            for source in sources
            for shape in SHAPES
            for ones in (False, True)
        ]
        for name, sources in found.items()
    }


def _method_calls(
    name: str, kind: type, methods: Mapping[str, FunctionType], module: Mapping[str, object]
) -> Iterator[tuple[str, list[str]]]:
    """After a method that loads a file, if there is one. `predict` shows which vector it uses."""
    made = f"model = {_call(f'homework.{name}', kind, None)}"
    calls = {n: _call(f"model.{n}", f, ("self",)) for n, f in methods.items() if n != "__init__"}
    loaders = [f"\n{call}" for call in calls.values() if "'train.dat'" in call]
    predict = "\nwith suppress(Exception): model.predict(X)"
    for method, function in methods.items():
        if _may_loop(function, {**module, **methods}):
            train = f"\n{calls[method]}" if method in calls else ""
            yield f"{name}.{method}", [made + load + train + predict for load in ["", *loaders[:1]]]


def _call(source: str, function: Callable[..., object], given: tuple[str, ...] | None) -> str:
    """Defaults stay as they are. A parameter with no offer gets what f(X, y, updates) lacks."""
    parameters = [*inspect.signature(function).parameters.values()][len(given or ()) :]
    required = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    offers = [
        next((v for p, v in _OFFERS.items() if re.search(p, n.lower())), "") for n in required
    ]
    if "y" in offers and "X" not in offers:
        offers = [offer.replace("data", "X").replace("test_X", "X_test") for offer in offers]
    has_data = given is None or {"X", "data", "'train.dat'"} & set(offers) or len(offers) < 2
    lacking = iter([] if has_data else ["X", "y"][: 1 + ("y" not in offers)])
    arguments = [offer or next(lacking, "updates") for offer in offers]
    if any(p.name == "sample_weight" for p in parameters):
        arguments = [a for a, n in zip(arguments, required, strict=True) if n != "sample_weight"]
        arguments.append("sample_weight=weights")
    return f"{source}({', '.join(arguments)})"


def _integer_defaults(function: object) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters if callable(function) else {}
    return tuple(name for name, each in parameters.items() if type(each.default) is int)


def _is_own(value: object) -> bool:
    return isinstance(value, FunctionType) and WATCHER in value.__globals__


def _may_loop(function: Any, names: Mapping[str, object]) -> bool:
    called = [names.get(name) for name in function.__code__.co_names]
    codes = [
        function.__code__,
        *(each.__code__ for each in called if isinstance(each, FunctionType)),
    ]
    loops = ({"each", "turns"} & set(code.co_names) for code in codes)  # See `LoopWatcher`.
    return function.__name__ == "pocket" or any(loops)
