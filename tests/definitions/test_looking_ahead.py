"""Showing a table reads one row more than it shows, and no further."""

from itertools import count
from types import SimpleNamespace

from learnlaws.display.tables import ROWS_SHOWN, Records, html_table, shown_as_table


def test_a_table_reads_one_row_more_than_it_shows():
    numbers = count()
    html_table(["n"], ([n] for n in numbers))
    assert next(numbers) == ROWS_SHOWN + 1


def test_showing_records_twice_reads_no_more_than_showing_them_once():
    @shown_as_table
    def labelled(numbers, *, label):
        for n in numbers:
            yield SimpleNamespace(n=n, label=label)

    numbers = count()
    shown = labelled(numbers, label="a")
    assert shown._repr_html_() == shown._repr_html_()
    assert (labelled.__name__, next(numbers)) == ("labelled", ROWS_SHOWN + 1)


def test_the_last_record_is_shown_and_then_that_none_is_left():
    records = Records(iter([SimpleNamespace(n=1)]))
    assert records._repr_html_() == html_table(["n"], [[1]])
    next(records)
    assert records._repr_html_() == "<p>No steps are left.</p>"
