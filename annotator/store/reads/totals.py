"""Counts papers: by state, decision, tag and reviewer."""

from functools import cache

from sqlalchemy import Connection, bindparam, func, select, union_all

from annotator.core.totals import Totals
from annotator.core.verdicts import Decision
from annotator.store import local
from annotator.store.clauses import awaiting, held_by_a_stage, in_library, in_round, not_retrieved
from annotator.store.expressions import Query, Rows, count_rows
from annotator.store.kinds import answer, assignment, attachment, decision, meeting, rating, trash, unavailable
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.tagging import TAGGING
from annotator.store.reads import conflicts, decisions, duplicates, queue
from annotator.store.tables.derived import State, bid_or_bar, census, membership
from annotator.store.viewpoint import THIS_ROUND, YOU, Viewpoint

_CENSUS = select(census.c.papers).where(census.c.state == bindparam("state"))


def papers(connection: Connection, state: State = State.LIBRARY) -> int:
    return int(connection.execute(_CENSUS, {"state": state}).scalar_one())


def papers_in_trash(connection: Connection) -> int:
    return papers(connection, State.TRASH)


def screened_in_trash(connection: Connection) -> int:
    unread = rating.unread(rating.progress(), decision.of_every_round())
    return int(connection.execute(count_rows(trash.trashed().except_(unread))).scalar_one())


def papers_in_round(connection: Connection, view: Viewpoint) -> int:
    return papers(connection) if view.settings.whole else _count(connection, view, _listed_in_round())


def papers_in_conflict(connection: Connection, view: Viewpoint) -> int:
    return _count(connection, view, conflicts.papers())


def unassigned_progress(connection: Connection, view: Viewpoint, reviewer_id: str) -> tuple[int, int]:
    """How many papers a reviewer has rated, and is asked to rate, in a round without assignments.

    They are counted by subtraction, since this runs after every rating and the queue may be the whole library.
    """
    done, not_waiting = connection.execute(_progress(), view.parameters | {YOU.key: reviewer_id}).one()
    return done, done + papers_in_round(connection, view) - not_waiting


def known_at_once(connection: Connection) -> Totals:
    """Only the library and the trash have their numbers."""
    return Totals(papers=papers(connection), trashed=papers_in_trash(connection))


def totals(connection: Connection, view: Viewpoint) -> Totals:
    if queue.has_assignments(connection, view):
        asked, waiting = _count(connection, view, queue.asked(True)), _count(connection, view, queue.waiting(True))
    else:
        done, asked = unassigned_progress(connection, view, view.you.id)
        waiting = asked - done
    rated, disputed, in_conflict, discussed, waiting_for_stage, bids, missing = connection.execute(
        _counts_by_state(), view.parameters
    ).one()
    decided = _counts_by_key(connection, view, _by_decision())
    points = connection.execute(_by_your_point(), view.parameters).all() if view.scale.three_way else []
    votes = {view.scale.spell(point): number for point, number in points}
    outcomes, without_outcome = decisions.count_final_outcomes(connection, view)
    return Totals(
        papers=papers(connection),
        in_round=papers_in_round(connection, view),
        lacking=_lacking_reviews(connection, view),
        trashed=papers_in_trash(connection),
        asked=asked,
        waiting=waiting,
        rated=rated,
        disputed=disputed,
        duplicates=duplicates.count_questions(connection),
        has_merges=duplicates.has_merges(connection),
        conflicts=in_conflict,
        discussed=discussed,
        awaiting=waiting_for_stage,
        bids=bids,
        not_retrieved=missing,
        without_pdf=_count(connection, view, _without_pdf()) if view.settings.full_text else 0,
        votes={word: votes.get(word, 0) for word in Decision},
        decided={word: decided.get(word, 0) for word in Decision},
        outcomes=outcomes,
        without_outcome=without_outcome,
        round_outcomes=decisions.count_round_outcomes(connection, view),
    )


def by_tag(connection: Connection, view: Viewpoint) -> dict[str, int]:
    """Has every tag that the reader can see on any paper, and counts those papers that are in the library."""
    return _counts_by_key(connection, view, _by_tag())


def assigned(connection: Connection, view: Viewpoint, *, done: bool = False) -> dict[str, int]:
    """How many assignments each reviewer has in this round, or has finished."""
    return _counts_by_key(connection, view, _assigned(done))


def rated(connection: Connection, view: Viewpoint, *, done: bool = False) -> dict[str, int]:
    """How many reviews each reviewer has begun in this round, or has done. Blinding leaves progress visible."""
    return _counts_by_key(connection, view, _rated(done))


def unread(connection: Connection, view: Viewpoint) -> int:
    """How many papers nobody has rated or decided in any round. That is progress too."""
    return _count(connection, view, _unread())


