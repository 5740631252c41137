"""One thread's connection. Every result is drained, because an open cursor holds up checkpoints."""

import json
import re
import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from annotator.core.errors import AnnotatorError, CancelledError, DamagedError, StorageError, UnsavedError
from annotator.core.words import searchable

if TYPE_CHECKING:
    from sqlalchemy import Connection

# Seconds that an edit waits for another program's transaction before it says so.
_PATIENCE = 120
USUAL_CACHE = -16000  # in KiB
_MANY_ROWS = 2000

DAMAGED = "{name} is damaged, and is left as it is; rescue it by opening it in the window, or with “annotator rescue”."
_READ_ONLY = "{name} or its folder is read-only, so nothing was saved; copy it to a folder you can write to."
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "{name} is not an Annotator project; to read abstracts from a file, import it.",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "{name} cannot be opened; check that you may read it and write to its folder.",
    sqlite3.SQLITE_FULL: "The disk that holds {name} is full; earlier work is safe, so make room and try again.",
    sqlite3.SQLITE_IOERR: "The disk that holds {name} failed or is full; check it and try again.",
    sqlite3.SQLITE_BUSY: "Another program is holding {name} locked; close it and try again.",
}
_SORTS: dict[int, type[StorageError]] = {
    sqlite3.SQLITE_CORRUPT: DamagedError,
    **dict.fromkeys(
        [sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN], UnsavedError
    ),
}


def array(values: Iterable[object]) -> str:
    """Any number of values as one parameter, for `IN (SELECT value FROM json_each(:parameter))`."""
    return json.dumps(list(values))


class _Lent:
    """A connection as SQLAlchemy gets it. It would end our transaction on connecting, and so may not."""

    def __init__(self, driver: sqlite3.Connection) -> None:
        self.cursor, self.create_function = driver.cursor, driver.create_function
        self.commit = self.rollback = self.close = lambda: None


class Sql:
    """Runs statements with named parameters, and turns the machine's refusals into sentences."""

    def __init__(self, path: Path, options: str) -> None:
        self.path = path
        self._writing = self._is_roomy = False
        # A Windows network path keeps its server in the URI's path: SQLite takes no host name.
        uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?{options}")
        with self.explained():
            # No implicit transactions: the driver's would let DDL survive a rollback.
            self._driver = sqlite3.connect(
                uri, uri=True, isolation_level=None, timeout=_PATIENCE, check_same_thread=False, cached_statements=256
            )
        self._driver.create_function("searchable", 1, searchable, deterministic=True)
        self._driver.create_function("unhexed", 1, bytes.fromhex, deterministic=True)

    @cached_property
    def for_sqlalchemy(self) -> "Connection":
        """The same connection, for migrations. All else goes to the driver, since SQLAlchemy is slow to load."""
        from sqlalchemy import NullPool, create_engine

        pool = {"creator": lambda: _Lent(self._driver), "poolclass": NullPool}
        return create_engine("sqlite://", isolation_level="AUTOCOMMIT", **pool).connect()

    def run(self, statement: str, /, **parameters: object) -> int:
        """Returns the number of rows that the statement changed."""
        return self._execute(statement, parameters)[0].rowcount

    def many(self, statement: str, rows: Sequence[Mapping[str, object]] | Sequence[tuple[object, ...]]) -> None:
        if rows:
            with self.explained():
                self._driver.executemany(statement, rows)

    def insert(self, table: str, rows: Sequence[Mapping[str, object]]) -> None:
        """Inserts those of the rows whose keys are not there yet."""
        if rows:
            values = ", ".join(f":{name}" for name in rows[0])
            self.many(f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({values}) ON CONFLICT DO NOTHING", rows)

    def rows(self, statement: str, /, **parameters: object) -> Sequence[Any]:
        """Named tuples."""
        cursor, rows = self._execute(statement, parameters)
        return list(map(_row_maker(cursor.description), rows)) if rows else rows

    def stream(self, statement: str) -> Iterator[tuple[Any, ...]]:
        """Rows that are too many to hold at once. Run through all of them."""
        with self.explained(), closing(self._driver.execute(statement)) as cursor:
            yield from cursor

    def column(self, statement: str, /, **parameters: object) -> list[Any]:
        return [row[0] for row in self._execute(statement, parameters)[1]]

    def value(self, statement: str, /, **parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self._execute(statement, parameters)[1]
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator["Sql"]:
        """All or nothing, on one state of the file. Inside another transaction, it is part of that one."""
        if self._driver.in_transaction:
            assert self._writing or not write, "a write cannot start inside a read"
            yield self
            return
        self._writing = write
        try:
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self
            self.run("COMMIT")
        finally:
            self._roll_back()
            if self._is_roomy:
                self._is_roomy = False
                self._driver.execute(f"PRAGMA cache_size = {USUAL_CACHE}")

    def expect(self, rows: int) -> None:
        """A transaction that writes many rows gets a larger cache until it ends, or it would spill its pages."""
        if rows > _MANY_ROWS and not self._is_roomy:
            self._is_roomy = True
            self.run(f"PRAGMA cache_size = {8 * USUAL_CACHE}")

    def copy_to(self, other: "Sql") -> None:
        """Copies the whole file through SQLite, which is the one safe way while it is open."""
        with self.explained():
            self._driver.backup(other._driver)

    def interrupt(self) -> None:
        """Makes the running statement raise CancelledError. Any thread may call this."""
        self._driver.interrupt()

    def close(self) -> None:
        if "for_sqlalchemy" in vars(self):
            self.for_sqlalchemy.close()
        self._driver.close()

    def _roll_back(self) -> None:
        """Ends whatever transaction is open. An interruption that was meant for a query can hit this too."""
        while self._driver.in_transaction:
            with suppress(CancelledError), self.explained():
                self._driver.rollback()

    def _execute(self, statement: str, parameters: Mapping[str, object]) -> tuple[sqlite3.Cursor, list[Any]]:
        try:
            cursor = self._driver.execute(statement, parameters)
            return cursor, cursor.fetchall()
        except Exception:
            with self.explained():
                raise

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise AnnotatorError("The text has bytes that are not characters; type or paste it again.") from error
        except Exception as error:
            # SQLAlchemy keeps the driver's error as `orig`.
            code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_INTERRUPT:
                raise CancelledError from error
            if code in _CAUSES:
                raise _SORTS.get(code, StorageError)(_CAUSES[code].format(name=self.path.name)) from error
            raise


@lru_cache(maxsize=512)
def _row_maker(description: tuple[tuple[Any, ...], ...]) -> Callable[[tuple[Any, ...]], Any]:
    return partial(tuple.__new__, namedtuple("Row", [column[0] for column in description], rename=True))
