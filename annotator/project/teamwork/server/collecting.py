"""Reads from a server what a copy lacks: all of it for a chair, and for a reviewer what their file would hold."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from annotator.project.remote.sessions import Session
from annotator.project.teamwork.server.position import Position
from annotator.store import local
from annotator.store.connections import Connection
from annotator.store.declaring.sharing import Writer
from annotator.store.exchange import selecting
from annotator.store.exchange.bundle import Bundle, Portion
from annotator.store.exchange.server import facts, library, publishing, sifting
from annotator.store.exchange.server.facts import Row
from annotator.store.exchange.server.sifting import SetAside
from annotator.store.kinds import names_where
from annotator.store.reads import authority

# With one of these a reviewer changes what they are offered, and no chair need have published anything.
_BARRING = frozenset(names_where(lambda kind: kind.writer is Writer.NAMED_REVIEWER))


@dataclass(slots=True)
class Collected:
    """The `bundle` has no facts until it is `completed`. `ids` are those of facts that the server is known to have.

    `writers` has the id of the reviewer behind each login that is no chair's.
    """

    bundle: Bundle
    ids: set[str]
    rows: list[Row]
    writers: dict[str, str] = field(default_factory=dict)
    set_aside: list[SetAside] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.bundle.sightings or self.bundle.portions)

    def completed(self, connection: Connection) -> Bundle:
        doubted = (
            {row.login for row in self.rows} if self.bundle.reviewer else self.writers
        )  # they cannot tell a chair's
        self.set_aside = sifting.sift(connection, self.bundle, self.rows, doubted=doubted)
        return self.bundle


def collect(session: Session, connection: Connection, position: Position) -> Collected:
    return (_for_chair if session.now.is_chair else _for_reviewer)(session, connection, position)


def _for_chair(session: Session, connection: Connection, position: Position) -> Collected:
    server, now = session.server, session.now
    bundle = Bundle(now.project, now.oldest_reader, masked=now.masked)
    if position.era != now.era or position.publication != now.publication:
        here = selecting.entries_by_source(connection)
        lacking = [id_ for id_, entries in library.entries_by_source(server).items() if entries > here.get(id_, 0)]
        library.fill(server, bundle, library.whole_sightings(server, lacking))
    new = None
    if position.era == now.era:
        new = facts.new_kinds(server, position.cursor, now.cursor, but=position.own_transaction)
    ids, rows = _facts(session, connection, new)
    return Collected(bundle, ids, rows, facts.writers(server) if rows else {})


def _for_reviewer(session: Session, connection: Connection, position: Position) -> Collected:
    """Whoever gains a paper gains its older rows too, so a change to their share has everything compared."""
    server, now = session.server, session.now
    bundle = Bundle(now.project, now.oldest_reader, reviewer=local.get(connection, "for"), round=now.opening.round)
    kept: dict[str, Portion] = local.get(connection, "portions", {})
    latest = max(kept.values(), key=lambda own: own["made"], default=None)
    portion = kept.get(bundle.round)
    is_same_share = (position.era, position.share) == (now.era, now.share) and portion is latest
    new = facts.new_kinds(server, position.cursor, now.cursor) if is_same_share else None
    if portion is None or new is None or not _BARRING.isdisjoint(new.values()):
        portion, new = _with_what_stays(connection, now.ids, publishing.offered_portion(server, now), portion), None
        known = selecting.known_sightings(connection)
        hidden = publishing.offered_without_authors(server)
        bundle.masked = now.hides_authors or now.masked or bool(hidden)
        nameless = selecting.records_without_authors(connection) - hidden if local.get(connection, "masked") else ()
        offered = library.offered_sightings(server)
        library.fill(
            server, bundle, [own for own in offered if (*own[:2], *own[3:]) not in known or own[2] in nameless]
        )
    ids, rows = _facts(session, connection, new)
    lent = facts.lent_to_you(server, {*now.ids, *publishing.chairs(server)})
    here = selecting.numbers_of(connection, [row.fact.id for row in lent])
    rows += [row for row in lent if row.fact.id not in here]
    portion = portion | {"lent": sorted(row.fact.id for row in lent)}
    if rows or bundle.sightings or latest is None or latest is not kept.get(bundle.round) or _differ(portion, latest):
        bundle.portions = {bundle.round: portion | {"made": _later_than(latest)}}
    return Collected(bundle, ids, rows)


def _facts(session: Session, connection: Connection, new: Collection[str] | None) -> tuple[set[str], list[Row]]:
    """The ids of the `new` facts, or without those of all, and the slots of those that are not here."""
    server, is_chair = session.server, session.now.is_chair
    if new is None and not selecting.has_facts(connection):
        rows = facts.every_readable(server, is_chair=is_chair)
        return {row.fact.id for row in rows}, rows
    ids = facts.readable_ids(server, is_chair=is_chair) if new is None else set(new)
    return ids, facts.slots_of(server, ids - selecting.numbers_of(connection, ids).keys())


def _with_what_stays(
    connection: Connection, ids: Collection[str], offered: Portion, earlier: Portion | None
) -> Portion:
    """A paper keeps its short number once it is withdrawn, since work may keep it in the copy.

    One with which its reviewer has just declared a conflict of interest stays listed, or they could not take that back.
    """
    if earlier is None:
        return offered
    declared = authority.records_of_own_conflicts(connection, ids).intersection(earlier["records"])
    staying, used = declared.difference(offered["records"]), set(offered["short_ids"].values())
    numbers = {id_: text for id_, text in earlier.get("short_ids", {}).items() if text not in used}
    return offered | {
        "records": sorted({*offered["records"], *staying}),
        "unasked": sorted({*offered["unasked"], *staying}),
        "short_ids": numbers | offered["short_ids"],
    }


def _differ(one: Portion, other: Portion) -> bool:
    return one | {"made": ""} != other | {"made": ""}


def _later_than(latest: Portion | None) -> str:
    """What the server offers now outdates any file, whatever the clock of its sender said."""
    now = datetime.now(UTC)
    if latest and latest["made"] >= now.isoformat(timespec="microseconds"):
        now = datetime.fromisoformat(latest["made"]) + timedelta(microseconds=1)
    return now.isoformat(timespec="microseconds")
