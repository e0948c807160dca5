"""Each definition as a kind of subject: its name, its types, its laws, and calls of it."""

import collections.abc as abc
import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from importlib import import_module
from pkgutil import walk_packages
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeAlias, Union, get_args, get_origin, get_type_hints

from hypothesis import reject
from hypothesis import strategies as st

from learnlaws import definitions
from learnlaws.exact.numbers import Number, NumberLike, exact
from learnlaws.laws.cases.by_type import Context, Drawer, Undrawable, drawer
from learnlaws.laws.cases.records import every_part
from learnlaws.laws.law import Law
from learnlaws.laws.registry import all_laws
from learnlaws.laws.weights.subject import OurError

Function: TypeAlias = Callable[..., Any]
SEED = "seed"
ATTEMPTS = 50
WIDEST = 10**6
"""Numbers stay within this factor of 1, as right code may treat smaller differences as ties."""


class Invocation(NamedTuple):
    """A call's arguments by name, less those that have their defaults.

    If the definition returns a function, `then` holds the arguments that this is called on.
    """

    arguments: Mapping[str, object]
    then: tuple[object, ...] | None = None

    @property
    def is_moderate(self) -> bool:
        """True if no fraction in it is beyond `WIDEST`."""
        sizes = (abs(part) for part in every_part(self) if isinstance(part, Fraction))
        return all(not size or 1 <= size * WIDEST <= WIDEST**2 for size in sizes)


@dataclass(frozen=True)
class Kind:
    """A definition, which other code can be compared with."""

    name: str
    function: Function

    @property
    def qualified_name(self) -> str:
        """Its name after that of its module, such as "risk.e_in"."""
        return f"{self.function.__module__.rpartition('.')[2]}.{self.function.__qualname__}"

    @cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        """Its parameters. A method's object comes first."""
        return self._signature.parameters

    @cached_property
    def required(self) -> list[str]:
        """The parameters that have no default."""
        return [name for name, each in self.parameters.items() if each.default is each.empty]

    @cached_property
    def hints(self) -> Mapping[str, Any]:
        """The type of each parameter, and under "return" that of the result."""
        function: Any = self.function
        if inspect.isclass(function):
            return get_type_hints(function.__init__) | {"return": function}
        owner = function.__qualname__.rpartition(".")[0]
        found = {"self": getattr(inspect.getmodule(function), owner)} if owner else {}
        return found | get_type_hints(function)

    @cached_property
    def returned_function(self) -> tuple[list[Any], Any] | None:
        """If it returns a function, the types that this takes and the type that it returns."""
        result = self.hints["return"]
        if get_origin(result) is abc.Callable:
            takes, returns = get_args(result)
            return takes, returns
        if inspect.isclass(self.function) and "__call__" in dir(result):
            *takes, returns = get_type_hints(result.__call__).values()
            return takes, returns
        return None

    @property
    def answer_type(self) -> Any:
        """The type of what is compared."""
        return self.returned_function[1] if self.returned_function else self.hints["return"]

    @cached_property
    def laws(self) -> list[Law[Any, Any]]:
        """The laws about it, each with a function as its subject and a strategy for its cases."""
        about = (law for law in all_laws().values() if law.definition is self.function)
        return [found for law in about if (found := _on_a_function(law))]

    @cached_property
    def defaults(self) -> Mapping[str, object]:
        """The exact value of each default."""
        optional = (name for name in self.parameters if name not in self.required)
        return {name: _typed(self.parameters[name].default, self.hints[name]) for name in optional}

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    def invocation(self, /, *given: object, **named: object) -> Invocation:
        """Name a call's arguments. Raises TypeError if they do not fit."""
        bound = self._signature.bind(*given, **named).arguments
        typed = {name: _typed(value, self.hints[name]) for name, value in bound.items()}
        usual = self.defaults
        return Invocation({n: v for n, v in typed.items() if n not in usual or v != usual[n]})

    def continued(self, call: Invocation, *then: object) -> Invocation:
        """Add the arguments of the function that the call returns."""
        assert self.returned_function
        typed = zip(then, self.returned_function[0], strict=True)
        return call._replace(then=tuple(_typed(value, hint) for value, hint in typed))

    def answer(self, call: Invocation) -> Any:
        """Return the definition's exact answer. Raises ValueError for invalid arguments."""
        result = self.function(**call.arguments)
        return result if call.then is None else result(*call.then)

    def all_arguments(self, call: Invocation) -> list[object]:
        """Return the value of every parameter, in order, and then those of `then`."""
        values = {**self.defaults, **call.arguments}
        return [*(values[name] for name in self.parameters), *(call.then or ())]

    def invocations(
        self, offered: abc.Collection[str], *, shrinks: bool = False
    ) -> st.SearchStrategy[Invocation] | None:
        """Return valid calls drawn by type, which set only these optional parameters, or None.

        Calls that Hypothesis can shrink resemble each other, so by default it gives only a seed.
        """
        drawers: dict[str, Drawer] = {}
        for name in self.parameters:
            with suppress(Undrawable):
                if name in self.required or (name in offered and name != SEED):
                    drawers[name] = drawer(self.hints[name])
        try:
            then = [drawer(hint, is_nested=True) for hint in (self.returned_function or [()])[0]]
        except Undrawable:
            return None
        if not drawers.keys() >= set(self.required) - {SEED}:
            return None

        def attempt(context: Context) -> Invocation:
            def drawn(part: Drawer) -> object:
                context.start_argument()
                return part(context)

            given = (n for n in drawers if n in self.required or context.choice((False, True)))
            seed = {SEED: 0} if SEED in self.required else {}
            call = self.invocation(**{name: drawn(drawers[name]) for name in given}, **seed)
            return self.continued(call, *map(drawn, then)) if then else call

        @st.composite
        def calls(draw: st.DrawFn) -> Invocation:
            random = draw(st.randoms(use_true_random=not shrinks))
            for _ in range(1 if shrinks else ATTEMPTS):
                with suppress(ValueError):
                    if (call := attempt(Context(draw, random))).is_moderate:
                        self.answer(call)
                        return call
            return reject()

        return calls()


