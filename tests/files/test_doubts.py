"""Tables that look like other tables: each is read rightly, or refused with the way out."""

import pytest

from learnlaws.exact.numbers import exact

AGES = [f"{18 + n * 7 % 23} 5 1" for n in range(20)]
YEARS = [f"{year} 5 1" for year in range(1960, 2020)]


def rows(text):
    """A sample, from rows such as "0.5 2 +1" with a / between them."""
    cut = [row.split() for row in text.split("/")]
    return [(tuple(map(exact, x)), int(y)) for *x, y in cut]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        # Thousands marks.
        *((f"45{s}000\t3\t1\n950\t4\t0\n", "45000 3 1/950 4 -1") for s in " \xa0\u2009\u202f'"),
        ("45 000\t1\n52 500\t0\n", "45000 1/52500 -1"),
        ("45\xa0123\t1\n52\u202f456\t0\n", "45123 1/52456 -1"),
        ("45\xa0123 3 1\n52\xa0456 4 0\n", "45123 3 1/52456 4 -1"),
        ("pay\ty\n45 123\t1\n52 456\t0\n", "45123 1/52456 -1"),
        ("1 234 567,5;1\n-45 000;0\n", "1234567.5 1/-45000 -1"),
        ("1.234,5;1\n45.000;0\n2,5;0\n", "1234.5 1/45000 -1/2.5 -1"),
        ('"1,234,567",1\n"45,000",0\n', "1234567 1/45000 -1"),
        ('0.5,"45,000",1\n2,950,0\n', "0.5 45000 1/2 950 -1"),
        # No thousands marks.
        ("a b y\n45 123\t1\n52 456\t0\n", "45 123 1/52 456 -1"),
        ("170 65\t1\n45 123\t0\n", "170 65 1/45 123 -1"),
        ("1\t2\t1\n3\t4 0\n", "1 2 1/3 4 -1"),
        ("120\xa0180\xa01\n130\xa0170\xa00\n", "120 180 1/130 170 -1"),
        ("5.100\t3.500\t1\n4.900\t3.000\t0\n", "5.1 3.5 1/4.9 3 -1"),
        ("45.000\t1\n950\t0\n0.125\t0\n", "45 1/950 -1/0.125 -1"),
        ("1.125 7 1\n2 8 0\n", "1.125 7 1/2 8 -1"),
        ("34,45.000,1\n51,52.500,0\n", "34 45 1/51 52.5 -1"),
        ("61.375,1\n72,0\n58.125,1\n", "61.375 1/72 -1/58.125 1"),
        ("0.512,1.250,1\n0.3,100,0\n0.7,3.375,1\n", "0.512 1.25 1/0.3 100 -1/0.7 3.375 1"),
        ("0.5\t45.000\t1\n2\t950\t0\n", "0.5 45 1/2 950 -1"),
        ("1 1:3.000 2:0.5\n-1 1:120\n", "3 0.5 1/120 0 -1"),
        ("1,234;1\n5,678;0\n", "1.234 1/5.678 -1"),
        ("45.123,1\n950,0\n2.5,1\n", "45.123 1/950 -1/2.5 1"),
        ("45.000 950.000 1.000\n52.120 1.000 -1.000\n", "45 950 1/52.12 1 -1"),
        ("950,45.123,1\n700,52.480,0\n", "950 45.123 1/700 52.48 -1"),
        # A first line that counts.
        ("0,1,2\n5,7,1\n3,4,0\n", "5 7 1/3 4 -1"),
        ("0,1\n0.5,1.0\n1.5,0.0\n", "0.5 1/1.5 -1"),
        ("0,0,1\n1.5,2.0,1\n2.5,0.5,-1\n3.0,1.5,-1\n", "0 0 1/1.5 2 1/2.5 0.5 -1/3 1.5 -1"),
        ("0 0 1\n" + "0.1807 -2.2932 1\n" * 9, "0 0 1" + "/0.1807 -2.2932 1" * 9),
        ("25,72,1\n" + "31,61.5,1\n" * 9, "25 72 1" + "/31 61.5 1" * 9),
        ("0 1\n1.25 1\n2.5 1\n3.75 -1\n", "0 1/1.25 1/2.5 1/3.75 -1"),
        ("0 1\n0.5 -1\n2 1\n", "0 1/0.5 -1/2 1"),
        ("0,1\n1,-1\n2,1\n", "0 1/1 -1/2 1"),
        ("0,1,0\n1,1,1\n0,0,0\n", "0 1 -1/1 1 1/0 0 -1"),
        ("0,0,1\n0,1,0\n1,0,0\n", "0 0 1/0 1 -1/1 0 -1"),
        ("0,1,yes\n5,7,no\n3,4,yes\n", "0 1 1/5 7 -1/3 4 1"),
        ("1,2,-1\n5,7,1\n", "1 2 -1/5 7 1"),
        ("2,0,1\n2,1,0\n0,0,1\n", "2 0 1/2 1 -1/0 0 1"),
        ("2 3 0 1\n1 1 2 0\n3 0 1 1\n", "2 3 0 1/1 1 2 -1/3 0 1 1"),
        # A first column that counts, and a title that is one word short.
        ("day,b,y\n1,5,1\n2,7,0\n3,7,0\n", "1 5 1/2 7 -1/3 7 -1"),
        ("index,b,y\n104.5,5,1\n98,7,0\n", "104.5 5 1/98 7 -1"),
        ("".join(f"{row}\n" for row in AGES), "/".join(AGES)),
        ("".join(f"{row}\n" for row in YEARS), "/".join(YEARS)),
        ("1 5 1\n2 7 0\n3 7 0\n", "1 5 1/2 7 -1/3 7 -1"),
        ("1,2,1\n2,-3,1\n3,1,-1\n4,12,-1\n", "1 2 1/2 -3 1/3 1 -1/4 12 -1"),
        ("1 2 1\n2 0.5 -1\n3 40 1\n", "1 2 1/2 0.5 -1/3 40 1"),
        ("".join(f"{2 * n} 5 1\n" for n in range(30)), "/".join(f"{2 * n} 5 1" for n in range(30))),
        ("2024-01-01 12:00\n1 2 1\n3 4 0\n", "1 2 1/3 4 -1"),
        ("My data\n860 5 1\n337 7 0\n", "860 5 1/337 7 -1"),
        ("0, 1\n3, 1\n1, 0\n", "0 1/3 1/1 -1"),
        ("My data\n0.5 5 1\n2 7 0\n", "0.5 5 1/2 7 -1"),
        ("# My data\n1 5 1\n2 7 0\n", "1 5 1/2 7 -1"),
        # Words.
        ("RI,Na,Mg,y\n1,2,3,1\n", "1 2 3 1"),
        ("Na,y\n1,1\n", "1 1"),
        ("NA,inf,K,y\n1,2,3,1\n", "1 2 3 1"),
        ("True,2,1\nFALSE,3,0\n", "1 2 1/0 3 -1"),
        ("a b y\nTrue False True\nFalse True False\n", "1 0 1/0 1 -1"),
        ("+1 3:0.5 1:2 # two\n-1\n", "2 0 0.5 1/0 0 0 -1"),
    ],
)
def test_it_is_read(read, text, meant):
    assert read(text).sample == rows(meant)


