"""One sample, as pandas, numpy, scikit-learn, R and Excel save it."""

import csv
import io
from fractions import Fraction
from itertools import permutations, product

import numpy as np
import pandas as pd
import pytest

# Sixty-fourths, which every writer prints without rounding.
X = np.random.default_rng(0).integers(-300, 300, size=(12, 3)) / 64
X[[1, 5], 0], X[3], X[2:, 2] = 0, 0, 0
Y = np.array([1, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1])
SAMPLE = [(tuple(map(Fraction, x)), 2 * y - 1) for x, y in zip(X, Y, strict=True)]
NAMED = pd.DataFrame(X, columns=["a", "b", "c"]).assign(y=Y)
SHUFFLED = NAMED.set_axis([7, 30, 2, 11, 5, 19, 0, 4, 23, 8, 1, 15])


def resaved(frame):
    return pd.read_csv(io.StringIO(frame.to_csv()))


FRAMES = {
    "named": NAMED,
    "numbered floats": pd.DataFrame(np.column_stack([X, Y])),
    "numbered": NAMED.set_axis(range(4), axis=1),
    "numbered from 1": NAMED.set_axis(range(1, 5), axis=1),
    "numbered but the label": pd.DataFrame(X).assign(label=Y),
    "concatenated": pd.concat([pd.DataFrame(X), pd.Series(Y)], axis=1),
    "boolean labels": NAMED.assign(y=Y > 0),
    "saved before": resaved(NAMED),
    "saved twice before": resaved(resaved(SHUFFLED)),
    "numbered and saved before": resaved(NAMED.set_axis(range(4), axis=1)),
    "reset": NAMED.set_axis(NAMED.index * 5 % 12).reset_index(),
}
OPTIONS = [
    {},
    {"sep": "\t"},
    {"sep": "|"},
    {"sep": ";", "decimal": ","},
    {"decimal": ","},
    {"quoting": csv.QUOTE_ALL},
    {"quoting": csv.QUOTE_NONNUMERIC},
    {"float_format": "%.6f", "lineterminator": "\r\n"},
    {"sep": " "},
]


@pytest.mark.parametrize("name", FRAMES)
def test_pandas(read, name):
    for index, options in product([True, False], OPTIONS):
        assert read(FRAMES[name].to_csv(index=index, **options)).sample == SAMPLE, options


@pytest.mark.parametrize(
    "text",
    [
        SHUFFLED.to_csv(),
        SHUFFLED.to_csv(index_label="id"),
        SHUFFLED.to_csv(index=False, header=False),
        NAMED.to_csv(index_label=False),
        NAMED.to_string(),
        NAMED.rename_axis("name").to_string(),
        NAMED.set_axis([*range(6)] * 2).to_string(),
        NAMED.set_axis(X[:, 1]).to_csv(),
        NAMED.set_axis([3, 1, 2, 0], axis=1).to_csv(),
        NAMED.set_axis([f"row {n}" for n in range(12)]).to_csv(),
        NAMED.set_axis(pd.date_range("2024-01-01", periods=12)).to_csv(),
        pd.concat([NAMED[:6], NAMED[6:].reset_index(drop=True)]).to_csv(),
        pd.concat({"one": NAMED[:6], "two": NAMED[6:]}).to_csv(),
    ],
    ids=range(13),
)
def test_any_index(read, text):
    assert read(text).sample == SAMPLE


@pytest.mark.parametrize(
    "text",
    [
        NAMED.to_csv(header=False),
        NAMED.set_axis(NAMED.index * 5 % 12).to_csv(header=False),
        NAMED.set_axis([*range(6)] * 2).to_csv(index_label=False),
        NAMED.set_axis([*range(6)] * 2).to_csv(sep=" ", index_label=False),
        SHUFFLED.to_csv(sep=" "),
        NAMED.rename_axis("X").to_csv(quoting=csv.QUOTE_NONNUMERIC),
    ],
    ids=[
        "no header",
        "shuffled, no header",
        "joined",
        "joined, spaces",
        "spaces",
        "read and saved by R",
    ],
)
def test_an_index_that_could_be_a_feature_is_asked_about(read, text):
    with pytest.raises(ValueError, match="--ignore 1"):
        read(text)
    assert read(text, ignore=[1]).sample == SAMPLE


INDICES = {
    "joined": [*range(50)] * 2,
    "sliced": range(950, 1050),
    "sampled": np.random.default_rng(0).permutation(2000)[:100],
    "resampled": np.random.default_rng(0).integers(100, size=100),
    "shuffled": np.random.default_rng(0).permutation(3000),
}


