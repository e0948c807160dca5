"""A subject's results, as a counterexample shows them."""

ENTRIES_SHOWN = 12


def rounded(value: object, digits: int = 6) -> str:
    """Floats are rounded, and long lists are cut. A dictionary with keys "0", "1" was a tuple.

    >>> rounded([1 / 3, 2.0]), rounded({"0": 1.0, "1": {"a": 2}})
    ('[0.333333, 2]', "(1, {'a': 2})")
    """
    if isinstance(value, list | tuple):
        more = ", ..." if len(value) > ENTRIES_SHOWN else ""
        return f"[{', '.join(rounded(part, digits) for part in value[:ENTRIES_SHOWN])}{more}]"
    if isinstance(value, dict):
        if list(value) == list(map(str, range(len(value)))):
            return f"({', '.join(rounded(part, digits) for part in value.values())})"
        return f"{{{', '.join(f'{k!r}: {rounded(part, digits)}' for k, part in value.items())}}}"
    return f"{value:.{digits}g}" if isinstance(value, float) else repr(value)
