import pytest

from docs import include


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
