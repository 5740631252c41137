"""Reads whatever can still be read from a damaged project. It works on a copy, and never touches the file."""

import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, bindparam, literal_column, select, text
from sqlalchemy.exc import DBAPIError

from annotator.core.errors import AnnotatorError
from annotator.store import connections, records, stamps
from annotator.store.clauses import hexadecimal
from annotator.store.exchange import validating
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.expressions import Value
from annotator.store.tables.lasting import change, fact, local, record, replaces, sighting, source

_FAULTS = (AnnotatorError, DBAPIError, ValueError, MemoryError)
# Rows after a bad page are looked for one by one for this long, and then in ever longer strides.
_PATIENT_FOR = 2000
_LARGEST_KEY = 2**40
_UNKNOWN_CHANGE_ID = "00"
_ROWID: Value = literal_column("rowid")
_IS_PLAIN_TABLE = text("SELECT sql LIKE 'CREATE TABLE%' FROM sqlite_master WHERE name = :name")


def salvage(path: Path) -> Bundle:
    """The project must be closed. The bundle's `project` is empty if that id is lost."""
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("",) if stamps.has_foreign_log(path) else ("", "-wal", "-journal"):
            with suppress(OSError):
                shutil.copyfile(f"{path}{ending}", Path(folder, f"copy{ending}"))
        with connections.connect_bare(connections.Address(Path(folder, "copy"), "mode=rwc")) as connection:
            with suppress(*_FAULTS):
                connection.exec_driver_sql("PRAGMA trusted_schema = OFF")
                connection.exec_driver_sql("PRAGMA writable_schema = ON")  # reads on where the file is cut short
            bundle = _identity(connection)
            _add_imports(connection, bundle)
            _add_facts(connection, bundle)
            return bundle


def _identity(connection: Connection) -> Bundle:
    bundle = Bundle("")
    with suppress(*_FAULTS):
        stored = {key: value for _, key, value in _readable_rows(connection, local, _ROWID, *local.c)}
        bundle.project, bundle.masked = str(json.loads(stored.get("project", '""'))), "masked" in stored
        bundle.reviewer = msgspec.json.decode(stored.get("for", '""'), type=str)
    return bundle


def _add_imports(connection: Connection, bundle: Bundle) -> None:
    record_rows = _readable_rows(connection, record, record.c.n, record.c.id, *records.FIELD_COLUMNS)
    sound_records = {number: row for number, *row in record_rows if validating.is_record(row, masked=bundle.masked)}
    sources = {
        number: row for number, *row in _readable_rows(connection, source, *source.c) if validating.is_source(row)
    }
    for source_number, position, record_number, *rest in _readable_rows(connection, sighting, *sighting.c):
        if source_number in sources and record_number in sound_records:
            row = [sources[source_number][0], position, sound_records[record_number][0], *rest]
            if validating.is_sighting(row):
                bundle.sightings.append(row)
    bundle.records, bundle.sources = list(sound_records.values()), list(sources.values())


def _add_facts(connection: Connection, bundle: Bundle) -> None:
    """A fact whose change is lost is put into a change that has no author."""
    change_columns = change.c.n, hexadecimal(change.c.id), change.c.reviewer, change.c.label, change.c.time
    change_rows = _readable_rows(connection, change, *change_columns)
    changes = {number: row for number, *row in change_rows if validating.is_change(row)}
    replaced_numbers = defaultdict(list)
    for new, old in _readable_rows(connection, replaces, *replaces.c):
        replaced_numbers[new].append(old)
    facts: dict[int, Fact] = {}
    columns = fact.c.n, hexadecimal(fact.c.id), fact.c.change, fact.c.kind, fact.c.subject, fact.c.key, fact.c.owner
    for number, id_, change_number, kind, subject, key, owner, value in _readable_rows(
        connection, fact, *columns, fact.c.value
    ):
        earlier = [facts[old] for old in replaced_numbers[number] if old in facts]
        replaced = [old.id for old in earlier if old.slot == (kind, subject, key, owner)]
        change_id = changes[change_number][0] if change_number in changes else _UNKNOWN_CHANGE_ID
        salvaged = Fact(id_, change_id, kind, subject, key, owner, value, replaced)
        if validating.is_fact(salvaged):
            facts[number] = salvaged
    bundle.changes = [[_UNKNOWN_CHANGE_ID, "", "", "1970-01-01T00:00:00Z"], *changes.values()]
    bundle.facts = list({salvaged.id: salvaged for salvaged in facts.values()}.values())


def _readable_rows(connection: Connection, table: Table, key: Value, *columns: Value) -> Iterator[list[Any]]:
    """Yields each row that can be reached, in the order of a whole-numbered key, which comes first in it."""
    rows = select(key, *columns).select_from(table)
    rows_after, one_row = rows.where(key > bindparam("last")).order_by(key), rows.where(bindparam("wanted") == _ROWID)
    last, failures = 0, 0
    while last < _LARGEST_KEY and _is_plain_table(connection, table):
        try:
            for row in connection.execute(rows_after, {"last": last}):
                if isinstance(row[0], int) and row[0] >= last:
                    last, failures = row[0], 0
                    yield list(row)
            return
        except _FAULTS:
            with suppress(*_FAULTS):  # the driver reads one row ahead, and loses the last good one with the bad
                yield from map(list, connection.execute(one_row, {"wanted": last + 1}))
            failures += 1
            last += 1 if failures < _PATIENT_FOR else last // 8 + 1


def _is_plain_table(connection: Connection, table: Table) -> bool:
    with suppress(*_FAULTS):
        return bool(connection.scalar(_IS_PLAIN_TABLE, {"name": table.name}))
    return False
