"""Use Linux's Landlock to block writes outside some folders, even by compiled code.

The numbers are from <linux/landlock.h>. Other systems, and kernels before 5.13, lack this.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF, _SET_NO_NEW_PRIVS = 444, 445, 446, 38
_WRITE_FILE, _REMOVE_FILE, _MAKE_FILE, _TRUNCATE = 1 << 1, 1 << 5, 1 << 8, 1 << 14
_ALL_THREADS = 1 << 3


def allow_writes_only_in(folders: Iterable[Path]) -> None:
    """Restrict this process's writes to these folders, irreversibly."""
    if sys.platform != "linux":
        return
    libc = ctypes.CDLL(None)
    if (version := libc.syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)) < 1:
        return
    rights = _WRITE_FILE | _REMOVE_FILE | _MAKE_FILE | _TRUNCATE * (version >= 3)
    ruleset = libc.syscall(_CREATE_RULESET, struct.pack("=Q", rights), ctypes.c_size_t(8), 0)
    for folder in folders:
        descriptor = os.open(folder, os.O_PATH)
        libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    libc.prctl(_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    libc.syscall(_RESTRICT_SELF, ruleset, _ALL_THREADS * (version >= 8))
    os.close(ruleset)
