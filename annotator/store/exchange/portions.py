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
from annotator.store.reads import short_ids
from annotator.store.tables.derived import member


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
        "short_ids": short_ids.of_records(connection, record_ids),
    }


def follow(connection: Connection, bundles: Iterable[Bundle]) -> set[int]:
    """Takes in the portions of bundles that were added. Returns the records whose papers must be derived again."""
    arriving = [bundle for bundle in bundles if bundle.reviewer]
    kept = state(connection)["portions"] if arriving else None
    if kept is None:
        return set()
    once_theirs = _records_in(kept)
    for bundle in arriving:
        for round_id, portion in (bundle.portions or _unlisted(bundle.round, bundle.record_ids)).items():
            once_theirs.update(portion["records"])
            kept[round_id] = _later(portion, kept.get(round_id, portion))
    return _keep(connection, kept, once_theirs)


def state(connection: Connection) -> dict[str, Any]:
    """What `restore` needs. Only a reviewer's copy has portions."""
    if not local.get(connection, "for"):
        return {"portions": None}
    live = select(member.c.id).where(member.c.live)
    kept = local.get(connection, "portions")
    return {"portions": kept or _unlisted(local.get(connection, "round", ""), connection.scalars(live).all())}


def restore(connection: Connection, earlier: Mapping[str, Any]) -> set[int]:
    """Goes back to a `state`, and withdraws what came since. Returns the records whose papers must be derived again."""
    return _keep(connection, earlier["portions"], set()) if earlier["portions"] else set()


def _keep(connection: Connection, kept: Mapping[str, Portion], once_theirs: set[str]) -> set[int]:
    before, withdrawn_before = local.get(connection, "portions", {}), local.get(connection, "withdrawn", [])
    once_theirs = once_theirs.union(withdrawn_before, _records_in(before))
    withdrawn = sorted(once_theirs - _records_in(kept))
    spared = {
        round_id: sorted(once_theirs.difference(portion["records"]).union(portion["unasked"]))
        for round_id, portion in kept.items()
    }
    for key, value in {"portions": kept, "withdrawn": withdrawn, "spared": spared}.items():
        local.put(connection, key, value)
    is_alike = (_timeless(before), withdrawn_before) == (_timeless(kept), withdrawn)
    return set() if is_alike else set(connection.scalars(select(member.c.record)).all())


def _records_in(kept: Mapping[str, Portion]) -> set[str]:
    return {id_ for portion in kept.values() for id_ in portion["records"]}


def _timeless(kept: Mapping[str, Portion]) -> list[tuple[str, Portion]]:
    """Their order counts, since the latest gives the short numbers and says what is lent."""
    in_order = sorted(kept.items(), key=lambda item: (item[1]["made"], item[0]))
    return [(round_id, portion | {"made": ""}) for round_id, portion in in_order]


def _unlisted(round_id: str, record_ids: Iterable[str]) -> dict[str, Portion]:
    """A file of version 0.1.0 lists no portion. It is older than any that does."""
    return {
        round_id: {"made": "", "records": sorted(record_ids), "unasked": [], "sourceless": [], "by_assignment": None}
    }


def _later(one: Portion, other: Portion) -> Portion:
    if one["made"] == other["made"]:
        return one | {"records": sorted({*one["records"], *other["records"]})}
    return max(one, other, key=lambda portion: portion["made"])
