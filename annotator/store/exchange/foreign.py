"""Reads somebody's project file: read-only, and only its known tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from annotator.core.errors import AnnotatorError, DamagedError
from annotator.store import connections, local, recognition
from annotator.store.connections import Mode
from annotator.store.database import read_only_options
from annotator.store.edition import require_readable
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    recognition.require_file(path)
    try:
        with connections.opened(path, read_only_options(path), Mode.READ) as connection:
            recognition.require_project(connection, path)
            require_sound_identity(connection, path)
            yield connection
    except DamagedError as error:
        raise DamagedError(f"{path.name} is cut short or damaged; ask for it again.") from error


def read(path: Path, *, private: bool = False) -> Bundle:
    """With `private`, the bundle also has what never travels, which is for rescuing one's own project."""
    with opened(path) as connection:
        recognition.require_sound(connection, path)
        try:
            return selecting.everything(connection, private=private)
        except (ValueError, TypeError) as error:
            raise AnnotatorError(f"{path.name} was altered outside Annotator; ask for it again.") from error


def require_sound_identity(connection: Connection, path: Path) -> None:
    """Checks what a file says of itself: which version it needs, its project, and whom it was made for."""
    try:
        require_readable(local.get(connection, "oldest_reader"), path.name)
        selecting.empty_bundle(connection)
    except (ValueError, TypeError) as error:
        raise AnnotatorError(f"{path.name} was altered outside Annotator; ask for it again, or rescue it.") from error
