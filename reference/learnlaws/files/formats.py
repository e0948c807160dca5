"""Open a table's file. Its content tells its format, since a name may mislead or be a pipe's."""

import gzip
import re
import zlib
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import NamedTuple

from learnlaws.files.lines import Line, decode, numbered_lines
from learnlaws.files.sheets import MAX_UNPACKED_BYTES, parquet_as_csv, xlsx_as_csv

MAX_BYTES = 2**31
# Formats that are not read, by how a file starts.
UNSUPPORTED = {
    "an OpenDocument file (.ods)": rb"PK\x03\x04.{26}mimetype",
    "a zip archive (.zip, .npz)": rb"PK\x03\x04",
    "a tar archive (.tar)": rb".{257}ustar",
    "compressed with bzip2 (.bz2)": rb"BZh\d1AY",
    "compressed with xz (.xz)": rb"\xfd7zXZ",
    "compressed with Zstandard (.zst)": rb"\x28\xb5\x2f\xfd",
    "an old or encrypted Excel workbook (.xls)": rb"\xd0\xcf\x11\xe0",
    "a NumPy array (.npy)": rb"\x93NUMPY",
    "a pickle (.pkl)": rb"\x80[\x02-\x05]",
    "in ARFF format (.arff)": rb"(?i)(\s*+%[^\n]*+)*+\s*+@relation\s",
    "JSON (.json, .jsonl)": rb'\s*(\{\s*"|\[\s*[\[{])',
    "HTML or XML (.html, .xml)": rb"(?i)\s*<(\?xml|!doctype|html|table)",
    "a Git LFS pointer, not the data": rb"version https://git-lfs",
}
BINARY_SUFFIX = re.compile(
    r"(?i)\.(7z|rar|dta|sav|sas7bdat|mat|h5|hdf5|feather|arrow|orc|rds|rda|rdata|db|sqlite|pdf)"
)
ADVICE = "save it as CSV, .csv.gz, .xlsx or .parquet"


class Contents(NamedTuple):
    """A file as lines of text, and what its format settles about them."""

    lines: list[Line]
    encoding: str = "utf-8"
    separator: str | None = None
    has_header: bool = False
    notes: tuple[str, ...] = ()


class Text(NamedTuple):
    """The same, before it is split into lines."""

    text: str
    encoding: str = "utf-8"
    separator: str | None = None
    has_header: bool = False
    notes: tuple[str, ...] = ()


def read_contents(path: Path, encoding: str | None, sheet: str | None) -> Contents:
    """Read a file as the lines that are not empty."""
    read = read_text(path, encoding, sheet)
    return Contents(numbered_lines(read.text), *read[1:])


def read_text(path: Path, encoding: str | None, sheet: str | None) -> Text:
    """Read text, gzipped text, a sheet of an .xlsx workbook, or Parquet."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"more than the limit of {MAX_BYTES:,} bytes")
    with path.open("rb") as file:
        data = _read_up_to(MAX_BYTES, file, "bytes")  # A pipe has no size.
    if data.startswith(b"\x1f\x8b"):
        try:
            with gzip.open(BytesIO(data)) as unpacked:
                data = _read_up_to(MAX_UNPACKED_BYTES, unpacked, "unpacked bytes")
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"a damaged gzip file: {error}") from None
    if data.startswith(b"PK\x03\x04") and b"workbook.xml" in data:
        text, name = xlsx_as_csv(data, sheet)
        return Text(text, separator=",", notes=(f"read the sheet {name!r}",))
    if data.startswith(b"PAR1\x15"):
        return Text(parquet_as_csv(data), separator=",", has_header=True)
    for name, start in UNSUPPORTED.items():
        if re.match(start, data, re.DOTALL):
            raise ValueError(f"the file is {name}; {ADVICE}")
    if BINARY_SUFFIX.fullmatch(path.suffix) and b"\0" in data:
        raise ValueError(f"the file is in a binary format ({path.suffix}); {ADVICE}")
    if not data:
        raise ValueError("no rows: the file is empty")
    text, encoding = decode(data, encoding)
    del data
    notes = () if encoding.startswith("utf") else (f"text read as {encoding}",)
    return Text(text, encoding, notes=notes)


def _read_up_to(limit: int, file: BufferedIOBase, unit: str) -> bytes:
    """In blocks, since `read(limit)` would reserve that much memory for any file."""
    data = BytesIO()
    while block := file.read(2**20):
        data.write(block)
        if data.tell() > limit:
            raise ValueError(f"more than the limit of {limit:,} {unit}")
    return data.getvalue()
