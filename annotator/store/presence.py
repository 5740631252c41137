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

# A file's device and number. Its path would not do, since another file may take that.
Identity = tuple[int, int]

_guard = threading.Lock()
_openings: Counter[Identity] = Counter()
_descriptors: dict[Identity, list[int]] = {}


def enter(path: Path) -> Identity:
    """Call once the file is open in WAL mode."""
    status = path.stat()
    file = status.st_dev, status.st_ino
    with _guard:
        _openings[file] += 1
        if sys.platform == "linux" and file not in _descriptors:
            _descriptors[file] = []
            for ending, (start, length) in _MARKS.items():
                with suppress(OSError):  # some file systems have no such locks
                    _descriptors[file].append(descriptor := os.open(f"{path}{ending}", os.O_RDONLY))
                    _lock(descriptor, start, length, held=True)
    return file


def leave(file: Identity, close: Callable[[], None]) -> None:
    """`close` closes SQLite's connections, the last of which must find no lock in order to tidy up."""
    with _guard:
        _openings[file] -= 1
        descriptors = [] if _openings[file] else _descriptors.pop(file, [])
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