def _typed(value: Any, hint: Any) -> Any:
    """Make each real number a fraction, and each iterable a list."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType) and NoneType in arguments:
        return _typed(value, Union[tuple(a for a in arguments if a is not NoneType)])  # noqa: UP007
    is_real = hint in (NumberLike, Number) and isinstance(value, int | str)
    if is_real or isinstance(value, float):
        return exact(value)
    if origin in (abc.Iterable, abc.Sequence) and isinstance(value, abc.Iterable):
        return [_typed(item, arguments[0]) for item in value]
    if origin is tuple and ... not in arguments and isinstance(value, abc.Iterable):
        return tuple(_typed(*pair) for pair in zip(value, arguments, strict=True))
    return value


def _on_a_function(law: Law[Any, Any]) -> Law[Any, Any] | None:
    """The `weights.` laws take tables, so they reach the function through `OurError`."""
    about, sides = law.about, law.sides
    if about is law.definition:
        return law
    if not (isinstance(about, OurError) and law.id.startswith("weights.")):
        return None

    def through(function: Function, case: object) -> Any:
        subject = copy(about)
        subject.definition = function
        return sides(subject, case)

    function: Any = law.definition
    return Law(law.id, law.statement, law.strategy, through, function, law.assumes)


@cache
def kinds() -> dict[str, Kind]:
    """Every definition that a law is about, or that has a doctest and types that can be drawn.

    If two have one name, the second also has that of its module.

    >>> [name for name in kinds() if name.endswith("regrets")]
    ['regrets', 'matrix_game.regrets']
    """
    about = {law.definition for law in all_laws().values()}
    found: dict[str, Kind] = {}
    for function in _declared():
        name = function.__qualname__
        kind = Kind(name, function)
        kind = Kind(kind.qualified_name, function) if name in found else kind
        has_example = inspect.isfunction(function) and ">>>" in (function.__doc__ or "")
        is_own = has_example and name.isidentifier() and kind.invocations(()) is not None
        if function in about or is_own:
            found[kind.name] = kind
    return found


def kind_called(name: str) -> Kind | None:
    """Return the definition with this name, which may start with that of its module."""
    return ({kind.qualified_name: kind for kind in kinds().values()} | kinds()).get(name)


def _declared() -> Iterator[Function]:
    for found in walk_packages(definitions.__path__, f"{definitions.__name__}."):
        for name, value in vars(import_module(found.name)).items():
            is_code = inspect.isfunction(value) or inspect.isclass(value)
            if is_code and value.__module__ == found.name and not name.startswith("_"):
                yield value
                yield from filter(inspect.isfunction, vars(value).values())
