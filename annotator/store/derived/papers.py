"""Derives which records make up each paper, and where the paper is."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from annotator.core.duplicates.clusters import Link, clusters
from annotator.core.records import FIELDS, Record, most_complete
from annotator.store import records
from annotator.store.derived import texts
from annotator.store.derived.tables import State
from annotator.store.kinds import WORK
from annotator.store.sql import Sql, array

_BATCH = 1000
_WORK = ", ".join(f"'{kind}'" for kind in sorted(WORK))
_IN_NUMBERS = "IN (SELECT value FROM json_each(:numbers))"
# A source in the library vouches for its sightings. A record that only work keeps shows all of its own.
SIGHTINGS = f"""CROSS JOIN sighting s ON s.record = m.record CROSS JOIN source_state st ON st.source = s.source
    AND m.live AND (st.state = {State.LIBRARY} OR NOT m.sourced)"""


@dataclass(frozen=True, slots=True)
class Derived:
    """What is derived from a record alone, and so can be worked out without the file."""

    row: Mapping[str, Any]
    indexed: texts.Indexed
    sketch: bytes


def derived(batch: Sequence[Record]) -> list[Derived]:
    from annotator.core.duplicates.sketch import sketches  # loads NumPy

    rows = map(texts.text_row, batch)
    return [Derived(row, texts.indexed(row), keys.tobytes()) for row, keys in zip(rows, sketches(batch), strict=True)]


def add_records(sql: Sql, new: Mapping[int, Record]) -> None:
    add_derived(sql, dict(zip(new, derived([*new.values()]), strict=True)))
    texts.index(sql)


def add_derived(sql: Sql, new: Mapping[int, Derived]) -> None:
    """Gives each new record a paper of its own, absent until a fact brings its source in. Call `texts.index` next."""
    numbers = array(new)
    sql.run(f"INSERT INTO member SELECT n, id, n, 0, 0, 0 FROM record WHERE n {_IN_NUMBERS}", numbers=numbers)
    sql.run(
        f"INSERT INTO paper SELECT n, id, {State.ABSENT}, 0, 0, 0 FROM record WHERE n {_IN_NUMBERS}", numbers=numbers
    )
    texts.add(sql, {number: (own.row, own.indexed) for number, own in new.items()})
    sql.many("INSERT INTO sketch VALUES (?, ?)", [(number, own.sketch) for number, own in new.items()])


def remove_records(sql: Sql, numbers: list[int]) -> None:
    """The reverse of `add_records`, for records that no fact has mentioned."""
    texts.remove(sql, numbers)
    for table, column in (("member", "record"), ("sketch", "record"), ("paper", "n")):
        sql.run(f"DELETE FROM {table} WHERE {column} {_IN_NUMBERS}", numbers=array(numbers))


def refresh_links(sql: Sql) -> None:
    """Derives the links of the records in `moved`. A person's word beats the detector's."""
    sql.run("DELETE FROM link WHERE a IN moved")
    pairs = """FROM moved CROSS JOIN member a ON a.record = moved.record
        CROSS JOIN head h ON h.kind = :kind AND h.subject = a.id AND h.value IS NOT NULL
        CROSS JOIN member b ON b.id = h.key GROUP BY a.record, b.record"""
    # Where copies disagree, the least value wins: "different" before "same", and a question before a merge.
    sql.run(
        f"INSERT INTO link SELECT a.record, b.record, json_extract(min(h.value), '$'), 1, 1, '' {pairs}", kind="link"
    )
    sql.run(
        f"""INSERT OR IGNORE INTO link SELECT a.record, b.record,
        min(json_extract(h.value, '$.verdict')), 0,
        json_extract(min(h.value), '$.score'), json_extract(min(h.value), '$.reason') {pairs}""",
        kind="match",
    )


def refresh_papers(sql: Sql, edited: Iterable[int]) -> None:
    """Derives the papers of the records in `moved`, and puts their old and new numbers in `stale`.

    `edited` are the records whose links or corrections have changed.
    """
    _refresh_members(sql)
    seeds = sql.column(
        """SELECT m.record FROM moved CROSS JOIN member m ON m.record = moved.record
        WHERE EXISTS (SELECT 1 FROM link WHERE a = m.record) OR EXISTS (SELECT 1 FROM link WHERE b = m.record)"""
    )
    connected = _connected(sql, {*seeds, *edited})
    sql.run("INSERT OR IGNORE INTO moved SELECT value FROM json_each(:numbers)", numbers=array(connected))
    mark_stale = "INSERT OR IGNORE INTO stale SELECT paper FROM member WHERE record IN moved"
    sql.run(mark_stale)
    _regroup(sql, connected)
    sql.run(mark_stale)
    sql.run("DELETE FROM paper WHERE n IN stale")
    sql.run(
        f"""INSERT INTO paper SELECT first.record, first.id,
            CASE WHEN NOT first.live THEN {State.ABSENT} WHEN EXISTS (
                SELECT 1 FROM member m CROSS JOIN head h ON h.kind = 'trash' AND h.subject = m.id
                WHERE m.paper = first.record AND m.live AND h.value IS NOT NULL)
            THEN {State.TRASH} ELSE {State.LIBRARY} END,
            first.position,
            (SELECT count(*) FROM member m WHERE m.paper = first.record AND m.live),
            (SELECT count(*) FROM member m {SIGHTINGS} WHERE m.paper = first.record)
        FROM stale CROSS JOIN member first ON first.record = stale.paper AND first.paper = first.record"""
    )
    for state in (State.LIBRARY, State.TRASH):
        sql.run("INSERT OR REPLACE INTO census SELECT :state, count(*) FROM paper WHERE state = :state", state=state)


def _refresh_members(sql: Sql) -> None:
    place = "st.rank << 32 | s.position"
    sql.run(
        f"""UPDATE member SET (position, sourced) = (
            SELECT coalesce(min(CASE WHEN st.state = {State.LIBRARY} THEN {place} END), min({place}), 0),
                coalesce(max(st.state = {State.LIBRARY}), 0)
            FROM sighting s CROSS JOIN source_state st ON st.source = s.source WHERE s.record = member.record)
        WHERE record IN moved"""
    )
    sql.run(
        f"""UPDATE member SET live = CASE WHEN sourced THEN 1 ELSE EXISTS (
            SELECT 1 FROM head h WHERE h.kind IN ({_WORK}) AND h.subject = member.id AND h.value IS NOT NULL) END
        WHERE record IN moved"""
    )


def _connected(sql: Sql, seeds: set[int]) -> list[int]:
    return sql.column(
        """WITH RECURSIVE reached(record) AS (
            SELECT value FROM json_each(:numbers)
            UNION SELECT l.b FROM reached JOIN link l ON l.a = reached.record AND l.verdict = 'same'
            UNION SELECT l.a FROM reached JOIN link l ON l.b = reached.record AND l.verdict = 'same')
        SELECT record FROM reached""",
        numbers=array(seeds),
    )


def _regroup(sql: Sql, connected: list[int]) -> None:
    """Forms these records into papers again. They must include everything they are linked to as the same."""
    numbers = array(connected)
    members = {row.id: row for row in sql.rows(f"SELECT * FROM member WHERE record {_IN_NUMBERS}", numbers=numbers)}
    ids = {member.record: member.id for member in members.values()}
    links = [
        Link(ids[row.a], ids[row.b], row.verdict == "same", bool(row.by_person), row.score)
        for row in sql.rows(f"SELECT * FROM link WHERE a {_IN_NUMBERS} AND verdict != 'ask'", numbers=numbers)
        if row.b in ids
    ]
    groups = [
        sorted((members[id_] for id_ in group), key=lambda m: (not m.live, m.position, m.id))
        for group in clusters(members, links)
    ]
    sql.many(
        "UPDATE member SET paper = :paper WHERE record = :record",
        [{"paper": group[0].record, "record": member.record} for group in groups for member in group],
    )
    sql.run(f"DELETE FROM conflict WHERE kind = 'correction' AND paper {_IN_NUMBERS}", numbers=numbers)
    for start in range(0, len(groups), _BATCH):
        batch = groups[start : start + _BATCH]
        loaded = records.load(sql, (member.record for group in batch for member in group))
        shown = {
            group[0].record: most_complete(loaded[m.record] for m in group if m.live or not group[0].live)
            for group in batch
        }
        texts.replace(sql, loaded, _corrected(sql, _preferred(sql, shown, loaded)))


def _preferred(sql: Sql, shown: dict[int, Record], loaded: Mapping[int, Record]) -> dict[int, Record]:
    """Where a merge has brought two preferences together, that of the least id holds."""
    rows = sql.rows(
        f"""SELECT m.paper, m.record, h.key FROM member m
        CROSS JOIN head h ON h.kind = 'preference' AND h.subject = m.id AND h.value IS NOT NULL
        WHERE m.paper {_IN_NUMBERS} AND m.live ORDER BY m.id DESC""",
        numbers=array(shown),
    )
    for paper, record, field in rows:
        if field in FIELDS and (value := getattr(loaded[record], field)):
            shown[paper] = replace(shown[paper], **{field: value})
    return shown


def _corrected(sql: Sql, shown: dict[int, Record]) -> dict[int, Record]:
    rows = sql.rows(
        f"""SELECT m.paper, h.key, min(h.value), count(DISTINCT h.value) FROM member m
        CROSS JOIN head h ON h.kind = 'correction' AND h.subject = m.id AND h.value IS NOT NULL
        WHERE m.paper {_IN_NUMBERS} GROUP BY m.paper, h.key""",
        numbers=array(shown),
    )
    for paper, field, stored, versions in rows:
        if field in FIELDS:
            value = json.loads(stored)
            typed = {"authors": tuple(value)} if field == "authors" else {field: value or getattr(Record(), field)}
            shown[paper] = replace(shown[paper], **typed)  # type: ignore[arg-type]
        if versions > 1:
            sql.run("INSERT OR IGNORE INTO conflict VALUES ('correction', :paper)", paper=paper)
    return shown