POINT, COMMA = {"decimal": "point"}, {"decimal": "comma"}
COUNTING = "".join(f"{n} 5 1\n" for n in range(8))


@pytest.mark.parametrize(
    ("text", "cause", "option", "meant"),
    [
        ("45.000\t1\n950\t0\n", "line 1 has '45.000'", COMMA, "45000 1/950 -1"),
        ("950\t1\n45.123\t0\n", "line 2 has '45.123'", POINT, "950 1/45.123 -1"),
        ("950,1\n45.000,0\n", "line 2 has '45.000'", COMMA, "950 1/45000 -1"),
        ("950,1\n45.123,0\n", "line 2 has '45.123'", COMMA, "950 1/45123 -1"),
        ("0,1,-1\n2.174,1,1\n14.080,1,1\n", "'14.080'", COMMA, "0 1 -1/2174 1 1/14080 1 1"),
        ("3,1,2,0\n3,1,2,1\n3,1,0,0\n", "or a header", {"header": True}, "3 1 2 1/3 1 0 -1"),
        ("7,3,0\n" + "9,4500,1\n" * 8, "a header", {"header": True}, "/".join(["9 4500 1"] * 8)),
        ("2 0 1\n" + "34 7 1\n" * 8, "a header", {"header": True}, "/".join(["34 7 1"] * 8)),
        ("X,a,y\n1,34,1\n2,51,0\n3,8,0\n4,9,1\n", "rows", {"ignore": [1]}, "34 1/51 -1/8 -1/9 1"),
        (
            "0,1,0\n" + "0.52,0.31,1\n" * 4,
            "or a header",
            {"header": False},
            "0 1 -1" + "/0.52 0.31 1" * 4,
        ),
        ("0 1\n" + "0.0204 1\n" * 9, "or a header", {"header": False}, "0 1" + "/0.0204 1" * 9),
        ("X Z y\n" + COUNTING, "--ignore 1", {"keep": ["X"]}, COUNTING.strip().replace("\n", "/")),
        ("45,000;1\n950;0\n", "thousands", POINT, "45000 1/950 -1"),
        ("34\t45.000\t1\n51\t52.500\t0\n", "thousands", COMMA, "34 45000 1/51 52500 -1"),
        ("2,5;1\n1.234;0\n", "one decimal mark", COMMA, "2.5 1/1234 -1"),
        ("45 123\t1\n52 456\t0\n", "or two", {"separator": "tab"}, "45123 1/52456 -1"),
        ("45 123\t1\n52 456\t0\n", "or two", {"separator": "space"}, "45 123 1/52 456 -1"),
        ("45 000 1\n52 500 0\n", "or two", {"separator": "space"}, "45 0 1/52 500 -1"),
        ("45,000,1\n52,500,0\n", "or two", {"separator": "comma"}, "45 0 1/52 500 -1"),
        ("0,1\n5,0\n3,1\n", "line 1, '0,1'", {"header": True}, "5 -1/3 1"),
        ("0,1\n0.5,0\n1.5,1\n", "example or a header", {"header": False}, "0 1/0.5 -1/1.5 1"),
        ("0,1,2\n5,7,1\n", "example or a header", {"header": True}, "5 7 1"),
        ("0,1,0\n" + "34,7,1\n" * 8, "or a header", {"header": True}, "/".join(["34 7 1"] * 8)),
        ("My data\n1 5 1\n2 7 0\n", "start it with #", {"ignore": [1]}, "5 1/7 -1"),
        ("c,Unnamed: 0,a,b\n1,0,5,1\n0,1,7,0\n", "no name", {"ignore": [2]}, "1 5 1/0 7 -1"),
        ("2023,2024,y\n5,7,1\n3,4,0\n", "line 1", {"header": True}, "5 7 1/3 4 -1"),
        (COUNTING, "counts the rows", {"keep": [1]}, COUNTING.strip().replace("\n", "/")),
        ("0.5,R\n2,M\n", "'R' and 'M'.*--positive", {"positive": "m"}, "0.5 -1/2 1"),
        ("0.5 1\n2 2.0\n", "'1' and '2.0'.*--positive", {"positive": 2}, "0.5 -1/2 1"),
        ("5\tclass 1\n2\tclass 2\n", "--positive", {"positive": "class 1"}, "5 1/2 -1"),
        ("0,5\tR\n1,5\tM\n", "--positive", {"positive": "R"}, "0.5 1/1.5 -1"),
        ("2 1:5\n4 2:1\n", "--positive", {"positive": 4}, "5 0 -1/0 1 1"),
        ("Room 1\t5\t1\nRoom 2\t7\t0\n", "'Room 1' is not a", {"ignore": [1]}, "5 1/7 -1"),
    ],
)
def test_it_is_asked_about(read, text, cause, option, meant):
    with pytest.raises(ValueError, match=cause) as refusal:
        read(text)
    assert f"--{min(option)}" in str(refusal.value).replace("--no-", "--")
    assert read(text, **option).sample == rows(meant)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("1,R\n2,M\n", {"positive": "X"}, "'R' and 'M', but --positive is 'X'"),
        ("1,R\n2,M\n3,R\n4,?\n", {"positive": "R"}, r"line 4: the label '\?' is neither R nor M"),
        ("NA,NA,R\n1,2,M\n3,4,R\n", {"positive": "R"}, "line 1, column 1"),
        ('"pay","age","y"\n45,120,34,1\n52,300,3,0\n', {}, "line 1 has 3 cells.*thousands"),
        ("0,5;1\n2.5;0\n", {}, "line 2, column 1: .*one decimal mark"),
        ('"1\t2",1\n3,0\n', {}, "line 1, column 1: .* is not a number"),
        ("1 1:2\n0 2:3\n1 2\n1 1:1\n", {}, "line 3, '1 2', is not a label and then pairs"),
        ("1 1:2 1:3\n", {}, "line 1 has an index twice"),
        ("1 1:2 2:nan\n", {}, "line 1, column 2: 'nan' is not a number"),
        ("1 1:2\n", {"label": 1}, "takes no --label"),
        ("1 999999999999:2\n", {}, "more than the limit"),
        ("1 2 1\n", {"separator": ","}, "must be one of"),
    ],
)
def test_it_is_refused(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)


