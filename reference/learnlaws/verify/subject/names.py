"""What the name of a parameter or of a column says about weights."""

import re
from functools import lru_cache

TAKE_DATA = ("fit", "update_state", "update")
"""The methods that feed data to an object, whose answer another method reads."""

_WEIGHTS = re.compile(r"(?i)weigh|(^|_)(w|sw|wts?|wgh?ts?)(_|$)")
_COUNTS = re.compile(r"(?i)(^|_)(ws|freqs?|frequencies)(_|$)|^(counts|exposure|importances?)$")
_OF_PARAMETERS = re.compile(r"(?i)decay|feature|(^|_)(init|(min|max|pos|neg)_)")
_OF_SAMPLES = re.compile(r"(?i)^(sample|row|case|instance|obs\w*|freq\w*)_?(weights?|w)")
_OF_CLASSES = re.compile(r"(?i)(class|label|cls)(es|s)?_?(weight|w\b|cost)")


@lru_cache(maxsize=4096)
def may_be_weights(name: object, weight_arg: str | None = None) -> bool:
    """True if the name suggests row or class weights. A given `weight_arg` is the only match.

    >>> [may_be_weights(name) for name in ("sample_weight", "w", "weight_decay", "window")]
    [True, True, False, False]
    """
    if weight_arg:
        return name == weight_arg
    if not isinstance(name, str) or _OF_PARAMETERS.search(name):
        return False
    return bool(_WEIGHTS.search(name) or _OF_CLASSES.search(name))


def is_like_weights(name: str) -> bool:
    """True if we should ask the user whether this parameter holds row weights.

    A name such as `exposure` is worth a question, but is never taken for weights without one.

    >>> [is_like_weights(name) for name in ("wts", "exposure", "class_weight", "max_freq")]
    [True, True, False, False]
    """
    is_count = bool(_COUNTS.search(name)) and not _OF_PARAMETERS.search(name)
    return (may_be_weights(name) or is_count) and not re.search(r"(?i)class|label|cls", name)


def is_of_samples(name: object) -> bool:
    """True if the name clearly means row weights."""
    return bool(_OF_SAMPLES.search(str(name)))


def is_of_classes(name: object) -> bool:
    """True if the name clearly means class weights."""
    return bool(_OF_CLASSES.search(str(name)))
