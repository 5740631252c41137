"""Finds the papers of a round whose ratings are all in. That is progress, which blinding leaves visible."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from sqlalchemy import Connection, bindparam, func, select, union

from annotator.store.clauses import in_round, looked_up_in_library
from annotator.store.declaring import bids_and_bars
from annotator.store.expressions import CrossJoin, Query, Rows, among, json_list
from annotator.store.kinds import assignment, decision, rating, unavailable
from annotator.store.kinds.reviewer import REVIEWER
from annotator.store.reads import names, queue, totals
from annotator.store.tables.derived import head, member
from annotator.store.viewpoint import THIS_ROUND, Viewpoint


def as_if_open(view: Viewpoint) -> Viewpoint:
    """Read with it only for the chair, and only about papers whose reviews are all in."""
    return replace(view, rounds={id_: replace(round_, blind=False) for id_, round_ in view.rounds.items()})


def undecided_with_all_ratings(connection: Connection, view: Viewpoint, *, disputed: bool = False) -> Sequence[int]:
    """With assignments, a paper waits for its own reviewers. Without, it waits for everyone who takes part."""
    by_assignment = queue.has_assignments(connection, view)
    return connection.scalars(_undecided(by_assignment, disputed), _parameters(connection, view, by_assignment)).all()


def with_all_reviews(connection: Connection, view: Viewpoint) -> Sequence[int]:
    """Like `undecided_with_all_ratings`, whether they are decided or not."""
    by_assignment = queue.has_assignments(connection, view)
    done = _done_by_assignees() if by_assignment else _done_by_everyone()
    return connection.scalars(done, _parameters(connection, view, by_assignment)).all()


def rated_after_deciding(connection: Connection, last_fact: int) -> Sequence[int]:
    """The papers that were decided by this fact, and have had a rating in the same round since."""
    rated, decided, rated_on, decided_on = head.alias(), head.alias(), member.alias(), member.alias()
    has_decision = (
        select(decided.c.fact)
        .select_from(CrossJoin(decided_on, decided, decided.c.subject == decided_on.c.id))
        .where(decided_on.c.paper == rated_on.c.paper, decision.DECISION.is_kind_of(decided))
        .where(decided.c.key == rated.c.key, decided.c.fact <= last_fact, decided.c.value.is_not(None))
    )
    papers = (
        select(rated_on.c.paper)
        .distinct()
        .select_from(CrossJoin(rated, rated_on, rated_on.c.id == rated.c.subject))
        .where(rating.RATING.is_kind_of(rated), rated.c.fact > last_fact, has_decision.exists())
    )
    return connection.scalars(papers).all()


def _parameters(connection: Connection, view: Viewpoint, by_assignment: bool) -> dict[str, object]:
    people = [] if by_assignment else _taking_part(connection, view)
    return {"people": json_list(people), "how_many": len(people), **view.parameters}


def _taking_part(connection: Connection, view: Viewpoint) -> list[str]:
    """Those who were added by name or have rated in the round, unless they have retired."""
    assignable = names.properties(connection, REVIEWER, "assignable")
    return [id_ for id_ in {*assignable, *totals.rated(connection, view)} if assignable.get(id_, True)]


@cache
def _undecided(by_assignment: bool, disputed: bool) -> Query:
    (paper,) = (_done_by_assignees() if by_assignment else _done_by_everyone()).subquery().c
    undecided = select(paper).where(looked_up_in_library(paper), paper.not_in(decision.decided_in_this_round()))
    return undecided.where(paper.in_(rating.disputed()) if disputed else paper.not_in(unavailable.in_this_round()))


def _done_by_assignees() -> Rows:
    rows = assignment.of_this_round()
    return select(rows.c.paper).group_by(rows.c.paper).having(func.min(rating.is_finished(rows)))


def _done_by_everyone() -> Rows:
    """Nobody waits for someone who has declined the paper, or has a conflict of interest with it."""
    reviews = rating.complete_reviews()
    in_this_round = select(reviews.c.paper, reviews.c.reviewer).where(reviews.c.round == THIS_ROUND)
    done = union(in_this_round, bids_and_bars.bars()).subquery()
    return (
        select(done.c.paper)
        .where(among(done.c.reviewer, bindparam("people")), in_round(done.c.paper))
        .group_by(done.c.paper)
        .having(func.count() == bindparam("how_many"))
    )
