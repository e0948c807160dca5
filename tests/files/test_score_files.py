import gzip

import pandas as pd
import pytest

from learnlaws.files.scores import ScoreOptions, read_scores

CLEAN = "y,s,w,note\n0,0.25,3,a\n1,0.5,1.5,b\n1,-2,1,c\n"
RIGHT = [0.25, 0.5, -2], [-1, 1, 1], [3, 1.5, 1]
NUMBERS = {"label": "1", "score": "2", "weight": "3"}


@pytest.fixture
def read(tmp_path):
    def read(text, like=None, **options):
        (path := tmp_path / "rows.csv").write_bytes(
            text.encode() if isinstance(text, str) else text
        )
        return read_scores(path, ScoreOptions("y", "s", "w")._replace(**options), like)

    return read


def columns(table):
    return tuple(column.tolist() for column in table[:3])


SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", ", "),
    "Windows": b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode()),
    "capitals": CLEAN.upper(),
    "numpy's header": f"# {CLEAN}",
    "a title": f"Scores, March\n\n{CLEAN}",
    "a title that names the columns": f"y and s and w, as scored\n{CLEAN}",
    "a closing comment": f"{CLEAN}# the end\n",
    "empty rows": CLEAN.replace("a\n", "a\n\n,,,\n") + "\n,,,\n",
    "empty rows with separators": CLEAN.replace("a\n", "a\n,,,\n"),
    "all quoted": "".join(f'"{line}"\n' for line in CLEAN.replace(",", '","').split()),
    "notes with commas and lines": CLEAN.replace(",a", ',"a, ""b""\n1,0.9,1,c"'),
    "notes with stray quotes": CLEAN.replace(",a", ',"a').replace(",c", ',5" disk'),
    "stray quotes and an empty line": CLEAN.replace(",a", ',"a').replace(",b", ',5"\n'),
    "a note whose lines look like rows": CLEAN.replace(",a", ',"Flat 2\n12 High St,Leeds,LS1,UK"'),
    "notes that start like comments": 'note,y,s,w\n# a,0,0.25,3\n"b,",1,0.5,1.5\n# c,1,-2,1\n',
    "a closing comment with commas": f"{CLEAN}# made by me, today, at, home\n",
    "notes that are left off": CLEAN.replace(",a", ""),
    "a note that comes first": 'note,y,s,w\n"a;b, c",0,0.25,3\n,1,0.5,1.5\nnan,1,-2,1\n',
    "a long note": CLEAN.replace(",a", f',"{"a," * 10**5}"'),
    "an index": ",y,s,w\n0,False,0.25,3\n1,True,5e-1,1.5\n2,TRUE,-2,1\n",
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_as_it_is_saved(read, text):
    assert columns(read(text)) == RIGHT


@pytest.mark.parametrize("skipped", ["", "y,s,w,note\n"])
def test_columns_by_number(read, skipped):
    assert columns(read(CLEAN.removeprefix(skipped), **NUMBERS)) == RIGHT


def test_a_number_that_is_a_name_means_that_column(read):
    assert read("0,1,y\n0.9,0.1,0\n", score="1", weight=None).scores.tolist() == [0.1]


def test_none_can_be_a_class(read):
    assert read("y,s,w\nnone,1,1\nfraud,2,1\n", positive="fraud").truths.tolist() == [-1, 1]


def test_a_numbered_header_is_asked_about(read):
    text = CLEAN.replace("y,s,w,note", "0,1,2,3")
    with pytest.raises(ValueError, match="--no-header or --header"):
        read(text, **NUMBERS)
    assert columns(read(text, header=True, **NUMBERS)) == RIGHT
    assert len(read(text, header=False, **NUMBERS).scores) == 4


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_other_formats(tmp_path, suffix):
    frame = pd.DataFrame(dict(zip("syw", RIGHT, strict=True)) | {"note": ["a,\nb", None, '"']})
    write = frame.to_excel if suffix == "xlsx" else frame.to_parquet
    write(path := tmp_path / f"rows.{suffix}", index=False)
    assert columns(read_scores(path, ScoreOptions("y", "s", "w"))) == RIGHT


@pytest.mark.parametrize("nothing", ["", "NA", "nan", "#N/A", '""'])
@pytest.mark.parametrize(
    ("role", "row"), [("label", "{},1,1"), ("score", "1,{},1"), ("weight", "1,1,{}")]
)
def test_a_missing_value_is_named_with_its_line(read, role, row, nothing):
    text = CLEAN.replace(",a\n", f',"a\nb"\n\n{row.format(nothing)},x\n')
    with pytest.raises(ValueError, match=f"line 5: the {role} is missing; --drop-missing"):
        read(text)
    table = read(text, drop_missing=True)
    assert columns(table) == RIGHT
    assert table.notes == ["rows.csv: dropped 1 row with a missing value, the first on line 5"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN, {"score": "p"}, r"no column 'p': the columns are \['y', 's', 'w', 'note'\]"),
        (CLEAN, {"score": "y"}, "named twice"),
        (CLEAN, {"score": "note"}, "line 2 has 'a' as its score"),
        (CLEAN, {"label": "s", "score": "y"}, "A table has two labels"),
        (CLEAN.replace("note", "S"), {}, "2 columns are named 's'"),
        (CLEAN.replace("-2", "inf"), {}, "line 4 has 'inf' as its score"),
        (CLEAN.replace("-2", "1_0"), {}, "line 4 has '1_0' as its score"),
        (CLEAN.replace("1.5", "-1.5"), {}, "line 3: the weight is negative"),
        (CLEAN.replace("0.5", "0,5"), {}, "line 3 has 5 cells, where the header has 4"),
        (CLEAN.replace(",b", ',"b,'), {}, "line 3 has a quote"),
        ("y;s;w\n0;1;1.250\n1;2;950\n", {}, "a decimal or a thousands mark"),
        ("y,s,w\n0,1,0\n", {}, "all weights are zero"),
        ("y,s,w\nham,1,1\nspam,2,1\n", {}, "--positive"),
        ("0,0.1x,1\n1,0.5,1\n", NUMBERS, "line 1 has '0.1x' as its score"),
        ("0,1\n0.0,0.1\n", NUMBERS | {"weight": None}, "--no-header or --header"),
        ("y,s,w\nNone,1,1\n1,2,1\n", {"positive": "1"}, "the label is missing"),
        ("y,s,w\n", {}, "no rows below the header"),
        ("y,s,w\n1,,1\n", {"drop_missing": True}, "no row has all its values"),
        ("\n\n", {}, "no rows"),
    ],
)
def test_a_bad_file_is_named(read, text, options, message):
    with pytest.raises(ValueError, match=message):
        read(text, **options)


def test_a_test_file_has_the_labels_of_the_first(read):
    first = read("y,s,w\nham,1,1\nspam,2,1\n", positive="spam").labels
    assert read("s,y,w\n1,ham,1\n", first).truths.tolist() == [-1]
    with pytest.raises(ValueError, match="but the first file has ham and spam"):
        read("y,s,w\njunk,1,1\n", first)
