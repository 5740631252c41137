"""Keeps the embedding of every text that was ever embedded, by the text's hash, so that the work can resume."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
from sqlalchemy import BLOB, URL, Column, Connection, Integer, MetaData, NullPool, Table, create_engine, insert, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateTable

from annotator.core.errors import StorageError
from annotator.core.learning.vectors import Floats
from annotator.store.expressions import among

# The cache is a file of its own and no part of a project, so its table is not among a project's.
_embedding = Table("embedding", MetaData(), Column("key", Integer, primary_key=True), Column("vector", BLOB))
_PATIENCE = 30  # seconds


def load(path: Path, keys: list[int]) -> dict[int, Floats]:
    with suppress(StorageError), _opened(path) as cache:
        rows = cache.execute(select(_embedding).where(among(_embedding.c.key, keys))).all()
        return {key: np.frombuffer(vector, "<f2") for key, vector in rows}
    return {}


def save(path: Path, vectors: Mapping[int, Floats]) -> None:
    rows = [{"key": key, "vector": vector.astype("<f2").tobytes()} for key, vector in vectors.items()]
    if rows:
        with _opened(path) as cache:
            cache.execute(insert(_embedding).prefix_with("OR REPLACE"), rows)


@contextmanager
def _opened(path: Path) -> Iterator[Connection]:
    """A damaged cache is removed, and so made again."""
    url = URL.create("sqlite", database=str(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with create_engine(url, poolclass=NullPool, connect_args={"timeout": _PATIENCE}).begin() as cache:
            cache.execute(CreateTable(_embedding, if_not_exists=True))
            yield cache
    except (OSError, DBAPIError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if getattr(cause, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink(missing_ok=True)
        raise StorageError(f"The cache in {path.parent} cannot be used ({cause}); make room and try again.") from error
