"""Verifies a project file, and its derived tables against a rebuild."""

import hashlib
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Executable, Table, func, inspect, not_, select, text

from annotator.core.errors import StorageError
from annotator.core.progress import Progress
from annotator.core.wording import count, quoted
from annotator.store import connections, local, records
from annotator.store.connections import Mode
from annotator.store.derived import rebuilding
from annotator.store.expressions import ddl
from annotator.store.tables import Sort, tables_of
from annotator.store.tables.derived import head
from annotator.store.tables.lasting import fact, record
from annotator.store.tables.text_indexes import is_text_index

_BATCH = 1000


def damage(connection: Connection) -> list[str]:
    """What is wrong with the file itself or its lasting tables. A rebuild mends none of it."""
    try:
        findings = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars().all()
        problems = [f"The file is damaged: {finding}" for finding in findings if finding != "ok"]
        if problems:
            return problems
        if orphans := connection.exec_driver_sql("PRAGMA foreign_key_check").all():
            problems.append(f"The file has {count(len(orphans), 'reference')} to rows that are missing.")
        if altered := _altered_records(connection):
            problems.append(f"The content of {count(len(altered), 'record')} was altered, first {altered[0]}.")
        unreadable = select(func.count()).where(fact.c.value.is_not(None), not_(func.json_valid(fact.c.value)))
        if invalid := connection.scalar(unreadable):
            problems.append(f"The value of {count(invalid, 'fact')} cannot be read.")
    except StorageError:
        return ["The file is damaged: some of its pages cannot be read."]
    return problems


def unread_values(connection: Connection) -> list[str]:
    """Says which standing facts do not fit their kinds, and so are ignored."""
    ignored = (
        select(head.c.kind, func.count())
        .join(fact, fact.c.n == head.c.fact)
        .where(head.c.value.is_(None), fact.c.value.is_not(None))
        .group_by(head.c.kind)
    )
    return [
        f"Ignored {count(number, 'value')} that cannot be read as {quoted(kind)}."
        for kind, number in connection.execute(ignored).all()
    ]


def drift(connection: Connection, progress: Progress) -> list[str]:
    """Says which derived tables differ from a rebuild. It works on a copy, so nobody has to wait."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(connections.connect(connections.Address(Path(folder, "copy"), "mode=rwc"))) as copy,
    ):
        with connections.transaction(copy, Mode.SINGLE):
            copy.exec_driver_sql("PRAGMA synchronous = OFF")
            connections.copy_file(connection, copy)
        with connections.transaction(copy, Mode.WRITE):
            return repair(copy, progress)


def repair(connection: Connection, progress: Progress) -> list[str]:
    """Rebuilds the derived tables in the caller's transaction, and says which of them were wrong."""
    before = _digests(connection)
    rebuilding.rebuild(connection, progress)
    wrong = [name for name, digest in sorted(_digests(connection).items()) if before.get(name) != digest]
    return [f"The derived table “{name}” did not match the facts." for name in wrong]


def _digests(connection: Connection) -> dict[str, bytes]:
    present = inspect(connection).get_table_names()
    return {table.name: _table_digest(connection, table) for table in tables_of(Sort.DERIVED) if table.name in present}


def _table_digest(connection: Connection, table: Table) -> bytes:
    """Hashes a table's rows in the order of their key. For a full-text index, it hashes the words and their counts."""
    if not is_text_index(table):
        return _digest(connection, select(table).order_by(*table.primary_key))
    connection.execute(ddl("CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, %(table)s, row)", table))
    digest = _digest(connection, text("SELECT * FROM temp.vocabulary ORDER BY 1"))
    connection.exec_driver_sql("DROP TABLE temp.vocabulary")
    return digest


def _digest(connection: Connection, statement: Executable) -> bytes:
    digest = hashlib.sha256()
    with connection.execute(statement).yield_per(_BATCH) as rows:
        for row in rows:
            digest.update(repr(tuple(row)).encode())
    return digest.digest()


def _altered_records(connection: Connection) -> list[str]:
    """In a masked copy, a record without authors cannot be checked against its id."""
    altered, is_masked = [], local.get(connection, "masked", False)
    with connection.execute(select(record.c.id, *records.FIELD_COLUMNS)).yield_per(_BATCH) as rows:
        for id_, *fields in rows:
            try:
                stored = records.from_row(fields)
                if stored.id != id_ and (stored.authors or not is_masked):
                    altered.append(id_)
            except (ValueError, TypeError):
                altered.append(id_)
    return altered
