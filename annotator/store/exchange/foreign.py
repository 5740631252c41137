"""Reads somebody's project file: read-only, and only its known tables."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from annotator.core.errors import AnnotatorError, DamagedError
from annotator.store import database, local
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle
from annotator.store.migration import require_readable
from annotator.store.sql import Sql


@contextmanager
def opened(path: Path) -> Iterator[Sql]:
    database.require_file(path)
    try:
        with closing(database.connect(path, database.read_only_options(path))) as sql, sql.transaction(write=False):
            database.require_project(sql, path)
            require_readable(local.get(sql, "oldest_reader"), path.name)
            yield sql
    except DamagedError as error:
        raise DamagedError(f"{path.name} is cut short or damaged; ask for it again.") from error


def read(path: Path) -> Bundle:
    with opened(path) as sql:
        database.require_sound(sql, path)
        try:
            return selecting.everything(sql)
        except (ValueError, TypeError) as error:
            raise AnnotatorError(f"{path.name} was altered outside Annotator; ask for it again.") from error