@pytest.mark.parametrize(
    ("names", "first", "features"),
    [
        ("X.1,a", range(1, 9), ["a"]),
        ("No.,a", range(1, 9), ["a"]),
        ("X,Y", range(1, 9), ["X", "Y"]),
        ("day,a", range(1, 9), ["day", "a"]),
        ("level_1,a", [0.5, 2, 7], ["level_1", "a"]),
        ("Id,a", [0.5, 2, 7], ["Id", "a"]),
        ("index,a", ["ann", "bob"], ["a"]),
        ("index,a", [2, 0, 1], ["a"]),
        ("ID,a", range(4500, 4580, 10), ["a"]),
        ("PassengerId,a", range(1, 9), ["a"]),
        ("loan_id,a", [907, 15, 332], ["a"]),
        ("paid,a", range(1, 9), ["paid", "a"]),
        ("id,a", [907, 15, 332], ["a"]),
    ],
)
def test_a_named_column_needs_both_the_name_and_the_cells_of_an_index(read, names, first, features):
    assert read(f"{names},z\n" + "".join(f"{n},5,1\n" for n in first)).features == features


@pytest.mark.parametrize("name", ["index", "Index", "level_1", "id", "store_id", "row"])
def test_a_feature_with_the_name_of_an_index_is_asked_about(read, name):
    text = f"{name},a,y\n" + beside([4500, 17, 17, 300], "0.5")
    with pytest.raises(ValueError, match=rf"named '{name}'.*--ignore 1.*--keep 1"):
        read(text)
    assert read(text, keep=[name]).features == [name, "a"]


