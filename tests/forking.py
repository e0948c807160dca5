"""Child processes that skip Python's start-up: forks of this one, with its modules imported."""

import gc
import os
import signal
import stat
import subprocess
import sys
import traceback
from contextlib import suppress

CAN_FORK = sys.platform == "linux"  # On macOS, system libraries do not survive a fork.


def forked(main, command, **options):
    """A Popen that calls `main` where it would execute the command."""

    def run():
        code = 1
        try:
            _start_afresh(command, options.get("env"))
            main()
            code = 0
        except SystemExit as leaving:
            code = leaving.code or 0
        except BaseException:
            traceback.print_exc()
        finally:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(code)

    return subprocess.Popen(command, preexec_fn=run, **options)


def _start_afresh(command, environment):
    # Popen returns once its own pipe is closed, and a reader sees no end while we hold another.
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with suppress(OSError):
            if descriptor > 2 and stat.S_ISFIFO(os.fstat(descriptor).st_mode):
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor, inheritable=False)
    if environment is not None:
        environment = dict(environment)
        os.environ.clear()
        os.environ.update(environment)
    encoding = os.environ.get("PYTHONIOENCODING", "utf-8").partition(":")[0]
    sys.stdin, sys.stdout, sys.stderr = (
        open(n, "w" if n else "r", 1, encoding, closefd=False)  # noqa: SIM115
        for n in range(3)
    )
    sys.argv = list(map(str, command))
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    gc.freeze()  # A collection would copy every page.
    gc.enable()
    sys.modules["faulthandler"].disable()  # pytest's would report a crash that a test intends.
