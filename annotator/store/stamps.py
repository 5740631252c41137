"""Tells a project file from another that has taken its name, and its own write-ahead log from another's.

SQLite finds a file's log by name alone, and would mix the pages of a deleted or replaced project into the new one. So
every transaction advances a stamp in the file's header, `user_version`. Its high bits stand for the file that was
written to, so that two copies part ways at their first edit, and its low bits count.
"""

import os
import secrets
import sqlite3
import struct
from contextlib import closing, suppress
from enum import Enum, auto
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import Connection

from annotator.store import connections

_COUNTS = 1 << 16
_PLACES = (1 << 15) - 1
# From sqlite.org/fileformat.html: the page size and salt in a log's header, the page number and salt before each
# page in it, and where the first page has the stamp.
_LOG_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME_HEADER = struct.Struct(">I4x8s8x")
_STAMP_OFFSET = 60


class Fate(Enum):
    """What has become of an open file."""

    IN_PLACE = auto()
    GONE = auto()  # it was moved or deleted, or its drive is away
    REPLACED = auto()  # another file has its name, but it can still be read by those who have it open
    OVERWRITTEN = auto()  # another file's bytes were written into it


class OpenFile:
    """Remembers which file was opened."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._status = path.stat()
        self._place = 1 + self._status.st_ino % _PLACES
        self._stamp: int | None = None

    def watch_content(self) -> None:
        """Call it once the file has a log. Without one, SQLite notices by itself that the bytes have changed."""
        self._status, self._stamp = self._path.stat(), _stamp_in_file(self._path)

    def advance_stamp(self, connection: Connection) -> None:
        connections.set_stamp(connection, _advanced(stamp_of(connection), self._place))

    def fate(self) -> Fate:
        try:
            status = self._path.stat()
        except OSError:
            return Fate.GONE
        if not os.path.samestat(status, self._status):
            return Fate.REPLACED
        is_untouched = (status.st_size, status.st_mtime_ns) == (self._status.st_size, self._status.st_mtime_ns)
        if is_untouched or self._stamp is None:
            return Fate.IN_PLACE
        earlier, stamp = self._stamp, _stamp_in_file(self._path)
        if stamp is None or not self._may_follow(earlier, stamp):
            return Fate.OVERWRITTEN
        self._status, self._stamp = status, stamp
        return Fate.IN_PLACE

    def _may_follow(self, earlier: int, later: int) -> bool:
        if later == earlier:
            return later != 0  # all the files of version 0.1.0 have this stamp, so it proves nothing
        steps = (later - _advanced(earlier, self._place)) % _COUNTS
        return later // _COUNTS == self._place and steps < _COUNTS // 2


def stamp_of(connection: Connection) -> int:
    return int(connections.driver_of(connection).execute("PRAGMA user_version").fetchone()[0])


def stamp_new_file(connection: Connection) -> None:
    connections.set_stamp(connection, 1 + secrets.randbelow(_PLACES * _COUNTS))


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def has_foreign_log(path: Path) -> bool:
    """A file's own log has the file's stamp, or the one that comes next."""
    stamp = _stamp_in_file(path) if log_of(path).exists() else None
    if stamp is None:
        return False
    with suppress(OSError), log_of(path).open("rb", buffering=0) as log:
        header = log.read(_LOG_HEADER.size)
        logged = _stamps_in_log(log, header)
        if not logged or any(own in (stamp, _advanced(stamp, own // _COUNTS)) for own in logged):
            return False
        # Another program may have moved the log into the file, or begun it anew, while it was read.
        log.seek(0)
        return log.read(_LOG_HEADER.size) == header and _stamp_in_file(path) == stamp
    return False


def discard_logs(path: Path) -> None:
    """Deletes what another file of this name has left behind."""
    for ending in ("-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{path}{ending}").unlink()


def _advanced(stamp: int, place: int) -> int:
    step = 1 if stamp // _COUNTS == place else place
    return place * _COUNTS + (stamp + step) % _COUNTS


def _stamp_in_file(path: Path) -> int | None:
    """Looks past the log and every cache. It is read through SQLite, because plain I/O would drop our locks."""
    uri = connections.Address(path, "mode=ro&immutable=1").uri
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as driver:
        driver.execute("PRAGMA writable_schema = ON")  # during a checkpoint, the file is shorter than its header says
        return int(driver.execute("PRAGMA user_version").fetchone()[0])
    return None


def _stamps_in_log(log: BinaryIO, header: bytes) -> list[int]:
    """It is empty also if the only stamp is in the last frame, which may be half written."""
    if len(header) < _LOG_HEADER.size:
        return []
    page_size, salt = _LOG_HEADER.unpack(header)
    first_pages, last_page = [], 0
    for start in count(_LOG_HEADER.size, _FRAME_HEADER.size + page_size):
        log.seek(start)
        page, frame_salt = _FRAME_HEADER.unpack(log.read(_FRAME_HEADER.size).ljust(_FRAME_HEADER.size, b"\0"))
        if frame_salt != salt or not page:  # the rest is left from before the log was begun anew
            break
        last_page = start + _FRAME_HEADER.size
        if page == 1:
            first_pages.append(last_page)
    if first_pages == [last_page]:
        return []
    stamps = []
    for start in first_pages:
        log.seek(start + _STAMP_OFFSET)
        stamps.append(int.from_bytes(log.read(4), signed=True))
    return stamps
