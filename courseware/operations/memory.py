"""Keeping the server's processes small: sharing the master's pages, and giving memory back."""

import ctypes
import gc
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def prepare_to_fork() -> None:
    # Left to itself, glibc would keep the 19 MiB of a password check in every worker.
    with suppress(AttributeError):
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, 2**20)
    # Workers share what is loaded now, provided that the collector leaves its pages alone.
    gc.freeze()
    # A request makes thousands of objects and next to no cycles: the usual 700 is wasted work.
    gc.set_threshold(20_000)


def hand_back() -> None:
    """A template's macros form a cycle with all that its page was given, seldom collected."""
    gc.collect()
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
