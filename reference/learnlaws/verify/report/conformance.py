"""The conformance table: for each definition that a module implements, how it fared."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from learnlaws.files.output import plural

# A definition gets the first verdict that one of its laws has.
VERDICTS = {
    "violated": "fails",
    "stale deviation": "fails",
    "not verified": "not verified",
    "inconclusive": "not verified",
    "known deviation": "known deviation",
    "holds": "conforms",
    "skipped": "not verified",
}


class LawStatus(NamedTuple):
    """The status of one law on one subject. Without a law, the subject could not be run."""

    target: str
    definition: str
    law: str
    status: str


def conformance_lines(statuses: Iterable[LawStatus]) -> Iterator[str]:
    """Yield the table, and then its totals.

    >>> rows = [("a.py:e_in", "e_in", "risk.empirical", "violated"),
    ...         ("a.py:e_out", "e_out", "matches.definition", "holds")]
    >>> print(*conformance_lines(LawStatus(*row) for row in rows), sep="\\n")
    Definition  Verdict   Laws
    e_in        fails     violated: risk.empirical
    e_out       conforms  1 held
    2 definitions: 1 conforms, 1 fails.
    """
    subjects: dict[tuple[str, str], list[LawStatus]] = {}
    for each in statuses:
        subjects.setdefault((each.target, each.definition), []).append(each)
    has_several = len({target.rpartition(":")[0] for target, _ in subjects}) > 1
    rows = [
        (target if has_several else name, _verdict(laws), _laws(laws))
        for (target, name), laws in sorted(subjects.items(), key=lambda item: item[0][0].lower())
    ]
    table = [("Definition", "Verdict", "Laws"), *rows]
    first, second = (max(len(row[n]) for row in table) for n in (0, 1))
    yield from (f"{a:{first}}  {b:{second}}  {c}".rstrip() for a, b, c in table)
    counts = sorted(Counter(verdict for _, verdict, _ in rows).items())
    totals = (f"{n} {verdict if n == 1 else verdict.removesuffix('s')}" for verdict, n in counts)
    yield f"{len(rows)} {plural('definition', len(rows))}: {', '.join(totals)}."


def _verdict(laws: list[LawStatus]) -> str:
    return next(VERDICTS[s] for s in VERDICTS if any(each.status == s for each in laws))


def _laws(laws: list[LawStatus]) -> str:
    held = sum(each.status == "holds" for each in laws)
    named = {s: [e.law for e in laws if e.status == s and e.law] for s in VERDICTS if s != "holds"}
    others = (f"{status}: {', '.join(ids)}" for status, ids in named.items() if ids)
    return "; ".join([*[f"{held} held"] * bool(held), *others])
