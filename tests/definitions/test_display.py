import pytest

from learnlaws.definitions.distribution import Distribution, empirical
from learnlaws.definitions.pocket import trace
from learnlaws.display.tables import ROWS_SHOWN
from learnlaws.solvers.pocket import Prepared
from learnlaws.verify.results import Counterexample, Report, Result

INSEPARABLE = [((0.5,), +1), ((0.5,), -1)]


def test_a_distribution_is_a_table_of_text():
    assert Distribution({"<b>": 1, ("a", 1): 3})._repr_html_() == (
        "<table><thead><tr><th>outcome</th><th>probability</th></tr></thead><tbody>"
        "<tr><td>&lt;b&gt;</td><td>1/4</td></tr><tr><td>(a, 1)</td><td>3/4</td></tr>"
        "</tbody></table>"
    )


@pytest.mark.parametrize("size", [ROWS_SHOWN, ROWS_SHOWN + 1])
def test_a_table_says_when_it_is_cut(size):
    html = empirical(range(size))._repr_html_()
    assert html.count("<tr><td>") == ROWS_SHOWN
    assert ("The first" in html) == (size > ROWS_SHOWN)


def test_showing_a_trace_does_not_use_it_up():
    steps = trace(INSEPARABLE, 60)
    html = steps._repr_html_()
    assert "<th>pocket_error</th>" in html
    assert "<td>(1, 1/2)</td>" in html
    assert "The first 50 rows" in html
    assert steps._repr_html_() == html
    assert list(steps) == list(trace(INSEPARABLE, 60))
    assert "No steps" in steps._repr_html_()


def test_a_long_trace_is_not_run_to_its_end():
    assert trace(INSEPARABLE, 10**12)._repr_html_().count("<tr><td>") == ROWS_SHOWN


def test_showing_a_refused_trace_does_not_swallow_the_refusal():
    steps = Prepared(INSEPARABLE).trace(-1)
    for use in steps._repr_html_, steps.__next__:
        with pytest.raises(ValueError, match="updates must be"):
            use()


def test_a_report_shows_its_verdicts_and_violations_as_text():
    example = Counterexample(1, {}, "<i>7", "8", table={"<i>": ["<i>"]})
    results = Result("a.b", "", "holds", 3), Result("c.<i>", "<i>", "violated", 1, "", example)
    html = Report("<i>:f", "metric", 0, results, remarks=("<i>",))._repr_html_()
    assert "<i>" not in html
    assert "<td>holds</td><td>a.b</td><td>3 informative cases</td>" in html
    assert "&lt;i&gt;7" in html
    assert "Failed: 1 held, 1 violated." in html
