"""Writes an import in short transactions. Nothing of it shows until a fact brings its source in."""

import time
from collections.abc import Mapping, Sequence

from annotator.core.records import Entry
from annotator.store import records, schema
from annotator.store.derived import papers
from annotator.store.kinds import encode
from annotator.store.sql import Sql, array

# An import that has written nothing for this many seconds was killed.
_ABANDONED_AFTER = 600


def begin(sql: Sql, source_id: str, format_: str, options: Mapping[str, str], heading: str) -> int:
    """Returns the source's number."""
    sql.insert(
        schema.source, [{"id": source_id, "format": format_, "options": encode(dict(options)), "heading": heading}]
    )
    source: int = sql.value("SELECT n FROM source WHERE id = :id", id=source_id)
    if not sql.value("SELECT 1 FROM source_state WHERE source = :source", source=source):
        sql.run("INSERT OR REPLACE INTO staging VALUES (:source, :now)", source=source, now=time.time())
    return source


def add(sql: Sql, source: int, entries: Sequence[tuple[int, str, Entry]]) -> None:
    """Adds (position, record id, entry) triples. Adding the same again changes nothing."""
    numbers = record_numbers(sql, [id_ for _, id_, _ in entries])
    last = sql.value("SELECT coalesce(max(n), 0) FROM record")
    new, rows = {}, []
    for _, id_, entry in entries:
        if id_ not in numbers:
            numbers[id_] = last = last + 1
            new[last] = entry.record
            rows.append({"n": last, "id": id_, **records.to_row(entry.record)})
    sql.insert(schema.record, rows)
    papers.add_records(sql, new)
    sql.insert(
        schema.sighting,
        [
            {
                "source": source,
                "position": position,
                "record": numbers[id_],
                "source_id": entry.source_id,
                # A list of pairs, which keeps the columns in the file's order.
                "extra": encode(list(entry.extra.items())),
            }
            for position, id_, entry in entries
        ],
    )
    sql.run("UPDATE staging SET touched = :now", now=time.time())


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
