"""Brings the derived tables up to date with some facts, touching only what they touched."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import (
    Connection,
    FromClause,
    Insert,
    Table,
    Text,
    and_,
    bindparam,
    column,
    delete,
    func,
    not_,
    or_,
    select,
    text,
    tuple_,
)

from annotator.store import local
from annotator.store.clauses import first_id_in, last_id_in, present_id
from annotator.store.connections import expect_rows
from annotator.store.declaring.deriving import Feeds
from annotator.store.derived import annotations, columns, definitions, lent_heads, names, papers, short_ids, unreadable
from annotator.store.expressions import CrossJoin, Query, Rows, among, each, insert_from, one_of, without_index
from annotator.store.kinds import known, names_where
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.lead import LEAD
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import field_state, head, member, round_state
from annotator.store.tables.lasting import sighting, source
from annotator.store.tables.scratch import intent, moved, stale

_DROP_REPLACED_HEADS = text(
    """DELETE FROM head WHERE (kind, subject, key, owner, fact) IN (
        SELECT f.kind, f.subject, f.key, f.owner, r.old FROM fact f CROSS JOIN replaces r ON r.new = f.n
        WHERE f.n > :base)"""
)
_ADD_NEW_HEADS = text(
    """INSERT INTO head SELECT kind, subject, key, owner, n, value FROM fact
    WHERE n > :base AND n NOT IN (SELECT old FROM replaces WHERE new > :base)"""
)
_DROP_HEADS_OF_SLOTS = text(
    "DELETE FROM head WHERE (kind, subject, key, owner) IN (SELECT kind, subject, key, owner FROM intent)"
)
_ADD_HEADS_OF_SLOTS = text(
    """INSERT INTO head SELECT f.kind, f.subject, f.key, f.owner, f.n, f.value FROM intent i
    CROSS JOIN fact f INDEXED BY fact_subject USING (subject, kind, key, owner)
    WHERE NOT EXISTS (SELECT 1 FROM replaces WHERE old = f.n)"""
)
_NEW_FACTS = (
    text("SELECT kind, subject, key FROM fact NOT INDEXED WHERE n > :base")
    .columns(column("kind", Text), column("subject", Text), column("key", Text))
    .subquery()
)
_CLEAR_STALE = delete(stale)

_LINKING_KINDS = names_where(lambda kind: kind.derived is Feeds.LINKS)
_SHAPING_KINDS = names_where(lambda kind: kind.derived in (Feeds.LINKS, Feeds.FIELDS))


@dataclass(frozen=True, slots=True)
class _Slots:
    """The slots that have changed: rows with a kind, a subject and a key, and the parameters that those need."""

    rows: FromClause
    parameters: Mapping[str, object]

    def keys_of(self, connection: Connection, kind: str) -> Sequence[str]:
        return connection.scalars(_keys_of_kind(self.rows), {**self.parameters, "kind": kind}).all()


def refresh(connection: Connection, base: int, kinds: frozenset[str], placed: Collection[int] = ()) -> bool:
    """Follows the facts after number `base`, and the records that were `placed` in a source by another copy.

    Returns whether papers came, went, merged or were corrected.
    """
    connection.execute(_DROP_REPLACED_HEADS, {"base": base})
    connection.execute(_ADD_NEW_HEADS, {"base": base})
    return _follow(connection, _Slots(_NEW_FACTS, {"base": base}), kinds, placed)


def refresh_slots(connection: Connection, kinds: frozenset[str], placed: Collection[int]) -> None:
    """Follows the removal of facts from the slots in `intent`."""
    connection.execute(_DROP_HEADS_OF_SLOTS)
    connection.execute(_ADD_HEADS_OF_SLOTS)
    slot = "kind", "subject", "key", "owner"
    unreadable.blank(connection, head, tuple_(*head.c[slot]).in_(select(*intent.c[slot])))
    _follow(connection, _Slots(intent, {}), kinds, placed)


def _follow(connection: Connection, slots: _Slots, kinds: frozenset[str], placed: Collection[int]) -> bool:
    if placed:  # as every record of a reviewer's copy is when its portions change
        kinds |= lent_heads.refresh(connection)
    feeds = {kind.derived for kind in known(kinds) if isinstance(kind.derived, Feeds)}
    connection.execute(_CLEAR_STALE)
    connection.execute(_mark_subjects_stale(slots.rows), slots.parameters)
    # Work keeps a record whose source has gone and a round or field that was undone, so it can make those come or go.
    has_work = any(kind.is_work for kind in known(kinds))
    on_unsourced_record, in_undone_round, in_undone_field = (
        connection.execute(_what_work_keeps(slots.rows), slots.parameters).one() if has_work else (False,) * 3
    )
    changes = names.refresh_names(connection) if Feeds.NAMES in feeds or in_undone_round else names.Changes([], [])
    redefined = definitions.refresh(connection) if Feeds.DEFINITIONS in feeds or in_undone_field else []
    may_reshape = placed or feeds - {Feeds.NOTHING, Feeds.NAMES, Feeds.DEFINITIONS} or on_unsourced_record
    reshaped = bool(may_reshape) and _reshape(connection, slots, feeds, placed, has_work=has_work)
    if mentioned := [*changes.merged, *changes.rounds, *redefined]:
        connection.execute(_add(stale, _papers_that_mention(mentioned)))
    if redefined:
        kinds |= {FIELD.name}
    if changes.rounds:
        kinds |= {ROUND.name}
    if reshaped or changes.merged:
        annotations.refresh_all(connection)
    else:
        annotations.refresh(connection, kinds, partial(slots.keys_of, connection))
    return reshaped


@cache
def _keys_of_kind(slots: FromClause) -> Rows:
    keys = select(slots.c.key).distinct().where(without_index(slots.c.kind) == bindparam("kind")).subquery()
    return select(present_id(keys.c.key))


@cache
def _what_work_keeps(slots: FromClause) -> Rows:
    unsourced = select(member.c.record).select_from(CrossJoin(stale, member, member.c.paper == stale.c.paper))
    is_in_undone_round = and_(not_(round_state.c.named), first_id_in(slots.c.key) == round_state.c.id)
    undone = select(round_state.c.id).select_from(CrossJoin(round_state, slots, is_in_undone_round))
    is_of_undone_field = and_(not_(field_state.c.named), last_id_in(slots.c.key) == field_state.c.id)
    undone_field = select(field_state.c.id).select_from(CrossJoin(field_state, slots, is_of_undone_field))
    return select(unsourced.where(not_(member.c.sourced)).exists(), undone.exists(), undone_field.exists())


def _reshape(
    connection: Connection, slots: _Slots, feeds: set[Feeds], placed: Collection[int], *, has_work: bool
) -> bool:
    """Derives again the papers of the records that may have moved, and returns whether there were any."""
    connection.execute(delete(moved))
    for records in _edited_records(slots.rows, feeds, placed):
        connection.execute(_add(moved, records), slots.parameters)
    edited = list(connection.scalars(select(moved)).all())
    if Feeds.SOURCES in feeds or placed:
        names.refresh_sources(connection)
        short_ids.refresh_runs(connection)
        sources = select(source.c.n).select_from(CrossJoin(slots.rows, source, source.c.id == slots.rows.c.subject))
        connection.execute(
            _add(moved, select(sighting.c.record).where(sighting.c.source.in_(sources))), slots.parameters
        )
        connection.execute(_add(moved, select(each(placed).c.value)))
    if feeds & {Feeds.SOURCES, Feeds.COLUMNS} or placed:
        edited += _follow_columns(connection)
    if Feeds.TRASH in feeds:
        connection.execute(_add(moved, _subjects(slots.rows)), slots.parameters)
    elif has_work:
        connection.execute(_add(moved, _subjects(slots.rows).where(not_(member.c.sourced))), slots.parameters)
    moved_count = connection.execute(select(func.count()).select_from(moved)).scalar_one()
    if not moved_count:
        return False
    expect_rows(connection, moved_count)
    connection.execute(_CLEAR_STALE)
    if Feeds.LINKS in feeds or placed:
        papers.refresh_links(connection)
    papers.refresh_papers(connection, edited)
    short_ids.refresh(connection)
    local.renew(connection, "shape")
    connection.execute(_mark_subjects_stale(slots.rows), slots.parameters)
    return True


def _follow_columns(connection: Connection) -> Sequence[int]:
    """Returns the records that may show something else now, since a column stands in for part of them."""
    with_other_role = columns.refresh(connection)
    if not (with_role := with_other_role | columns.roles(connection).keys()):
        return []
    connection.execute(_add(moved, columns.records_with(with_other_role)))
    return connection.scalars(select(moved).intersect(columns.records_with(with_role))).all()


def _edited_records(slots: FromClause, feeds: set[Feeds], placed: Collection[int]) -> list[Rows]:
    """Selections of the records that have new links or corrections."""
    selections = []
    if feeds & {Feeds.LINKS, Feeds.FIELDS}:
        kind = without_index(slots.c.kind)
        second_records = select(member.c.record).select_from(CrossJoin(slots, member, member.c.id == slots.c.key))
        selections.append(_subjects(slots).where(one_of(kind, _SHAPING_KINDS)))
        selections.append(second_records.where(one_of(kind, _LINKING_KINDS)))
    if placed:  # facts about a record may have come before it
        arrived = member.alias()
        ids = select(arrived.c.id).where(among(arrived.c.record, placed))
        names_one = or_(without_index(head.c.subject).in_(ids), without_index(head.c.key).in_(ids))
        selections.append(_subjects(head).where(one_of(head.c.kind, _SHAPING_KINDS), names_one))
        # A reviewer's copy drops the links of records that were withdrawn, which parts them from their paper.
        selections.append(
            select(member.c.record).where(among(member.c.record, placed), member.c.paper != member.c.record)
        )
    return selections


def _subjects(slots: FromClause) -> Rows:
    return select(member.c.record).select_from(CrossJoin(slots, member, member.c.id == slots.c.subject))


@cache
def _mark_subjects_stale(slots: FromClause) -> Insert:
    return _add(stale, _subjects(slots).with_only_columns(member.c.paper))


def _papers_that_mention(ids: list[str]) -> Rows:
    one = each(ids)
    leads = and_(LEAD.is_kind_of(head), func.instr(head.c.value, one.c.value))
    mention = select(one.c.value).where(or_(head.c.owner == one.c.value, func.instr(head.c.key, one.c.value), leads))
    return _subjects(head).with_only_columns(member.c.paper).where(mention.correlate(head).exists())


def _add(table: Table, numbers: Query) -> Insert:
    return insert_from(table, numbers).prefix_with("OR IGNORE")
