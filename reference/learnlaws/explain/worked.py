"""A law worked on one case: the givens, and both sides as the law's own code computes them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hypothesis import Phase, find, settings

from learnlaws.explain.notation import givens, written
from learnlaws.laws.cases.seeding import without_local_constants
from learnlaws.laws.law import Law


class Worked(NamedTuple):
    """`names` are those of the parts of the case, and `working` the way to the two sides."""

    case: object
    names: str = "case"
    left: str = "one side"
    right: str = "the other"
    working: Callable[[], Mapping[str, object]] = dict


def drawn(law: Law[object, object]) -> Worked:
    """For a law that has no chosen case: always the same one, from the law's own strategy."""
    fixed = settings(derandomize=True, database=None, phases=[Phase.generate], max_examples=50)
    countdown = iter(range(10, 0, -1))  # The first cases drawn are all zeros.
    with without_local_constants():
        return Worked(find(law.strategy, lambda case: not next(countdown, 0), settings=fixed))


def lines(law: Law[object, object], worked: Worked) -> list[tuple[str, str]]:
    names = worked.names.split(", ")
    several = worked.case if len(names) > 1 and isinstance(worked.case, tuple) else [worked.case]
    parts = zip(names, several, strict=True)
    sides = law.sides(law.about, worked.case)
    at_most = "⊆" if isinstance(sides.left, set) else "≤"
    relation = "=" if sides.relation == "==" else at_most
    return [
        *(line for name, part in parts for line in givens(name, part)),
        ("", ""),
        *((name, written(value)) for name, value in worked.working().items()),
        (f"left: {worked.left}", written(sides.left)),
        (f"right: {worked.right}", written(sides.right)),
        (f"left {relation} right", "holds" if sides.hold else "FAILS"),
    ]
