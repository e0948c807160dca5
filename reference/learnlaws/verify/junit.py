"""JUnit XML: a suite for each target, and a case for each law."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from learnlaws.files.output import printable
from learnlaws.verify.deviations import Judged
from learnlaws.verify.jobs import Unverified
from learnlaws.verify.rendering import violation_text

# The format has no word for inconclusive, so the type and the message say it.
TAGS = {
    "violated": "failure",
    "stale deviation": "failure",
    "known deviation": "skipped",
    "inconclusive": "skipped",
    "skipped": "skipped",
    "not verified": "error",
}
COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(outcomes: Sequence[Judged | Unverified]) -> bytes:
    root = Element("testsuites", name="learnlaws")
    root.extend([_suite(outcome) for outcome in outcomes])
    for group in (root, *root):
        for attribute, tag in COUNTED.items():
            group.set(attribute, str(len(group.findall(f".//{tag}"))))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _suite(outcome: Judged | Unverified) -> Element:
    """All text goes through `printable`, which spells out every character that XML forbids."""
    name = printable(outcome.title if isinstance(outcome, Judged) else outcome.target)
    suite = Element("testsuite", name=name)

    def add(law: str, status: str, message: str, text: str = "") -> None:
        case = SubElement(suite, "testcase", classname=name, name=printable(law))
        if status in TAGS:
            message = printable(f"{status}: {message}")
            SubElement(case, TAGS[status], type=status, message=message).text = printable(text)

    if isinstance(outcome, Unverified):
        add("run", "not verified", outcome.error)
        return suite
    for result in outcome.report.results:
        add(result.law, outcome.status(result), outcome.basis(result), violation_text(result))
    if outcome.exit_code == 2 or outcome.report.interrupted:
        add("run", "not verified", outcome.report.obstacle or outcome.summary)
    if outcome.report.remarks:
        SubElement(suite, "system-out").text = printable("\n".join(outcome.report.remarks))
    return suite
