"""Chooses what leaves a copy. Facts are chosen by whole slots, so each comes with all that it replaces."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import Connection, Table, and_, case, func, not_, or_, select, true, tuple_

from annotator.core.changes import REDID, UNDID
from annotator.core.ids import without_names
from annotator.store import lent, local, records
from annotator.store.clauses import ABSENT, LIBRARY, hexadecimal, in_round, last_id_in
from annotator.store.declaring.values import encode
from annotator.store.exchange import file_recipient, lending, policy, portions, renumbering
from annotator.store.exchange.bundle import AUTHORS_AT, Bundle, Fact
from annotator.store.expressions import Condition, CrossJoin, Rows, among, each, one_of
from annotator.store.kinds import names_where
from annotator.store.kinds.assignment import ASSIGNMENT
from annotator.store.kinds.attachment import ATTACHMENT
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.option import OPTION
from annotator.store.kinds.source import SOURCE
from annotator.store.reads import fields, queue
from annotator.store.tables.derived import field_state, head, member, paper, source_state
from annotator.store.tables.lasting import change, fact, record, replaces, sighting, source
from annotator.store.viewpoint import Viewpoint

_HEXADECIMAL = re.compile("(?:[0-9a-f]{2})+")


def everything(connection: Connection, *, private: bool = False) -> Bundle:
    bundle = empty_bundle(connection)
    _add_sightings(connection, bundle, _is_imported())
    add_facts(connection, bundle, true() if private else not_(policy.is_private()))
    return bundle


def for_reviewer(connection: Connection, view: Viewpoint) -> Bundle:
    """The papers that `view.you` is asked to rate or has worked on, the rounds' settings, and their own work.

    Of a round that is in discussion, it also has what others have said of those papers.
    """
    bundle = empty_bundle(connection)
    by_assignment = queue.has_assignments(connection, view)
    asked = _records_of(connection, view, queue.asked(by_assignment))
    record_ids = {*asked, *_records_of(connection, view, _papers_with_own_work(view))}
    named = (
        record_ids if view.gives_authors(is_asked=False) else set(asked if view.gives_authors(is_asked=True) else ())
    )
    bundle.reviewer, bundle.masked = view.you.id, bundle.masked or view.hides_authors or named != record_ids
    _add_sightings(connection, bundle, and_(_is_imported(), among(record.c.id, record_ids)))
    ever = {*record_ids, *records_ever_for(connection, view)}
    parameters = file_recipient.parameters(view.you.ids, record_ids, ever, bundle.source_ids, with_authors=named)
    add_facts(connection, bundle, policy.is_for_reviewer(file_recipient.FILE), parameters)
    portion = portions.made_now(connection, bundle.record_ids, asked, by_assignment=by_assignment)
    portion["lent"] = lending.add_discussions(connection, view, bundle, parameters)
    bundle.round, bundle.portions = view.round.id, {view.round.id: portion}
    chosen = fields.columns_for_reviewers(connection)
    bundle.sightings = [
        [*place, seen, own_id if seen in named else without_names(own_id), _only_columns(extra, chosen)]
        for *place, seen, own_id, extra in bundle.sightings
    ]
    for row in bundle.records:
        if row[0] not in named:
            row[AUTHORS_AT] = "[]"
    bundle.changes = [
        [id_, author, label if author in view.you.ids else undo_mark(label), time]
        for id_, author, label, time in bundle.changes
    ]
    return bundle


def current_values(connection: Connection, project: str) -> Bundle:
    """The content of a new project that has no history. Sources keep theirs, which holds the names of past ones."""
    bundle = empty_bundle(connection)
    bundle.project, bundle.portions = project, {}
    is_kept = or_(member.c.live, _gives_its_paper_a_pdf())
    is_live = sighting.c.record.in_(select(member.c.record).where(is_kept))
    source_is_in_library = sighting.c.source.in_(select(source_state.c.source).where(source_state.c.state == LIBRARY))
    only_work_keeps_it = sighting.c.record.in_(select(member.c.record).where(not_(member.c.sourced)))
    _add_sightings(connection, bundle, and_(is_live, _is_imported(), or_(source_is_in_library, only_work_keeps_it)))
    gone = select(member.c.id).where(not_(is_kept))
    stands = fact.c.n.in_(select(head.c.fact).where(head.c.value.is_not(None)))
    is_current = and_(
        or_(stands, fact.c.n.in_(_undone_parts_of_fields())), fact.c.subject.not_in(gone), fact.c.key.not_in(gone)
    )
    add_facts(
        connection, bundle, case((SOURCE.is_kind_of(fact), among(fact.c.subject, bundle.source_ids)), else_=is_current)
    )
    bundle.facts = [own if own.kind == SOURCE.name else own._replace(replaces=[]) for own in bundle.facts]
    bundle.changes = [[id_, author, "", time] for id_, author, _label, time in bundle.changes]
    renumbering.restate(connection, bundle)
    return bundle


def for_folder(connection: Connection, new_facts: Sequence[int], published_sources: Collection[str]) -> Bundle:
    """The slots of the new facts, and the sources that a shared folder lacks."""
    bundle = empty_bundle(connection)
    imported = connection.scalars(select(head.c.subject).distinct().where(SOURCE.is_kind_of(head))).all()
    _add_sightings(connection, bundle, _is_in_sources(set(imported) - set(published_sources)))
    if new_facts or bundle.sources:
        repeated = connection.scalars(policy.repeated_with(new_facts)).all()
        add_facts(connection, bundle, is_in_slot_of([*new_facts, *repeated]))
    return bundle


def for_server(connection: Connection, fact_numbers: Collection[int], source_ids: Collection[str]) -> Bundle:
    """Just these facts and sources. Unlike any other bundle, it counts on what they replace being there already."""
    bundle = empty_bundle(connection)
    _add_sightings(connection, bundle, _is_in_sources(source_ids))
    add_facts(connection, bundle, among(fact.c.n, fact_numbers))
    return bundle


def slots_with(connection: Connection, fact_ids: Collection[str]) -> Bundle:
    """The whole slots of those of these facts that are here."""
    bundle = Bundle("")
    if numbers := numbers_of(connection, fact_ids):
        add_facts(connection, bundle, is_in_slot_of(numbers.values()))
    return bundle


def numbers_of(connection: Connection, fact_ids: Collection[str]) -> dict[str, int]:
    """Of those facts that are here."""
    return dict(connection.execute(with_ids(fact, filter(_HEXADECIMAL.fullmatch, fact_ids))).all())


def with_ids(table: Table, ids: Iterable[str]) -> Rows:
    """Selects the id and the number of those rows of `fact` or `change` that have one of these hexadecimal ids."""
    given = each(ids)
    return select(given.c.value, table.c.n).select_from(
        CrossJoin(given, table, table.c.id == func.unhexed(given.c.value))
    )


def known_sightings(connection: Connection) -> set[tuple[str, int, str, str]]:
    """The source, the position, the user's own id and the columns of each."""
    known = select(source.c.id, *sighting.c["position", "source_id", "extra"]).join_from(sighting, source)
    return set(map(tuple, connection.execute(known).all()))