@pytest.mark.parametrize("names", ["label,a,b", "Target,a,y", "class,a,b", "y,a,b", "is_label,a,b"])
def test_a_label_that_is_not_last_is_asked_about(read, names):
    text = f"{names}\n1,5,0\n0,7,1\n"
    with pytest.raises(ValueError, match="--label 1 or --label 3"):
        read(text)
    assert read(text, label=1).ys == [+1, -1]
    assert read(text, label=3).ys == [-1, +1]


@pytest.mark.parametrize(
    "text", ["x,y,out\n0,0,0\n0,1,1\n", "class,a,b\n1,5,0\n2,5,1\n3,5,1\n", "y,a,label\n0,5,1\n"]
)
def test_a_feature_that_only_sounds_like_a_label_is_read(read, text):
    assert read(text).columns.label == 2


@pytest.mark.parametrize(
    "units", ["cm,kg,", "cm,kg,-", "(cm),(kg),(0/1)", "[m],[s],[]", "m,m,flag"]
)
def test_a_row_of_units_is_skipped(read, units):
    found = read(f"My data\nheight,weight,y\n{units}\n170,65,1\n")
    assert (found.features, found.sample) == (["height", "weight"], rows("170 65 1"))
    assert found.notes[1:3] == ("line 2 taken as the header", f"line 3 taken as units: {units!r}")


@pytest.mark.parametrize("separator", ", \t")
def test_two_lines_of_names_are_asked_about(read, separator):
    text = "height,weight,y\ncm,kg,flag\n170,65,1\n".replace(",", separator)
    with pytest.raises(ValueError, match=r"lines 1 and 2 .* units, say --header"):
        read(text)
    assert read(text, header=True).features == ["height", "weight"]
    assert read("#" + text).features == ["cm", "kg"]


