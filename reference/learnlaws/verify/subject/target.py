"""What the user asked us to verify."""

import json
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


class CannotVerify(ValueError):
    """A bad target, parameter or option. The first line of the message names the cause."""


def split_command(command: str, platform: str) -> list[str]:
    r"""As a POSIX shell would, except that on Windows a backslash is part of a path.

    >>> print(*split_command(r'C:\bin\node.exe "my work\metric.js"', "win32"), sep=" | ")
    C:\bin\node.exe | my work\metric.js
    """
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if platform == "win32" else "\\"
    return list(words)


@dataclass(frozen=True)
class Target:
    """`module:attribute`, `path.py:attribute`, `exec:COMMAND` or an object, and its parameters.

    `costs` are those that a pocket is to work under.
    """

    source: object
    params: Mapping[str, object] = field(default_factory=dict)
    weight_arg: str | None = None
    costs: str | None = None

    @cached_property
    def command(self) -> list[str]:
        """The words of an `exec:COMMAND`, split as a shell would. No shell is run."""
        if not isinstance(self.source, str) or not self.source.startswith("exec:"):
            return []
        try:
            words = split_command(self.source.removeprefix("exec:"), sys.platform)
        except ValueError as error:
            raise CannotVerify(f"cannot run {self.source}: {error}") from None
        for name, value in self.params.items():
            try:
                json.dumps(value, allow_nan=False)
            except (TypeError, ValueError):
                raise CannotVerify(
                    f"a program gets its parameters as JSON, which cannot hold {name}={value!r}"
                ) from None
        if not words:
            raise CannotVerify("exec: needs a command after it")
        return words

    @property
    def library(self) -> str:
        """The top-level package, or the file."""
        place = self.name.rpartition(":")[0]
        return place if place.endswith(".py") else place.partition(".")[0]

    @property
    def name(self) -> str:
        """The target as the user wrote it, or module:qualified.name for an object."""
        if isinstance(self.source, str):
            return self.source
        name = getattr(self.source, "__qualname__", None)
        named = self.source if name else type(self.source)
        return f"{named.__module__}:{name or type(self.source).__qualname__}"
