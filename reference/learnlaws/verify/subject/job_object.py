"""Windows's job object: the processes that descend from one, and end when it is closed."""

import ctypes
import sys
from ctypes import POINTER, byref, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof

PROCESS_TERMINATE, PROCESS_SET_QUOTA = 0x1, 0x100
JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
EXTENDED_LIMIT_INFORMATION = 9


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("UserTimeLimits", c_int64 * 2),
        ("LimitFlags", c_uint32),
        ("WorkingSetSizes", c_size_t * 2),
        ("ActiveProcessLimit", c_uint32),
        ("Affinity", c_size_t),
        ("PriorityClass", c_uint32),
        ("SchedulingClass", c_uint32),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (("Basic", _BasicLimits), ("IoInfo", c_uint64 * 6), ("Memory", c_size_t * 4))


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p
    _kernel.SetInformationJobObject.argtypes = c_void_p, c_int, POINTER(_ExtendedLimits), c_uint32
    _kernel.AssignProcessToJobObject.argtypes = c_void_p, c_void_p
    _kernel.TerminateJobObject.argtypes = c_void_p, c_uint32
    _kernel.CloseHandle.argtypes = (c_void_p,)

    class JobObject:
        """A process that has already ended cannot join, and then the job stays empty."""

        def __init__(self, pid: int) -> None:
            self._handle = job = _kernel.CreateJobObjectW(None, None)
            limits = _ExtendedLimits(_BasicLimits(LimitFlags=JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE))
            _kernel.SetInformationJobObject(
                job, EXTENDED_LIMIT_INFORMATION, byref(limits), sizeof(limits)
            )
            process = _kernel.OpenProcess(PROCESS_TERMINATE | PROCESS_SET_QUOTA, False, pid)
            _kernel.AssignProcessToJobObject(job, process)
            _kernel.CloseHandle(process)

        def terminate(self) -> None:
            """Kill every process in the job."""
            if self._handle:
                _kernel.TerminateJobObject(self._handle, 1)

        def close(self) -> None:
            """Close the handle, which also kills the processes."""
            handle, self._handle = self._handle, None
            _kernel.CloseHandle(handle)
