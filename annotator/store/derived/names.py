"""Derives what tags, reviewers, rounds, saved searches and sources are called."""

import json
from typing import Any

from annotator.core.ids import fold_name
from annotator.store import local
from annotator.store.derived.tables import State
from annotator.store.kinds import NAMED, Kind
from annotator.store.sql import Sql


def refresh_names(sql: Sql) -> list[str]:
    """Returns the ids that were merged, unmerged or moved in the order of rounds."""
    rows = []
    for kind in sorted(NAMED):
        named = _latest(sql, kind, "name")
        ranks = _latest(sql, kind, "rank")
        groups: dict[str, list[str]] = {}
        for id_, (name, _) in sorted(named.items()):
            groups.setdefault(fold_name(name), []).append(id_)
        for folded, ids in groups.items():
            listed = [named[id_][0] for id_ in ids if named[id_][1]]
            shared = {"kind": kind, "same_as": ids[0], "name": (listed or named[ids[0]])[0], "folded": folded}
            rows += [{**shared, "id": i, "listed": bool(listed), "rank": ranks.get(i, (0,))[0]} for i in ids]
    before = {row.id: (row.same_as, row.rank) for row in sql.rows("SELECT id, same_as, rank FROM name")}
    local.renew(sql, "names")
    sql.run("DELETE FROM name")
    sql.many("INSERT INTO name VALUES (:id, :kind, :same_as, :name, :folded, :listed, :rank)", rows)
    for index in ("tag_stems", "tag_words"):
        sql.run(f"DELETE FROM {index}")
        sql.run(f"INSERT INTO {index} SELECT searchable(name), id FROM name WHERE kind = 'tag' AND id = same_as")
    return [row["id"] for row in rows if before.get(row["id"], (row["id"], 0)) != (row["same_as"], row["rank"])]


def refresh_sources(sql: Sql) -> None:
    trashed = _latest(sql, Kind.SOURCE, "trash")
    rows = []
    for id_, (value, stands) in _latest(sql, Kind.SOURCE, "import").items():
        state = State.TRASH if trashed.get(id_, (None, False))[1] else State.LIBRARY
        rows.append(
            {"id": id_, "name": value["name"], "rank": value["rank"], "state": state if stands else State.ABSENT}
        )
    sql.run("DELETE FROM source_state")
    sql.many("INSERT INTO source_state SELECT n, :name, :rank, :state FROM source WHERE id = :id", rows)


def _latest(sql: Sql, kind: Kind, key: str) -> dict[str, tuple[Any, bool]]:
    """For each subject its value, and whether that still stands.

    A deleted value is remembered, because other people's work may still refer to its subject.
    Of values in conflict the least is used, so that every copy picks the same.
    """
    rows = sql.rows(
        """SELECT subject, min(value) IS NOT NULL, coalesce(min(value), (
            SELECT f.value FROM fact f INDEXED BY fact_subject
            WHERE f.subject = h.subject AND f.kind = :kind AND f.key = :key AND f.value IS NOT NULL
            ORDER BY f.n IN (SELECT r.old FROM head d JOIN replaces r ON r.new = d.fact
                WHERE d.kind = :kind AND d.subject = f.subject AND d.key = :key) DESC, f.value))
        FROM head h WHERE kind = :kind AND key = :key GROUP BY subject""",
        kind=kind,
        key=key,
    )
    return {subject: (json.loads(value), bool(stands)) for subject, stands, value in rows if value is not None}
