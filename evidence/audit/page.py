"""The audit's records as one page, and what is unsettled about them."""

import math
import re
import tomllib
from collections import Counter
from importlib.metadata import version
from pathlib import Path

CAUSES = tomllib.loads(Path(__file__).with_name("causes.toml").read_text())["cause"]
LIBRARIES = ("scikit-learn", "imbalanced-learn", "lightgbm", "xgboost-cpu", "numpy", "scipy")
MARKS = {"holds": "{cases}", "violated": "**✗**", "inconclusive": "?", "skipped": "–"}
SORTS = {
    "bug": "Bugs",
    "documented": "Documented behaviour",
    "design": "Consequences of the design that its documentation does not state",
}
NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")


def short(record):
    return record["name"].partition(":")[2]


def violations(records):
    for record in records:
        yield from ((record, result) for result in record["results"] if result["counterexample"])


def cause_of(record, result):
    for cause in CAUSES:
        if (
            re.fullmatch(cause["subjects"], short(record))
            and result["law"].partition(".")[2] in cause["laws"]
            and cause.get("says", "") in result["counterexample"]["got"]
        ):
            return cause
    return None


def is_replayed(example):
    """Whether the stand-alone code showed what the report says."""
    printed, error = example["replayed"]["stdout"], example["replayed"]["error"]
    printed = re.sub(r"(?m)^\[[A-Za-z]+\] .*", "", printed)  # A library's own log.
    answers = example["got"], example["expected"]
    if raised := [answer for answer in answers if answer.startswith("raised ")]:
        return bool(printed) and raised[0].split()[1] in error
    if error or any(answer.startswith("returned ") for answer in answers):
        return not error and "nan" in printed
    if example["names"][0] == "after the call":
        answers = answers[:1]
    claimed, seen = (
        NUMBER.findall(re.sub(r"np\.\w+|'\w+':", "", text)) for text in (" ".join(answers), printed)
    )
    if not claimed:  # The labels are words.
        return printed.split() == [answer.strip("'") for answer in answers]
    pairs = zip(map(float, claimed), map(float, seen), strict=False)
    return len(seen) == len(claimed) and all(
        math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-7) for a, b in pairs
    )


def complaints(records, releases):
    for record, result in violations(records):
        if not is_replayed(result["counterexample"]):
            yield f"{record['name']} {result['law']}: does not replay"
        if not cause_of(record, result):
            yield f"{record['name']} {result['law']}: has no entry in causes.toml"
    broken, fixed = (_result(release, "weights.unit") for release in releases)
    if (broken["verdict"], fixed["verdict"]) != ("violated", "holds") or not is_replayed(
        broken["counterexample"]
    ):
        yield "the broken and the fixed release are not told apart"


def _result(record, law):
    return next(result for result in record["results"] if result["law"] == law)


def _code(text):
    return "`" + str(text).replace("`", "'").replace("|", "\\|") + "`"


def _example(example):
    columns = (f"{name} = {cells}" for name, cells in example["table"].items())
    table = "; ".join(columns).replace(".0,", ",").replace(".0]", "]")
    rows = _code(table) if example["rows"] <= 8 else f"{example['rows']} rows"
    answers = " against ".join(_code(example[side][:70]) for side in ("got", "expected"))
    return f"{rows} | {example['question'] + ': ' if example['question'] else ''}{answers}"


def _findings(records, sort):
    for cause in (cause for cause in CAUSES if cause["sort"] == sort):
        found = [pair for pair in violations(records) if cause_of(*pair) is cause]
        if found:
            yield f"### {cause['title']}\n\n{' '.join(cause['why'].split())}\n"
            yield "| Subject | Law | Smallest input found | Answers |\n|---|---|---|---|"
            for record, result in found:
                law = result["law"].partition(".")[2]
                yield f"| `{short(record)}` | {law} | {_example(result['counterexample'])} |"
            yield ""


def _verdicts(records, *extra):
    laws = [result["law"].partition(".")[2] for result in records[0]["results"]]
    yield f"| Subject | {' | '.join([*laws, *extra])} |\n|---|{'--:|' * (len(laws) + len(extra))}"
    for record in records:
        marks = [MARKS[result["verdict"]].format(**result) for result in record["results"]]
        adapted = " †" * (record["target"] != record["name"])
        name = f"`{record['name'].partition('.')[0].partition(':')[0]}` `{short(record)}`{adapted}"
        yield f"| {name} | {' | '.join([*marks, *(record['own_check'] for _ in extra)])} |"


def _comparison(estimators):
    """Their check covers duplication and zero weights together."""

    def ours(record):
        verdicts = {
            _result(record, law)["verdict"] for law in ("weights.duplication", "weights.zero")
        }
        return next(v for v in ("violated", "inconclusive", "holds", "skipped") if v in verdicts)

    counts = Counter((ours(record), record["own_check"]) for record in estimators)
    theirs = ("fails", "passes", "raises", "not run")
    yield f"| Duplication and zero weight | {' | '.join(theirs)} |\n|---|--:|--:|--:|--:|"
    for verdict in ("violated", "holds", "inconclusive"):
        yield f"| {verdict} | {' | '.join(str(counts[verdict, check]) for check in theirs)} |"


def _releases(releases):
    yield "| scikit-learn | `weights.unit` | Smallest input found | Answers |\n|---|---|---|---|"
    for release in releases:
        result = _result(release, "weights.unit")
        example = result["counterexample"]
        shown = _example(example) if example else f"none in {result['cases']} informative cases | "
        yield f"| {release['name']} | {result['verdict']} | {shown} |"


def text(records, releases):
    estimators = [record for record in records if record["kind"] == "estimator"]
    metrics = [record for record in records if record["kind"] != "estimator"]
    found = list(violations(records))
    verdicts = Counter(result["verdict"] for record in records for result in record["results"])
    sorts = Counter((cause_of(*pair) or {}).get("sort") for pair in found)
    parts = {
        "versions": ", ".join(f"{name} {version(name)}" for name in LIBRARIES),
        "metrics": len(metrics),
        "estimators": len(estimators),
        "violators": len({record["name"] for record, _ in found}),
        "replayed": sum(is_replayed(result["counterexample"]) for _, result in found),
        **{name: verdicts[name] for name in MARKS},
        **{sort: sorts[sort] for sort in SORTS},
        "comparison": "\n".join(_comparison(estimators)),
        "releases": "\n".join(_releases(releases)),
        "findings": "\n".join(
            line
            for sort, title in SORTS.items()
            for line in (f"## {title}\n", *_findings(records, sort))
        ),
        "estimator_table": "\n".join(_verdicts(estimators, "own check")),
        "metric_table": "\n".join(_verdicts(metrics)),
    }
    return Path(__file__).with_name("page.txt").read_text().format(**parts)
