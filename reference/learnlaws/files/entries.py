"""JSON entries, read exactly, with messages that say which entry is at fault."""

import json
import reprlib
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import cache
from math import lcm

from learnlaws.exact.numbers import exact

MAX_NUMBER_LENGTH = 2_000
MAX_DENOMINATOR_DIGITS = 10_000

_short = reprlib.Repr()
_short.maxstring = 80
shown = _short.repr


class Numeral(str):
    """A JSON number as it was written: it is never rounded, nor expanded before it is checked."""


_CACHED = {Numeral, str, int}  # True equals 1, and a list cannot be a key.


class Repeating(dict[str, object]):
    """A JSON object that has the key `repeated` more than once."""

    repeated: str


def load(content: bytes) -> object:
    """JSON that keeps what `json.loads` loses: the digits of its numbers, and repeated keys."""
    numeral = cache(Numeral)
    try:
        return json.loads(
            content, object_pairs_hook=_object, parse_int=numeral, parse_float=numeral
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"not valid JSON at {place}: {error.msg}") from None
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text: save it as UTF-8") from None
    except RecursionError:
        raise ValueError("the brackets are nested too deeply") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries = dict(pairs)  # Being Python, this hook also lets Ctrl-C in.
    if len(entries) < len(pairs):
        entries = Repeating(entries)
        entries.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return entries


def named(entry: object) -> Mapping[str, object]:
    """An object whose keys are names of the user's choosing."""
    if not isinstance(entry, Mapping):
        raise ValueError(f"expected an object in braces, not {shown(entry)}")
    if isinstance(entry, Repeating):
        raise ValueError(f"the key {shown(entry.repeated)} is repeated")
    for key in entry:
        if not isinstance(key, str):
            raise ValueError(f"a name must be text, not {shown(key)}")
    return entry


class Keys:
    """The fixed keys of an object. Their letter case is free, and an unknown key is refused.

    >>> Keys(["cost"]).of({"Cost": 1})
    {'cost': 1}
    >>> Keys(["cost"]).of({"cots": 1})
    Traceback (most recent call last):
    ValueError: unknown key 'cots' (did you mean 'cost'?)
    """

    def __init__(self, required: Sequence[str], optional: Sequence[str] = ()) -> None:
        self.known = [*required, *optional]
        self.least, self.most = set(required), set(self.known)

    def of(self, entry: object) -> dict[str, object]:
        """The entry with its keys in lower case, once they are checked."""
        if type(entry) is dict and self.least <= entry.keys() <= self.most:
            return entry
        found: dict[str, object] = {}
        for written, value in named(entry).items():
            key = written.strip().lower()
            if key not in self.most:
                hint = suggestion(key, self.known) or f" (expected: {', '.join(self.known)})"
                raise ValueError(f"unknown key {shown(written)}{hint}")
            if key in found:
                raise ValueError(f"the key {key!r} is repeated")
            found[key] = value
        for key in self.known:
            if key in self.least and key not in found:
                raise ValueError(f"{key!r} is missing")
        return found


def suggestion(word: str, known: Sequence[str]) -> str:
    """ " (did you mean ...?)" for the nearest known word, or ""."""
    close = get_close_matches(word[:100], known, n=1)
    return f" (did you mean {shown(close[0])}?)" if close else ""


class Numbers:
    """Reads the numbers of one file, each distinct one once."""

    def __init__(self) -> None:
        self.seen: dict[object, Fraction] = {}
        self.denominator = 1

    def read(self, value: object, name: str) -> Fraction:
        """The exact value. A ValueError calls it `name`."""
        if type(value) not in _CACHED:
            return self._parse(value, name)
        known = self.seen.get(value)
        if known is None:
            known = self.seen[value] = self._parse(value, name)
        return known

    def _parse(self, value: object, name: str) -> Fraction:
        if isinstance(value, bool):
            raise ValueError(f"{name} must be a number, not {str(value).lower()}")
        if isinstance(value, str):
            if len(value) > MAX_NUMBER_LENGTH:
                raise ValueError(f"{name} is longer than {MAX_NUMBER_LENGTH:,} characters")
            if value.isdecimal():
                return Fraction(int(value))
        result = _fraction(value, name)
        if self.denominator % result.denominator:
            if (common := lcm(self.denominator, result.denominator)) >= _DENOMINATOR_LIMIT:
                raise ValueError(
                    f"{name} takes the common denominator of the game's numbers past "
                    f"{MAX_DENOMINATOR_DIGITS:,} digits; use decimals or counts"
                )
            self.denominator = common
        return result


def _fraction(value: object, name: str) -> Fraction:
    if isinstance(value, str):
        whole, _, decimals = value.partition(".")
        if len(value) < 100 and whole.isdecimal() and decimals.isdecimal():  # a fast path
            return Fraction(int(whole + decimals), 10 ** len(decimals))
        value = "/".join(part.strip() for part in value.split("/"))
    return exact(value, name)


_DENOMINATOR_LIMIT = 10**MAX_DENOMINATOR_DIGITS
