"""Creates a project's tables, and brings an older file up to date."""

import re
import uuid

from sqlalchemy import Connection, column, select, table

from annotator.bundled import bundled
from annotator.core.errors import AnnotatorError
from annotator.store import connections, edition, local
from annotator.store.connections import Mode
from annotator.store.database import Database
from annotator.store.derived import rebuilding
from annotator.store.files import replacing
from annotator.store.tables import derived
from annotator.version import VERSION

_REVISION = select(table("alembic_version", column("version_num")))


def initialise(connection: Connection) -> None:
    """Makes an empty database a project, inside the caller's transaction."""
    connection.exec_driver_sql(edition.MARK_AS_PROJECT)
    _migrate(connection)
    local.put(connection, "project", uuid.uuid4().hex)
    rebuilding.rebuild(connection)


def bring_up_to_date(database: Database) -> None:
    with database.single() as connection:
        require_readable(local.get(connection, "oldest_reader"), database.path.name)
        revision = connection.execute(_REVISION).scalar_one()
        is_derived_otherwise = local.get(connection, "derived") != derived.VERSION
    is_old = revision < edition.REVISION
    if is_old and not database.read_only:
        _back_up(database, revision)
    if is_old or is_derived_otherwise:
        with database.write() as connection:
            if is_old:
                _migrate(connection)
            rebuilding.rebuild(connection)


def require_readable(needed: object, name: str) -> None:
    if _version_numbers(needed) > _version_numbers(VERSION):
        raise AnnotatorError(f"{name} needs Annotator {needed} or later and this is {VERSION}; update Annotator.")


def _version_numbers(version: object) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(version))]


def _back_up(database: Database, revision: str) -> None:
    with (
        replacing(database.path.with_name(f"{database.path.stem}.format-{revision}.annot")) as temporary,
        connections.opened(temporary, "mode=rw", Mode.SINGLE) as copy,
        database.single() as connection,
    ):
        connections.copy_file(connection, copy)


def _migrate(connection: Connection) -> None:
    # Alembic takes a fifth of a second to load, and a current file never needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("db")).replace("%", "%%"))
    command.upgrade(config, edition.REVISION)
    local.put(connection, "oldest_reader", edition.OLDEST_READER)
