"""Reads whatever can still be read from a damaged project. It works on a copy, and never touches the file."""

import json
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from annotator.store import records
from annotator.store.exchange import validating
from annotator.store.exchange.bundle import Bundle, Fact

_FAULTS = (sqlite3.Error, ValueError, MemoryError)
# Rows after a bad page are looked for one by one for this long, and then in ever longer strides.
_PATIENT_FOR = 2000
_UNKNOWN_CHANGE = ["00", "", "", "1970-01-01T00:00:00Z"]


def salvaged(path: Path) -> Bundle:
    """The project must be closed. `project` is empty if its id is lost."""
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("", "-wal", "-journal"):
            with suppress(OSError):
                shutil.copyfile(f"{path}{ending}", Path(folder, f"copy{ending}"))
        with closing(sqlite3.connect(Path(folder, "copy"))) as connection:
            with suppress(*_FAULTS):
                connection.execute("PRAGMA trusted_schema = OFF")
                connection.execute("PRAGMA writable_schema = ON")  # reads on where the file is cut short
            return _bundle(connection)


def _bundle(connection: sqlite3.Connection) -> Bundle:
    def rows(table: str, key: str, columns: str) -> Iterator[list[Any]]:
        return _readable(connection, table, key, columns)

    bundle = Bundle("")
    with suppress(*_FAULTS):
        said = {key: value for _, key, value in rows("local", "rowid", "key, value")}
        bundle.project, bundle.masked = str(json.loads(said.get("project", '""'))), "masked" in said
        bundle.reviewer = str(json.loads(said.get("for", '""')))
    found = {
        n: row
        for n, *row in rows("record", "n", f"id, {records.COLUMNS}")
        if validating.is_record(row, masked=bundle.masked)
    }
    sources = {n: row for n, *row in rows("source", "n", "id, format, options, heading") if validating.is_source(row)}
    for source, position, record, *rest in rows("sighting", "source", "position, record, source_id, extra"):
        if source in sources and record in found:
            bundle.sightings.append([sources[source][0], position, found[record][0], *rest])
    bundle.sightings = list(filter(validating.is_sighting, bundle.sightings))
    changes = {
        n: row for n, *row in rows("change", "n", "lower(hex(id)), reviewer, label, time") if validating.is_change(row)
    }
    olds = defaultdict(list)
    for new, old in rows("replaces", "new", "old"):
        olds[new].append(old)
    facts: dict[int, Fact] = {}
    for n, id_, change, kind, subject, key, owner, value in rows(
        "fact", "n", "lower(hex(id)), change, kind, subject, key, owner, value"
    ):
        replaced = [facts[old].id for old in olds[n] if old in facts and facts[old][2:6] == (kind, subject, key, owner)]
        fact = Fact(id_, changes.get(change, _UNKNOWN_CHANGE)[0], kind, subject, key, owner, value, replaced)
        if validating.is_fact(fact):
            facts[n] = fact
    bundle.records, bundle.sources = list(found.values()), list(sources.values())
    bundle.changes, bundle.facts = (
        [_UNKNOWN_CHANGE, *changes.values()],
        list({f.id: f for f in facts.values()}.values()),
    )
    return bundle


def _readable(connection: sqlite3.Connection, table: str, key: str, columns: str) -> Iterator[list[Any]]:
    """Each row that can be reached, after its whole-numbered key."""
    at, failures = 0, 0
    while at < 2**40:
        try:
            if connection.execute(
                "SELECT sql LIKE 'CREATE TABLE%' FROM sqlite_master WHERE name = ?", (table,)
            ).fetchone() != (1,):
                return
        except _FAULTS:
            return
        try:
            for row in connection.execute(
                f"SELECT {key}, {columns} FROM {table} WHERE {key} > ? ORDER BY {key}", (at,)
            ):
                if isinstance(row[0], int) and row[0] >= at:
                    at, failures = row[0], 0
                    yield list(row)
            return
        except _FAULTS:
            with suppress(*_FAULTS):  # the driver reads one row ahead, and loses the last good one with the bad
                yield from map(
                    list, connection.execute(f"SELECT {key}, {columns} FROM {table} WHERE rowid = ?", (at + 1,))
                )
            failures += 1
            at += 1 if failures < _PATIENT_FOR else at // 8 + 1
