"""An open project file: one engine, and a connection for each thread that uses it."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection

from annotator.core.errors import AnnotatorError, DamagedError, StorageError, UnsavedError
from annotator.store import connections, failures, location, presence, recognition
from annotator.store.checkpoints import Checkpoints
from annotator.store.connections import Mode

# A larger file would be slow to open; the window checks it in the background.
_CHECKED_ON_OPENING = 8_000_000


class Database:
    """Never touch the file with plain I/O while this is open: closing it would drop SQLite's locks."""

    _is_closed: bool
    _checkpoints: Checkpoints

    def __init__(self, path: Path) -> None:
        recognition.require_file(path)
        self.path = path.resolve()
        self.read_only = not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK))
        self.damaged = False
        self._connections: dict[int, Connection] = {}
        self._has_marked_presence = False
        self._start()
        try:
            with self.single() as connection:
                recognition.require_project(connection, path)
                if self.path.stat().st_size < _CHECKED_ON_OPENING:
                    recognition.require_sound(connection, path)
            if not self.read_only:
                self._choose_journal()
        except BaseException:
            self.close()
            raise

    def single(self) -> AbstractContextManager[Connection]:
        """For statements that need not see the same state of the project, such as a single query."""
        return self._transaction(Mode.SINGLE)

    def read(self) -> AbstractContextManager[Connection]:
        """For several queries that see one state of the project."""
        return self._transaction(Mode.READ)

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One durable transaction. It waits its turn behind other writers."""
        if self.read_only:
            raise StorageError(
                f"{self.path.name} or its folder is read-only, so nothing was changed; "
                "copy it to a folder you can write to."
            )
        if self.damaged:
            raise failures.damaged(self.path)
        if not os.path.exists(self.path):  # noqa: PTH110 - never raises
            # The system would go on taking writes to the deleted file.
            raise UnsavedError(f"{self.path.name} is no longer in its place; put it or its drive back.")
        with self._transaction(Mode.WRITE) as connection:
            yield connection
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
        self.path = path.resolve()
        self._start()
        self._choose_journal()

    def interrupt(self, thread: int) -> None:
        """Makes the statement that a thread is running raise CancelledError. Any thread may call this."""
        if connection := self._connections.get(thread):
            connections.driver_of(connection).interrupt()

    def close(self) -> None:
        if self._is_closed:
            return
        self._checkpoints.stop()
        self._is_closed = True
        if self._has_marked_presence:
            self._has_marked_presence = False
            presence.leave(self.path, self._disconnect)
        else:
            self._disconnect()

    def _start(self) -> None:
        self._is_closed = False
        self._engine = connections.engine_for(self.path, read_only_options(self.path) if self.read_only else "mode=rw")
        self._checkpoints = Checkpoints(self._move_log_into_file)

    @contextmanager
    def _transaction(self, mode: Mode) -> Iterator[Connection]:
        """Once damage has shown, nothing more is written."""
        try:
            with connections.transaction(self._own_connection(), mode) as connection:
                yield connection
        except DamagedError:
            self.damaged = True
            raise

    def _own_connection(self) -> Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            if self._is_closed:
                raise AnnotatorError(f"{self.path.name} has been closed; open it again.")
            self._connections[thread] = connections.connect(self._engine)
        return self._connections[thread]

    def _disconnect(self) -> None:
        while self._connections:
            _, connection = self._connections.popitem()
            connection.close()

    def _move_log_into_file(self) -> bool:
        """Returns whether every frame is in. A reader in the middle of a query holds some back."""
        with self.single() as connection:
            busy, frames, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
        return bool(not busy and frames == moved)

    def _choose_journal(self) -> None:
        is_shared = location.is_shared(self.path)
        with self.single() as connection:
            if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != ("delete" if is_shared else "wal"):
                switch = "PRAGMA journal_mode = delete" if is_shared else "PRAGMA journal_mode = wal"
                connection.exec_driver_sql(switch).scalar()
            # Reading a table as well makes SQLite open the log.
            asking = "SELECT journal_mode FROM pragma_journal_mode, sqlite_master LIMIT 1"
            has_log = connection.exec_driver_sql(asking).scalar() == "wal"
        if has_log:
            presence.enter(self.path)
            self._has_marked_presence = True


def read_only_options(path: Path) -> str:
    """Reading a WAL file means creating its log, unless SQLite is told that nobody is writing."""
    return "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
