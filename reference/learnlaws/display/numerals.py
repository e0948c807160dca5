"""Numbers of any size as text: long fractions, and a float's formats for a bound."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeVar, cast

T = TypeVar("T")

MAX_PLACES = 100_000
# Python refuses to print an int of more than 4,300 digits. This is a quarter of that, so that a
# formula on a few shorter fractions prints too.
_PRINTABLE_BITS = 3_500

_SPEC = re.compile(
    r"(?P<align>.?[<>^])?(?P<sign>[-+ ]?)(?P<zero>0(?!\d*[,_]))?(?P<width>[1-9]\d*)?"
    r"(?P<comma>[,_]?)(?:\.(?P<precision>\d+))?(?P<type>[eEfFgG%]?)"
)


def _printing(name: str) -> Any:
    """This operator of Fraction, with a printable result."""
    return lambda *operands: printable(getattr(Fraction, name)(*operands))


class LongFraction(Fraction):
    """A Fraction that prints by way of Decimal, which has no limit on its digits.

    So does any long fraction that is computed from it.
    """

    __add__, __radd__ = _printing("__add__"), _printing("__radd__")
    __sub__, __rsub__ = _printing("__sub__"), _printing("__rsub__")
    __mul__, __rmul__ = _printing("__mul__"), _printing("__rmul__")
    __truediv__, __rtruediv__ = _printing("__truediv__"), _printing("__rtruediv__")
    __pow__, __neg__, __abs__ = _printing("__pow__"), _printing("__neg__"), _printing("__abs__")

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}".removesuffix("/1")

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def printable(value: T) -> T:
    """The same number, which `print` accepts however long it is."""
    if (
        isinstance(value, Fraction)
        and max(map(int.bit_length, value.as_integer_ratio())) > _PRINTABLE_BITS
    ):
        return cast(T, LongFraction(value))
    return value


def significant(value: Fraction, digits: int) -> Decimal:
    """The value to this many digits. A float would overflow, or show a small number as 0."""
    return Context(prec=digits).divide(*value.as_integer_ratio())


class Roundable(Protocol):
    """A positive number that rounds itself exactly."""

    def magnitude(self) -> int:
        """The k with 10^k ≤ self < 10^(k + 1)."""

    def digits(self, places: int) -> int:
        """The integer nearest to self · 10^places."""


def check_places(places: int) -> int:
    """A number of decimal places that can be written out."""
    if abs(places) > MAX_PLACES:
        raise ValueError(f"the limit is {MAX_PLACES:,} decimal places")
    return places


def numeral(value: Roundable, spec: str) -> str:
    """The value in a format of type e, f, g or %. No type means g, and no precision means 6."""
    parts = _SPEC.fullmatch(spec)
    if not parts:
        raise ValueError(f"the format {spec!r} is not supported: try .3g, .3e, .3f or .1%")
    precision, comma = check_places(int(parts["precision"] or 6)), parts["comma"]
    match parts["type"].lower():
        case "f":
            body = _with_point(value.digits(precision), precision, comma)
        case "%":
            body = _with_point(value.digits(precision + 2), precision, comma) + "%"
        case "e":
            digits, exponent = _leading(value, precision + 1)
            body = f"{_with_point(digits, precision, comma)}e{exponent:+03d}"
        case _:
            body = _general(value, max(precision, 1), comma)
    text = parts["sign"].strip("-") + (body.upper() if parts["type"].isupper() else body)
    width = int(parts["width"] or 0)
    if parts["zero"] and not parts["align"]:
        return text.zfill(width) if parts["sign"] != " " else " " + text[1:].zfill(width - 1)
    return format(text, f"{parts['align'] or '>'}{parts['zero'] or ''}{width or ''}")


def _leading(value: Roundable, figures: int) -> tuple[int, int]:
    """The leading digits, and the power of ten that the first of them stands for."""
    exponent = value.magnitude()
    digits = value.digits(figures - 1 - exponent)
    return (digits // 10, exponent + 1) if digits == 10**figures else (digits, exponent)


def _general(value: Roundable, figures: int, comma: str) -> str:
    digits, exponent = _leading(value, figures)
    is_fixed = -4 <= exponent < figures
    text = _with_point(digits, figures - 1 - (exponent if is_fixed else 0), comma)
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return text if is_fixed else f"{text}e{exponent:+03d}"


def _with_point(digits: int, places: int, comma: str) -> str:
    whole, rest = divmod(digits, 10**places)
    return f"{whole:{comma}}.{rest:0{places}}" if places else f"{whole:{comma}}"
