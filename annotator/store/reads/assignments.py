"""Reads the assignments of the reader's round, and what bears on making more."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, and_, func, not_, select

from annotator.core.fields.definitions import FieldDefinition
from annotator.store.clauses import LIBRARY, in_round
from annotator.store.declaring import bids_and_bars
from annotator.store.expressions import CrossJoin, Rows, among
from annotator.store.kinds import assignment, bid, rating, unavailable
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.tables.derived import paper, paper_text
from annotator.store.viewpoint import YOU, Viewpoint


class Candidate(NamedTuple):
    """A paper that can be assigned. Its authors are read also where the round hides them, to bar them from it."""

    number: int
    id: str
    heading: str
    authors: Sequence[str]


def candidates(connection: Connection, view: Viewpoint, only: Iterable[int] | None) -> list[Candidate]:
    """The round's papers that are in the library and can be had, or `only` these, in the order of importing."""
    is_to_review = and_(in_round(paper.c.n), paper.c.n.not_in(unavailable.in_this_round()))
    papers = (
        select(paper.c.n, paper.c.id, paper_text.c.heading, paper_text.c.authors)
        .select_from(CrossJoin(paper, paper_text, paper_text.c.n == paper.c.n))
        .where(paper.c.state == LIBRARY, is_to_review if only is None else among(paper.c.n, only))
        .order_by(paper.c.position, paper.c.id)
    )
    rows = connection.execute(papers, view.parameters).all()
    return [Candidate(number, id_, heading, json.loads(authors)) for number, id_, heading, authors in rows]


def pinned_by_pair(connection: Connection, view: Viewpoint) -> dict[tuple[int, str], bool]:
    """For each paper and reviewer that are paired, whether that was done by hand."""
    rows = assignment.of_this_round()
    pairs = connection.execute(select(rows.c.paper, rows.c.reviewer, rows.c.pinned), view.parameters).all()
    return {(number, reviewer): bool(pinned) for number, reviewer, pinned in pairs}


def barred_pairs(connection: Connection) -> Sequence[tuple[int, str]]:
    """Each paper and reviewer between which there is a conflict of interest or a refusal."""
    return connection.execute(bids_and_bars.bars()).all()


def conflicts_of_interest(connection: Connection) -> set[tuple[int, str]]:
    rows = CONFLICT_OF_INTEREST.visible_rows()
    return {(number, reviewer) for number, reviewer in connection.execute(select(rows.c.paper, rows.c.reviewer)).all()}


def bids(connection: Connection) -> dict[tuple[int, str], float]:
    return {(number, reviewer): value for number, reviewer, value in connection.execute(bid.for_planning()).all()}


def exist(connection: Connection) -> bool:
    """Whether anybody has an assignment in any round."""
    return connection.scalar(_any_at_all()) is not None


def you_have_any(connection: Connection, view: Viewpoint) -> bool:
    return connection.scalar(_one_of_yours(), view.parameters) is not None


def unfinished(connection: Connection, view: Viewpoint, reviewer_id: str) -> Sequence[int]:
    rows = assignment.of_this_round()
    papers = select(rows.c.paper).where(rows.c.reviewer == reviewer_id, not_(rating.is_begun(rows)))
    return connection.scalars(papers, view.parameters).all()


def awaited(connection: Connection, view: Viewpoint, question: FieldDefinition | None = None) -> dict[int, int]:
    """For each paper, how many of its assigned ratings, or answers to a question, the reader cannot see yet."""
    rows, seen = assignment.of_this_round(), rating.counting()
    if question is not None:
        answers = ANSWER.visible_rows()
        seen = select(answers).where(answers.c.field == question.id, answers.c.absence.is_(None)).subquery()
    given = select(seen.c.paper).where(seen.c.paper == rows.c.paper, seen.c.reviewer == rows.c.reviewer)
    counts = select(rows.c.paper, func.count()).where(not_(given.exists())).group_by(rows.c.paper)
    return dict(connection.execute(counts, view.parameters).all())


@cache
def _one_of_yours() -> Rows:
    rows = assignment.of_this_round()
    return select(rows.c.paper).where(rows.c.reviewer == YOU).limit(1)


@cache
def _any_at_all() -> Rows:
    return select(assignment.ASSIGNMENT.visible_rows().c.paper).limit(1)
