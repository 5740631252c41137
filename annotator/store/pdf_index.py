"""The full-text index of a project's PDFs. It is a file in their folder, and can be made again from them."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import (
    URL,
    Column,
    Connection,
    Integer,
    MetaData,
    NullPool,
    Table,
    Text,
    create_engine,
    insert,
    select,
    union,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateTable

from annotator.core.errors import StorageError
from annotator.core.query import tree as query
from annotator.core.words import searchable
from annotator.store.declaring.text_search import phrase
from annotator.store.expressions import ddl
from annotator.store.tables.text_indexes import STEMS, WORDS

_NAME = "text-index.sqlite"
_PATIENCE = 30  # seconds
_metadata = MetaData()
_file = Table("file", _metadata, Column("n", Integer, primary_key=True), Column("digest", Text, unique=True))
# As for abstracts, whole words are found by their stems, and the start of a word among the words as they are.
_stems, _words = (
    Table(name, _metadata, Column("rowid", Integer), Column("text", Text), info={"options": options})
    for name, options in {"stems": STEMS, "words": WORDS}.items()
)


def indexed(folder: Path) -> set[str]:
    with suppress(StorageError), _opened(folder, create=False) as index:
        return set(index.scalars(select(_file.c.digest)).all())
    return set()


def add(folder: Path, digest: str, pages: Sequence[str]) -> None:
    with _opened(folder, create=True) as index:
        added = index.execute(insert(_file).prefix_with("OR IGNORE"), {"digest": digest})
        for table in (_stems, _words) if added.rowcount else ():
            index.execute(insert(table), {"rowid": added.lastrowid, "text": searchable(" ".join(pages))})


def having(folder: Path, text: query.Text) -> Sequence[str]:
    """The digests of the files that have a word or a phrase."""
    lookups = [(_stems, phrase(text.text))] * text.stem + [(_words, phrase(text.text) + " *")] * text.prefix
    hits = union(*(select(table.c.rowid).where(table.c.text.match(match)) for table, match in lookups))
    with suppress(StorageError), _opened(folder, create=False) as index:
        return index.scalars(select(_file.c.digest).where(_file.c.n.in_(hits))).all()
    return ()


@contextmanager
def _opened(folder: Path, *, create: bool) -> Iterator[Connection]:
    """A damaged index is removed, and so made again."""
    path = folder / _NAME
    options = {"mode": "rwc" if create else "ro", "uri": "true"}
    url = URL.create("sqlite", database=path.absolute().as_uri(), query=options)
    try:
        with create_engine(url, poolclass=NullPool, connect_args={"timeout": _PATIENCE}).begin() as index:
            if create:
                index.execute(CreateTable(_file, if_not_exists=True))
                for table in (_stems, _words):
                    definition = (
                        "CREATE VIRTUAL TABLE IF NOT EXISTS %(table)s USING fts5(text, content = '', %(options)s)"
                    )
                    index.execute(ddl(definition, table, options=table.info["options"]))
            yield index
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with suppress(OSError):
                path.unlink()
        raise StorageError(
            f"The index in {folder} cannot be used ({error.orig}); make room, or check your rights."
        ) from error
