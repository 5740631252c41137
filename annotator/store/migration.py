"""Creates a project's tables, and brings an older file up to date."""

from sqlalchemy import Connection, column, select, table

from annotator.core.errors import DiskError
from annotator.store import connections, edition, local, revisions, stages
from annotator.store.connections import Mode
from annotator.store.database import Database
from annotator.store.derived import rebuilding
from annotator.store.exchange import foreign, positions
from annotator.store.files import replacing
from annotator.store.tables import derived

_REVISION = select(table("alembic_version", column("version_num")))


def initialise(connection: Connection) -> None:
    """Gives an empty database the tables of a project, inside the caller's transaction."""
    connection.exec_driver_sql(edition.MARK_AS_PROJECT)
    _migrate(connection)
    rebuilding.rebuild(connection)


def bring_up_to_date(database: Database) -> None:
    """A file that cannot be written to is brought up to date in memory."""
    with database.single() as connection:
        foreign.require_sound_identity(connection, database.path)
        revision = connection.execute(_REVISION).scalar_one()
        if revision >= edition.REVISION and local.get(connection, "derived") == derived.VERSION:
            return
    refusal = database.refusal
    if refusal is None:
        try:
            if revision < edition.REVISION:
                _back_up(database, revision)
            with database.write() as connection:
                _upgrade(connection)
        except DiskError as error:
            refusal = error
    if refusal is not None:
        with database.rewriting_in_memory(refusal) as connection:
            _upgrade(connection)


def _upgrade(connection: Connection) -> None:
    is_old, derived_by = connection.execute(_REVISION).scalar_one() < edition.REVISION, local.get(connection, "derived")
    if is_old:
        _migrate(connection)
    if is_old or derived_by not in range(derived.PAPERS_VERSION, derived.VERSION + 1):
        rebuilding.rebuild(connection)
    else:
        rebuilding.rebuild_annotations(connection)
    stages.recognise_unmarked(connection)
    positions.reset(connection)  # version 0.1.0 could take work for published that never was


def _back_up(database: Database, revision: str) -> None:
    with (
        replacing(database.path.with_name(f"{database.path.stem}.format-{revision}.annot")) as temporary,
        connections.opened(temporary, "mode=rw", Mode.SINGLE) as copy,
        database.single() as connection,
    ):
        connections.copy_file(connection, copy)


def _migrate(connection: Connection) -> None:
    revisions.upgrade(connection, edition.REVISION)
    local.put(connection, "oldest_reader", edition.OLDEST_READER)
