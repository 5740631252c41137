"""Tells a server who may see what, and reads what it offers to the reviewer who is logged in."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select, tuple_, union, update

from annotator.store import edition, local
from annotator.store.declaring.values import encode
from annotator.store.exchange import offers, selecting
from annotator.store.exchange.bundle import Portion
from annotator.store.exchange.offers import EVERYONE, Offer, Opening
from annotator.store.exchange.server import policies, rows, views
from annotator.store.exchange.server.standing import Standing
from annotator.store.exchange.server.tables import COLUMNS, OFFERS, fact, listing, login, offer, person, project
from annotator.store.expressions import one_of
from annotator.store.kinds import names_where
from annotator.store.reads import fields
from annotator.store.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class Publication:
    """What follows from a whole copy's facts. `listings` are by reviewer and name, and `entries` counts sightings."""

    opening: Opening
    hides_authors: bool
    masked: bool
    oldest_reader: str
    people: set[tuple[str, str, str]]
    offers: Mapping[str, list[Offer]]
    listings: Mapping[tuple[str, str], list[str]]
    entries: int


def prepare(connection: Connection, view: Viewpoint, opening: Opening) -> Publication:
    people = offers.present_ids(connection)
    listed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for own in policies.listings():
        for reviewer, id_ in connection.execute(own.rows().distinct()).all():
            listed[people[reviewer].id if reviewer in people else reviewer, own.name].add(id_)
    listed[EVERYONE, COLUMNS] = {str(encode(name)) for name in fields.columns_for_reviewers(connection)}
    if opening.round:
        hides_authors = offers.as_a_reviewer(connection, view, opening.round).hides_authors
    else:
        hides_authors = any(round_.hides_authors for round_ in view.rounds.values())
    return Publication(
        opening=opening,
        hides_authors=hides_authors,
        masked=local.get(connection, "masked", False),
        oldest_reader=local.get(connection, "oldest_reader"),
        people={(id_, named.id, named.name.replace("\0", "")) for id_, named in people.items()},
        offers=offers.by_reviewer(connection, view, opening),
        listings={key: sorted(ids) for key, ids in listed.items()},
        entries=sum(selecting.entries_by_source(connection).values()),
    )


def publish(server: Connection, now: Standing, publication: Publication) -> bool:
    """Writes only what differs, and returns whether anything did."""
    has_changed = _publish_people(server, publication.people) | _publish_offers(server, publication)
    needs_later = edition.is_later(publication.oldest_reader, than=now.oldest_reader)
    before = now.opening, now.hides_authors, now.masked
    if (
        has_changed
        or needs_later
        or before != (publication.opening, publication.hides_authors, now.masked or publication.masked)
    ):
        server.execute(
            update(project).values(
                round=publication.opening.round,
                to_everyone=publication.opening.to_everyone,
                hides_authors=publication.hides_authors,
                masked=now.masked or publication.masked,
                oldest_reader=publication.oldest_reader if needs_later else now.oldest_reader,
            )
        )
        return True
    return False


def announce(server: Connection, seen: int = 0) -> int:
    """Tells all copies that more than facts has changed. Returns the new number of the publication.

    A server that was restored goes on from the highest number that this copy has `seen`.
    """
    number = func.greatest(project.c.publication, seen) + 1
    raising = update(project).values(publication=number).returning(project.c.publication)
    return int(server.execute(raising).scalar_one())


def offered_portion(server: Connection, now: Standing) -> Portion:
    """What a file that is made for the reviewer would list, except when it was made and what it was lent."""
    offered = server.execute(select(views.my_offer).where(views.my_offer.c.read)).all()
    return {
        "made": "",
        "records": sorted(own.record for own in offered),
        "unasked": sorted(own.record for own in offered if not own.asked),
        "sourceless": sorted(own.record for own in offered if own.sourceless),
        "by_assignment": not now.opening.to_everyone,
        "short_ids": {own.record: own.short_id for own in offered if own.short_id},
    }