def contents(connection: Connection) -> dict[str, int]:
    """How much a file holds, for comparing backups. It counts hidden work too, and says nothing of its content."""
    held = {"ratings": rating.RATING, "notes": NOTE, "tags": TAGGING}
    counts = {noun: connection.execute(kind.count_stored_rows()).scalar_one() for noun, kind in held.items()}
    decided = decision.of_every_round()
    finals = connection.execute(select(func.count()).where(decided.c.final)).scalar_one()
    return {"papers": papers(connection), **counts, "decisions": finals}


def _lacking_reviews(connection: Connection, view: Viewpoint) -> int:
    wanted = view.settings.per_paper
    if not wanted or local.get(connection, "for"):
        return 0
    given = connection.execute(_given_reviews(), {"wanted": wanted, **view.parameters}).scalar_one()
    missing = _count(connection, view, _unavailable_in_round()) if view.settings.is_stage else 0
    return wanted * (papers_in_round(connection, view) - missing) - int(given)


def _count(connection: Connection, view: Viewpoint, papers: Query) -> int:
    return int(connection.execute(_count_in_library(papers), view.parameters).scalar_one())


def _counts_by_key(connection: Connection, view: Viewpoint, counts: Rows) -> dict[str, int]:
    return dict(connection.execute(counts, view.parameters).all())


@cache
def _count_in_library(papers: Query, *, in_round_only: bool = False) -> Rows:
    """`papers` comes from a cached function, and may select a paper more than once."""
    (number,) = papers.subquery().c
    counted = select(func.count(number.distinct())).where(in_library(number))
    return counted.where(in_round(number)) if in_round_only else counted


@cache
def _counts_by_state() -> Rows:
    states = rating.rated(), rating.disputed(), conflicts.papers(), meeting.discussed(), awaiting(), _your_bids()
    return select(*(_count_in_library(state).scalar_subquery() for state in (*states, not_retrieved())))


@cache
def _progress() -> Rows:
    states = rating.reviewed(), queue.not_waiting()
    return select(*(_count_in_library(state, in_round_only=True).scalar_subquery() for state in states))


@cache
def _unread() -> Query:
    return rating.unread(rating.progress(), decision.of_every_round()).except_(held_by_a_stage())


@cache
def _listed_in_round() -> Rows:
    return select(membership.c.paper).where(membership.c.round == THIS_ROUND)


@cache
def _unavailable_in_round() -> Rows:
    return _listed_in_round().where(membership.c.paper.in_(unavailable.in_this_round()))


@cache
def _without_pdf() -> Query:
    return _listed_in_round().except_(
        select(*attachment.with_pdf().subquery().c), not_retrieved(), select(decision.final().c.paper)
    )


@cache
def _by_decision() -> Rows:
    rows = decision.final()
    return select(rows.c.value, func.count()).where(in_library(rows.c.paper)).group_by(rows.c.value)


@cache
def _your_bids() -> Rows:
    """A conflict of interest answers the question too."""
    return select(bid_or_bar.c.paper).where(bid_or_bar.c.reviewer == YOU)


@cache
def _by_your_point() -> Rows:
    rows = rating.yours()
    return select(rows.c.value, func.count()).where(in_library(rows.c.paper)).group_by(rows.c.value)


@cache
def _by_tag() -> Rows:
    rows = TAGGING.visible_rows()
    return select(rows.c.tag, func.count(rows.c.paper.distinct()).filter(in_library(rows.c.paper))).group_by(rows.c.tag)


@cache
def _assigned(done: bool) -> Rows:
    rows = assignment.of_this_round()
    counts = select(rows.c.reviewer, func.count()).where(in_library(rows.c.paper)).group_by(rows.c.reviewer)
    return counts.where(rating.is_finished(rows)) if done else counts


@cache
def _rated(done: bool) -> Rows:
    reviews = [rating.complete_reviews()] if done else [rating.finished(), answer.progress()]
    rows = union_all(
        *(select(own.c.paper, own.c.reviewer).where(own.c.round == THIS_ROUND) for own in reviews)
    ).subquery()
    counts = select(rows.c.reviewer, func.count(rows.c.paper.distinct()))
    return counts.where(in_library(rows.c.paper)).group_by(rows.c.reviewer)


@cache
def _given_reviews() -> Rows:
    """Counts the assignments of the round's papers, but no more for one paper than are wanted."""
    rows = assignment.of_this_round()
    per_paper = (
        select(func.count().label("reviews"))
        .where(in_library(rows.c.paper), in_round(rows.c.paper))
        .group_by(rows.c.paper)
        .subquery()
    )
    return select(func.total(func.min(per_paper.c.reviews, bindparam("wanted"))))