def entries_by_source(connection: Connection) -> dict[str, int]:
    """How many sightings each source has that was ever brought in."""
    own = sighting.alias()
    entries = select(func.count()).where(own.c.source == source.c.n).scalar_subquery()
    imported = source.c.id.in_(select(head.c.subject).where(SOURCE.is_kind_of(head)))
    return dict(connection.execute(select(source.c.id, entries).where(imported)).all())


def travelling_facts(connection: Connection, after: int = 0, *, by: Collection[str] = ()) -> dict[int, str]:
    """The id of each fact that may leave this copy and that another would take, by number.

    With `by`, the ids of one reviewer, only of those that they wrote.
    """
    facts = select(fact.c.n, hexadecimal(fact.c.id)).where(fact.c.n > after, not_(policy.is_private()))
    if by:
        facts = facts.where(among(select(change.c.reviewer).where(change.c.n == fact.c.change).scalar_subquery(), by))
    return dict(connection.execute(facts.where(not_(lent.is_lent()))).all())


def count_travelling_changes(connection: Connection, after: int) -> int:
    """Of the facts after this number."""
    recent = select(func.count(fact.c.change.distinct())).where(fact.c.n > after, not_(policy.is_private()))
    return int(connection.execute(recent.where(not_(lent.is_lent()))).scalar_one())


