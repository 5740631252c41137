"""Derives which records make up each paper, and where the paper is."""

from collections.abc import Iterable
from functools import cache

from sqlalchemy import (
    Connection,
    Insert,
    Update,
    and_,
    bindparam,
    case,
    delete,
    func,
    not_,
    or_,
    select,
    text,
    true,
    update,
)

from annotator.core.duplicates.clusters import Link, clusters
from annotator.store.clauses import ABSENT, LIBRARY, TRASH, with_shown_sightings
from annotator.store.declaring.kind import Kind
from annotator.store.derived import shown_fields
from annotator.store.expressions import (
    CrossJoin,
    Rows,
    Value,
    among,
    constant,
    each,
    insert_from,
    json_list,
    json_part,
    one_of,
    without_index,
)
from annotator.store.kinds import names_where, trash
from annotator.store.kinds.link import LINK
from annotator.store.kinds.match import MATCH
from annotator.store.tables.derived import State, census, head, link, member, paper
from annotator.store.tables.lasting import local
from annotator.store.tables.scratch import moved, stale

# A record's position is that of its first sighting, in a source of the library if any has it.
_PLACE_MEMBERS = text(
    """UPDATE member SET (position, sourced) = (
        SELECT coalesce(
                min(CASE WHEN st.state = :library THEN st.rank << 32 | s.position END),
                min(st.rank << 32 | s.position),
                0),
            coalesce(max(st.state = :library), 0)
        FROM sighting s CROSS JOIN source_state st ON st.source = s.source WHERE s.record = member.record)
    WHERE record IN moved"""
).bindparams(library=State.LIBRARY)
_MOVED_WITH_LINKS = text(
    """SELECT m.record FROM moved CROSS JOIN member m ON m.record = moved.record
    WHERE EXISTS (SELECT 1 FROM link WHERE a = m.record) OR EXISTS (SELECT 1 FROM link WHERE b = m.record)"""
)
_LINKED_AS_THE_SAME = text(
    """WITH RECURSIVE reached(record) AS (
        SELECT value FROM json_each(:records)
        UNION SELECT l.b FROM reached JOIN link l ON l.a = reached.record AND l.verdict = 'same'
        UNION SELECT l.a FROM reached JOIN link l ON l.b = reached.record AND l.verdict = 'same')
    SELECT record FROM reached"""
)


def refresh_links(connection: Connection) -> None:
    """Derives the links of the records in `moved`. A person's word beats the detector's.

    Where copies disagree the least value wins: "different" before "same", and a question before a merge.
    """
    connection.execute(delete(link).where(link.c.a.in_(select(moved))))
    least = func.min(head.c.value)
    connection.execute(_add_links(LINK, json_part(least), constant(1), constant(1), constant("")))
    verdict = func.min(json_part(head.c.value, "verdict"))
    connection.execute(_add_links(MATCH, verdict, constant(0), json_part(least, "score"), json_part(least, "reason")))


def refresh_papers(connection: Connection, edited: Iterable[int]) -> None:
    """Derives the papers of the records in `moved`, and puts their old and new numbers in `stale`.

    `edited` are the records whose links or corrections have changed.
    """
    connection.execute(_PLACE_MEMBERS)
    connection.execute(_unsource_withdrawn_members())
    connection.execute(_mark_live_members())
    seeds = {*connection.scalars(_MOVED_WITH_LINKS).all(), *edited}
    connected = connection.scalars(_LINKED_AS_THE_SAME, {"records": json_list(seeds)}).all()
    connection.execute(insert_from(moved, select(each(connected).c.value)).prefix_with("OR IGNORE"))
    papers_of_moved = select(member.c.paper).where(member.c.record.in_(select(moved)))
    mark_stale = insert_from(stale, papers_of_moved).prefix_with("OR IGNORE")
    connection.execute(mark_stale)
    _regroup(connection, connected)
    connection.execute(mark_stale)
    connection.execute(delete(paper).where(paper.c.n.in_(select(stale))))
    connection.execute(_add_stale_papers())
    for state in (LIBRARY, TRASH):
        counted = select(state, func.count()).where(paper.c.state == state)
        connection.execute(insert_from(census, counted).prefix_with("OR REPLACE"))