@pytest.mark.parametrize("name", INDICES)
def test_an_index_is_never_a_feature_unasked(read, name):
    frame = NAMED.sample(len(INDICES[name]), replace=True, random_state=0).set_axis(INDICES[name])
    for text in frame.to_csv(), resaved(frame).to_csv(), frame.to_string():
        assert read(text).features == ["a", "b", "c"]
    quoted = frame.set_axis(frame.index.astype(str))
    assert len(read(quoted.to_csv(header=False, quoting=csv.QUOTE_NONNUMERIC)).features) == 3
    text = frame.reset_index().to_csv(index=False)
    if name == "shuffled":  # Only this one counts the rows.
        assert read(text).features == ["a", "b", "c"]
        text = frame.to_csv(header=False)
    with pytest.raises(ValueError, match=r"--ignore 1.*--keep 1"):
        read(text)


@pytest.mark.parametrize(
    ("names", "label"), [([1, 2, 3, 0], 4), ([7, 30, 12, 1], 4), ([0, 3, 4], 1)]
)
def test_numbered_columns_that_were_selected_are_asked_about(read, names, label):
    order = ["a", "b", "c", "y"] if label == 4 else ["y", "a", "b"]
    text = NAMED[order].set_axis(names, axis=1).to_csv(index=False)
    with pytest.raises(ValueError, match="--no-header or --header"):
        read(text, label=label)
    assert read(text, label=label, header=True).ys == [y for _, y in SAMPLE]


def test_a_kept_column_is_a_feature_of_the_test_file_too(read):
    frame = NAMED.reset_index()
    train = read(frame.to_csv(index=False), keep=["index"])
    assert train.sample == [((n, *x), y) for n, (x, y) in enumerate(SAMPLE)]
    assert read(frame.to_csv(), like=train).sample == train.sample


def test_a_dropped_index_keeps_its_column_number(read):
    assert read(NAMED.to_csv(), ignore=[1], label=5).sample == SAMPLE
    assert read(NAMED.to_csv(), ignore=[2]).features == ["b", "c"]
    assert "column 1 taken as row names" in read(NAMED.to_csv()).notes[-1]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"delimiter": ",", "header": "a,b,c,y", "footer": "12 rows"},
        {"delimiter": "\t", "header": "a b c y", "fmt": "%12.6f"},
        {"header": "Run 3\na b c y", "comments": "", "fmt": "%.10g"},
    ],
)
def test_numpy(read, options):
    np.savetxt(file := io.BytesIO(), NAMED.to_numpy(), **options)
    assert read(file.getvalue()).sample == SAMPLE


def libsvm(xs, ys, zero_based, query=""):
    """What scikit-learn's dump_svmlight_file writes. Importing that takes over a second."""
    pairs = [[f"{j}:{v:.16g}" for j, v in enumerate(x, 1 - zero_based) if v] for x in xs]
    return "".join(f"{y} {query}{' '.join(x)}\n" for x, y in zip(pairs, ys, strict=True))


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm(read, zero_based):
    train = read("#\n# a b\n" + libsvm(X, Y, zero_based, query="qid:7 "))
    assert train.sample == SAMPLE
    assert read(libsvm(X[2:], Y[2:], zero_based=zero_based), like=train).sample == SAMPLE[2:]
    assert read(libsvm(X[1:2], Y[1:2], zero_based=zero_based), like=train).sample == SAMPLE[1:2]
    wider = read(libsvm(np.column_stack([X, Y]), Y, zero_based=zero_based), like=train)
    assert (wider.sample, "have the weight 0" in wider.notes[-1]) == (SAMPLE, True)
    with pytest.raises(ValueError, match="same first index"):
        read(libsvm(X, Y, zero_based=not zero_based), like=train)
    with pytest.raises(ValueError, match="only one is in LIBSVM"):
        read(NAMED.to_csv(), like=train)


def test_a_libsvm_test_file_is_never_read_one_column_off(read):
    test = libsvm(X[2:], Y[2:], zero_based=True)  # It never uses the last feature.
    assert read(test, like=read(libsvm(X, Y, zero_based=True))).sample == SAMPLE[2:]
    with pytest.raises(ValueError, match=r"from 0 to 1, .* from 1 to 3: .* add 0:0"):
        read(test, like=read(libsvm(X, Y, zero_based=False)))
    assert read("1 0:7 1:5\n", like=read("1 0:0 1:2\n0 2:3\n")).sample == [((7, 5, 0), +1)]


def test_a_libsvm_feature_can_be_ignored(read):
    train = read(libsvm(X, Y, zero_based=False), ignore=[2])
    assert train.sample == [((a, c), y) for (a, _, c), y in SAMPLE]
    assert read(libsvm(X, Y, zero_based=False), like=train).sample == train.sample


