from fractions import Fraction

import pytest

from learnlaws.files import formats
from learnlaws.files.table import read_table

SAMPLE = [((Fraction(1, 10), 2), +1), ((-3, Fraction(1, 400)), -1)]


@pytest.mark.parametrize(
    "text",
    [
        "0.1 2\t1\n-3 0.0025\t-1",
        "  .1   2.  +1\r\n\r\n −3 2.5E-3 -1.0\r\n",
        "\ufeff0.1,2,1\r-3,0.0025,0\r",
        "0.1, 2, TRUE,\n-3, 0.0025, False,\n",
        "Homework 1;;\n;;;\na;b;y\n0,1;2;1\n;;\n-3;0,0025;-1\n",
        '"a, b","c","y"\n"0,1","2","1"\n"-3","0,0025","0"\n',
        "first one\tsecond\ty\n0,1\t2\t1\n-3\t0,0025\t0\n",
        "Data of 2024\na b y\n0.1 2 1\n-3 0.0025 0\n",
        "# a b y\n0.1 2 1\n-3 0.0025 0\n",
        "sep=;\n;a;b;y\n;0.1;2;1\n;-3;0.0025;0\n",
    ],
)
def test_a_table_as_people_save_it(read, text):
    assert read(text).sample == SAMPLE


def test_every_line_that_is_not_data_is_named(read):
    found = read("My data\n\na,b,y\n0.1,2,1\n")
    assert (found.features, found.lines) == (["a", "b"], [4])
    assert found.notes == (
        "line 1 taken as a title: 'My data'",
        "line 3 taken as the header",
        "only one class: every label is 1",
    )


@pytest.mark.parametrize("label", ["CLASS", 2, "2"])
def test_columns_by_name_or_number(read, label):
    text = "who,Class,a,b\nann,1,0.1,2\nbob,0,-3,0.0025\n"
    assert read(text, label=label, ignore=["who"]).sample == SAMPLE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O.1 2 1\n3 4 -1\n", "line 1, column 1: 'O.1' is not a number"),
        ("O.1 1\n3 -1\n", "line 1, column 1"),
        ("O.1,2x,1\n3,4,-1\n", "line 1, column 1"),
        ("a,b,y\nO.1,2x,1\n3,4,-1\n", "line 2, column 1"),
        ("a b y\nO.1 1\n3 4 -1\n5 6 1\n", "line 2 has 2 cells"),
        ("O.1 1\n3 4 -1\n5 6 1\n", "line 1 has 2 cells"),
        ("abc,no\n0.5,yes\n", "line 1, column 1"),
        ("0.5,yes\nabc,def\n1,no\n", "line 2, column 1"),
        ("NaN,NaN,NaN\n3,4,-1\n", "line 1, column 1"),
        ("1 2 1\n3,4,-1\n5,6,1\n", "line 1 has 1 cells"),
        ("a,y\n3,4,-1\n5,6,1\n", "line 1 has 2 cells"),
        ("1 2 1\n\n3 -1\n5 6 1\n", "line 3 has 2 cells, where most rows have 3"),
        ("1,2,1\n3,4,1,1\n5,6,1\n", "line 2 has 4 cells"),
        ("1\t2\t1\n3\t\t-1\n", "line 2, column 2: the cell is empty"),
        ("1,2,1\n3,4,\n5,6,1\n", "line 2, column 3: the cell is empty"),
        ("1 0\n2 -1\n3 -1\n4 1\n", "line 1: the label '0' is neither 1 nor -1"),
        ("1 1\n1e999999999 -1\n", "line 2, column 1: .* exponent"),
        ("1;2,5;1\n3;1.234;0\n", "one decimal mark"),
        ('"1,234",1\n5,0\n', "line 1 has '1,234': is that a decimal or a thousands"),
        ("830;1\n15.000;0\n", "line 2 has '15.000': is that a decimal or a thousands"),
        ("a,,y\n0.5,5,1\n1,6,0\n", "column 2 has no name"),
        ("", "no rows"),
        ("a,b,y\n", "no rows"),
        ("1\n-1\n", "at least one feature"),
        (b"\x81\x8d\xff\x00", "not text in UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("text", ["1 2 1\n3 4 0\n", "1 1:1 2:2\n0 1:3\n"])
@pytest.mark.parametrize(
    ("limit", "size"), [("table.MAX_CELLS", 6), ("table.MAX_COLUMNS", 3), ("lines.MAX_LINES", 2)]
)
def test_a_limit_is_sharp(read, monkeypatch, text, limit, size):
    monkeypatch.setattr(f"learnlaws.files.{limit}", size)
    assert len(read(text).sample) == 2
    monkeypatch.setattr(f"learnlaws.files.{limit}", size - 1)
    with pytest.raises(ValueError, match=f"limit of {size - 1}"):
        len(read(text).sample)


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(formats.MAX_BYTES + 1)  # which takes no disk space
    with pytest.raises(ValueError, match=r"limit of .* bytes"):
        read_table(tmp_path / "huge.csv")


def test_a_test_file_is_read_like_its_training_file(read):
    train = read("y,a,b\n1,1,1\n0,2,2\n", label="y")
    assert read("B,a,Y\n2,0.1,1\n0.0025,-3,0\n", like=train).sample == SAMPLE
    assert read("1 0.1 2\n", like=train).sample == SAMPLE[:1]
    for text, message in [
        ("1,2\n", "2 columns, but"),
        ("y,a,c\n1,2,3\n", "the header differs"),
        ("-1,2,3\n", "has the labels -1, but .* has 0 and 1"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(text, like=train)


def test_the_homework_as_it_was_saved(data):
    clean = read_table(data / "hw1_15_train.dat").sample
    saved = [read_table(path).sample for path in (data / "as-saved").iterdir()]
    assert len(clean) == 400
    assert saved
    assert all(sample == clean for sample in saved)
