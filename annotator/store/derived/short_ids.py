"""Derives the short numbers of records from what their imports say, or from what a reviewer's copy was told."""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Insert, Text, and_, case, cast, delete, func, insert, not_, select

from annotator.core import short_ids
from annotator.core.short_ids import Holder
from annotator.store import local
from annotator.store.clauses import ABSENT
from annotator.store.expressions import CrossJoin, Rows, among, constant, insert_from, insert_tuples
from annotator.store.reads.short_ids import entries, stated
from annotator.store.tables.derived import State, member, short_id, short_id_run, source_state
from annotator.store.tables.lasting import sighting, source
from annotator.store.tables.scratch import moved

# The sources whose imports say nothing of numbers, as they were when their runs were worked out.
_UNSTATED = "sources without numbers"
_Row = tuple[int, int, int, int, int]


def refresh_runs(connection: Connection, *, afresh: bool = False) -> None:
    """Follows the table of sources, and adds the records whose numbers may have changed to `moved`."""
    if local.get(connection, "for"):
        return
    in_order = select(source.c.n, source.c.id, source_state.c.state).order_by(source_state.c.rank, source.c.id)
    sources = connection.execute(in_order.join(source_state, source_state.c.source == source.c.n)).all()
    said, before = stated(connection), {tuple(row) for row in connection.execute(select(short_id_run)).all()}
    rows: set[tuple[int, ...]] = {
        (number, numbers["turn"], *run)
        for number, id_, _ in sources
        for numbers in said.get(id_, ())
        for run in numbers["runs"]
    }
    unstated = [(number, state == State.ABSENT) for number, id_, state in sources if id_ not in said]
    groups = [[number for number, is_absent in unstated if is_absent is wanted] for wanted in (False, True)]
    if afresh or groups != local.get(connection, _UNSTATED, [[], []]):
        rows.update(_runs_of_unstated(connection, *groups))
        local.put(connection, _UNSTATED, groups)
    else:
        rows.update(row for row in before if not row[1])
    if changed := {row[0] for row in rows ^ before}:
        connection.execute(delete(short_id_run).where(among(short_id_run.c.source, changed)))
        insert_tuples(connection, insert(short_id_run), [row for row in rows if row[0] in changed])
        records = select(sighting.c.record).where(among(sighting.c.source, changed))
        connection.execute(insert_from(moved, records).prefix_with("OR IGNORE"))


def refresh(connection: Connection) -> None:
    """Derives the numbers of the records in `moved`, once it is known which of them are live."""
    connection.execute(delete(short_id).where(short_id.c.record.in_(select(moved))))
    if local.get(connection, "for"):
        _add_told(connection)
    else:
        connection.execute(_add_given(undone=False))
        connection.execute(_add_given(undone=True))


def _runs_of_unstated(connection: Connection, present: Sequence[int], undone: Sequence[int]) -> list[_Row]:
    """What version 0.1.0 imported counts as one import before all others, so that every copy numbers it alike."""
    files = [entries(connection, number) for number in present]
    runs = short_ids.allot(files, {})
    if undone:
        taken: dict[str, Holder] = {}
        for own_entries, own_runs in zip(files, runs, strict=True):
            taken |= short_ids.holders_in(own_entries, own_runs)
        runs += short_ids.allot([entries(connection, number) for number in undone], taken)
    return [(number, 0, *run) for number, own in zip((*present, *undone), runs, strict=True) for run in own]


@cache
def _add_given(*, undone: bool) -> Insert:
    """An import that was undone gives its numbers back, except to records that work keeps and that have no other."""
    run, other = short_id_run.alias(), short_id_run.alias()
    turns = select(short_id_run.c.source, short_id_run.c.turn).distinct().cte().prefix_with("MATERIALIZED")
    start = select(func.max(other.c.position)).where(
        other.c.source == sighting.c.source, other.c.turn == turns.c.turn, other.c.position <= sighting.c.position
    )
    is_its_run = and_(
        run.c.source == sighting.c.source, run.c.turn == turns.c.turn, run.c.position == start.scalar_subquery()
    )
    is_undone = source_state.c.state == ABSENT
    joined = (
        CrossJoin(moved, sighting, sighting.c.record == moved.c.record)
        .cross_join(source_state, and_(source_state.c.source == sighting.c.source, is_undone if undone else ~is_undone))
        .cross_join(turns, turns.c.source == sighting.c.source)
        .cross_join(run, is_its_run)
    )
    is_counted, offset = run.c.first != constant(short_ids.OWN_IDS), sighting.c.position - run.c.position
    text = case((is_counted, cast(run.c.first + offset, Text)), else_=sighting.c.source_id)
    rows: Rows = (
        select(moved.c.record, run.c.turn, func.ltrim(func.lower(text), constant("0")), text, is_counted)
        .select_from(joined)
        .where(offset < run.c.length, text != constant(""))
    )
    if undone:
        is_live = select(member.c.live).where(member.c.record == moved.c.record).scalar_subquery()
        rows = rows.where(is_live, not_(select(short_id).where(short_id.c.record == moved.c.record).exists()))
    return insert_from(short_id, rows).prefix_with("OR IGNORE")


def _add_told(connection: Connection) -> None:
    """A reviewer's copy lacks the other papers, so each of its files lists the numbers. The latest file counts."""
    told: dict[str, str] = {}
    for portion in sorted(local.get(connection, "portions", {}).values(), key=lambda portion: portion["made"]):
        told |= portion.get("short_ids", {})
    records = select(member.c.record, member.c.id).where(member.c.record.in_(select(moved)))
    rows: list[tuple[object, ...]] = [
        (number, 0, short_ids.folded(told[id_]), told[id_], False)
        for number, id_ in connection.execute(records).all()
        if id_ in told
    ]
    insert_tuples(connection, insert(short_id), rows)