def offered_without_authors(server: Connection) -> set[str]:
    own = views.my_offer
    return set(server.scalars(select(own.c.record).where(own.c.read, ~own.c.named)).all())


def chairs(server: Connection) -> list[str]:
    return list(server.scalars(select(views.my_listing.c.id).where(views.my_listing.c.name == "chairs")).all())


def _publish_people(server: Connection, people: set[tuple[str, str, str]]) -> bool:
    there = set(map(tuple, server.execute(select(person)).all()))
    if gone := there - people:
        server.execute(delete(person).where(rows.is_any_of(person.c.id, (id_ for id_, *_ in gone))))
    rows.add(server, person, [dict(zip(person.c.keys(), own, strict=True)) for own in sorted(people - there)])
    return there != people


def _without_unearned(server: Connection, publication: Publication) -> Mapping[str, list[Offer]]:
    """Work keeps a paper on offer, and never brings it there: or a note on any paper's id would give its text.

    That does not go for work that came through a chair's copy, as from a file.
    """
    claims = {(id_, own.paper, own.record) for id_, every in publication.offers.items() for own in every if own.earned}
    if not claims:
        return publication.offers
    records, present = {record for *_, record in claims}, {id_: now for id_, now, _ in publication.people}
    offered = select(offer.c.reviewer, offer.c.record).where(offer.c.read, rows.is_any_of(offer.c.record, records))
    brought = select(fact.c.owner, fact.c.subject).where(
        rows.is_any_of(fact.c.subject, records),
        one_of(fact.c.kind, names_where(lambda kind: kind.owned and kind.is_work)),
        fact.c.value.is_not(None),
        fact.c.login.not_in(select(login.c.name).where(~login.c.is_chair)),
    )
    grounds = {(present.get(id_, id_), record) for id_, record in server.execute(union(offered, brought)).all()}
    kept = {
        (id_, paper) for id_, paper, record in claims if not grounds.isdisjoint({(id_, record), (EVERYONE, record)})
    }
    return {
        id_: [Offer(own.record, own.paper) if own.earned and (id_, own.paper) not in kept else own for own in every]
        for id_, every in publication.offers.items()
    }


def _publish_offers(server: Connection, publication: Publication) -> bool:
    offered = _without_unearned(server, publication)
    digests = {key: _digest(ids) for key, ids in publication.listings.items()}
    digests |= {(reviewer, OFFERS): _digest(own) for reviewer, own in offered.items() if own}
    # A record may have gained a sighting, and one of somebody's ids may have been merged into another's.
    merged = sorted((id_, present) for id_, present, _ in publication.people if id_ != present)
    digests[EVERYONE, "library"] = _digest([publication.entries, merged])
    stored = server.execute(select(*listing.c["reviewer", "name", "digest"])).all()
    there = {(reviewer, name): digest for reviewer, name, digest in stored}
    changed = {key for key in there.keys() | digests.keys() if there.get(key) != digests.get(key)}
    if not changed:
        return False
    reviewers = sorted(reviewer for reviewer, name in changed if name == OFFERS)
    server.execute(delete(listing).where(tuple_(*listing.primary_key).in_(sorted(changed & there.keys()))))
    server.execute(delete(offer).where(rows.is_any_of(offer.c.reviewer, reviewers)))
    renewed = [
        {"reviewer": key[0], "name": key[1], "digest": digests[key], "ids": publication.listings.get(key, [])}
        for key in sorted(changed & digests.keys())
    ]
    rows.add(server, listing, renewed)
    rows.add(
        server,
        offer,
        [{"reviewer": id_, **own._asdict()} for id_ in reviewers for own in offered.get(id_, ())],
    )
    return True


def _digest(values: Iterable[object]) -> str:
    return hashlib.sha256(str(encode(values)).encode()).hexdigest()[:32]