def _add_links(kind: Kind, verdict: Value, by_person: Value, score: Value, reason: Value) -> Insert:
    a, b = member.alias(), member.alias()
    pairs = (
        CrossJoin(moved, a, a.c.record == moved.c.record)
        .cross_join(head, and_(kind.is_kind_of(head), head.c.subject == a.c.id, head.c.value.is_not(None)))
        .cross_join(b, b.c.id == head.c.key)
    )
    links = select(a.c.record, b.c.record, verdict, by_person, score, reason).select_from(pairs)
    links = links.where(a.c.id.not_in(_withdrawn()), b.c.id.not_in(_withdrawn()))  # their links may be out of date
    return insert_from(link, links.group_by(a.c.record, b.c.record)).prefix_with("OR IGNORE")


def _withdrawn() -> Rows:
    """Selects the ids of the records that a reviewer's copy has and that are theirs no longer."""
    ids = func.json_each(local.c.value).table_valued("value")
    return select(ids.c.value).select_from(CrossJoin(local, ids, local.c.key == constant("withdrawn")))


def _kept_by_others_work() -> Rows:
    """Selects the ids of the records that a reviewer's copy was told to keep, since it lacks that work."""
    portions = func.json_each(local.c.value).table_valued("value")
    ids = func.json_each(portions.c.value, constant("$.sourceless")).table_valued("value")
    sent = CrossJoin(local, portions, local.c.key == constant("portions")).cross_join(ids, true())
    return select(ids.c.value).select_from(sent)


@cache
def _unsource_withdrawn_members() -> Update:
    """Only work keeps such a record in the library. One that was moved to the trash is shown there."""
    trashing = select(head.c.fact).where(
        trash.TRASH.is_kind_of(head), head.c.subject == member.c.id, head.c.value.is_not(None)
    )
    is_withdrawn = member.c.id.in_(_withdrawn()), without_index(member.c.record).in_(select(moved))
    return update(member).values(sourced=0).where(*is_withdrawn, not_(trashing.correlate(member).exists()))


@cache
def _mark_live_members() -> Update:
    work = select(head.c.fact).where(
        one_of(head.c.kind, names_where(lambda kind: kind.is_work)),
        head.c.subject == member.c.id,
        head.c.value.is_not(None),
    )
    is_live = case(
        (member.c.sourced, 1), (member.c.id.in_(_kept_by_others_work()), 1), else_=work.correlate(member).exists()
    )
    return update(member).values(live=is_live).where(member.c.record.in_(select(moved)))


@cache
def _add_stale_papers() -> Insert:
    first, own = member.alias(), member.alias()
    is_of_this_paper = own.c.paper == first.c.record
    trashing = (
        select(head.c.fact)
        .select_from(CrossJoin(own, head, and_(trash.TRASH.is_kind_of(head), head.c.subject == own.c.id)))
        .where(is_of_this_paper, own.c.live, head.c.value.is_not(None))
    )
    state = case((not_(first.c.live), ABSENT), (trashing.exists(), TRASH), else_=LIBRARY)
    records = select(func.count()).where(is_of_this_paper, own.c.live).scalar_subquery()
    sightings = select(func.count()).select_from(with_shown_sightings(own, own)).where(is_of_this_paper)
    rows = select(first.c.record, first.c.id, state, first.c.position, records, sightings.scalar_subquery())
    has_been_imported = or_(first.c.position, first.c.live)
    is_first = and_(first.c.record == stale.c.paper, first.c.paper == first.c.record, has_been_imported)
    return insert_from(paper, rows.select_from(CrossJoin(stale, first, is_first)))


def _regroup(connection: Connection, connected: Iterable[int]) -> None:
    """Forms these records into papers again. They must include everything they are linked to as the same."""
    members = {row.id: row for row in connection.execute(select(member).where(among(member.c.record, connected))).all()}
    if not members:
        return
    ids = {row.record: id_ for id_, row in members.items()}
    judged = connection.execute(select(link).where(among(link.c.a, ids), link.c.verdict != "ask")).all()
    links = [
        Link(ids[a], ids[b], verdict == "same", bool(by_person), score)
        for a, b, verdict, by_person, score, _ in judged
        if b in ids
    ]
    groups = [
        sorted((members[id_] for id_ in group), key=lambda row: (not row.live, row.position, row.id))
        for group in clusters(members, links)
    ]
    connection.execute(
        update(member).values(paper=bindparam("first")).where(member.c.record == bindparam("number")),
        [{"first": group[0].record, "number": row.record} for group in groups for row in group],
    )
    shown_fields.refresh(connection, groups)
