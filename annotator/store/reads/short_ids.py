"""Reads the short numbers of papers, finds papers by them, and works out those that an import is to give."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Text, and_, bindparam, case, func, select, union

from annotator.core import short_ids
from annotator.core.short_ids import Entry, Holder
from annotator.store.clauses import ABSENT, is_wanted
from annotator.store.expressions import CrossJoin, Query, Rows, among, constant, json_list, json_part
from annotator.store.kinds.source import SOURCE, Numbers
from annotator.store.reads.sources import last_rank
from annotator.store.tables.derived import head, member, paper, short_id, short_id_run, source_state
from annotator.store.tables.lasting import fact, record, sighting, source


def of_papers(connection: Connection, papers: Iterable[int]) -> dict[int, str]:
    """A merged paper goes by the number that was given first. A paper that has none is left out."""
    found: dict[int, str] = {}
    for number, text, record_id, rivals in connection.execute(_of_wanted_papers(), {"papers": json_list(papers)}).all():
        if number not in found:
            found[number] = short_ids.told_apart(text, record_id, rivals.split(",") if rivals else ())
    return found


def of_records(connection: Connection, record_ids: Collection[str]) -> dict[str, str]:
    """The short number of each record's paper."""
    papers = dict(connection.execute(select(member.c.id, member.c.paper).where(among(member.c.id, record_ids))).all())
    given = of_papers(connection, set(papers.values()))
    return {id_: given[number] for id_, number in papers.items() if number in given}


def find(connection: Connection, text: str) -> Sequence[int]:
    """The papers that have this short number, or had it before a merge."""
    return connection.scalars(called(), parameters_for(text)).all()


def record_called(connection: Connection, text: str) -> str | None:
    """The id of the record that was given this short number, which tells the parts of a merged paper apart."""
    ids = [own.with_only_columns(member.c.id) for own in _holders()]
    return connection.scalar(union(*ids), parameters_for(text))


def parameters_for(text: str) -> dict[str, object]:
    """What `called` needs. A number that two copies gave out has the start of a record's id after a dash."""
    key = short_ids.folded(text)
    stem, dash, start = key.rpartition("-")
    has_number = bool(text.strip().removeprefix(short_ids.SIGN))
    return {"short_id": key if has_number else None, "stem": stem if dash and start else None, "start": f"p{start}"}


@cache
def called() -> Query:
    return union(*_holders())


def _holders() -> tuple[Rows, Rows]:
    start = bindparam("start", type_=Text)
    held = CrossJoin(short_id, member, member.c.record == short_id.c.record)
    papers = select(member.c.paper).select_from(held.cross_join(paper, paper.c.n == member.c.paper))
    papers = papers.where(paper.c.state != ABSENT)
    is_told_apart = and_(short_id.c.folded == bindparam("stem"), func.instr(member.c.id, start) == 1)
    return papers.where(short_id.c.folded == bindparam("short_id")), papers.where(is_told_apart)


def for_import(connection: Connection, sources: Sequence[int]) -> dict[int, Numbers | None]:
    """The numbers of the sources that are being imported. One that comes back from the trash keeps what it has."""
    present = select(source.c.n, source.c.id).join(source_state, source_state.c.source == source.c.n)
    kept = dict(connection.execute(present.where(among(source.c.n, sources), source_state.c.state != ABSENT)).all())
    new = [number for number in sources if number not in kept]
    numbers = {number: stated_by(connection, id_) for number, id_ in kept.items()}
    if new:
        rows = connection.execute(select(short_id.c.folded, short_id.c.record, short_id.c.is_counted)).all()
        taken = {key: Holder(holder, is_counted) for key, holder, is_counted in rows}
        turn = max(connection.scalar(select(func.max(short_id_run.c.turn))) or 0, last_rank(connection)) + 1
        allotted = short_ids.allot([entries(connection, number) for number in new], taken)
        numbers |= {number: {"turn": turn, "runs": list(runs)} for number, runs in zip(new, allotted, strict=True)}
    return numbers


def stated_by(connection: Connection, source_id: str) -> Numbers | None:
    """None for a source that version 0.1.0 imported."""
    return next(iter(stated(connection, source_id).get(source_id, ())), None)


def stated(connection: Connection, source_id: str | None = None) -> dict[str, list[Numbers]]:
    """What the imports say, by the id of their source. Several are from copies that imported one file at once.

    An import that was undone says what it said last, because work may keep its records.
    """
    standing = select(head.c.subject, head.c.value).where(SOURCE.is_kind_of(head), head.c.key == "import")
    if source_id is not None:
        standing = standing.where(head.c.subject == source_id)
    rows = connection.execute(standing.order_by(head.c.value)).all()
    found: dict[str, list[Any]] = {}
    for id_, value in rows:
        if numbers := value and json.loads(value).get("numbers"):
            found.setdefault(id_, []).append(numbers)
    said = json_part(fact.c.value, "numbers")
    past = select(fact.c.subject, said).where(among(fact.c.subject, {id_ for id_, _ in rows} - found.keys()))
    past = past.where(SOURCE.is_kind_of(fact), fact.c.key == "import", said.is_not(None))
    latest_last = past.order_by(json_part(fact.c.value, "numbers.turn"), said)
    return found | {id_: [json.loads(numbers)] for id_, numbers in connection.execute(latest_last).all()}


def entries(connection: Connection, source_number: int) -> list[Entry]:
    authors = select(record.c.authors).where(record.c.n == sighting.c.record).scalar_subquery()
    may_name_them = and_(func.length(sighting.c.source_id) <= 12, sighting.c.source_id.op("GLOB")("*[A-z]*[A-z]*"))
    rows = select(sighting.c.position, sighting.c.record, sighting.c.source_id)
    rows = rows.add_columns(case((may_name_them, authors), else_=constant("")))
    rows = rows.where(sighting.c.source == source_number).order_by(sighting.c.position)
    return list(map(Entry._make, connection.execute(rows).all()))


@cache
def _of_wanted_papers() -> Rows:
    other, holder, its_paper = short_id.alias(), member.alias(), paper.alias()
    held = CrossJoin(other, holder, holder.c.record == other.c.record)
    rivals = (
        select(func.group_concat(holder.c.id))
        .select_from(held.cross_join(its_paper, its_paper.c.n == holder.c.paper))
        .where(other.c.folded == short_id.c.folded, holder.c.paper != member.c.paper, its_paper.c.state != ABSENT)
    )
    return (
        select(member.c.paper, short_id.c.text, member.c.id, rivals.scalar_subquery())
        .select_from(CrossJoin(member, short_id, short_id.c.record == member.c.record))
        .where(is_wanted(member.c.paper))
        .order_by(short_id.c.turn, short_id.c.is_counted, func.length(short_id.c.text), short_id.c.text, member.c.id)
    )
