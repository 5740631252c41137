"""Verifies a project file, and its derived tables against a rebuild."""

import hashlib
import tempfile
from contextlib import closing
from pathlib import Path

from annotator.core.errors import StorageError
from annotator.core.progress import Progress
from annotator.core.wording import count
from annotator.store import local, records
from annotator.store.database import connect
from annotator.store.derived import rebuilding, tables
from annotator.store.sql import Sql


def damage(sql: Sql) -> list[str]:
    """What is wrong with the file itself or its lasting tables. A rebuild mends none of it."""
    try:
        problems = [f"The file is damaged: {line}" for line in sql.column("PRAGMA integrity_check(10)") if line != "ok"]
        if problems:
            return problems
        if orphans := sql.rows("PRAGMA foreign_key_check"):
            problems.append(f"The file has {count(len(orphans), 'reference')} to rows that are missing.")
        if altered := _altered_records(sql):
            problems.append(f"The content of {count(len(altered), 'record')} was altered, first {altered[0]}.")
        if invalid := sql.value("SELECT count(*) FROM fact WHERE value IS NOT NULL AND NOT json_valid(value)"):
            problems.append(f"The value of {count(invalid, 'fact')} cannot be read.")
    except StorageError:
        return ["The file is damaged: some of its pages cannot be read."]
    return problems


def drift(sql: Sql, progress: Progress) -> list[str]:
    """The derived tables that differ from a rebuild. It works on a copy, so nobody has to wait."""
    with tempfile.TemporaryDirectory() as folder, closing(connect(Path(folder, "copy"), "mode=rwc")) as copy:
        copy.run("PRAGMA synchronous = OFF")
        sql.copy_to(copy)
        with copy.transaction(write=True):
            return repair(copy, progress)


def repair(sql: Sql, progress: Progress) -> list[str]:
    """Rebuilds the derived tables in the caller's transaction, and says which of them were wrong."""
    found = digests(sql)
    rebuilding.rebuild(sql, progress)
    wrong = [name for name, digest in sorted(digests(sql).items()) if found.get(name) != digest]
    return [f"The derived table “{name}” did not match the facts." for name in wrong]


def digests(sql: Sql) -> dict[str, bytes]:
    """A hash of each derived table's rows; of a full-text index, of its words and their counts."""
    present = set(sql.column("SELECT name FROM sqlite_master"))
    result = {name: _digest(sql, name) for name in tables.TABLES if name in present}
    for name in present.intersection(tables.TEXT_INDEXES):
        sql.run(f"CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, {name}, row)")
        result[name] = _digest(sql, "temp.vocabulary")
        sql.run("DROP TABLE temp.vocabulary")
    return result


def _digest(sql: Sql, table: str) -> bytes:
    """Rows come in the order of their primary key, whatever order they were written in."""
    digest = hashlib.sha256()
    keys = [row.name for row in sql.rows(f"PRAGMA table_info({table.removeprefix('temp.')})") if row.pk]
    for row in sql.stream(f"SELECT * FROM {table} ORDER BY {', '.join(keys) or 1}"):
        digest.update(repr(tuple(row)).encode())
    return digest.digest()


def _altered_records(sql: Sql) -> list[str]:
    altered, masked = [], local.get(sql, "masked", False)
    for id_, *fields in sql.stream(f"SELECT id, {records.COLUMNS} FROM record"):
        try:
            record = records.from_row(fields)
            if record.id != id_ and (record.authors or not masked):
                altered.append(id_)
        except (ValueError, TypeError):
            altered.append(id_)
    return altered
