"""Brings the derived tables up to date with one change, touching only what it touched."""

from annotator.store import local
from annotator.store.derived import annotations, names, papers
from annotator.store.kinds import LINKS, NAMED, WORK, Kind
from annotator.store.sql import Sql, array

_WRITTEN = "FROM fact f CROSS JOIN member m ON m.id = f.subject WHERE f.change = :change"


def refresh(sql: Sql, change: int, kinds: frozenset[str]) -> bool:
    """Returns whether papers came, went, merged or were corrected."""
    _advance_heads(sql, change)
    sql.run("DELETE FROM stale")
    sql.run("DELETE FROM moved")
    renamed = names.refresh_names(sql) if kinds & NAMED else []
    edited = _find_moved(sql, change, kinds)
    reshaped = bool(sql.value("SELECT 1 FROM moved LIMIT 1"))
    if reshaped:
        if kinds & LINKS:
            papers.refresh_links(sql)
        papers.refresh_papers(sql, edited)
        local.renew(sql, "shape")
    sql.run(f"INSERT OR IGNORE INTO stale SELECT m.paper {_WRITTEN}", change=change)
    if renamed:
        sql.run(
            """INSERT OR IGNORE INTO stale SELECT m.paper FROM head h CROSS JOIN member m ON m.id = h.subject
            WHERE EXISTS (SELECT 1 FROM json_each(:ids) j WHERE h.owner = j.value OR instr(h.key, j.value))""",
            ids=array(renamed),
        )
    annotations.refresh_annotations(sql, annotations.KINDS if reshaped or renamed else kinds)
    return reshaped


def _advance_heads(sql: Sql, change: int) -> None:
    sql.run(
        """DELETE FROM head WHERE (kind, subject, key, owner, fact) IN (
            SELECT f.kind, f.subject, f.key, f.owner, r.old FROM fact f CROSS JOIN replaces r ON r.new = f.n
            WHERE f.change = :change)""",
        change=change,
    )
    sql.run(
        "INSERT INTO head SELECT kind, subject, key, owner, n, value FROM fact WHERE change = :change", change=change
    )


def _find_moved(sql: Sql, change: int, kinds: frozenset[str]) -> list[int]:
    """Fills `moved` with the records whose paper may differ now; returns those with new links or corrections."""
    add = "INSERT OR IGNORE INTO moved"
    if kinds & {*LINKS, Kind.CORRECTION, Kind.PREFERENCE}:
        sql.run(
            f"{add} SELECT m.record {_WRITTEN} AND f.kind IN ('match', 'link', 'correction', 'preference')",
            change=change,
        )
        sql.run(
            f"""{add} SELECT m.record FROM fact f CROSS JOIN member m ON m.id = f.key
            WHERE f.change = :change AND +f.kind IN ('match', 'link')""",
            change=change,
        )
    edited = sql.column("SELECT record FROM moved")
    if Kind.SOURCE in kinds:
        names.refresh_sources(sql)
        sql.run(
            f"""{add} SELECT record FROM sighting WHERE source IN (
                SELECT s.n FROM fact f CROSS JOIN source s ON s.id = f.subject WHERE f.change = :change)""",
            change=change,
        )
    if Kind.TRASH in kinds:
        sql.run(f"{add} SELECT m.record {_WRITTEN}", change=change)
    elif kinds & WORK:
        sql.run(f"{add} SELECT m.record {_WRITTEN} AND NOT m.sourced", change=change)
    return edited
