"""Finds papers and records by their ids and numbers, and reads their headings and texts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, not_, select

from annotator.core.records import Record
from annotator.store import records
from annotator.store.clauses import ABSENT, LIBRARY, id_starts_with, paper_of, shown_text
from annotator.store.database import Database
from annotator.store.expressions import CrossJoin, Rows, among, each, json_list, one_of
from annotator.store.tables.derived import State, member, paper, paper_text
from annotator.store.tables.lasting import sighting

_BATCH = 2000
_MOST_AMBIGUOUS = 4
_RECORD_ID = select(member.c.id).where(member.c.record == bindparam("number"))


class Title(NamedTuple):
    """What a paper is called in a list."""

    id: str
    heading: str


def in_order(*states: State) -> Rows:
    """Selects the papers in these states, in the order in which they were imported."""
    return select(paper.c.n).where(one_of(paper.c.state, states)).order_by(paper.c.position, paper.c.id)


def numbers(connection: Connection) -> list[int]:
    """The papers of the library in order. They are fetched as one text, which is far quicker than row by row."""
    joined = select(func.json_group_array(in_order(State.LIBRARY).subquery().c.n))
    return list(json.loads(connection.execute(joined).scalar_one()))


def with_id_start(connection: Connection, start: str) -> dict[int, str]:
    """The number and id of the first few papers that have a record whose id starts like this."""
    return dict(connection.execute(_with_id_start(), {"id": start}).all()) if start else {}


def papers_of(connection: Connection, record_numbers: Iterable[int]) -> Sequence[int]:
    """The paper that each record belongs to now, in the same order."""
    given = each(record_numbers)
    papers = select(member.c.paper).select_from(CrossJoin(given, member, member.c.record == given.c.value))
    return connection.scalars(papers).all()


def papers_by_record_id(connection: Connection, ids: Iterable[str], *, live_only: bool) -> dict[str, int]:
    """The papers of those records that are here. A paper's first record comes after its others."""
    found = (
        select(member.c.id, member.c.paper).where(among(member.c.id, ids)).order_by(member.c.record == member.c.paper)
    )
    return dict(connection.execute(found.where(member.c.live) if live_only else found).all())


def record_id(connection: Connection, number: int) -> str:
    return str(connection.scalar(_RECORD_ID, {"number": number}))


def record_ids_by_paper(connection: Connection, record_numbers: Iterable[int]) -> dict[int, list[str]]:
    """The ids of all the records of these records' papers, in the order in which they were imported."""
    groups: dict[int, list[str]] = {}
    for number, id_ in connection.execute(_record_ids(), {"records": json_list(record_numbers)}).all():
        groups.setdefault(number, []).append(id_)
    return groups


def records_of(connection: Connection, number: int) -> dict[str, Record]:
    """A paper's records by id, as they were imported."""
    members = select(member.c.record, member.c.id).where(member.c.live, member.c.paper == paper_of(number))
    ids = dict(connection.execute(members.order_by(member.c.position, member.c.id)).all())
    loaded = records.load(connection, ids)
    return {id_: loaded[record_number] for record_number, id_ in ids.items()}


def records_without_source(connection: Connection) -> list[Record]:
    unplaced = connection.scalars(select(member.c.record).where(not_(member.c.position))).all()
    return list(records.load(connection, unplaced).values())


def by_source_id(connection: Connection) -> dict[str, dict[int, str]]:
    """For each id that the user's files gave, the number and id of the papers that had it."""
    seen = CrossJoin(sighting, member, (member.c.record == sighting.c.record) & member.c.live)
    rows = (
        select(sighting.c.source_id, paper.c.n, paper.c.id)
        .select_from(seen.cross_join(paper, paper.c.n == member.c.paper))
        .where(sighting.c.source_id != "", paper.c.state != ABSENT)
    )
    papers: dict[str, dict[int, str]] = {}
    for source_id, number, id_ in connection.execute(rows).all():
        papers.setdefault(source_id, {})[number] = id_
    return papers


def titles(connection: Connection, papers: Iterable[int], *, in_library_only: bool = False) -> dict[int, Title]:
    """The titles of those numbers that are papers, in the same order."""
    rows = connection.execute(_titles(in_library_only), {"papers": json_list(papers)}).all()
    return {number: Title(id_, heading) for number, id_, heading in rows}


def texts(database: Database, papers: Sequence[int]) -> Iterator[tuple[str, str]]:
    """Each paper's title and text. A derived heading is no title.

    They are read in short transactions, because a long one would keep edits from reaching the project file itself.
    """
    for start in range(0, len(papers), _BATCH):
        with database.single() as connection:
            rows = connection.execute(_texts(), {"papers": json_list(papers[start : start + _BATCH])}).all()
        yield from ((title, text) for title, text in rows)


@cache
def _with_id_start() -> Rows:
    return (
        select(paper.c.n, paper.c.id)
        .distinct()
        .select_from(CrossJoin(member, paper, paper.c.n == member.c.paper))
        .where(id_starts_with(), paper.c.state != ABSENT)
        .limit(_MOST_AMBIGUOUS)
    )


@cache
def _record_ids() -> Rows:
    given = member.alias()
    papers = select(given.c.paper).where(among(given.c.record, bindparam("records")))
    return (
        select(member.c.paper, member.c.id).where(member.c.paper.in_(papers)).order_by(member.c.position, member.c.id)
    )


@cache
def _titles(in_library_only: bool) -> Rows:
    given = each(bindparam("papers"))
    joined = CrossJoin(given, paper, paper.c.n == given.c.value).cross_join(paper_text, paper_text.c.n == paper.c.n)
    rows = select(paper.c.n, paper.c.id, paper_text.c.heading).select_from(joined).order_by(given.c.key)
    return rows.where(paper.c.state == LIBRARY) if in_library_only else rows


@cache
def _texts() -> Rows:
    given = each(bindparam("papers"))
    title = case((paper_text.c.title != "", paper_text.c.heading), else_="")
    return (
        select(title, func.coalesce(shown_text(), ""))
        .select_from(given.outerjoin(paper_text, paper_text.c.n == given.c.value))
        .order_by(given.c.key)
    )
