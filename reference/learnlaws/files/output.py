"""Output: files are written atomically, and control characters are escaped."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def printable(text: str) -> str:
    """Untrusted text, with its control characters escaped so that a terminal shows them.

    >>> print(printable("a\\x1b[2Jb"))
    a\\x1b[2Jb
    """
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def plural(noun: str, count: int) -> str:
    """The noun, with an s unless the count is 1."""
    return noun if count == 1 else f"{noun}s"


def descriptor_of(path: Path) -> int | None:
    """The open descriptor that a name such as /dev/stdout or /dev/fd/3 stands for."""
    is_numbered = path.parent.name == "fd" and path.name.isdecimal()
    for descriptor in [int(path.name)] if is_numbered else [1, 2]:
        with suppress(OSError):
            status = path.stat()
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def write_whole(path: Path, content: str | bytes) -> None:
    """Write atomically, through a temporary file: a reader sees the old content or the new."""
    data = content.encode() if isinstance(content, str) else content
    if (descriptor := descriptor_of(path)) is not None:  # The shell may be appending to a log.
        with suppress(BrokenPipeError), open(descriptor, "wb", closefd=False) as file:
            file.write(data)
        return
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".learnlaws-{uuid4().hex}.tmp")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
