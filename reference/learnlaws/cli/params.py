"""Parse the VALUE of `--param NAME=VALUE`."""

import ast
import json
import math
from collections.abc import Mapping
from contextlib import closing, suppress
from difflib import get_close_matches

from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.signature import Signature
from learnlaws.verify.subject.target import CannotVerify, Target

INFINITIES = {s + word: float(s + word) for s in ("", "+", "-") for word in ("inf", "infinity")}
WORDS = {"true": True, "false": False, "null": None, "nan": math.nan, **INFINITIES}
ON, OFF = ("yes", "y", "on", "t"), ("no", "n", "off", "f")
SWITCHES = {word: word in ON for word in (*ON, *OFF)}
SECONDS_TO_LOOK = 60
UNREADABLE = ValueError, SyntaxError, TypeError, RecursionError, MemoryError


class Word(str):
    """An unquoted word, such as `true`, whose type depends on the subject's signature."""


def parsed(text: str) -> object:
    """Parse a Python literal or JSON, or else return the string.

    >>> [parsed(text) for text in ("1e-3", "[true, null]", "median", "'false'")]
    [0.001, [True, None], 'median', 'false']
    """
    with suppress(*UNREADABLE):
        return ast.literal_eval(text.strip())
    if text.strip().lower() in (*WORDS, *SWITCHES, "none") or _near_boolean(text):
        return Word(text.strip())
    with suppress(*UNREADABLE):
        return json.loads(text)
    return text


def settled(params: Mapping[str, object], target: str) -> dict[str, object]:
    """Replace each `Word` among the parameters by the value that it means for this target."""
    plain = {name: value for name, value in params.items() if not isinstance(value, Word)}
    if len(plain) == len(params):
        return plain
    signature = Signature("program")
    if not target.startswith("exec:"):
        bare = Target(target, plain)
        # The run itself reports a target that does not load.
        with suppress(CannotVerify), closing(Remote(bare, SECONDS_TO_LOOK)) as remote:
            signature = remote.signature
    return {n: meant(n, v, signature) if isinstance(v, Word) else v for n, v in params.items()}


def meant(name: str, word: str, signature: Signature) -> object:
    """Resolve a word. It stays a string if the subject lists it, as in `normalize="true"`."""
    key, default = word.lower(), signature.values.get(name, "")
    if word == default or word in signature.choices.get(name, ()):
        return str(word)
    if key == "none":  # Many a string option is "none".
        return str(word) if isinstance(default, str) else None
    is_switch = isinstance(default, bool) or name in signature.booleans
    if is_switch and key not in WORDS and (near := _near_boolean(word)):
        raise ValueError(f"{name} is a boolean: did you mean {name}={near}, not {word}?")
    return {**WORDS, **(SWITCHES if is_switch else {})}.get(key, str(word))


def _near_boolean(text: str) -> str | None:
    near = get_close_matches(text.lower(), ("true", "false"), 1, 0.75) if text.isalpha() else []
    return near[0] if near else None
