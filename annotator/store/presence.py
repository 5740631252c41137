"""Keeps other processes aware that a project is open here, whatever else in this process touches its files.

POSIX drops all of a process's locks on a file when it closes any descriptor of that file, and a file dialog does just
that to guess the file's type. The next process to close the project would take itself for the last, and delete the
write-ahead log from under this one. Linux has locks that belong to one descriptor, so SQLite's two marks of presence
are repeated with those. Windows has no such fault, and the dialogs of macOS run in another process.
"""

import os
import struct
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# For the file and its index, the bytes that SQLite holds a read lock on while it has them open.
_MARKS = {"": (0x40000002, 510), "-shm": (128, 1)}

_guard = threading.Lock()
_openings: Counter[Path] = Counter()
_descriptors: dict[Path, list[int]] = {}


def enter(path: Path) -> None:
    """Call once the file is open in WAL mode."""
    with _guard:
        _openings[path] += 1
        if sys.platform == "linux" and path not in _descriptors:
            _descriptors[path] = []
            for ending, (start, length) in _MARKS.items():
                with suppress(OSError):  # some file systems have no such locks
                    _descriptors[path].append(descriptor := os.open(f"{path}{ending}", os.O_RDONLY))
                    _lock(descriptor, start, length, held=True)


def leave(path: Path, close: Callable[[], None]) -> None:
    """`close` closes SQLite's connections, the last of which must find no lock in order to tidy up."""
    with _guard:
        _openings[path] -= 1
        descriptors = [] if _openings[path] else _descriptors.pop(path, [])
        for descriptor in descriptors:
            with suppress(OSError):
                _lock(descriptor, 0, 0, held=False)
        try:
            close()
        finally:
            for descriptor in descriptors:
                os.close(descriptor)


def _lock(descriptor: int, start: int, length: int, *, held: bool) -> None:
    if sys.platform == "linux":
        import fcntl

        kind = fcntl.F_RDLCK if held else fcntl.F_UNLCK
        fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, struct.pack("hhqqq", kind, os.SEEK_SET, start, length, 0))
