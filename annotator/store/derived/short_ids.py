"""Derives the short numbers of records from what their imports say, or from what a reviewer's copy was told."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Connection, Insert, Text, and_, case, cast, delete, func, insert, not_, select

from annotator.core import short_ids
from annotator.core.short_ids import Holder, Run
from annotator.store import local
from annotator.store.clauses import ABSENT
from annotator.store.expressions import CrossJoin, Rows, among, constant, insert_from, insert_tuples
from annotator.store.numbering import entries, stated
from annotator.store.tables.derived import State, member, short_id, short_id_run, source_state
from annotator.store.tables.lasting import sighting, source
from annotator.store.tables.scratch import moved

# The sources from before there were numbers, as they were when their runs were worked out.
_OLDEST = "sources without numbers"
# A row of `short_id_run`.
_Row = tuple[int, ...]


def refresh_runs(connection: Connection, *, afresh: bool = False) -> None:
    """Follows the table of sources, and adds the records whose numbers may have changed to `moved`."""
    if local.get(connection, "for"):
        return
    in_order = select(source.c.n, source.c.id, *source_state.c["rank", "state"]).order_by(
        source_state.c.rank, source.c.id
    )
    sources = connection.execute(in_order.join(source_state, source_state.c.source == source.c.n)).all()
    said, before = stated(connection), {tuple(row) for row in connection.execute(select(short_id_run)).all()}
    rows: set[_Row] = {
        (own.n, numbers["turn"], *run) for own in sources for numbers in said.get(own.id, ()) for run in numbers["runs"]
    }
    first_turn = min((numbers["turn"] for own in said.values() for numbers in own), default=math.inf)
    unstated = [own for own in sources if own.id not in said]
    oldest = [own for own in unstated if own.rank < first_turn]
    groups = [[own.n for own in oldest if (own.state == State.ABSENT) is is_undone] for is_undone in (False, True)]
    if afresh or groups != local.get(connection, _OLDEST, [[], []]):
        # They count as one import before all others, so that every copy numbers them alike.
        present = _allot(connection, groups[0], 0, ())
        rows |= present | _allot(connection, groups[1], 0, present)
        local.put(connection, _OLDEST, groups)
    else:
        rows.update(row for row in before if not row[1])
    for late in unstated[len(oldest) :]:  # a colleague still has version 0.1.0
        rows |= _allot(connection, [late.n], late.rank, [row for row in rows if row[1] <= late.rank])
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


def _allot(connection: Connection, sources: Sequence[int], turn: int, earlier: Iterable[_Row]) -> set[_Row]:
    """Works out what an import by version 0.1.0 would have said."""
    if not sources:
        return set()
    taken: dict[str, Holder] = {}
    for number, rows in groupby(sorted(earlier), itemgetter(0)):
        taken |= short_ids.holders_in(entries(connection, number), [Run(*row[2:]) for row in rows])
    runs = short_ids.allot([entries(connection, number) for number in sources], taken)
    return {(number, turn, *run) for number, own in zip(sources, runs, strict=True) for run in own}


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
    """A reviewer's copy lacks the other papers, so each of its files lists the numbers.

    The latest file counts. An earlier one may have given its number to a record that has been separated since.
    """
    told: dict[str, tuple[int, str]] = {}
    portions = sorted(local.get(connection, "portions", {}).values(), key=lambda portion: portion["made"])
    for turn, portion in enumerate(reversed(portions)):
        used = {text for _, text in told.values()}
        told = {id_: (turn, text) for id_, text in portion.get("short_ids", {}).items() if text not in used} | told
    records = select(member.c.record, member.c.id).where(member.c.record.in_(select(moved)))
    given = [(number, *told[id_]) for number, id_ in connection.execute(records).all() if id_ in told]
    rows: list[tuple[object, ...]] = [
        (number, turn, short_ids.folded(text), text, False) for number, turn, text in given
    ]
    insert_tuples(connection, insert(short_id), rows)
