"""Reads the short numbers of papers, finds papers by them, and works out those that an import is to give."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from sqlalchemy import Connection, Text, and_, bindparam, func, select, union

from annotator.core import short_ids
from annotator.core.short_ids import Holder
from annotator.store.clauses import ABSENT, is_wanted
from annotator.store.expressions import CrossJoin, Query, Rows, among, json_list
from annotator.store.kinds.source import Numbers
from annotator.store.numbering import entries, stated
from annotator.store.reads.sources import last_rank
from annotator.store.tables.derived import member, paper, short_id, short_id_run, source_state
from annotator.store.tables.lasting import source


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
