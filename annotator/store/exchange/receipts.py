"""Undoing a receive. It is local: facts that took the sender's work back would erase it at the next exchange."""

import base64
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, insert, select, text

from annotator.core.changes import Changed
from annotator.store import facts, local
from annotator.store.declaring.kind import About
from annotator.store.derived import refreshing
from annotator.store.exchange import portions, positions, selecting
from annotator.store.exchange.bundle import unpack
from annotator.store.exchange.merging import Merge, note_exchange
from annotator.store.expressions import among
from annotator.store.kinds import names_where
from annotator.store.tables.lasting import fact, replaces
from annotator.store.tables.scratch import intent

# What later work rests on stays: the names and sources that it refers to, and all that it replaces.
_REMOVABLE = text(
    """WITH RECURSIVE later AS MATERIALIZED (SELECT n, subject, key, owner FROM fact WHERE n > :last),
    needed(id) AS MATERIALIZED (
        SELECT owner FROM later UNION SELECT subject FROM later
        UNION SELECT substr(key, 1, instr(key || ' ', ' ') - 1) FROM later
        UNION SELECT substr(key, instr(key, ' ') + 1) FROM later
        UNION SELECT source.id FROM later CROSS JOIN member m ON m.id = later.subject
            CROSS JOIN sighting s ON s.record = m.record CROSS JOIN source ON source.n = s.source),
    kept(n) AS (
        SELECT n FROM later
        UNION SELECT n FROM fact WHERE n BETWEEN :first AND :last AND kind IN :naming_kinds
            AND subject IN needed AND NOT EXISTS (SELECT 1 FROM fact f WHERE f.subject = fact.subject AND f.n < :first)
        UNION SELECT r.old FROM kept CROSS JOIN replaces r ON r.new = kept.n)
    SELECT n FROM fact WHERE n BETWEEN :first AND :last AND n NOT IN kept"""
).bindparams(
    bindparam("naming_kinds", names_where(lambda kind: kind.about in (About.NAME, About.SOURCE)), expanding=True)
)


def keep(connection: Connection, change: int, base: int, portions_before: Mapping[str, Any]) -> None:
    """Notes that the facts after `base` came with this change."""
    receipt = {"first": base + 1, "last": facts.last_fact(connection), **portions_before}
    local.put(connection, f"receipt {change}", receipt)


def reverse(connection: Connection, reviewer: str, change: int, label: str) -> Changed | None:
    """Removes what a receive first brought, or brings it back. Returns None if the change was no receive."""
    receipt = local.get(connection, f"receipt {change}")
    if receipt is None:
        return None
    local.forget(connection, f"receipt {change}")
    portions_before = portions.state(connection)
    moved = portions.restore(connection, receipt) if "portions" in receipt else set()
    if "bundle" in receipt:
        merge = Merge(connection)
        merge.placed |= moved
        merge.add(replace(unpack(base64.b64decode(receipt["bundle"])), reviewer=""))
        if changed := merge.finish(reviewer, label):
            keep(connection, changed.change, merge.base, portions_before)
        return changed
    numbers = connection.scalars(_REMOVABLE, {"first": receipt["first"], "last": receipt["last"]}).all()
    removed = selecting.empty_bundle(connection)
    selecting.add_facts(connection, removed, and_(fact.c.n <= receipt["last"], selecting.is_in_slot_of(numbers)))
    changed = note_exchange(connection, reviewer, label, _remove(connection, numbers, moved))
    packed = base64.b64encode(removed.pack()).decode()
    local.put(connection, f"receipt {changed.change}", {"bundle": packed, **portions_before})
    positions.reset(connection)  # the folder may have what was removed, in files that count as read
    return changed


def _remove(connection: Connection, numbers: Sequence[int], moved: Collection[int]) -> frozenset[str]:
    """Deletes these facts, and returns their kinds."""
    slots = select(fact.c.kind, fact.c.subject, fact.c.key, fact.c.owner).distinct().where(among(fact.c.n, numbers))
    connection.execute(delete(intent))
    connection.execute(insert(intent).from_select(["kind", "subject", "key", "owner"], slots))
    facts.retire_numbers(connection)
    connection.execute(delete(replaces).where(among(replaces.c.new, numbers)))
    connection.execute(delete(fact).where(among(fact.c.n, numbers)))
    kinds = frozenset(connection.scalars(select(intent.c.kind).distinct()).all())
    refreshing.refresh_slots(connection, kinds, moved)
    return kinds
