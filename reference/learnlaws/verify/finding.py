"""Find the function or class that trains, in a file or in a student's folder."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from learnlaws.laws.failures import Question, Unanswered
from learnlaws.laws.pocket.mistakes import LAST
from learnlaws.verify.adapters.pocket import PocketAdapter
from learnlaws.verify.adapters.pocket.attempt import Fit
from learnlaws.verify.adapters.pocket.outline import DOES_NOT_TRAIN, TRAINS
from learnlaws.verify.adapters.pocket.roles import KEEPS_BEST, PLA, POCKET
from learnlaws.verify.adapters.pocket.script import identifiers, lacks_ones, used_by_scripts
from learnlaws.verify.subject.remote import Remote
from learnlaws.verify.subject.statements import SUFFIXES, Source, read_source
from learnlaws.verify.subject.target import CannotVerify, Target

MOST_TRIED = 6
MAX_HOMEWORK_FILES = 500
REWRITTEN = (
    "is defined more than once, and the last one returns its last vector, which one question of "
    "the homework asks for: remove that one, and grade again"
)
UNUSED = (
    "returns its last vector, and the script uses it but not {}, which keeps a pocket: see which "
    "one is the answer"
)
NO_ONES = (
    "is a perceptron with a bias only if X has a column of ones, and the script does not seem to "
    "add one: see whether it does"
)
_COPY = re.compile(r"(?i)last|19")  # Question 19 asks for the last vector.
_EXPERIMENT = re.compile(
    r"(?i)^(run|main|q\d|question|problem)|experiment|average|mean|trial|repeat"
)


@dataclass(frozen=True)
class Definition:
    """A function or a class. `tier` is 0 if its name says pocket, and 1 if its code does.

    One that `means_its_pocket` returns a variable that is named like one. One that `is_rewritten`
    replaces an earlier definition, and returns something else. One that `is_unused` is not called
    by any script, though another pocket is.
    """

    path: Path
    name: str
    tier: int
    rank: tuple[bool, ...]
    means_its_pocket: bool
    is_rewritten: bool
    is_unused: bool = False

    @property
    def target(self) -> str:
        return f"{self.path}:{self.name}"


def is_submission(target: str) -> bool:
    """Whether it names a file or a folder, and nothing in it."""
    is_file = target.lower().endswith(SUFFIXES) and not target.startswith("exec:")
    return is_file or os.path.isdir(target)


def code_files(path: Path) -> list[Path]:
    """The file itself, or the scripts and notebooks under a folder."""
    if not path.is_dir():
        return [path]
    files = []
    for file in _walk(path):
        files += [file] * (file.suffix.lower() in SUFFIXES)
        if len(files) > MAX_HOMEWORK_FILES:
            raise CannotVerify(f"{path} is over the limit of {MAX_HOMEWORK_FILES} files of code")
    return files


def is_work(entry: Path) -> bool:
    """Whether it is more than what a tool leaves behind."""
    is_hidden = entry.name.startswith(".") or entry.name in ("__pycache__", "__MACOSX")
    return not is_hidden and not os.path.exists(entry / "pyvenv.cfg")


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if is_work(entry) and not (entry.is_dir() and entry.is_symlink()):
            yield from _walk(entry) if entry.is_dir() else [entry]


def find_pocket(
    target: Target, timeout: float, seed: int, matches: str | None
) -> tuple[PocketAdapter, Unanswered | None]:
    """The probed adapter of the likeliest definition, and why no law can be run, if that is so."""
    path = Path(str(target.source))
    sources, unread = {}, []
    for file in code_files(path):
        try:
            sources[file] = read_source(file)
            unread += [(first, f"{file.name}, {why}") for first, why in sources[file].unread]
        except (CannotVerify, OSError) as error:
            unread.append((f"def {file.stem}", str(error)))
    broken = [(first, why) for first, why in unread if re.match(r"(def|class) ", first)]
    for first, why in broken:
        if POCKET.search(first) and matches != "pla":
            raise CannotVerify(f"cannot read the pocket: {why}")
    found = _ranked(sources, matches)
    if not found:
        why = f" ({unread[0][1]})" if unread else ""
        what = "no function or class that trains" if sources or unread else "no .py or .ipynb file"
        raise CannotVerify(f"found {what} in {path.name}{why}")
    may_have_pocket = found[0].tier < 2 or broken or any(map(_speaks_of_pocket, sources.values()))
    wants_pocket = bool(may_have_pocket) and matches != "pla"
    adapter, obstacle = _chosen(found[:MOST_TRIED], target, timeout, seed, matches, wants_pocket)
    attempt = None if obstacle else adapter.attempt
    if attempt and attempt.fit == Fit.DEFINITION and attempt.candidate.form.layout.ones:
        name = adapter.remote.target.name.rpartition(":")[2]
        rivals = [each.name for each in found if POCKET.search(each.name) or PLA.search(each.name)]
        obstacle = Question(NO_ONES) if lacks_ones(sources, name, rivals) else None
    return adapter, obstacle


def _chosen(
    found: Sequence[Definition],
    target: Target,
    timeout: float,
    seed: int,
    matches: str | None,
    wants_pocket: bool,
) -> tuple[PocketAdapter, Unanswered | None]:
    tried: list[tuple[PocketAdapter, Unanswered | None]] = []
    chosen, error, may_give_way, first = None, None, False, found[0]
    try:
        for each in found:
            # The homework also asks for a copy that returns the last vector, to compare.
            if chosen and not (may_give_way and each.tier < 2):
                break
            try:
                remote = Remote(replace(target, source=each.target), timeout)
            except CannotVerify as failure:
                error = error or (failure if not tried else None)
                continue
            tried.append((adapter := PocketAdapter(remote, seed), None))
            try:
                adapter.probe(None, matches)
                _check_is_the_answer(adapter, each, found[0], wants_pocket)
            except Unanswered as obstacle:
                tried[-1] = adapter, obstacle
                chosen = chosen or (tried[-1] if isinstance(obstacle, Question) else None)
                continue
            if not chosen:
                chosen, first = tried[-1], each
                may_give_way = _returns_last(adapter) and not each.means_its_pocket
                if may_give_way and each.is_rewritten:
                    chosen = adapter, Question(REWRITTEN)
            elif adapter.attempt and not _returns_last(adapter):
                adapter.passed_over = os.path.basename(chosen[0].remote.target.name)
                is_in_doubt = each.is_unused and not (first.is_unused or _COPY.search(first.name))
                chosen = (
                    (chosen[0], Question(UNUSED.format(each.name))) if is_in_doubt else tried[-1]
                )
                may_give_way = False
        if not chosen and error:
            raise error
        chosen = chosen or tried[0]
        return chosen
    finally:
        for adapter, _ in tried:
            if not chosen or adapter is not chosen[0]:
                adapter.remote.close()


def _returns_last(adapter: PocketAdapter) -> bool:
    return bool(adapter.attempt and adapter.attempt.shows(LAST))


def _check_is_the_answer(
    adapter: PocketAdapter, each: Definition, likeliest: Definition, wants_pocket: bool
) -> None:
    """Nobody named this definition, so it may be a helper, or the answer to another question."""
    is_pla = adapter.problems.separable_only or _returns_last(adapter)
    if wants_pocket and is_pla and each.tier > 1:
        raise Unanswered(
            "is plain PLA, and no pocket was found in a function or a class that can be read"
        )
    is_named = each == likeliest and (each.tier == 0 or bool(PLA.search(each.name)))
    needed = Fit.NONE if is_named else Fit.UPDATES if each.tier < 2 else Fit.MISTAKES
    if (adapter.attempt.fit if adapter.attempt else Fit.NONE) < needed:
        raise Unanswered("gave vectors that no updates on its mistakes explain")


def _ranked(sources: dict[Path, Source], matches: str | None) -> list[Definition]:
    found = []
    for path, source in sources.items():
        nodes = [each.node for each in source.statements]
        own = {n.name: n for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        used = {name for each in source.statements if not each.is_definition for name in each.uses}
        keepers = {name for each in source.statements if each.keeps_best for name in each.binds}
        for name, node in reversed(own.items()):
            methods = [n.name for n in node.body if isinstance(n, ast.FunctionDef)]
            names = [name, *methods] if isinstance(node, ast.ClassDef) else [name]
            has_loop = any(isinstance(n, ast.For | ast.While) for n in ast.walk(node))
            if matches == "pla":
                tier = 3 if any(map(POCKET.search, names[:1])) else 2 - any(map(PLA.search, names))
            elif any(map(POCKET.search, names)):
                tier = 0
            else:
                tier = 1 if name in keepers or any(map(KEEPS_BEST.search, identifiers(node))) else 2
            trains = any(PLA.search(n) or TRAINS.search(n) or POCKET.search(n) for n in names)
            if trains or (has_loop and not DOES_NOT_TRAIN.search(name)):
                is_helper = bool(DOES_NOT_TRAIN.search(name) or _EXPERIMENT.search(name))
                rank: tuple[bool, ...] = (
                    is_helper,
                    name.lower() != "pocket",
                    not trains,
                    name not in used,
                )
                rank = (*rank, not POCKET.search(path.name))
                returned = _returned(node)
                versions = (n for n in nodes if getattr(n, "name", "") == name)
                is_rewritten = any(_returned(version) != returned for version in versions)
                means_it = any(map(KEEPS_BEST.search, returned))
                found.append(Definition(path, name, tier, rank, means_it, is_rewritten))
    # An earlier draft must not stand in for the pocket that the script runs.
    run = used_by_scripts(sources)
    if matches != "pla" and any(e.name in run and e.tier < 2 and not e.rank[0] for e in found):
        found = [replace(each, is_unused=each.name not in run) for each in found]
    return sorted(found, key=_place)


def _place(each: Definition) -> tuple[float, tuple[bool, ...]]:
    return max(each.tier, 1.25 * each.is_unused) + 1.5 * each.rank[0], each.rank


def _returned(node: ast.AST) -> set[str]:
    returns = (each for each in ast.walk(node) if isinstance(each, ast.Return))
    return {word for each in returns for word in identifiers(each)}


def _speaks_of_pocket(source: Source) -> bool:
    words = (word for each in source.statements for word in identifiers(each.node))
    return any(POCKET.search(word) or re.search(r"(?i)best_?w|w_?best", word) for word in words)
