"""Standard output and error that cannot abort a run, by an encoding error or by closing."""

import errno
import os
import sys
from io import RawIOBase, TextIOWrapper
from typing import TYPE_CHECKING, BinaryIO, TextIO, cast

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# A closed pipe, as Windows and the others report it, and a closed terminal.
NO_READER = errno.EINVAL, errno.EPIPE, errno.EIO


class SafeStream(RawIOBase):
    """Drops all output once a write fails. `error` says why, unless the reader just left."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or open(os.devnull, "w")  # noqa: SIM115
        self.error: OSError | None = None

    def as_text(self) -> TextIO:
        """Wrap as text. Unencodable characters become escapes, which are still valid source."""
        encoding = self._stream.encoding
        raw = cast(BinaryIO, self)
        return TextIOWrapper(raw, encoding, "backslashreplace", write_through=True)

    def write(self, data: "ReadableBuffer") -> int:
        """Write and flush, or discard."""
        view = memoryview(data)
        try:
            self._stream.buffer.write(view)
            self._stream.buffer.flush()
        except OSError as error:
            self.error = None if error.errno in NO_READER else error
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        return view.nbytes

    def writable(self) -> bool:
        """Always true."""
        return True

    def fileno(self) -> int:
        """Return the wrapped stream's descriptor."""
        return self._stream.fileno()

    def isatty(self) -> bool:
        """True if the wrapped stream is a terminal."""
        return self._stream.isatty()


def guard_streams() -> SafeStream:
    """Replace both standard streams, and return the wrapper of standard output."""
    output = SafeStream(sys.stdout)
    sys.stdout, sys.stderr = output.as_text(), SafeStream(sys.stderr).as_text()
    return output
