"""The engine, its connections and their transactions.

Fetch every result whole (`all`, `scalar`), because a cursor that is left open holds up checkpoints.
"""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection as Connection  # what code above the store is handed, and hands on
from sqlalchemy import ExceptionContext, NullPool, create_engine, event
from sqlalchemy.schema import CreateIndex, CreateTable

from annotator.core.errors import AnnotatorError, CancelledError
from annotator.core.words import searchable
from annotator.store import failures
from annotator.store.fitting import fitted
from annotator.store.reason_rule import reason_given
from annotator.store.tables import scratch

T = TypeVar("T")

# It is the first that can always serialise a database. MATERIALIZED came one version before.
OLDEST_SQLITE = (3, 36)
# Seconds that an edit waits for another program's transaction before it says so.
_PATIENCE = 120
# In KiB. Each thread has a connection, and eight times as much made neither searching nor counting quicker.
_USUAL_CACHE = "PRAGMA cache_size = -2000"
_LARGE_CACHE = "PRAGMA cache_size = -128000"
_MANY_ROWS = 2000
_SETTINGS = (
    "PRAGMA foreign_keys = ON",
    "PRAGMA synchronous = FULL",
    "PRAGMA fullfsync = ON",  # macOS leaves the data in the drive's cache otherwise
    "PRAGMA checkpoint_fullfsync = ON",
    "PRAGMA wal_autocheckpoint = 0",  # SQLite's own checkpoints do not keep writers out; see checkpoints.py
    "PRAGMA trusted_schema = OFF",
    "PRAGMA temp_store = MEMORY",
    "PRAGMA journal_size_limit = 16000000",
    _USUAL_CACHE,
)


class Mode(Enum):
    """How a block uses the file. The value is the statement that begins it."""

    READ = "BEGIN"
    WRITE = "BEGIN IMMEDIATE"
    # Each statement stands alone. That is enough for one read, and some pragmas work no other way.
    SINGLE = ""


@dataclass(frozen=True, slots=True)
class Address:
    """A file and how to open it. `options` are those of a SQLite URI, such as "mode=ro"."""

    path: Path
    options: str

    @property
    def uri(self) -> str:
        # A Windows network path keeps its server in the URI's path: SQLite takes no host name.
        return re.sub("^file://(?!/)", "file:////", f"{self.path.absolute().as_uri()}?{self.options}")


_being_opened: ContextVar[Address] = ContextVar("being_opened")


def _open_driver() -> sqlite3.Connection:
    # The driver begins no transactions of its own, because those would let DDL survive a rollback.
    driver = sqlite3.connect(
        _being_opened.get().uri,
        uri=True,
        isolation_level=None,
        timeout=_PATIENCE,
        check_same_thread=False,
        cached_statements=256,
    )
    driver.create_function("searchable", 1, searchable, deterministic=True)
    driver.create_function("fitted", 2, fitted, deterministic=True)
    driver.create_function("reason_given", 2, reason_given, deterministic=True)
    driver.create_function("unhexed", 1, bytes.fromhex, deterministic=True)
    return driver


# One engine serves every file, so that a statement is compiled once. Its linter does not know `CrossJoin`.
_ENGINE = create_engine(
    "sqlite://", creator=_open_driver, poolclass=NullPool, enable_from_linting=False, query_cache_size=1000
)


@event.listens_for(_ENGINE, "handle_error")
def _explain(context: ExceptionContext) -> BaseException | None:
    context.is_disconnect = False  # also after Ctrl+C, since a new connection would lack the scratch tables
    address = _being_opened.get(None)
    path = path_of(context.connection) if address is None and context.connection else _being_opened.get().path
    return failures.explanation(context.original_exception, path)


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise AnnotatorError(
            f"Annotator needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}; use a Python with a later one, such as conda-forge’s or uv’s."
        )


def connect_bare(address: Address) -> Connection:
    """Without the settings and scratch tables, which a file whose first pages are damaged would refuse."""
    _require_recent_sqlite()
    token = _being_opened.set(address)
    try:
        return _ENGINE.connect().execution_options(path=address.path)
    finally:
        _being_opened.reset(token)


def connect(address: Address) -> Connection:
    connection = connect_bare(address)
    try:
        with _explained(connection):
            driver_of(connection).executescript(_preparation())
    except BaseException:
        connection.close()
        raise
    return connection


@cache
def _preparation() -> str:
    tables = (str(CreateTable(table).compile(_ENGINE)) for table in scratch.TABLES)
    indexes = (str(CreateIndex(index).compile(_ENGINE)) for table in scratch.TABLES for index in table.indexes)
    return ";".join([*_SETTINGS, *tables, *indexes])


@contextmanager
def opened(path: Path, options: str, mode: Mode) -> Iterator[Connection]:
    """Opens a file other than the project itself, for one transaction."""
    with closing(connect(Address(path, options))) as connection, transaction(connection, mode):
        yield connection


@contextmanager
def transaction(connection: Connection, mode: Mode) -> Iterator[Connection]:
    """Runs a block on one state of the file, all or nothing. Inside another transaction it is part of that one."""
    if connection.in_transaction():
        assert mode is not Mode.WRITE or connection.info["mode"] is Mode.WRITE, "a write cannot start inside a read"
        yield connection
        return
    connection.info["mode"], connection.info["kept"] = mode, {}
    try:
        with connection.begin():
            if mode is not Mode.SINGLE:
                with _explained(connection):  # SQLAlchemy leaves beginning to the driver, as it does committing
                    driver_of(connection).execute(mode.value)
            yield connection
    finally:
        _tidy_up(connection)


def once_per_read(connection: Connection, read: Callable[[Connection], T]) -> T:
    """Nothing changes during a transaction that only reads, so there the first answer is given again."""
    if connection.info["mode"] is not Mode.READ:
        return read(connection)
    kept: dict[object, T] = connection.info["kept"]
    if read not in kept:
        kept[read] = read(connection)
    return kept[read]


def set_stamp(connection: Connection, stamp: int) -> None:
    """Writes the number that `stamps.py` describes. A pragma takes no parameters."""
    with _explained(connection):
        driver_of(connection).execute("PRAGMA user_version = " + str(int(stamp)))


def expect_rows(connection: Connection, rows: int) -> None:
    """Gives a transaction that writes many rows a larger cache until it ends, or it would spill its pages."""
    if rows > _MANY_ROWS and not connection.info.get("has_large_cache"):
        connection.info["has_large_cache"] = True
        connection.exec_driver_sql(_LARGE_CACHE)


def copy_file(source: Connection, target: Connection) -> None:
    """Copies a whole file through SQLite, which is the one safe way while it is open."""
    with _explained(source):
        driver_of(source).backup(driver_of(target))


def content_of(connection: Connection) -> bytes:
    """The bytes that the file would have if all of its log were in it."""
    with _explained(connection):
        return driver_of(connection).serialize()


def path_of(connection: Connection) -> Path:
    return Path(connection.get_execution_options()["path"])


def driver_of(connection: Connection) -> sqlite3.Connection:
    """The driver's own connection, for what is no statement: copying, interrupting and counting steps."""
    driver = connection.connection.dbapi_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _tidy_up(connection: Connection) -> None:
    """A commit that failed leaves its transaction open, and so does a rollback that was interrupted."""
    driver = driver_of(connection)
    while driver.in_transaction:
        with suppress(CancelledError), _explained(connection):
            driver.rollback()
    if connection.info.pop("has_large_cache", False):
        driver.execute(_USUAL_CACHE)


@contextmanager
def _explained(connection: Connection) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if explanation := failures.explanation(error, path_of(connection)):
            raise explanation from error
        raise
