"""What stands in for plotting libraries, and for packages that are not installed."""

import builtins
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NoReturn

PLOTTING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "tkinter", "turtle")
_import = builtins.__import__


class Missing(Exception):
    """The program needs a value that only the real package could give."""

    def __init__(self, stub: "Stub") -> None:
        super().__init__(f"No module named {stub.__name__!r}")
        self.stub = stub


class Stub(ModuleType):
    """It takes any call, and has any attribute, but no value.

    As a progress bar would, it iterates over the collection or the count that it was called with.
    """

    __all__: tuple[str, ...] = ()
    __items: object = None

    def __getattr__(self, name: str) -> "Stub":
        if name.startswith("__"):
            raise AttributeError(name)
        return Stub(self.__name__)

    def __call__(self, *arguments: object, **keywords: object) -> "Stub":
        result = Stub(self.__name__)
        if len(arguments) == 1 and self.__name__ not in PLOTTING:
            result.__items = range(first) if isinstance(first := arguments[0], int) else first
        return result

    def __iter__(self) -> Iterator[object]:
        return iter(self.__items) if hasattr(self.__items, "__iter__") else self._refuse()  # type: ignore[no-any-return]

    def __exit__(self, *exception: object) -> None:
        pass

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise Missing(self)

    __enter__ = __getitem__ = __setitem__ = __call__


for (
    _name
) in "bool len index float array lt le gt ge add radd sub rsub mul rmul truediv neg".split():  # noqa: SIM905
    setattr(Stub, f"__{_name}__", Stub._refuse)


def lenient_import(name: str, names: Any = None, *rest: Any, **keywords: Any) -> ModuleType:
    """`__import__` for the program alone. An import that it guards by `try` is stubbed too."""
    if (package := name.partition(".")[0]) in PLOTTING:
        stub = Stub(package)
        if name == "pylab":  # It also has all of numpy.
            stub.__all__ = sys.modules["numpy"].__all__
            vars(stub).update({each: getattr(sys.modules["numpy"], each) for each in stub.__all__})
        return stub
    try:
        return _import(name, names, *rest, **keywords)
    except ModuleNotFoundError as error:
        return Stub(error.name or name)
