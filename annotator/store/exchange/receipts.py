"""Undoing a receive. It is local: facts that took the sender's work back would erase it at the next exchange."""

import base64

from annotator.core.changes import Changed
from annotator.store import facts, local
from annotator.store.derived import refreshing
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import unpacked
from annotator.store.exchange.merging import Merge
from annotator.store.sql import Sql, array

_BROUGHT = "n BETWEEN :first AND :last"
_GONE = "(SELECT value FROM json_each(:gone))"
# What later work rests on stays: the names and sources that it refers to, and all that it replaces.
_REMOVABLE = f"""WITH RECURSIVE later AS MATERIALIZED (SELECT n, subject, key, owner FROM fact WHERE n > :last),
    needed(id) AS MATERIALIZED (
        SELECT owner FROM later UNION SELECT subject FROM later
        UNION SELECT substr(key, 1, instr(key || ' ', ' ') - 1) FROM later
        UNION SELECT substr(key, instr(key, ' ') + 1) FROM later
        UNION SELECT source.id FROM later CROSS JOIN member m ON m.id = later.subject
            CROSS JOIN sighting s ON s.record = m.record CROSS JOIN source ON source.n = s.source),
    kept(n) AS (
        SELECT n FROM later
        UNION SELECT n FROM fact WHERE {_BROUGHT} AND kind IN ('reviewer', 'round', 'tag', 'source')
            AND subject IN needed AND NOT EXISTS (SELECT 1 FROM fact f WHERE f.subject = fact.subject AND f.n < :first)
        UNION SELECT r.old FROM kept CROSS JOIN replaces r ON r.new = kept.n)
    SELECT n FROM fact WHERE {_BROUGHT} AND n NOT IN kept"""


def keep(sql: Sql, change: int, base: int) -> None:
    """Notes that the facts after `base` came with this change."""
    local.put(sql, f"receipt {change}", {"first": base + 1, "last": sql.value("SELECT coalesce(max(n), 0) FROM fact")})


def reverse(sql: Sql, reviewer: str, change: int, label: str) -> Changed | None:
    """Removes what a receive first brought, or brings it back. None if the change was no receive."""
    if (receipt := local.get(sql, f"receipt {change}")) is None:
        return None
    local.forget(sql, f"receipt {change}")
    if "bundle" in receipt:
        merge = Merge(sql)
        merge.add(unpacked(base64.b64decode(receipt["bundle"])))
        if changed := merge.finish(reviewer, label):
            keep(sql, changed.change, merge.base)
        return changed
    gone = array(sql.column(_REMOVABLE, **receipt))
    slots = f"(kind, subject, key, owner) IN (SELECT kind, subject, key, owner FROM fact WHERE n IN {_GONE})"
    removed = selecting.with_facts(sql, selecting.started(sql), f"n <= :last AND {slots}", gone=gone, **receipt)
    kinds = _remove(sql, gone)
    changed = Changed(label, kinds, reshaped=True, change=facts.begin(sql, reviewer, label))
    local.put(sql, f"receipt {changed.change}", {"bundle": base64.b64encode(removed.packed()).decode()})
    local.forget(sql, "exchanged")  # it counts on the numbers of facts, and some will be used again
    return changed


def _remove(sql: Sql, gone: str) -> frozenset[str]:
    sql.run("DELETE FROM intent")
    sql.run(
        f"""INSERT INTO intent (kind, subject, key, owner)
        SELECT DISTINCT kind, subject, key, owner FROM fact WHERE n IN {_GONE}""",
        gone=gone,
    )
    sql.run(f"DELETE FROM replaces WHERE new IN {_GONE}", gone=gone)
    sql.run(f"DELETE FROM fact WHERE n IN {_GONE}", gone=gone)
    kinds = frozenset(sql.column("SELECT DISTINCT kind FROM intent"))
    refreshing.refresh_slots(sql, kinds)
    return kinds
