"""JUnit XML: a suite for each target, and a case for each law."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from learnlaws.files.output import printable
from learnlaws.verify.report.text import violation_text
from learnlaws.verify.results import Report, Unverified

ACCEPTED = "not verified, as in the baseline"
# The format has no word for inconclusive, so the type and the message say it.
TAGS = {
    "violated": "failure",
    "stale deviation": "failure",
    "known deviation": "skipped",
    "inconclusive": "error",
    "skipped": "skipped",
    "not verified": "error",
    ACCEPTED: "skipped",
}
COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(outcomes: Sequence[Report | Unverified]) -> bytes:
    """Render the results of a run as a JUnit XML document."""
    root = Element("testsuites", name="learnlaws")
    root.extend([_suite(outcome) for outcome in outcomes])
    for group in (root, *root):
        for attribute, tag in COUNTED.items():
            group.set(attribute, str(len(group.findall(f".//{tag}"))))
    del root.attrib["skipped"]  # The junit-10 schema allows it on a suite only.
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _suite(outcome: Report | Unverified) -> Element:
    """All text goes through `printable`, which escapes every character that XML forbids."""
    name = printable(outcome.title)
    suite = Element("testsuite", name=name)

    def add(law: str, status: str, message: str, text: str = "") -> None:
        case = SubElement(suite, "testcase", classname=name, name=printable(law))
        if status in TAGS:
            message = printable(f"{status}: {message}")
            SubElement(case, TAGS[status], type=status, message=message).text = printable(text)

    if isinstance(outcome, Unverified):
        add("run", ACCEPTED if outcome.accepted else "not verified", outcome.error)
        return suite
    if outcome.accepted:
        add("run", ACCEPTED, outcome.obstacle or "no law was decided")
        return suite
    for result in outcome.results:
        text = violation_text(result) or "\n".join(result.footnotes)
        add(result.law, result.status, result.basis, text)
    if outcome.interrupted or (outcome.exit_code == 2 and suite.find(".//error") is None):
        add("run", "not verified", outcome.summary)
    if outcome.footnotes:
        SubElement(suite, "system-out").text = printable("\n".join(outcome.footnotes))
    return suite
