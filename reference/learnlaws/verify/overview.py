"""The report on several targets: the faults, worst first, then a summary of the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console

from learnlaws.files.output import plural
from learnlaws.verify.inference import ON_REAL_CALLS
from learnlaws.verify.report.faults import ranked
from learnlaws.verify.report.text import print_faults, print_wrapped
from learnlaws.verify.results import NO_FLOATS, Report, TargetResult, Unverified, set_aside

NO_FORMULA = "Without --matches, a formula is not checked: the laws compare code only with itself."
DETAILS = "For each verdict, what was not tried and what to do, give --json or verify one subject."


def print_overview(console: Console, outcomes: Sequence[TargetResult]) -> None:
    """Print the faults, then the other targets grouped by status and reason."""
    others = [o for o in outcomes if isinstance(o, Report) and o.passed_over]
    outcomes = [outcome for outcome in outcomes if outcome not in others]
    reports = [outcome for outcome in outcomes if isinstance(outcome, Report)]
    if faults := ranked((report.title, report.results) for report in reports):
        print_faults(console, faults, as_list=True)
        console.print()
    undecided = [outcome for outcome in outcomes if not outcome.accepted]
    sections = {
        "Stale deviations": _by_reason(_laws(reports, "stale deviation")),
        "Passed": _by_module(r.title for r in reports if r.passed and not _has_declared(r)),
        "Proved": [(report.title, _proofs(report)) for report in reports if report.has_proofs],
        "Not proved": _by_reason(
            dict.fromkeys(
                (o.title, r.not_proved) for o in reports for r in o.results if r.not_proved
            )
        ),
        "Known deviations": _by_reason(_laws(reports, "known deviation")),
        "Inconclusive": _by_reason(_laws(reports, "inconclusive")),
        "Not checked": _by_reason((o.title, why) for o in undecided if (why := _obstacle(o))),
        "Not checked, as in the baseline": _by_module(o.title for o in outcomes if o.accepted),
        "No law applies": _by_reason((report.title, report.obstacle) for report in others),
    }
    for heading, entries in sections.items():
        if entries:
            console.print(f"{heading}:", style="bold")
            for names, reason in entries:
                print_wrapped(console, names, 2)
                print_wrapped(console, reason, 6, "dim")
            console.print()
    if aside := set_aside(result for report in reports for result in report.results):
        print_wrapped(console, f"Set aside: {'; '.join(aside)}.", style="dim")
    if any(report.passed and not _has_formula(report) for report in reports):
        print_wrapped(console, NO_FORMULA, style="dim")
    if any(report.has_proofs for report in reports):
        print_wrapped(console, NO_FLOATS, style="dim")
    print_wrapped(console, DETAILS, style="dim")
    codes = Counter(3 if outcome.accepted else outcome.exit_code for outcome in outcomes)
    words = enumerate(("passed", "failed", "not verified", "not verified, as in the baseline"))
    counts = ", ".join(f"{codes[code]} {word}" for code, word in words if codes[code])
    console.print(f"{len(outcomes)} {plural('target', len(outcomes))}: {counts}.", style="bold")


def _has_formula(report: Report) -> bool:
    return bool(report.matches) or any(r.law.startswith("matches.") for r in report.results)


def _proofs(report: Report) -> str:
    return "\n".join(f"{r.law}: {r.proved}" for r in report.results if r.proved)


def _has_declared(report: Report) -> bool:
    return report.accepted or any(r.status == "known deviation" for r in report.results)


def _obstacle(outcome: TargetResult) -> str:
    """Return why nothing was checked, or "". Advice is removed, so that equal causes group."""
    if isinstance(outcome, Unverified):
        cause = outcome.error.replace(outcome.target, "it").partition("\n")[0]
        if cause.startswith("cannot tell what"):
            return "its signature does not say how to call it; try `learnlaws run`"
        return cause.partition(f". {ON_REAL_CALLS}")[0]
    statuses = {result.status for result in outcome.results}
    if outcome.obstacle or outcome.has_evidence or "inconclusive" in statuses:
        return outcome.obstacle.partition(f". {ON_REAL_CALLS}")[0]
    return next((r.detail for r in outcome.results if r.detail), "every law is skipped")


def _laws(reports: Iterable[Report], status: str) -> Iterator[tuple[str, str]]:
    """Yield each subject, with its laws of this status and the reason for the first."""
    for report in reports:
        results = [result for result in report.results if result.status == status]
        if results and not report.obstacle and not report.accepted:
            first, *others = results
            is_known = status == "known deviation" and first.deviation
            why = first.deviation.reason if is_known and first.deviation else first.basis
            also = f" (also {', '.join(each.law for each in others)})" * bool(others)
            yield report.title, f"{first.law}: {why}{also}"


def _by_reason(entries: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    titles = defaultdict(list)
    for title, reason in entries:
        titles[reason].append(title)
    return [("\n".join(n for n, _ in _by_module(each)), why) for why, each in titles.items()]


def _by_module(titles: Iterable[str]) -> list[tuple[str, str]]:
    """Group target names by module.

    >>> _by_module(["a.b:f", "c:h", "a.b:g"])
    [('a.b:f, g', ''), ('c:h', '')]
    """
    names = defaultdict(list)
    for title in titles:
        module, colon, name = title.partition(":")
        names[module + colon].append(name)
    return [(module + ", ".join(each), "") for module, each in names.items()]
