import re

import pytest

from docs import include
from learnlaws.explain.entries import claims


def page_with(tmp_path, call):
    page = tmp_path / "page.md"
    page.write_text(f"<!-- [[[cog {call} ]]] -->\n<!-- [[[end]]] -->\n")
    return page


def test_no_page_is_stale():
    assert include.main(["--check"]) == 0, "run: python docs/include.py"


def test_a_page_is_stale_until_it_is_refreshed(tmp_path):
    page = page_with(tmp_path, 'code("errors.squared", "costs.Costs.__call__", "costs.CIA")')
    assert include.main(["--check", str(page)]) != 0
    assert include.main([str(page)]) == include.main(["--check", str(page)]) == 0
    text = page.read_text(encoding="utf-8")
    assert '    """e = (prediction - truth)²."""\n' in text
    assert "\ndef __call__(" in text
    assert "\nCIA = Costs(" in text
    assert ">>>" not in text


@pytest.mark.parametrize("call", ['code("errors.cubed")', 'laws("noise.pink")'])
def test_an_include_that_points_at_nothing_fails(tmp_path, call):
    assert include.main([str(page_with(tmp_path, call))]) != 0


def test_each_entry_in_the_table_of_laws_points_at_something():
    page = include.DOCS / "reference" / "laws.md"
    rows = [row for row in page.read_text("utf-8").splitlines() if "](../../" in row]
    for claim, row in zip(claims().values(), rows, strict=True):
        links = dict(re.findall(r"\[`?([\w.-]+)`?\]\(([^)]+)\)", row))
        sources = {name: (page.parent / path).read_text("utf-8") for name, path in links.items()}
        assert sources.pop(claim.name)
        if claim.law and claim.law.proved:
            assert f'"{claim.name}"' in sources.pop("proved")
        assert len(sources) == bool(claim.law)
        for name, source in sources.items():
            assert re.search(rf"(def|class) {name.rpartition('.')[2]}\b", source)


def test_each_limit_in_the_source_is_on_the_page_of_limits():
    page = (include.DOCS / "reference" / "limits.md").read_text("utf-8")
    package = include.DOCS.parent / "reference" / "learnlaws"
    declared = {
        f"{'.'.join(file.relative_to(package).with_suffix('').parts)}:{name}"
        for file in package.rglob("*.py")
        for name in re.findall(r"(?m)^(MAX_\w+) =", file.read_text("utf-8"))
    }
    not_of_input = {"solvers.linear.refine:MAX_SETBACKS", "symbolic.solver:MAX_SECONDS"}
    assert {name for name in declared if f'"{name}"' not in page} == not_of_input
