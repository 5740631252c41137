"""Creates a project's tables, and brings an older file up to date."""

import re
import uuid
from contextlib import closing
from pathlib import Path

from annotator.bundled import bundled
from annotator.core.errors import AnnotatorError
from annotator.store import edition, local
from annotator.store.database import Database, connect
from annotator.store.derived import rebuilding, tables
from annotator.store.files import replacing
from annotator.store.sql import Sql
from annotator.version import VERSION


def initialise(sql: Sql) -> None:
    """Makes an empty database a project, inside the caller's transaction."""
    sql.run(f"PRAGMA application_id = {edition.APPLICATION_ID}")
    _migrate(sql)
    local.put(sql, "project", uuid.uuid4().hex)
    rebuilding.rebuild(sql)


def bring_up_to_date(database: Database) -> None:
    sql = database.sql
    require_readable(local.get(sql, "oldest_reader"), database.path.name)
    revision = sql.value("SELECT version_num FROM alembic_version")
    is_old = revision < edition.REVISION
    if is_old and not database.read_only:
        _back_up(database, database.path.with_name(f"{database.path.stem}.format-{revision}.annot"))
    if is_old or local.get(sql, "derived") != tables.VERSION:
        with database.write():
            if is_old:
                _migrate(sql)
            rebuilding.rebuild(sql)


def require_readable(needed: object, name: str) -> None:
    if _numbers(needed) > _numbers(VERSION):
        raise AnnotatorError(f"{name} needs Annotator {needed} or later and this is {VERSION}; update Annotator.")


def _numbers(version: object) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(version))]


def _back_up(database: Database, path: Path) -> None:
    with replacing(path) as temporary, closing(connect(temporary, "mode=rw")) as copy:
        database.sql.copy_to(copy)


def _migrate(sql: Sql) -> None:
    # Alembic takes a fifth of a second to load, and a current file never needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": sql.for_sqlalchemy})
    config.set_main_option("script_location", str(bundled("db")).replace("%", "%%"))
    with sql.explained():
        command.upgrade(config, edition.REVISION)
    local.put(sql, "oldest_reader", edition.OLDEST_READER)