def records_without_authors(connection: Connection) -> set[str]:
    return set(connection.scalars(select(record.c.id).where(record.c.authors == "[]")).all())


def has_facts(connection: Connection) -> bool:
    return bool(connection.scalar(select(select(fact.c.n).exists())))


def has_private_facts(connection: Connection) -> bool:
    return bool(connection.scalar(select(select(fact.c.n).where(policy.is_private()).exists())))


def empty_bundle(connection: Connection) -> Bundle:
    """A bundle that says only which project, and what sort of copy, it comes from."""
    reviewer = local.get(connection, "for", "")
    bundle = Bundle(
        project=local.get(connection, "project"),
        oldest_reader=local.get(connection, "oldest_reader"),
        reviewer=reviewer,
        masked=local.get(connection, "masked", False),
        round=local.get(connection, "round", "") if reviewer else "",
        portions=local.get(connection, "portions", {}),
    )
    bundle.require_sound_header()
    return bundle


def is_in_slot_of(fact_numbers: Iterable[int]) -> Condition:
    given, parts = fact.alias(), ("kind", "subject", "key", "owner")
    slots = select(*(given.c[part] for part in parts)).where(among(given.c.n, fact_numbers))
    return tuple_(*(fact.c[part] for part in parts)).in_(slots)


def add_facts(
    connection: Connection, bundle: Bundle, condition: Condition, parameters: Mapping[str, object] | None = None
) -> None:
    """Gives a bundle the rows of `fact` that meet a condition, with their changes."""
    columns = fact.c.n, hexadecimal(fact.c.id), fact.c.change, fact.c.kind, fact.c.subject, fact.c.key, fact.c.owner
    rows = connection.execute(select(*columns, fact.c.value).where(condition).order_by(fact.c.n), parameters).all()
    replaced = _replaced_ids(connection, [number for number, *_ in rows])
    changes = connection.execute(
        select(change.c.n, hexadecimal(change.c.id), change.c.reviewer, change.c.label, change.c.time).where(
            among(change.c.n, {change_number for _, _, change_number, *_ in rows})
        )
    ).all()
    change_ids = {number: id_ for number, id_, *_ in changes}
    bundle.changes = [travelling for _, *travelling in changes]
    bundle.facts = [
        Fact(id_, change_ids.get(change_number, ""), kind, subject, key, owner, value, replaced.get(number, []))
        for number, id_, change_number, kind, subject, key, owner, value in rows
    ]


def _replaced_ids(connection: Connection, fact_numbers: list[int]) -> dict[int, list[str]]:
    new = each(fact_numbers)
    pairs = CrossJoin(new, replaces, replaces.c.new == new.c.value).cross_join(fact, fact.c.n == replaces.c.old)
    replaced = defaultdict(list)
    for number, old_id in connection.execute(select(replaces.c.new, hexadecimal(fact.c.id)).select_from(pairs)).all():
        replaced[number].append(old_id)
    return replaced


def _add_sightings(connection: Connection, bundle: Bundle, condition: Condition) -> None:
    """Gives a bundle the sightings that meet a condition on `sighting` and `record`, with their sources and records."""
    joined = CrossJoin(sighting, source, source.c.n == sighting.c.source).cross_join(
        record, record.c.n == sighting.c.record
    )
    sightings = select(source.c.id, sighting.c.position, record.c.id, sighting.c.source_id, sighting.c.extra)
    rows = connection.execute(sightings.select_from(joined).where(condition)).all()
    sources = select(source.c.id, source.c.format, source.c.options, source.c.heading).order_by(source.c.n)
    sources = sources.where(among(source.c.id, {source_id for source_id, *_ in rows}))
    seen = select(record.c.id, *records.FIELD_COLUMNS).order_by(record.c.n)
    seen = seen.where(among(record.c.id, {record_id for _, _, record_id, *_ in rows}))
    bundle.sightings = [list(row) for row in rows]
    bundle.sources = [list(row) for row in connection.execute(sources).all()]
    bundle.records = [list(row) for row in connection.execute(seen).all()]


