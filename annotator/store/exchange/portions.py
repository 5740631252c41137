"""Which records of a reviewer's copy are still theirs.

Merging only adds, so it cannot tell a copy that a paper was taken from its reviewer, decided, or lost its source.
Each file therefore lists its *portion*: the records that it was made with. A copy keeps the latest portion of each
round, and a record that was in an earlier one and is in none now is *withdrawn*: only work keeps it in the library.
One that is there for another round's sake, or for that of work, is *spared*: it is not in the round's queue.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, not_, select

from annotator.store import local
from annotator.store.exchange.bundle import Bundle, Portion
from annotator.store.expressions import among
from annotator.store.tables.derived import member

_KEYS = ("portions", "withdrawn", "spared")


def made_now(
    connection: Connection, record_ids: Collection[str], asked: Iterable[str], *, by_assignment: bool
) -> Portion:
    """A wrong clock can at worst make a paper stay or go one file later; it cannot touch anybody's work."""
    sourceless = select(member.c.id).where(among(member.c.id, record_ids), member.c.live, not_(member.c.sourced))
    return {
        "made": datetime.now(UTC).isoformat(timespec="microseconds"),
        "records": sorted(record_ids),
        "unasked": sorted(set(record_ids).difference(asked)),
        "sourceless": sorted(connection.scalars(sourceless).all()),
        "by_assignment": by_assignment,
    }


def follow(connection: Connection, bundles: Iterable[Bundle]) -> set[int]:
    """Takes in the portions of bundles that were added. Returns the records whose papers must be derived again."""
    arriving = [bundle for bundle in bundles if bundle.reviewer]
    if not (arriving and local.get(connection, "for")):
        return set()
    kept: dict[str, Portion] = local.get(connection, "portions") or _unlisted(
        local.get(connection, "round", ""), connection.scalars(select(member.c.id).where(member.c.live)).all()
    )
    once_theirs = set(local.get(connection, "withdrawn", [])).union(*(own["records"] for own in kept.values()))
    for bundle in arriving:
        for round_id, portion in (bundle.portions or _unlisted(bundle.round, bundle.record_ids)).items():
            once_theirs.update(portion["records"])
            kept[round_id] = _later(portion, kept.get(round_id, portion))
    withdrawn = once_theirs.difference(*(portion["records"] for portion in kept.values()))
    spared = {
        round_id: sorted(once_theirs.difference(portion["records"]).union(portion["unasked"]))
        for round_id, portion in kept.items()
    }
    return restore(connection, {"portions": kept, "withdrawn": sorted(withdrawn), "spared": spared})


def state(connection: Connection) -> dict[str, Any]:
    return {key: local.get(connection, key) for key in _KEYS}


def restore(connection: Connection, earlier: Mapping[str, Any]) -> set[int]:
    """Puts back what `state` gave. Returns the records whose papers must be derived again."""
    is_alike = _bearing(state(connection)) == _bearing(earlier)
    for key in _KEYS:
        if earlier[key] is None:
            local.forget(connection, key)
        else:
            local.put(connection, key, earlier[key])
    return set() if is_alike else set(connection.scalars(select(member.c.record)).all())


def _bearing(kept: Mapping[str, Any]) -> list[object]:
    """The part of a `state` on which the lists of papers depend."""
    told = {round_id: (own["by_assignment"], own["sourceless"]) for round_id, own in (kept["portions"] or {}).items()}
    return [kept["withdrawn"] or [], kept["spared"] or {}, told]


def _unlisted(round_id: str, record_ids: Iterable[str]) -> dict[str, Portion]:
    """A file of version 0.1.0 lists no portion. It is older than any that does."""
    return {
        round_id: {"made": "", "records": sorted(record_ids), "unasked": [], "sourceless": [], "by_assignment": None}
    }


def _later(one: Portion, other: Portion) -> Portion:
    if one["made"] == other["made"]:
        return one | {"records": sorted({*one["records"], *other["records"]})}
    return max(one, other, key=lambda portion: portion["made"])
