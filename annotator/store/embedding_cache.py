"""Keeps the embedding of every text that was ever embedded, by the text's hash, so that the work can resume."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from annotator.core.errors import StorageError
from annotator.core.learning.vectors import Floats
from annotator.store.sql import array


def load(path: Path, keys: list[int]) -> dict[int, Floats]:
    with suppress(StorageError), _opened(path) as cache:
        rows = cache.execute("SELECT * FROM embedding WHERE key IN (SELECT value FROM json_each(?))", [array(keys)])
        return {key: np.frombuffer(vector, "<f2") for key, vector in rows}
    return {}


def save(path: Path, vectors: Mapping[int, Floats]) -> None:
    with _opened(path) as cache, cache:
        rows = [(key, vector.astype("<f2").tobytes()) for key, vector in vectors.items()]
        cache.executemany("INSERT OR REPLACE INTO embedding VALUES (?, ?)", rows)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A damaged cache is removed, and so made again."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS embedding (key INTEGER PRIMARY KEY, vector BLOB)")
            yield cache
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink(missing_ok=True)
        raise StorageError(f"The cache in {path.parent} cannot be used ({error}); make room and try again.") from error
