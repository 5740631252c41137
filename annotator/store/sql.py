"""One thread's connection. Every result is drained, because an open cursor holds up checkpoints."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, CursorResult, NullPool, Row, Table, create_engine
from sqlalchemy.exc import DBAPIError

from annotator.core.errors import AnnotatorError, CancelledError, DamagedError, StorageError, UnsavedError
from annotator.core.words import searchable

# Seconds that an edit waits for another program's transaction before it says so.
_PATIENCE = 120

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


class Sql:
    """Runs statements with named parameters, and turns the machine's refusals into sentences."""

    def __init__(self, path: Path, options: str) -> None:
        self.path = path
        self._writing = False
        # A Windows network path keeps its server in the URI's path: SQLite takes no host name.
        uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?{options}")
        with self._explained():
            # No implicit transactions: the driver's would let DDL survive a rollback.
            self._driver = sqlite3.connect(
                uri, uri=True, isolation_level=None, timeout=_PATIENCE, check_same_thread=False, cached_statements=256
            )
            engine = create_engine(
                "sqlite://", creator=lambda: self._driver, poolclass=NullPool, isolation_level="AUTOCOMMIT"
            )
            self.connection: Connection = engine.connect()
        self._driver.create_function("searchable", 1, searchable, deterministic=True)
        self._driver.create_function("unhexed", 1, bytes.fromhex, deterministic=True)

    def run(self, statement: str, /, **parameters: object) -> int:
        """Returns the number of rows that the statement changed."""
        with self._explained():
            return self._execute(statement, parameters).rowcount

    def many(self, statement: str, rows: Sequence[Mapping[str, object]] | Sequence[tuple[object, ...]]) -> None:
        if rows:
            with self._explained():
                self.connection.exec_driver_sql(statement, rows)

    def insert(self, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
        """Inserts those of the rows whose keys are not there yet."""
        if rows:
            names = [table.c[name].name for name in rows[0]]
            values = ", ".join(f":{name}" for name in names)
            self.many(f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({values}) ON CONFLICT DO NOTHING", rows)

    def rows(self, statement: str, /, **parameters: object) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._explained():
            return self._execute(statement, parameters).all()

    def stream(self, statement: str) -> Iterator[Row[*tuple[Any, ...]]]:
        """Rows that are too many to hold at once. Run through all of them."""
        with self._explained(), self._execute(statement, {}) as result:
            yield from result

    def column(self, statement: str, /, **parameters: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, **parameters)]

    def value(self, statement: str, /, **parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(statement, **parameters)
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

    def copy_to(self, other: "Sql") -> None:
        """Copies the whole file through SQLite, which is the one safe way while it is open."""
        with self._explained():
            self._driver.backup(other._driver)

    def interrupt(self) -> None:
        """Makes the running statement raise CancelledError. Any thread may call this."""
        self._driver.interrupt()

    def close(self) -> None:
        self.connection.close()

    def _roll_back(self) -> None:
        """Ends whatever transaction is open. An interruption that was meant for a query can hit this too."""
        while not self.connection.invalidated and self._driver.in_transaction:
            with suppress(CancelledError), self._explained():
                self._driver.rollback()

    def _execute(self, statement: str, parameters: Mapping[str, object]) -> CursorResult[*tuple[Any, ...]]:
        return self.connection.exec_driver_sql(statement, parameters or None)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise AnnotatorError("The text has bytes that are not characters; type or paste it again.") from error
        except (DBAPIError, sqlite3.Error) as error:
            code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_INTERRUPT:
                raise CancelledError from error
            if code in _CAUSES:
                raise _SORTS.get(code, StorageError)(_CAUSES[code].format(name=self.path.name)) from error
            raise
