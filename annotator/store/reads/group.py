"""Reads where a reading group's papers stand."""

from sqlalchemy import Connection, select

from annotator.store.clauses import LIBRARY
from annotator.store.expressions import CrossJoin
from annotator.store.kinds import meeting
from annotator.store.tables.derived import membership, paper


def discussed(connection: Connection) -> set[int]:
    return set(connection.scalars(meeting.discussed()).all())


def on_shortlist(connection: Connection, round_id: str) -> list[int]:
    """Its papers that are in the library, in the order in which they were imported."""
    papers = (
        select(paper.c.n)
        .select_from(CrossJoin(membership, paper, paper.c.n == membership.c.paper))
        .where(membership.c.round == round_id, paper.c.state == LIBRARY)
        .order_by(paper.c.position, paper.c.id)
    )
    return list(connection.scalars(papers).all())
