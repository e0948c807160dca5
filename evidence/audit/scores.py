"""Compare libraries' metrics of scores with the definitions, and write that section of the audit.

It can be run by itself. The causes are model-labelled, from the libraries' source.
"""

import json
import re
import sys
from importlib.metadata import version
from pathlib import Path

import page
from run import RECORDS, replayed

from learnlaws.files.output import write_whole
from learnlaws.verify import verify

PAGE, HEADING, NEXT = Path("docs/evidence/audit.md"), "## Metrics of scores\n", "## Method\n"
LIBRARIES = ("scikit-learn", "torchmetrics", "pyeer")
TORCH, PYEER = "torchmetrics.functional.classification", "pyeer.eer_info:get_eer_stats"
SUBJECTS = (
    ("sklearn.metrics:roc_auc_score", "auc"),
    ("sklearn.metrics:average_precision_score", "average-precision"),
    ("sklearn.metrics:brier_score_loss", "brier"),
    ("sklearn.metrics:log_loss", "log-loss"),
    (f"{TORCH}:binary_auroc", "auc"),
    (f"{TORCH}:binary_average_precision", "average-precision"),
    (f"{TORCH}:binary_eer", "eer"),
    ("torchmetrics.classification:BinaryAUROC", "auc"),
    (PYEER, "auc"),
    (PYEER, "eer"),
)
SIGMOID = (
    "Documented: scores outside 0 to 1 are taken for logits. Large ones all become 1, and tie."
)
CAUSES = {
    ("binary_auroc", "auc", "definition"): SIGMOID,
    ("binary_average_precision", "average-precision", "definition"): SIGMOID,
    (
        "BinaryAUROC",
        "auc",
        "batches",
    ): "Bug: whether to apply the sigmoid is decided for each batch.",
    ("get_eer_stats", "auc", "definition"): (
        'Bug: the curve lacks "accept nobody", so the area under its first segment is lost.'
    ),
    ("get_eer_stats", "eer", "definition"): (
        'Bug: the curve lacks "accept nobody", so it finds no crossing, warns, and returns 1.'
    ),
}


def record(target, matches):
    path = RECORDS / f"{target.replace(':', '.')}-{matches}.json"
    if not path.exists():
        report = verify(target, matches=matches, timeout=60).to_json()
        for _, _, example in page.violations([report]):
            example["replayed"] = replayed(example)
        write_whole(path, json.dumps({"name": target, **report}))
        print(target, matches, flush=True)
    return json.loads(path.read_text())


def section(records):
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    yield HEADING
    yield f"These were also run with `--matches`, by `evidence/audit/scores.py`: {versions}."
    yield "They are not in the counts of the other sections.\n"
    yield "| Subject | Definition | Informative cases | Laws violated |\n|---|---|--:|---|"
    for each in records:
        result = each["results"][[r["law"] for r in each["results"]].index("matches.definition")]
        broken = ", ".join(dict.fromkeys(law for _, law, _ in page.violations([each])))
        mark = page.MARKS[result["verdict"]].format(**result)
        yield f"| {_name(each)} | `{each['matches']}` | {mark} | {broken} |"
    yield "\n| Subject | Law | Input | Answers | Why (model-labelled) |\n|---|---|---|---|---|"
    for each, law, example in page.violations(records):
        subject = f"{_name(each)}, `{each['matches']}`"
        yield f"| {subject} | {law} | {page.shown(example)} | {_cause(each, law)} |"
    yield f"\n{NEXT}"


def _name(record):
    return f"`{page.library(record)}` `{page.short(record)}`"


def _cause(record, law):
    return CAUSES.get((page.short(record), record["matches"], law), "")


def main():
    """Return what is unsettled."""
    RECORDS.mkdir(parents=True, exist_ok=True)
    records = [record(*subject) for subject in SUBJECTS]
    text = "\n".join(section(records))
    old = f"(?s)({HEADING}.*?)?{NEXT}"
    write_whole(PAGE, re.sub(old, lambda _: text, PAGE.read_text(), count=1))
    return [
        f"{each['name']} {law}: does not replay, or is not in CAUSES"
        for each, law, example in page.violations(records)
        if not (page.is_replayed(example) and _cause(each, law))
    ]


if __name__ == "__main__":
    sys.exit("\n".join(main()) or None)