def from_r(separator, corner=None, quote='"', mark=".", header=True, names=range(1, 13)):
    """write.table. With a `corner`, write.csv or write.csv2."""
    top = [f"{quote}{name}{quote}" for name in [corner, *NAMED] if name is not None]
    rows = [
        [f"{quote}{name}{quote}", *(f"{value:.15g}".replace(".", mark) for value in row)]
        for name, row in zip(names, NAMED.to_numpy(), strict=True)
    ]
    return "".join(separator.join(row) + "\n" for row in [top] * header + rows)


R = {
    "write.table": from_r(" "),
    "tabs": from_r("\t"),
    "commas": from_r(","),
    "unquoted": from_r(" ", quote=""),
    "unquoted tabs": from_r("\t", quote=""),
    "a subset": from_r(" ", names=SHUFFLED.index),
    "a resample": from_r(" ", names=["3", "3.1", *range(4, 14)]),
    "words": from_r(" ", names=[f"Mazda RX {n}" for n in range(12)]),
    "no header": from_r(" ", header=False),
    "write.csv": from_r(",", corner=""),
    "write.csv2": from_r(";", corner="", mark=","),
}


@pytest.mark.parametrize("name", R)
def test_r(read, name):
    assert read(R[name]).sample == SAMPLE


def test_a_test_file_may_be_saved_in_another_way(read):
    plain = NAMED.to_csv(index=False), NAMED.to_csv(index=False, header=False)
    texts = [*plain, SHUFFLED.to_csv(), resaved(NAMED).to_csv(), R["a subset"], R["no header"]]
    for train in map(read, texts):
        assert [read(text, like=train).sample for text in texts] == [SAMPLE] * len(texts)
    assert read(NAMED[["y", "c", "a", "b"]].to_csv(), like=read(plain[0])).sample == SAMPLE


@pytest.mark.parametrize("rows", [2, 12])
@pytest.mark.parametrize(
    ("names", "labels", "encoding"),
    [
        ("年龄 收入 信用 批准", "否 是", "gbk"),
        ("a b c y", "否 是", "gbk"),
        ("a b c y", "狗 猫", "gbk"),
        ("Höhe b c Klasse", "nein ja", "cp1252"),
        ("idade b c y", "sim não", "cp1252"),
        ("âge durée coût résultat", "refusé accepté", "cp1252"),
        ("Δt σ μ y", "όχι ναι", "utf-8"),
        ("рост вес é y", "нет да", "utf-8"),
    ],
)
def test_excel(read, names, labels, encoding, rows):
    names, labels = names.split(), labels.split()
    frame = NAMED.assign(y=np.take(labels, Y)).set_axis(names, axis=1)[:rows]
    for sep, saved_in in (",", encoding), (";", "utf-8"), (",", "utf-8-sig"), ("\t", "utf-16"):
        text = frame.to_csv(index=False, sep=sep, lineterminator="\r\n")
        found = read(text.encode(saved_in), label=names[3], positive=labels[1])
        assert (found.sample, found.features) == (SAMPLE[:rows], names[:3])


@pytest.mark.parametrize(("name", "encoding"), [("Größe", "cp1252"), ("年齡", "gbk")])
def test_text_that_two_encodings_fit_keeps_its_numbers_and_names_the_other(read, name, encoding):
    data = NAMED.rename(columns={"y": name}).to_csv().encode(encoding)
    assert read(data).sample == read(data, label=name, encoding=encoding).sample == SAMPLE
    both = f"utf-8,{encoding}"
    with pytest.raises(ValueError, match=f"--encoding {both}"):
        read(data, label=name)
    for train, test in permutations([data, data.decode(encoding).encode()]):
        with pytest.raises(ValueError, match=f"--encoding {both}"):
            read(test, like=read(train))
        assert read(test, like=read(train, encoding=both), encoding=both).sample == SAMPLE


def test_an_encoding_can_be_named(read):
    assert read("年齡,y\n1,是\n2,否\n".encode("big5"), encoding="big5", positive="是").ys == [1, -1]
    for encoding in "utf-8-sig", "UTF16", "latin1":
        assert read("é,y\n1,1\n".encode(encoding), encoding=encoding).features == ["é"]
    with pytest.raises(ValueError, match=r"--encoding .*big5"):
        read("年齡,y\n1,是\n2,否\n".encode("big5"), positive="是")
    with pytest.raises(ValueError, match="klingon"):
        read("1,1\n", encoding="klingon")