@pytest.mark.parametrize("above", ["size,size,class\n", "Clinic,2nd floor,May\n\n"])
def test_a_title_as_wide_as_the_header(read, above):
    assert read(above + "height,weight,y\n170,65,1\n").features == ["height", "weight"]


def beside(first, other):
    return "".join(f"{n},{other},{k % 2}\n" for k, n in enumerate(first))


@pytest.mark.parametrize(
    ("first", "other"),
    [
        (range(3), "34"),
        (range(4), "0.5"),
        (range(1, 8), "2.0"),
        ([3, 0, 2, 1], "0.5"),
        ([3, 5, 2, 1, 4], "7"),
    ],
)
def test_a_count_of_the_rows_is_asked_about(read, first, other):
    text = beside(first, other)
    with pytest.raises(ValueError, match=r"--ignore 1.*--keep 1"):
        read(text)
    assert [x for x, _ in read(text, ignore=[1]).sample] == [(exact(other),)] * len(first)
    assert [x[0] for x, _ in read(text, keep=[1]).sample] == list(first)


@pytest.mark.parametrize(
    ("first", "other"),
    [
        ([23, 61, 35, 48, 19, 77, 52], "0.5"),
        ([172, 158, 181, 165], "0.5"),
        ([1999, 2015, 2004], "0.5"),
        ([45000, 950, 52500, 12000], "0.5"),
        ([30000 + n**3 for n in range(40)], "0.5"),
        ([48213, 90377, 15502, 77120], "34"),
        ([4, 0, 2, 5], "0.5"),
        ([88, 12, 57, 3, 95, 41, 70, 26], "0.5"),
        ([221900, 538000, 180000, 604000, 510000, 1225000, 257500, 291850], "0.5"),
    ],
    ids=[
        "ages",
        "heights",
        "years",
        "prices",
        "incomes",
        "incomes and ages",
        "typed",
        "scores",
        "houses",
    ],
)
def test_other_whole_numbers_are_a_feature(read, first, other):
    assert [x[0] for x, _ in read(beside(first, other)).sample] == first


def test_the_usual_labels_can_be_turned_round(read):
    assert read("5,1\n7,0\n", positive=0).ys == [-1, +1]


def test_a_test_file_takes_the_labels_the_mark_and_the_header_of_its_training_file(read):
    train = read("0\t1\n45.000\t2\n950\t1\n", positive=2, header=True, decimal="comma")
    assert read("0\t1\n7.500\t1\n", like=train).sample == rows("7500 -1")
    with pytest.raises(ValueError, match=r"has the labels 2 and 3, but .* has 1 and 2"):
        read("5\t2\n7\t3\n", like=train)


@pytest.mark.parametrize("separator", ",;\t")
def test_a_test_file_is_checked_for_thousands_marks_too(read, separator):
    train = read("25.5,45000,1\n31,950,-1\n")
    text = "25,45.000,1\n31,950,-1\n".replace(",", separator)
    with pytest.raises(ValueError, match="thousands"):
        read(text, like=train)
    assert read(text, like=train, decimal="comma").sample == rows("25 45000 1/31 950 -1")


@pytest.mark.parametrize(
    ("train", "test", "meant"),
    [
        ("45000,1\n52500,0\n", "45.000,1\n", "45000 1"),
        ("45000\t1\n52500\t0\n", "45.123\t1\n", "45123 1"),
        ("45.000,1\n52.500,0\n", "45.123,1\n950,0\n", "45123 1/950 -1"),
    ],
)
def test_thousands_marks_that_only_one_file_shows_are_asked_about(read, train, test, meant):
    with pytest.raises(ValueError, match="thousands"):
        read(test, like=read(train))
    assert read(test, like=read(train), decimal="comma").sample == rows(meant)


def test_a_test_file_may_reorder_a_numbered_header(read):
    train, text = read("0,1,2\n2,1,1\n0,2,0\n"), "2,1,0\n1,1,0\n0,1,1\n"
    with pytest.raises(ValueError, match="--no-header or --header"):
        read(text, like=train)
    assert read(text, like=train, header=True).sample == rows("0 1 1/1 1 -1")
