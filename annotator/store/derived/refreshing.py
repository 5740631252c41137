"""Brings the derived tables up to date with some facts, touching only what they touched."""

from collections.abc import Collection

from annotator.store import local
from annotator.store.derived import annotations, names, papers
from annotator.store.kinds import LINKS, NAMED, WORK, Kind
from annotator.store.sql import Sql, array

_SHAPING = "IN ('match', 'link', 'correction', 'preference')"
_ADD = "INSERT OR IGNORE INTO moved"


def refresh(sql: Sql, base: int, kinds: frozenset[str], placed: Collection[int] = ()) -> bool:
    """For the facts after number `base`, and the records that were `placed` in a source by another copy.

    Returns whether papers came, went, merged or were corrected.
    """
    sql.run(
        """DELETE FROM head WHERE (kind, subject, key, owner, fact) IN (
            SELECT f.kind, f.subject, f.key, f.owner, r.old FROM fact f CROSS JOIN replaces r ON r.new = f.n
            WHERE f.n > :base)""",
        base=base,
    )
    sql.run(
        """INSERT INTO head SELECT kind, subject, key, owner, n, value FROM fact
        WHERE n > :base AND n NOT IN (SELECT old FROM replaces WHERE new > :base)""",
        base=base,
    )
    return _follow(sql, "(SELECT * FROM fact NOT INDEXED WHERE n > :base)", base, kinds, placed)


def refresh_slots(sql: Sql, kinds: frozenset[str]) -> None:
    """For the slots in `intent`, from which facts were removed."""
    sql.run("DELETE FROM head WHERE (kind, subject, key, owner) IN (SELECT kind, subject, key, owner FROM intent)")
    sql.run(
        """INSERT INTO head SELECT f.kind, f.subject, f.key, f.owner, f.n, f.value FROM intent i
        CROSS JOIN fact f INDEXED BY fact_subject USING (subject, kind, key, owner)
        WHERE NOT EXISTS (SELECT 1 FROM replaces WHERE old = f.n)"""
    )
    _follow(sql, "intent", 0, kinds, ())


def _follow(sql: Sql, slots: str, base: int, kinds: frozenset[str], placed: Collection[int]) -> bool:
    sql.run("DELETE FROM stale")
    sql.run("DELETE FROM moved")
    mark_stale = f"INSERT OR IGNORE INTO stale SELECT m.paper FROM {slots} f CROSS JOIN member m ON m.id = f.subject"
    sql.run(mark_stale, base=base)
    renamed = names.refresh_names(sql) if kinds & NAMED else []
    edited = _find_moved(sql, slots, base, kinds, placed)
    reshaped = bool(moved := sql.value("SELECT count(*) FROM moved"))
    if reshaped:
        sql.expect(moved)
        sql.run("DELETE FROM stale")
        if kinds & LINKS or placed:
            papers.refresh_links(sql)
        papers.refresh_papers(sql, edited)
        local.renew(sql, "shape")
        sql.run(mark_stale, base=base)
    if renamed:
        sql.run(
            """INSERT OR IGNORE INTO stale SELECT m.paper FROM head h CROSS JOIN member m ON m.id = h.subject
            WHERE EXISTS (SELECT 1 FROM json_each(:ids) j WHERE h.owner = j.value OR instr(h.key, j.value))""",
            ids=array(renamed),
        )
    annotations.refresh_annotations(sql, annotations.KINDS if reshaped or renamed else kinds)
    return reshaped


def _find_moved(sql: Sql, slots: str, base: int, kinds: frozenset[str], placed: Collection[int]) -> list[int]:
    """Fills `moved` with the records whose paper may differ now; returns those with new links or corrections."""
    subjects = f"{_ADD} SELECT m.record FROM {slots} f CROSS JOIN member m ON m.id = f.subject"
    if kinds & {*LINKS, Kind.CORRECTION, Kind.PREFERENCE}:
        sql.run(f"{subjects} WHERE +f.kind {_SHAPING}", base=base)
        sql.run(
            f"""{_ADD} SELECT m.record FROM {slots} f CROSS JOIN member m ON m.id = f.key
            WHERE +f.kind IN ('match', 'link')""",
            base=base,
        )
    if placed:  # facts about a record may have come before it
        sql.run(
            f"""WITH new AS MATERIALIZED (SELECT id FROM member WHERE record IN (SELECT value FROM json_each(:placed)))
            {_ADD} SELECT m.record FROM head h CROSS JOIN member m ON m.id = h.subject
            WHERE h.kind {_SHAPING} AND (+h.subject IN new OR +h.key IN new)""",
            placed=array(placed),
        )
    edited = sql.column("SELECT record FROM moved")
    if Kind.SOURCE in kinds or placed:
        names.refresh_sources(sql)
        sql.run(
            f"""{_ADD} SELECT record FROM sighting WHERE source IN (
                SELECT s.n FROM {slots} f CROSS JOIN source s ON s.id = f.subject)
            UNION SELECT value FROM json_each(:placed)""",
            base=base,
            placed=array(placed),
        )
    if Kind.TRASH in kinds:
        sql.run(subjects, base=base)
    elif kinds & WORK and sql.value("SELECT 1 FROM stale CROSS JOIN member USING (paper) WHERE NOT sourced LIMIT 1"):
        sql.run(f"{subjects} WHERE NOT m.sourced", base=base)
    return edited
