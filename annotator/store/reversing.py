"""Works out the writes that take a change back without touching anybody else's work."""

import json
from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, Table, delete, func, insert, not_, or_, select, text, tuple_

from annotator.core.changes import UNDID
from annotator.core.undoing import PastValue, reversal
from annotator.store import kinds
from annotator.store.connections import expect_rows
from annotator.store.derived import definitions, rounds, unreadable
from annotator.store.expressions import Condition, Rows, Value, among, insert_tuples, json_list
from annotator.store.facts import Change
from annotator.store.kinds.field import FIELD, MEANING
from annotator.store.kinds.match import MATCH
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.option import OPTION
from annotator.store.kinds.round import ROUND
from annotator.store.kinds.source import SOURCE
from annotator.store.kinds.tag import TAG
from annotator.store.kinds.tagging import TAGGING, papers_in_use_of
from annotator.store.reads import ratings
from annotator.store.tables.derived import head, member
from annotator.store.tables.lasting import change as past_change
from annotator.store.tables.lasting import fact
from annotator.store.tables.scratch import intent

Slot = tuple[str, str, str, str]

_HAS_OTHER_HEADS = """EXISTS (
    SELECT 1 FROM head h WHERE (h.kind, h.subject, h.key, h.owner) = (f.kind, f.subject, f.key, f.owner)
    AND h.fact NOT BETWEEN :first AND :last)"""
# Most slots have nothing but the change's own facts standing, and simply get back what those replaced.
_INTEND_EARLIER_VALUES = text(
    """INSERT INTO intent (kind, subject, key, owner, value, paper)
    SELECT DISTINCT f.kind, f.subject, f.key, f.owner, old.value, m.paper FROM fact f
    LEFT JOIN replaces r ON r.new = f.n LEFT JOIN fact old ON old.n = r.old LEFT JOIN member m ON m.id = f.subject
    WHERE f.change = :change AND NOT """
    + _HAS_OTHER_HEADS
)
_FACTS_OF_OTHER_SLOTS = text(
    """SELECT s.kind, s.subject, s.key, s.owner, m.paper, s.n, s.change, c.reviewer, c.label, s.value,
        (SELECT json_group_array(old) FROM replaces WHERE new = s.n)
    FROM fact f CROSS JOIN fact s INDEXED BY fact_subject USING (subject, kind, key, owner)
    CROSS JOIN change c ON c.n = s.change LEFT JOIN member m ON m.id = f.subject
    WHERE f.change = :change AND """
    + _HAS_OTHER_HEADS
)


def intend_earlier_values(change: Change, undone: int) -> int:
    """Gives `change` the writes that reverse the change with the number `undone`. Counts the slots left alone."""
    connection = change.connection
    span = select(func.min(fact.c.n), func.max(fact.c.n)).where(fact.c.change == undone)
    first, last = connection.execute(span).one()  # a change's facts are numbered in one run
    expect_rows(connection, (last or 0) - (first or 0))
    parameters = {"change": undone, "first": first, "last": last}
    connection.execute(_INTEND_EARLIER_VALUES, parameters)
    left_alone = _intend_in_other_slots(change, undone, parameters)
    if any(kind == SOURCE.name and key == "import" for kind, _, key, _ in left_alone):
        connection.execute(delete(intent).where(MATCH.is_kind_of(intent)))  # its papers stay, and so do their merges
    written = set(connection.scalars(select(intent.c.kind).distinct()).all())
    kept = _keep_rounds(connection, left_alone) if ROUND.name in written else 0
    if FIELD.name in written:
        kept += _keep_fields(change, undone, left_alone)
    if TAG.name in written:
        _keep_tags_in_use(change)
    unreadable.blank(connection, intent)
    change.kinds.update(kinds.known(written))
    return len(left_alone) + kept


def _intend_in_other_slots(change: Change, undone: int, parameters: dict[str, object]) -> list[Slot]:
    """Returns the slots whose value stays."""
    histories: dict[tuple[Slot, int | None], dict[int, PastValue]] = defaultdict(dict)
    for row in change.connection.execute(_FACTS_OF_OTHER_SLOTS, parameters).all():
        kind, subject, key, owner, paper, number, in_change, author, label, value, replaced = row
        restores = label.startswith(UNDID)
        past = PastValue(in_change, author in change.author, restores, value, json.loads(replaced))
        histories[(kind, subject, key, owner), paper][number] = past
    rows: list[tuple[object, ...]] = []
    left_alone = []
    for (slot, paper), history in histories.items():
        found = reversal(history, undone)
        rows += [(*slot, value, json_list(found.replaced), paper) for value in found.values]
        if not found.is_whole:
            left_alone.append(slot)
    insert_tuples(change.connection, insert(intent), rows)
    return left_alone


