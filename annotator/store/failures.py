"""Turns SQLite's refusals into sentences that name the cause and the remedy."""

import sqlite3
from pathlib import Path

from annotator.core.errors import AnnotatorError, CancelledError, DamagedError, DiskError, StorageError, UnsavedError

_DAMAGED = "{name} is damaged, and is left as it is; the window or “annotator rescue” can rescue what it holds."
_READ_ONLY = "{name} or its folder is read-only, so nothing was changed; copy it to a folder you can write to."
_FULL = "The disk that holds {name} is full; earlier work is safe, so make room and try again."
_FAILURES: dict[int, tuple[type[StorageError], str]] = {
    sqlite3.SQLITE_NOTADB: (
        StorageError,
        "{name} is not an Annotator project; to read abstracts from a file, import it.",
    ),
    sqlite3.SQLITE_CORRUPT: (DamagedError, _DAMAGED),
    sqlite3.SQLITE_READONLY: (StorageError, _READ_ONLY),
    sqlite3.SQLITE_PERM: (StorageError, _READ_ONLY),
    sqlite3.SQLITE_CANTOPEN: (
        UnsavedError,
        "{name} cannot be opened; check that you may read it and write to its folder.",
    ),
    sqlite3.SQLITE_FULL: (DiskError, _FULL),
    sqlite3.SQLITE_IOERR: (DiskError, "The disk that holds {name} failed or is full; check it and try again."),
    sqlite3.SQLITE_BUSY: (UnsavedError, "Another program is holding {name} locked; close it and try again."),
}


def damaged(path: Path) -> DamagedError:
    return DamagedError(_DAMAGED.format(name=path.name))


def read_only(path: Path) -> StorageError:
    return StorageError(_READ_ONLY.format(name=path.name))


def disk_full(path: Path) -> DiskError:
    return DiskError(_FULL.format(name=path.name))


def explanation(error: BaseException, path: Path) -> AnnotatorError | None:
    """What to tell the user of an error that the driver raised. None means that it is a bug of ours."""
    if isinstance(error, UnicodeEncodeError):
        return AnnotatorError("The text has bytes that are not characters; type or paste it again.")
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_INTERRUPT:
        return CancelledError()
    if code not in _FAILURES:
        return None
    error_type, sentence = _FAILURES[code]
    return error_type(sentence.format(name=path.name))
