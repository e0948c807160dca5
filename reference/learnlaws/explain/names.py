"""Find entries by what people call them."""

import re
from difflib import get_close_matches

from learnlaws.explain.entries import Entry, claims, defined, everything

EVERYDAY = {
    "Costs": ["cost matrix", "cia", "supermarket", "false accept", "false reject"],
    "CamouflageStrategy": ["camouflage"],
    "Game": ["disguise"],
    "Hinge": ["hinge loss", "hinge error"],
    "Pinball": ["pinball error", "pinball loss", "quantile loss"],
    "SquaredSurrogate": ["squared stand-in"],
    "bayes_error": ["bayes risk"],
    "confusion": ["confusion matrix"],
    "dichotomies": ["dichotomy"],
    "e_in": ["in-sample error", "empirical risk"],
    "e_out": ["out-of-sample error"],
    "error_per_example": ["weighted error"],
    "flip_likelihood": ["likelihood"],
    "growth": ["growth function"],
    "ideal": ["mini-target", "ideal mini-target"],
    "is_equilibrium": ["nash", "nash equilibrium", "equilibrium"],
    "medians": ["median"],
    "minimum_cost_camouflage": ["mcc"],
    "modes": ["mode"],
    "nature": ["drift", "concept drift"],
    "quantiles": ["quantile", "percentile"],
    "recall": ["sensitivity", "true positive rate"],
    "regrets": ["regret"],
    "shatters": ["shatter", "shattering"],
    "stumps": ["decision stump"],
    "squared": ["squared error", "mse"],
    "absolute": ["absolute error", "mae"],
    "update": ["perceptron", "pla"],
    "vc_dimension": ["vc"],
    "zero_one": ["0/1", "0/1 error", "zero-one error"],
}


def _plain(name: str) -> str:
    return re.sub(r"[\s._-]", "", name).casefold()


def family(name: str) -> list[Entry]:
    """The laws whose ids start with this word."""
    return [claim for id, claim in claims().items() if _plain(id.split(".")[0]) == _plain(name)]


def find(name: str) -> list[Entry]:
    """The entries of the first reading that fits. A ValueError suggests what was meant.

    >>> [entry.name for name in ("E-in", "duplication") for entry in find(name)]
    ['e_in', 'weights.duplication']
    """
    if name.endswith(".") and family(name):
        return family(name)
    readings: list[list[tuple[str, Entry]]] = [
        [(entry.name, entry) for entry in everything()],
        [(word, defined()[key]) for key, words in EVERYDAY.items() for word in words],
        [(f"{d.module}.{d.code.__name__}", d) for d in defined().values()],
        [
            *((d.module.partition(".")[0], d) for d in defined().values()),
            *((word, c) for c in claims().values() for word in (*c.name.split("."), *c.kinds)),
        ],
    ]
    for reading in readings:
        if found := {e.name: e for word, e in reading if _plain(word) == _plain(name)}:
            return [found[name]] if name in found else list(found.values())
    words = {_plain(word): word for reading in reversed(readings) for word, _ in reading}
    near = get_close_matches(_plain(name), words, cutoff=0.7) or [
        key for key in words if len(_plain(name)) > 2 and _plain(name) in key
    ]
    guess = f"Did you mean {' or '.join(words[key] for key in near[:3])}? " if near else ""
    raise ValueError(f"nothing is called {name!r}. {guess}`learnlaws explain` lists the names")
