"""Reads the pairs of records that a person may want to look at, and what the detector needs."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, FromClause, Integer, and_, bindparam, func, not_, or_, select, text, union

from annotator.core.duplicates.clusters import Link
from annotator.store.declaring.kind import Kind
from annotator.store.declaring.values import encode
from annotator.store.expressions import Condition, CrossJoin, Rows, among, count_rows, json_part, without_index
from annotator.store.kinds import match
from annotator.store.kinds.link import LINK
from annotator.store.kinds.match import MATCH
from annotator.store.reads.steady import until_reshaped
from annotator.store.tables.derived import State, head, link, member, paper, paper_text, sketch

# Two ids, a score, a reason, and the heading of the first.
Pair = tuple[str, str, float, str, str]

# For each record that the detector put into a paper, the surest link that did. A paper's first record has none.
_UNCONFIRMED_MERGES = text(
    """SELECT p.id, m.id, max(l.score), l.reason, (SELECT heading FROM paper_text WHERE n = p.n) FROM (
        SELECT a AS record, b AS other, score, reason FROM link WHERE verdict = 'same' AND NOT by_person
        UNION ALL SELECT b, a, score, reason FROM link WHERE verdict = 'same' AND NOT by_person) l
    CROSS JOIN member m ON m.record = l.record AND m.live AND m.paper != m.record
    CROSS JOIN member o ON o.record = l.other AND o.paper = m.paper
    CROSS JOIN paper p ON p.n = m.paper AND p.state = :library
    WHERE NOT EXISTS (SELECT 1 FROM link WHERE a = m.record AND by_person AND verdict = 'same' AND +b = m.paper)
    AND NOT EXISTS (SELECT 1 FROM link WHERE a = m.paper AND by_person AND verdict = 'same' AND +b = m.record)
    GROUP BY m.record ORDER BY 3, 1, 2"""
).bindparams(library=State.LIBRARY)
_ANY_MERGE = select(link.c.a).where(link.c.verdict == "same").limit(1)


def questions(connection: Connection, of_paper: int | None = None) -> list[Pair]:
    """The pairs of papers that wait for a person, the most likely first."""
    return [tuple(row) for row in connection.execute(_questions(of_paper is not None), {"number": of_paper}).all()]


@until_reshaped
def count_questions(connection: Connection) -> int:
    return int(connection.execute(_count_questions()).scalar_one())


def unconfirmed_merges(connection: Connection) -> list[Pair]:
    """Each paper with a record that went into it without anyone being asked, the least sure first."""
    return [tuple(row) for row in connection.execute(_UNCONFIRMED_MERGES).all()]


def has_merges(connection: Connection) -> bool:
    return connection.scalar(_ANY_MERGE) is not None


def declared_different(connection: Connection, ids: Collection[str]) -> list[tuple[str, str]]:
    """The pairs among these records that a person has kept apart."""
    pairs = _pairs_among(LINK, ids).distinct().where(head.c.value == encode("different"))
    return [(a, b) for a, b in connection.execute(pairs).all()]


def detector_links(connection: Connection, ids: Collection[str]) -> list[Link]:
    """What the detector decided about the pairs among these records, whatever people said later."""
    verdict = json_part(head.c.value, "verdict")
    pairs = _pairs_among(MATCH, ids).add_columns(verdict, json_part(head.c.value, "score")).where(verdict != "ask")
    return [Link(a, b, found == "same", False, score) for a, b, found, score in connection.execute(pairs).all()]


def judged_pairs(connection: Connection) -> set[tuple[str, str]]:
    """The ids of every pair on which the detector's verdict stands."""
    pairs = select(head.c.subject, head.c.key).where(MATCH.is_kind_of(head), head.c.value.is_not(None))
    return {(a, b) for a, b in connection.execute(pairs).all()}


def sketches(connection: Connection, new: Collection[int]) -> Sequence[Any]:
    """The number, id and sketch of the new records, and of all that any source has had."""
    rows = select(member.c.record, member.c.id, sketch.c["keys"])
    rows = rows.select_from(CrossJoin(member, sketch, sketch.c.record == member.c.record))
    return connection.execute(rows.where(or_(member.c.position, among(without_index(member.c.record), new)))).all()


def merged_by_detector(connection: Connection) -> Sequence[Any]:
    """Pairs of record numbers."""
    return connection.execute(select(link.c.a, link.c.b).where(link.c.verdict == "same", not_(link.c.by_person))).all()


def _pairs_among(kind: Kind, ids: Collection[str]) -> Rows:
    return select(head.c.subject, head.c.key).where(
        kind.is_kind_of(head), among(head.c.subject, ids), among(without_index(head.c.key), ids)
    )


@cache
def _count_questions() -> Rows:
    return count_rows(match.questions())


@cache
def _questions(of_one_paper: bool) -> Rows:
    pair, first, second = (
        match.questions(_touches_paper if of_one_paper else None).subquery(),
        paper.alias(),
        paper.alias(),
    )
    heading = select(paper_text.c.heading).where(paper_text.c.n == first.c.n).scalar_subquery()
    return (
        select(first.c.id, second.c.id, pair.c.score, pair.c.reason, heading)
        .join_from(pair, first, first.c.n == func.min(pair.c.a, pair.c.b))
        .join(second, second.c.n == func.max(pair.c.a, pair.c.b))
        .order_by(pair.c.score.desc(), first.c.id, second.c.id)
    )


def _touches_paper(found: FromClause, a: FromClause, b: FromClause) -> Condition:
    """The second half says nothing new, but lets SQLite start from the paper's own links."""
    number, own, incoming = bindparam("number", type_=Integer), member.alias(), link.alias()
    records = select(own.c.record).where(own.c.paper == number)
    starts = union(records, select(incoming.c.a).where(incoming.c.b.in_(records)))
    return and_(number.in_([a.c.paper, b.c.paper]), found.c.a.in_(starts))