def _gives_its_paper_a_pdf() -> Condition:
    """For a row of `member`. A paper keeps the PDF of a record whose source has gone."""
    with_pdf = select(head.c.subject).where(ATTACHMENT.is_kind_of(head), head.c.value.is_not(None))
    return and_(member.c.id.in_(with_pdf), member.c.paper.in_(select(paper.c.n).where(paper.c.state != ABSENT)))


def _undone_parts_of_fields() -> Rows:
    """Selects the facts of names and options that were undone, and on which a value may still rest."""
    is_part = or_(OPTION.is_kind_of(head), and_(FIELD.is_kind_of(head), head.c.key == "name"))
    return (
        select(replaces.c.old)
        .join_from(head, replaces, replaces.c.new == head.c.fact)
        .where(
            is_part, head.c.value.is_(None), head.c.subject.in_(select(field_state.c.id).where(field_state.c.listed))
        )
    )


def _is_in_sources(ids: Collection[str]) -> Condition:
    """For a row of `sighting`."""
    own = source.alias()
    return sighting.c.source.in_(select(own.c.n).where(among(own.c.id, ids)))


def _is_imported() -> Condition:
    """Whether a sighting's source was ever brought in, as that of an unfinished import was not."""
    own = source.alias()
    brought_in = select(fact.c.subject).where(SOURCE.is_kind_of(fact))
    return sighting.c.source.in_(select(own.c.n).where(own.c.id.in_(brought_in)))


def _records_of(connection: Connection, view: Viewpoint, papers: Rows) -> Sequence[str]:
    ids = select(member.c.id).where(member.c.position, member.c.paper.in_(papers))
    return connection.scalars(ids, view.parameters).all()


def _papers_with_own_work(view: Viewpoint) -> Rows:
    worked_on = member.alias()
    return (
        select(worked_on.c.paper)
        .select_from(CrossJoin(head, worked_on, worked_on.c.id == head.c.subject))
        .where(among(head.c.owner, view.you.ids), head.c.value.is_not(None))
        .where(one_of(head.c.kind, names_where(lambda kind: kind.owned and kind.is_work)))
    )


def records_ever_for(connection: Connection, view: Viewpoint) -> Sequence[str]:
    """The records that an earlier file may have given `view.you`: all that were ever assigned to them.

    In a round without assignments, that is any record of the round.
    """
    assigned = member.alias()
    ever_assigned = (
        select(assigned.c.paper)
        .select_from(CrossJoin(head, assigned, assigned.c.id == head.c.subject))
        .where(ASSIGNMENT.is_kind_of(head), among(last_id_in(head.c.key), view.you.ids))
    )
    may_be_theirs: Condition = member.c.paper.in_(ever_assigned)
    if not queue.has_assignments(connection, view):
        ever_in_round = select(head.c.subject).where(MEMBERSHIP.is_kind_of(head), head.c.key == view.round.id)
        may_be_theirs = or_(may_be_theirs, in_round(member.c.paper), member.c.id.in_(ever_in_round))
    return connection.scalars(select(member.c.id).where(may_be_theirs), view.parameters).all()


def _only_columns(extra: str, names: Collection[str]) -> str | None:
    return encode([pair for pair in json.loads(extra) if pair[0] in names] if names else [])


def undo_mark(label: str) -> str:
    """A label may speak of other people. All that is read from it later is whether it was an undo or a redo."""
    return next((mark for mark in (UNDID, REDID) if label.startswith(mark)), "")
