"""Error measures and costs, as they are typed on a command line."""

from learnlaws.definitions.costs import CIA, SUPERMARKET, Costs
from learnlaws.definitions.errors import NumericError, absolute, squared, zero_one

MEASURES: dict[str, NumericError] = {
    "zero-one": zero_one,
    "squared": squared,
    "absolute": absolute,
}
NAMED = {"cia": CIA, "supermarket": SUPERMARKET}


def read_costs(text: str) -> Costs:
    """A name, or the costs of a false accept and of a false reject, in that order or as fp and fn.

    >>> read_costs("CIA") == read_costs("1000,1") == read_costs("FN = 1, fp=1000")
    True
    """
    if named := NAMED.get(text.strip().lower()):
        return named
    parts = [part.strip() for part in text.split(",")]
    by_name = {name.strip().lower(): cost for name, _, cost in (p.partition("=") for p in parts)}
    if len(parts) == 2 and "=" not in text:
        return Costs(false_accept=parts[0], false_reject=parts[1])
    if len(parts) == 2 and by_name.keys() == {"fp", "fn"}:
        return Costs(fp=by_name["fp"].strip(), fn=by_name["fn"].strip())
    raise ValueError(
        "costs are cia, supermarket, or those of a false accept (false positive) and a false "
        f"reject (false negative), such as fp=5,fn=1 or 5,1; not {text!r}"
    )
