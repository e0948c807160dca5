"""The base of every unknown value. It refuses each operation that a subclass does not model."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import ClassVar, NoReturn, Self

from learnlaws.symbolic.paths import Unproved, running

_BINARY = "add sub mul truediv floordiv mod divmod pow matmul and or xor lshift rshift"
_REFUSED = {
    "hashes {}, as a set or a dict does": "hash",
    "tests the truth of {}": "bool",
    "compares {}": "eq ne lt le gt ge",
    "converts {} to a plain number": "int index float complex",
    "rounds {}": "round trunc floor ceil",
    "pickles {}": "reduce reduce_ex",
    "applies `{name}` to {}": f"neg pos abs invert {_BINARY} r{_BINARY.replace(' ', ' r')}",
}


class Unknown:
    """Python's defaults, such as equality by identity, would take one side of a branch.

    `stands_for` has the types of the values that it stands for. An attribute that one of them has
    is refused, and any other is missing, as it would be on them.
    """

    description = "an unknown"
    stands_for: ClassVar[tuple[type, ...]] = ()

    def __init_subclass__(cls) -> None:
        # Python sets `__hash__` to None beside an `__eq__`, and code could catch that TypeError.
        if vars(cls).get("__hash__", True) is None:
            cls.__hash__ = Unknown.__hash__  # type: ignore[method-assign]

    def __getattr__(self, name: str) -> NoReturn:
        if not name.startswith("__") and any(hasattr(kind, name) for kind in self.stands_for):
            raise Unproved(f"the code uses `.{name}` of {self.description}")
        raise AttributeError(f"{self.description} has no attribute {name!r}")

    @property  # type: ignore[misc]
    def __class__(self) -> type[Self]:
        """`isinstance` reads this before it answers no."""
        if not _is_trusted(sys._getframe(1)):
            raise Unproved(f"the code tests the type of {self.description}")
        return type(self)

    def __repr__(self) -> str:
        return self._text(sys._getframe(1))

    def __format__(self, specification: str) -> str:
        return self._text(sys._getframe(1))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _text(self, caller: FrameType) -> str:
        if (run := running()) and not run.explorer.trusts_with_text(caller):
            run.has_made_text = True
        return self.description


def _is_trusted(frame: FrameType) -> bool:
    while frame.f_code.co_name == "__instancecheck__" and frame.f_back:
        frame = frame.f_back
    run = running()
    return run is None or run.explorer.trusts(frame)


def _refusing(action: str, name: str) -> Callable[..., NoReturn]:
    def refuse(self: Unknown, *arguments: object) -> NoReturn:
        raise Unproved(f"the code {action.format(self.description, name=name)}")

    return refuse


for _action, _names in _REFUSED.items():
    for _name in _names.split():
        setattr(Unknown, f"__{_name}__", _refusing(_action, f"__{_name}__"))
