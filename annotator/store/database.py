"""An open project file, with a connection for each thread that uses it."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.core.errors import AnnotatorError, DamagedError, StorageError, UnsavedError
from annotator.store import location, presence
from annotator.store.checkpoints import Checkpoints
from annotator.store.edition import APPLICATION_ID, LASTING
from annotator.store.sql import DAMAGED, USUAL_CACHE, Sql

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "trusted_schema = OFF",
    "temp_store = MEMORY",
    f"cache_size = {USUAL_CACHE}",
    "journal_size_limit = 16000000",
)
# What one change is about to write, the papers it was aimed at, those it made out of date, and texts
# that have yet to enter the search indexes.
_SCRATCH = (
    "intent (kind TEXT, subject TEXT, key TEXT, owner TEXT, value TEXT, seen TEXT, paper INTEGER)",
    "unindexed (n INTEGER PRIMARY KEY, title TEXT, abstract TEXT, authors TEXT)",
    "chosen (paper INTEGER PRIMARY KEY)",
    "stale (paper INTEGER PRIMARY KEY)",
    "moved (record INTEGER PRIMARY KEY)",
)
# A larger file would be slow to open; the window checks it in the background.
_CHECKED_ON_OPENING = 8_000_000
_OURS = re.compile(r"CREATE (?:TABLE|(?:UNIQUE )?INDEX|VIRTUAL TABLE \w+ USING fts5)\b|\Z")
_PLAIN_TABLES = (*LASTING, "alembic_version")


def connect(path: Path, options: str) -> Sql:
    sql = Sql(path, options)
    try:
        for pragma in _PRAGMAS:
            sql.run(f"PRAGMA {pragma}")
        for table in _SCRATCH:
            sql.run(f"CREATE TEMP TABLE {table}")
    except BaseException:
        sql.close()
        raise
    return sql


class Database:
    """Never touch the file with plain I/O while this is open: closing it would drop SQLite's locks."""

    def __init__(self, path: Path) -> None:
        require_file(path)
        self.path = path.resolve()
        self.read_only = not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        self._connections: dict[int, Sql] = {}
        self._checkpoints = Checkpoints(lambda: self.sql)
        self._closed = self._is_present = self.damaged = False
        try:
            require_project(self.sql, path)
            if self.path.stat().st_size < _CHECKED_ON_OPENING:
                require_sound(self.sql, path)
            if not self.read_only:
                self._choose_journal()
        except BaseException:
            self.close()
            raise

    @property
    def sql(self) -> Sql:
        """The calling thread's connection."""
        thread = threading.get_ident()
        if thread not in self._connections:
            if self._closed:
                raise AnnotatorError(f"{self.path.name} has been closed; open it again.")
            self._connections[thread] = connect(self.path, self._options())
        return self._connections[thread]

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Once damage has shown, nothing more is written."""
        try:
            yield
        except DamagedError:
            self.damaged = True
            raise

    @contextmanager
    def read(self) -> Iterator[Sql]:
        """Several queries that see one state of the project."""
        with self.watching(), self.sql.transaction(write=False) as sql:
            yield sql

    @contextmanager
    def write(self) -> Iterator[Sql]:
        """One durable transaction. It waits its turn behind other writers."""
        if self.read_only:
            raise StorageError(
                f"{self.path.name} or its folder is read-only, so nothing was changed; "
                "copy it to a folder you can write to."
            )
        if self.damaged:
            raise DamagedError(DAMAGED.format(name=self.path.name))
        if not os.path.exists(self.path):  # noqa: PTH110 - never raises
            # The system would go on taking writes to the deleted file.
            raise UnsavedError(f"{self.path.name} is no longer in its place; put it or its drive back.")
        with self.watching(), self.sql.transaction(write=True) as sql:
            yield sql
        self._checkpoints.request()

    def is_at(self, path: Path) -> bool:
        """Whether this is the project's own file, under whatever name."""
        try:
            return path.samefile(self.path)
        except OSError:
            return False

    def relocate(self, path: Path) -> None:
        """Goes on in a copy of the file. No other thread may be using it."""
        self.close()
        self.path, self._closed = path.resolve(), False
        self._checkpoints = Checkpoints(lambda: self.sql)
        self._choose_journal()

    def interrupt(self, thread: int) -> None:
        if connection := self._connections.get(thread):
            connection.interrupt()

    def close(self) -> None:
        if not self._closed:
            self._checkpoints.stop()
            self._closed = True
            if self._is_present:
                self._is_present = False
                presence.leave(self.path, self._disconnect)
            else:
                self._disconnect()

    def _disconnect(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def _options(self) -> str:
        return read_only_options(self.path) if self.read_only else "mode=rw"

    def _choose_journal(self) -> None:
        wanted = "delete" if location.is_shared(self.path) else "wal"
        if self.sql.value("PRAGMA journal_mode") != wanted:
            self.sql.value(f"PRAGMA journal_mode = {wanted}")
        if (
            self.sql.value("SELECT journal_mode FROM pragma_journal_mode, sqlite_master LIMIT 1") == "wal"
        ):  # opens the log
            presence.enter(self.path)
            self._is_present = True


def read_only_options(path: Path) -> str:
    """Reading a WAL file means creating its log, unless SQLite is told that nobody is writing."""
    return "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"


def require_project(sql: Sql, path: Path) -> None:
    """Comes before any other statement, so that no code in somebody's file is ever run."""
    if sql.value("PRAGMA application_id") != APPLICATION_ID:
        raise AnnotatorError(f"{path.name} is not an Annotator project; choose a file that ends in .annot.")
    objects = {name: definition or "" for name, definition in sql.rows("SELECT name, sql FROM sqlite_master")}
    if added := next((name for name, text in objects.items() if not _OURS.match(text)), None):
        raise AnnotatorError(
            f"{path.name} was altered: it has a trigger or view, “{added[:40]}”; remove it, or ask for a new copy."
        )
    if not all(objects.get(name, "").startswith("CREATE TABLE") for name in _PLAIN_TABLES):
        raise DamagedError(DAMAGED.format(name=path.name))


def require_sound(sql: Sql, path: Path) -> None:
    if sql.value("PRAGMA quick_check(1)") != "ok":
        raise DamagedError(DAMAGED.format(name=path.name))


def require_file(path: Path) -> None:
    try:
        is_folder, is_file = path.is_dir(), path.is_file()
    except OSError as error:
        raise StorageError(f"{path} cannot be reached ({error.strerror}); check the path and your rights.") from error
    if is_folder:
        raise AnnotatorError(f"{path} is a folder, not a project; choose a file that ends in .annot.")
    if not is_file:
        raise AnnotatorError(f"There is no project at {path}; check the name, or import a file to create it.")
    if not os.access(path, os.R_OK):
        raise StorageError(f"You may not read {path.name}; ask its owner for a copy.")
