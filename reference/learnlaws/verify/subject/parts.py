"""Remove named parts from a result, for --ignore-part."""

import re
from collections.abc import Iterable


class IgnoredParts:
    """The parts to remove. A name is a key at any depth, or a path such as `value['n']`.

    >>> parts = IgnoredParts(["n", "value[a][0]", "m"])
    >>> parts.removed_from({"a": {"0": 1, "1": 2}, "b": [{"n": 3, "0": 4}]}), sorted(parts.seen)
    ({'a': {'1': 2}, 'b': [{'0': 4}]}, ['n', 'value[a][0]'])
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = {_unquoted(name): name for name in names}
        self.seen: set[str] = set()
        """The names that have occurred in some result."""

    def removed_from(self, value: object, place: str = "value") -> object:
        """Return the value without those parts."""
        if not self._names or not isinstance(value, list | dict):
            return value
        if isinstance(value, list):
            return [self.removed_from(entry, place) for entry in value]
        kept = {}
        for key, part in value.items():
            if names := self._names.keys() & map(_unquoted, (key, f"{place}[{key}]")):
                self.seen |= {self._names[name] for name in names}
            else:
                kept[key] = self.removed_from(part, f"{place}[{key}]")
        return kept


def _unquoted(name: str) -> str:
    """A shell may have removed the quotes."""
    return re.sub("['\"]", "", name)
