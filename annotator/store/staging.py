"""Writes an import in short transactions. Nothing of it shows until a fact brings its source in."""

import time
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from annotator.core.records import FIELDS, Entry
from annotator.store import records
from annotator.store.derived import papers, texts
from annotator.store.kinds import encode
from annotator.store.sql import Sql, array

# An import that has written nothing for this many seconds was killed.
_ABANDONED_AFTER = 600


def begin(sql: Sql, source_id: str, format_: str, options: Mapping[str, str], heading: str) -> int:
    """Returns the source's number."""
    sql.insert("source", [{"id": source_id, "format": format_, "options": encode(dict(options)), "heading": heading}])
    source: int = sql.value("SELECT n FROM source WHERE id = :id", id=source_id)
    if not sql.value("SELECT 1 FROM source_state WHERE source = :source", source=source):
        sql.run("INSERT OR REPLACE INTO staging VALUES (:source, :now)", source=source, now=time.time())
    return source


class Prepared(NamedTuple):
    position: int
    id: str
    entry: Entry
    derived: papers.Derived


def prepared(entries: Sequence[Entry], first: int) -> list[Prepared]:
    """Needs no file, so another thread can do it meanwhile."""
    pairs = zip(entries, papers.derived([entry.record for entry in entries]), strict=True)
    return [Prepared(at, entry.record.id, entry, derived) for at, (entry, derived) in enumerate(pairs, first)]


def add(sql: Sql, source: int, entries: Sequence[Prepared]) -> None:
    """Adding the same again changes nothing. Call `index` next."""
    sql.expect(len(entries))
    numbers = record_numbers(sql, [own.id for own in entries])
    last = sql.value("SELECT coalesce(max(n), 0) FROM record")
    new, rows = {}, []
    for _, id_, entry, derived in entries:
        if id_ not in numbers:
            numbers[id_] = last = last + 1
            new[last] = derived
            rows.append({"n": last, "id": id_, **derived.row, "abstract": entry.record.abstract})
    values = itemgetter("n", "id", *FIELDS)
    sql.many(f"INSERT INTO record (n, id, {records.COLUMNS}) VALUES (?, ?{', ?' * len(FIELDS)})", [*map(values, rows)])
    papers.add_derived(sql, new)
    sql.insert(
        "sighting",
        [
            {
                "source": source,
                "position": position,
                "record": numbers[id_],
                "source_id": entry.source_id,
                # A list of pairs, which keeps the columns in the file's order.
                "extra": encode(list(entry.extra.items())) if entry.extra else "[]",
            }
            for position, id_, entry, _ in entries
        ],
    )
    sql.run("UPDATE staging SET touched = :now", now=time.time())


def index(sql: Sql) -> None:
    texts.index(sql)


def record_numbers(sql: Sql, ids: Sequence[str]) -> dict[str, int]:
    rows = sql.rows("SELECT id, record FROM member WHERE id IN (SELECT value FROM json_each(:ids))", ids=array(ids))
    return {row.id: row.record for row in rows}


def finish(sql: Sql, sources: Sequence[int]) -> None:
    sql.run("DELETE FROM staging WHERE source IN (SELECT value FROM json_each(:sources))", sources=array(sources))


def abandoned(sql: Sql) -> list[int]:
    return sql.column("SELECT source FROM staging WHERE touched < :limit", limit=time.time() - _ABANDONED_AFTER)


def sweep(sql: Sql, sources: Sequence[int]) -> None:
    """Removes those of the sources that are unfinished, with the records that only they brought."""
    for source in sources:
        if not sql.run("DELETE FROM staging WHERE source = :source", source=source):
            continue
        alone = sql.column(
            """SELECT DISTINCT record FROM sighting s WHERE source = :source
            AND NOT EXISTS (SELECT 1 FROM sighting WHERE record = s.record AND source != :source)""",
            source=source,
        )
        sql.run("DELETE FROM sighting WHERE source = :source", source=source)
        papers.remove_records(sql, alone)
        sql.run("DELETE FROM record WHERE n IN (SELECT value FROM json_each(:alone))", alone=array(alone))
        sql.run("DELETE FROM source WHERE n = :source", source=source)
