"""Makes every derived table anew from the records and facts."""

from annotator.core.progress import Progress, silent
from annotator.store import local, records
from annotator.store.derived import annotations, names, papers, tables
from annotator.store.sql import Sql

_BATCH = 1000


def rebuild(sql: Sql, progress: Progress = silent) -> None:
    """Runs inside the caller's write transaction."""
    _recreate(sql)
    sql.run(
        """INSERT INTO head SELECT kind, subject, key, owner, n, value FROM fact
        WHERE n NOT IN (SELECT old FROM replaces)"""
    )
    names.refresh_names(sql)
    names.refresh_sources(sql)
    numbers = sql.column("SELECT n FROM record ORDER BY n")
    for start in range(0, len(numbers), _BATCH):
        progress("Rebuilding", start / len(numbers))
        papers.add_records(sql, records.load(sql, numbers[start : start + _BATCH]))
    sql.run("DELETE FROM stale")
    sql.run("INSERT OR IGNORE INTO moved SELECT record FROM member")
    papers.refresh_links(sql)
    corrected = sql.column("SELECT m.record FROM head h JOIN member m ON m.id = h.subject WHERE h.kind = 'correction'")
    papers.refresh_papers(sql, corrected)
    annotations.refresh_annotations(sql, annotations.KINDS)
    local.renew(sql, "shape")
    local.put(sql, "derived", tables.VERSION)


def _recreate(sql: Sql) -> None:
    for name in [*tables.TABLES, *tables.TEXT_INDEXES]:
        sql.run(f"DROP TABLE IF EXISTS main.{name}")
    for name, columns in tables.TABLES.items():
        sql.run(f"CREATE TABLE {name} {columns}")
    for name, columns in tables.INDEXES.items():
        sql.run(f"CREATE INDEX {name} ON {columns}")
    for name, columns in tables.TEXT_INDEXES.items():
        sql.run(f"CREATE VIRTUAL TABLE {name} USING fts5({columns})")
    # With fewer and larger segments, indexing a large import takes a third less time.
    for name in ("paper_stems", "paper_words"):
        sql.run(
            f"INSERT INTO {name} ({name}, rank) VALUES ('hashsize', 64 << 20), ('automerge', 16), ('crisismerge', 32)"
        )
