"""Decode a table's bytes, and number its lines."""

import codecs
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

MAX_LINES = 10_000_000
# GB2312 stands in for GBK, since an accented cp1252 letter and the next one are often valid GBK.
ENCODINGS = "utf-8,gb2312,cp1252"
FILLED = re.compile(r'[^\s;,|"]').search


class Line(NamedTuple):
    """A line of text, and its number from 1."""

    number: int
    text: str


def decode(data: bytes, encodings: str | None) -> tuple[str, str]:
    """The text, and which of the comma-separated `encodings` it is in. UTF-16 needs its BOM.

    >>> decode(b"H\\xf6he", None)
    ('Höhe', 'cp1252')
    """
    try:
        names = [codecs.lookup(name).name for name in (encodings or ENCODINGS).split(",")]
    except LookupError as error:
        raise ValueError(str(error)) from None
    allowed = ["utf-16", "utf-32", *(name.removesuffix("-sig") for name in names)]
    # chunk_size=0 turns off the language statistics, which on digits can prefer cp1252 to UTF-8.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=allowed, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match).rstrip("\0"):
        tried = encodings or "UTF-8, UTF-16 with a BOM, GB2312 or cp1252"
        raise ValueError(
            f"not text in {tried}; save it as UTF-8 CSV, or name its --encoding, such as gbk"
        )
    return str(match), codecs.lookup(match.encoding).name


def split_lines(text: str) -> list[str]:
    """Every line, under any line ending."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{MINUS SIGN}", "-")
    if text.count("\n") > MAX_LINES:
        raise ValueError(f"more than the limit of {MAX_LINES:,} lines")
    return text.split("\n")


def numbered_lines(text: str) -> list[Line]:
    """The lines that hold more than separators."""
    return [Line(n, line) for n, line in enumerate(split_lines(text), 1) if FILLED(line)]
