"""Chooses what leaves a copy. Facts are chosen by whole slots, so each comes with all that it replaces."""

from collections import defaultdict
from collections.abc import Iterable

from annotator.core.records import FIELDS
from annotator.store import local, records
from annotator.store.derived.tables import State
from annotator.store.exchange.bundle import Bundle, Fact
from annotator.store.kinds import PRIVATE
from annotator.store.reads import queue
from annotator.store.reads.viewpoint import Viewpoint
from annotator.store.sql import Sql, array

PUBLIC = f"NOT ((kind = 'note' AND key = '{PRIVATE}') OR kind = 'pdf')"
_IMPORTED = "s.source IN (SELECT n FROM source WHERE id IN (SELECT subject FROM fact WHERE kind = 'source'))"
_RECORDS, _THEIRS = "(SELECT value FROM json_each(:records))", "(SELECT value FROM json_each(:theirs))"
_TO_THEM = f"substr(key, instr(key, ' ') + 1) IN {_THEIRS}"
_FOR_A_REVIEWER = f"""(owner IN {_THEIRS} AND {PUBLIC}) OR kind IN ('project', 'round')
    OR (kind IN ('assignment', 'interest') AND {_TO_THEM})
    OR (kind = 'reviewer' AND (subject IN {_THEIRS} OR (key = 'name' AND subject IN (
        SELECT json_extract(value, '$') FROM head WHERE kind = 'project' AND key = 'chair'))))
    OR (kind = 'tag' AND subject IN (SELECT key FROM fact WHERE kind = 'tagging' AND owner IN {_THEIRS}))
    OR (kind = 'source' AND subject IN (SELECT value FROM json_each(:sources)))
    OR (kind IN ('correction', 'preference', 'trash', 'membership') AND subject IN {_RECORDS}
        AND NOT (:masked AND key = 'authors'))
    OR (kind IN ('match', 'link') AND subject IN {_RECORDS} AND key IN {_RECORDS})"""


def everything(sql: Sql, *, private: bool = False) -> Bundle:
    return with_facts(sql, with_sightings(sql, started(sql), _IMPORTED), "1" if private else PUBLIC)


def for_reviewer(sql: Sql, view: Viewpoint) -> Bundle:
    """The papers that `view.you` is asked to rate or has worked on, the rounds' settings, and their own work."""
    theirs, masked = array(view.you.ids), view.settings.hides_authors
    ids = sql.column(
        f"""SELECT id FROM member WHERE position AND paper IN (
            SELECT paper FROM ({queue.asked(sql, view.round.id)})
            UNION SELECT m.paper FROM head h CROSS JOIN member m ON m.id = h.subject WHERE h.owner IN {_THEIRS}
            AND h.kind IN ('rating', 'note', 'tagging', 'highlight') AND h.value IS NOT NULL)""",
        theirs=theirs,
        **view.parameters,
    )
    bundle = started(sql)
    bundle.reviewer, bundle.masked = view.you.id, masked or bundle.masked
    with_sightings(sql, bundle, f"{_IMPORTED} AND r.id IN {_RECORDS}", records=array(ids))
    sources = array(source[0] for source in bundle.sources)
    with_facts(sql, bundle, _FOR_A_REVIEWER, records=array(ids), theirs=theirs, sources=sources, masked=masked)
    for sighting in bundle.sightings:
        sighting[-1] = "[]"
    for record in bundle.records if masked else ():
        record[1 + FIELDS.index("authors")] = "[]"
    _unlabel(change for change in bundle.changes if change[1] not in view.you.ids)
    return bundle


def current_values(sql: Sql, project: str) -> Bundle:
    """For a new project that has no history."""
    bundle = with_sightings(
        sql,
        started(sql),
        f"""s.record IN (SELECT record FROM member WHERE live) AND {_IMPORTED} AND (
            s.source IN (SELECT source FROM source_state WHERE state = {State.LIBRARY})
            OR s.record IN (SELECT record FROM member WHERE NOT sourced))""",
    )
    bundle.project = project
    with_facts(
        sql,
        bundle,
        """CASE kind WHEN 'source' THEN subject IN (SELECT value FROM json_each(:sources))
        ELSE n IN (SELECT fact FROM head WHERE value IS NOT NULL)
            AND subject NOT IN (SELECT id FROM member WHERE NOT live)
            AND key NOT IN (SELECT id FROM member WHERE NOT live) END""",
        sources=array(source[0] for source in bundle.sources),
    )
    bundle.facts = [fact if fact.kind == "source" else fact._replace(replaces=[]) for fact in bundle.facts]
    for change in bundle.changes:
        change[2] = ""
    return bundle


def started(sql: Sql) -> Bundle:
    said = local.get(sql, "project"), local.get(sql, "oldest_reader"), local.get(sql, "for", "")
    return Bundle(*said, masked=local.get(sql, "masked", False), round=said[2] and local.get(sql, "round", ""))


def with_sightings(sql: Sql, bundle: Bundle, condition: str, **parameters: object) -> Bundle:
    """Adds those that meet a condition on `s` and its record `r`, with their sources and records."""
    rows = sql.rows(
        f"""SELECT source.id, s.position, r.id, s.source_id, s.extra FROM sighting s
        CROSS JOIN source ON source.n = s.source CROSS JOIN record r ON r.n = s.record WHERE {condition}""",
        **parameters,
    )
    bundle.sightings = [list(row) for row in rows]
    for into, columns, table, at in (
        (bundle.sources, "format, options, heading", "source", 0),
        (bundle.records, records.COLUMNS, "record", 2),
    ):
        statement = f"SELECT id, {columns} FROM {table} WHERE id IN (SELECT value FROM json_each(:ids)) ORDER BY n"
        into += map(list, sql.rows(statement, ids=array({row[at] for row in rows})))
    return bundle


def with_facts(sql: Sql, bundle: Bundle, condition: str, **parameters: object) -> Bundle:
    rows = sql.rows(
        f"SELECT n, lower(hex(id)), change, kind, subject, key, owner, value FROM fact WHERE {condition} ORDER BY n",
        **parameters,
    )
    olds = defaultdict(list)
    for new, old in sql.rows(
        """SELECT r.new, lower(hex(f.id)) FROM json_each(:facts) j CROSS JOIN replaces r ON r.new = j.value
        CROSS JOIN fact f ON f.n = r.old""",
        facts=array(row[0] for row in rows),
    ):
        olds[new].append(old)
    changes = sql.rows(
        "SELECT n, lower(hex(id)), reviewer, label, time FROM change WHERE n IN (SELECT value FROM json_each(:ns))",
        ns=array({row[2] for row in rows}),
    )
    ids = {change[0]: change[1] for change in changes}
    bundle.changes = [list(change[1:]) for change in changes]
    bundle.facts = [
        Fact(id_, ids.get(change, ""), k, s, key, o, v, olds.get(n, [])) for n, id_, change, k, s, key, o, v in rows
    ]
    return bundle


def _unlabel(changes: Iterable[list[str]]) -> None:
    """A label may speak of other people. All that is read from it later is whether it was an undo."""
    for change in changes:
        change[2] = change[2][:6] if change[2].startswith(("Undid:", "Redid:")) else ""
