"""Reads where a reading group's papers stand."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Subquery, select

from annotator.store.clauses import LIBRARY
from annotator.store.expressions import CrossJoin, Rows, among, without_index
from annotator.store.kinds import meeting, rating
from annotator.store.tables.derived import membership, paper
from annotator.store.viewpoint import Viewpoint


class GivenRating(NamedTuple):
    """`reviewer` and `round` are ids."""

    paper: int
    reviewer: str
    round: str
    point: int


def discussed(connection: Connection) -> set[int]:
    return set(connection.scalars(meeting.discussed()).all())


def on_shortlist(connection: Connection, round_id: str) -> list[int]:
    """Its papers that are in the library, in the order in which they were imported."""
    return list(connection.scalars(_listed(round_id).order_by(paper.c.position, paper.c.id)).all())


def ratings(connection: Connection, view: Viewpoint, round_ids: Collection[str]) -> list[GivenRating]:
    """The ratings that the reader may see, which were given in those rounds to the papers of the reader's round."""
    rows = rating.RATING.visible_rows()
    given = _rated(rows, view.round.id, round_ids).add_columns(rows.c.round, rows.c.value)
    return [GivenRating(*row) for row in connection.execute(given, view.parameters).all()]


def who_rated(connection: Connection, shortlist_id: str, round_ids: Collection[str]) -> set[tuple[int, str]]:
    """Each paper of a shortlist, with the id of each person who has rated it in one of those rounds."""
    pairs = connection.execute(_rated(rating.progress(), shortlist_id, round_ids)).all()
    return {(number, reviewer) for number, reviewer in pairs}


def _listed(round_id: str) -> Rows:
    return (
        select(paper.c.n)
        .select_from(CrossJoin(membership, paper, paper.c.n == membership.c.paper))
        .where(membership.c.round == round_id, paper.c.state == LIBRARY)
    )


def _rated(rows: Subquery, shortlist_id: str, round_ids: Collection[str]) -> Rows:
    """It starts from the shortlist, which is far shorter than the ratings of a large library."""
    listed = _listed(shortlist_id).subquery()
    return (
        select(rows.c.paper, rows.c.reviewer)
        .select_from(CrossJoin(listed, rows, rows.c.paper == listed.c.n))
        .where(among(without_index(rows.c.round), round_ids), rows.c.absence.is_(None))
    )