def _keep_rounds(connection: Connection, left_alone: Iterable[Slot]) -> int:
    """Undoing the start of a round deletes only its name, so that it is whole if work in it arrives later.

    A round that has work already stays, and so does a scale that has ratings. Returns how many such were kept.
    """
    is_round = ROUND.is_kind_of(intent)
    unnamed = set(connection.scalars(_losing_names(is_round)).all())
    started = unnamed | {subject for kind, subject, key, _ in left_alone if (kind, key) == (ROUND.name, "name")}
    is_setting = is_round & among(intent.c.subject, started) & (intent.c.key != "name")
    is_paper = MEMBERSHIP.is_kind_of(intent) & among(intent.c.key, started)
    connection.execute(delete(intent).where(or_(is_setting, is_paper)))
    rescaled = connection.scalars(select(intent.c.subject).where(is_round, intent.c.key == "scale")).all()
    kept = [(id_, "name") for id_ in rounds.with_work(connection, unnamed)]
    kept += [(id_, "scale") for id_ in rescaled if ratings.has_any(connection, id_)]
    connection.execute(delete(intent).where(is_round, tuple_(intent.c.subject, intent.c.key).in_(kept)))
    return len(kept)


def _keep_fields(change: Change, undone: int, left_alone: Iterable[Slot]) -> int:
    """Undoing the creation of a field deletes only its name, so that it is whole if a value arrives later.

    A field in which somebody else has since given a value keeps its name and its meaning. Returns how many did.
    """
    connection, is_field = change.connection, FIELD.is_kind_of(intent)
    unnamed = set(connection.scalars(_losing_names(is_field)).all())
    created = unnamed | {subject for kind, subject, key, _ in left_alone if (kind, key) == (FIELD.name, "name")}
    is_setting = or_(OPTION.is_kind_of(intent), is_field & (intent.c.key != "name"))
    connection.execute(delete(intent).where(is_setting, among(intent.c.subject, created)))
    is_removal = (intent.c.key == "removed") & intent.c.value.is_not(None)
    is_at_stake = is_field & or_(among(intent.c.subject, unnamed), intent.c.key.in_(MEANING), is_removal)
    at_stake = connection.scalars(select(intent.c.subject).distinct().where(is_at_stake)).all()
    given_since = definitions.values_of(at_stake).distinct().where(_is_new_work_of_others(change, undone))
    in_use = connection.scalars(given_since).all()
    goes_with_meaning = is_field & (intent.c.key == "labels")
    connection.execute(delete(intent).where(or_(is_at_stake, goes_with_meaning), among(intent.c.subject, in_use)))
    return len(in_use)


def _is_new_work_of_others(change: Change, undone: int) -> Condition:
    """For a row of `head`. A value that somebody's own undo has brought back from before that change is not new."""
    written, earlier = fact.alias(), fact.alias()
    author = select(past_change.c.reviewer).join(written, written.c.change == past_change.c.n)
    by_others = author.where(written.c.n == head.c.fact, not_(among(past_change.c.reviewer, change.author)))
    same = [earlier.c[part] == head.c[part] for part in ("subject", "kind", "key", "owner", "value")]
    return by_others.exists() & not_(select(earlier.c.n).where(*same, earlier.c.change < undone).exists())


def _keep_tags_in_use(change: Change) -> None:
    """A new tag outlives the step that made it, if somebody else has used it. Its colour does in any case."""
    connection, is_tag = change.connection, TAG.is_kind_of(intent)
    unnamed = connection.scalars(_losing_names(is_tag)).all()
    if not unnamed:
        return
    untagged = select(_slot_as_text(intent)).where(TAGGING.is_kind_of(intent))
    papers = papers_in_use_of(unnamed, except_by=change.author)
    used = select(head.c.key).where(
        TAGGING.is_kind_of(head),
        head.c.subject.in_(select(member.c.id).where(member.c.paper.in_(papers))),
        head.c.value.is_not(None),
        not_(among(head.c.owner, change.author)),
        _slot_as_text(head).not_in(untagged),
    )
    stays = or_(intent.c.key != "name", intent.c.subject.in_(used))
    connection.execute(delete(intent).where(is_tag, among(intent.c.subject, unnamed), stays))


def _slot_as_text(table: Table) -> Value:
    """For NOT IN, which reads its whole list for each row that it misses if it is given several columns."""
    return table.c.subject + " " + table.c.key + " " + table.c.owner


def _losing_names(is_of_kind: Condition) -> Rows:
    return select(intent.c.subject).where(is_of_kind, intent.c.key == "name", intent.c.value.is_(None))
