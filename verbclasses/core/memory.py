"""Memory settings for the processes that are ours alone: the command line and the workers."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_MAX, _M_ARENA_MAX = -1, -4, -8  # from glibc's malloc.h


def keep_freed_memory() -> None:
    """Spares the page faults of asking the system anew for each block's memory.

    Call it before any thread has run: a thread's arena outlives it, and escapes these settings.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting in (_M_TRIM_THRESHOLD, 1 << 30), (_M_MMAP_MAX, 0), (_M_ARENA_MAX, 1):
            ctypes.CDLL(None).mallopt(*setting)
