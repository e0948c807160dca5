"""Python source that fits a model and asks it about the queries, without learnlaws."""

from collections.abc import Sequence

from learnlaws.laws.rows import Rows
from learnlaws.verify import snippets
from learnlaws.verify.weighing.answers import CLUSTER, FAILS, Feature
from learnlaws.verify.weighing.asker import Asker


def comparing(asker: Asker, sides: Sequence[Rows], feature: Feature, draws: int) -> str:
    """Prints the feature on each side, or its mean over `draws` seeds if there are several."""
    if asker.subject.target.command:
        requests = list(map(asker.request, sides))
        return snippets.calls(asker.subject, asker.kind, requests, asker.seed)
    seeded = draws > 1
    reading = _reading(feature)
    if seeded and feature.label:
        reading += f" == {feature.label}"
    class_weighted = any(rows.class_weights for rows in sides)
    lines = _fitting(asker, sides[0], seeded=seeded, class_weighted=class_weighted)
    lines.append(f"    return {reading}")
    for rows in sides:
        arguments = _arguments(asker, rows)
        if seeded:
            seeds = f"range({asker.seed}, {asker.seed + draws})"
            lines.append(f"print(np.mean([answer({arguments}, seed=s) for s in {seeds}]))")
        else:
            lines.append(f"print(answer({arguments}))")
    return "\n".join(lines)


def watching(asker: Asker, rows: Rows, argument: str) -> str:
    """Fits and predicts once, and then prints this argument."""
    given = asker.request(rows)[argument]
    lines = [
        *_fitting(asker, rows),
        "    model.predict(queries)",
        "watched = " + ("queries" if argument == "queries" else snippets.literal(given)),
        f"answer({_arguments(asker, rows, watched=argument)})",
        "print(watched)",
    ]
    return "\n".join(lines)


def _arguments(asker: Asker, rows: Rows, watched: str = "") -> str:
    request = asker.request(rows)

    def source(field: str) -> str:
        return "watched" if field == watched else snippets.literal(request[field])

    named = {"class_weight": repr(rows.class_weights)} if rows.class_weights else {}
    if asker.weight_keyword and request[asker.weight_field]:
        named[asker.weight_keyword] = source(asker.weight_field)
    return ", ".join([*map(source, rows.columns), *snippets.keywords(named)])


def _fitting(
    asker: Asker, rows: Rows, *, seeded: bool = False, class_weighted: bool = False
) -> list[str]:
    """The imports, the queries, and the function `answer` as far as its call of `fit`."""
    target, traits = asker.subject.target, asker.subject.traits
    preamble, name = snippets.preamble(target)
    parameters = ["X", "y", "seed"] if seeded else ["X", "y"]
    settings = dict.fromkeys(traits.seed_settings, "seed" if seeded else str(asker.seed))
    if class_weighted:
        parameters.append("class_weight=None")
        settings["class_weight"] = "class_weight"
    later = {n: source for n, source in settings.items() if traits.settings[n] == "set_params"}
    if traits.form == "instance":
        preamble, made = f"import copy\n{preamble}", f"copy.deepcopy({name})"
        later = {n: repr(value) for n, value in target.params.items()} | later
    else:
        at_once = {n: source for n, source in settings.items() if n not in later}
        made = snippets.call(target, name, **at_once)

    lines = [
        preamble,
        f"queries = {snippets.literal(asker.request(rows)['queries'])}",
        f"def answer({', '.join(parameters)}, **weights):",
    ]
    if seeded and not traits.seed_settings:
        lines.append("    np.random.seed(seed)")
    lines.append(f"    model = {made}")
    if later:
        lines.append(f"    model.set_params({', '.join(snippets.keywords(later))})")
    return [*lines, "    model.fit(X, y, **weights)"]


def _reading(feature: Feature) -> str:
    if feature == FAILS:
        return "model.predict(queries)"
    output, position, context = feature.spot
    if context == CLUSTER:
        return f"(found := list(model.predict(queries))).index(found[{position[0]}])"
    indices = (n if isinstance(n, int) else f"list(model.classes_).index({n})" for n in position)
    return f"model.{output}(queries)[{']['.join(map(str, indices))}]"
