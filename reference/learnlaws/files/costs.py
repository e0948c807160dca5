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
    """A name, or the cost of a false accept and of a false reject.

    >>> read_costs("CIA") == read_costs("1000,1")
    True
    """
    if named := NAMED.get(text.strip().lower()):
        return named
    accept, comma, reject = text.partition(",")
    if not comma or "," in reject:
        raise ValueError(f"costs are cia, supermarket, or ACCEPT,REJECT such as 5,1; not {text!r}")
    return Costs(false_accept=accept.strip(), false_reject=reject.strip())
