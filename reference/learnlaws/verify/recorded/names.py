"""What the name of a parameter or of a column says about weights."""

import re
from functools import lru_cache

TAKE_DATA = ("fit", "update_state", "update")
"""The methods that give an object its data, to be read with another."""

_WEIGHTS = re.compile(r"(?i)weigh|(^|_)(w|sw|wts?|wgh?ts?)(_|$)")
_OF_PARAMETERS = re.compile(r"(?i)decay|init|^(min|max)_|feature|^(pos|neg)_")
_OF_SAMPLES = re.compile(r"(?i)^(sample|row|case|instance|obs\w*|freq\w*)_?(weights?|w)")
_OF_CLASSES = re.compile(r"(?i)(class|label|cls)(es|s)?_?(weight|w\b|cost)")


@lru_cache(maxsize=4096)
def may_be_weights(name: object, weight_arg: str | None = None) -> bool:
    """If the user has named the `weight_arg`, it is the only one.

    >>> [may_be_weights(name) for name in ("sample_weight", "w", "weight_decay", "window")]
    [True, True, False, False]
    """
    if weight_arg:
        return name == weight_arg
    if not isinstance(name, str) or _OF_PARAMETERS.search(name):
        return False
    return bool(_WEIGHTS.search(name) or _OF_CLASSES.search(name))


def is_of_samples(name: object) -> bool:
    """Whether the name leaves no doubt that these are the weights of rows."""
    return bool(_OF_SAMPLES.search(str(name)))


def is_of_classes(name: object) -> bool:
    return bool(_OF_CLASSES.search(str(name)))
