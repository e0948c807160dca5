"""The numbered lines of a table's file."""

import re
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

MAX_BYTES = 2**31
MAX_LINES = 10_000_000
# Tried in this order, after a byte order mark. GB18030 includes GBK, and GBK includes GB2312. Only
# the narrowest comes before cp1252, since an accented letter and the next one are often valid GBK.
ENCODINGS = ("utf-8", "gb2312", "cp1252", "gb18030")


class Line(NamedTuple):
    number: int
    text: str


def read_lines(path: Path, encoding: str | None) -> tuple[list[Line], str]:
    """The lines that hold more than separators, and the encoding that they were read in."""
    text, encoding = _decoded(path, encoding)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{MINUS SIGN}", "-")
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"more than the limit of {MAX_LINES:,} lines")
    filled = re.compile(r'[^\s;,|"]').search
    return [Line(n, line) for n, line in enumerate(text.split("\n"), 1) if filled(line)], encoding


def _decoded(path: Path, encoding: str | None) -> tuple[str, str]:
    too_large = ValueError(f"more than the limit of {MAX_BYTES:,} bytes")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise too_large
    with path.open("rb") as file:
        data = file.read(size or MAX_BYTES + 1)  # A pipe has the size 0.
    if len(data) > MAX_BYTES:
        raise too_large
    if not data:
        raise ValueError("no rows: the file is empty")
    allowed = encoding.split(",") if encoding else list(ENCODINGS)
    found = UnicodeDammit(data, user_encodings=allowed)
    if len(found.tried_encodings) > len(allowed):  # None fitted, and it went on to guess.
        tried = encoding or "UTF-8, UTF-16, GBK or cp1252"
        raise ValueError(f"not text in {tried}; save it as CSV, or name its --encoding")
    return str(found.unicode_markup), str(found.original_encoding)
