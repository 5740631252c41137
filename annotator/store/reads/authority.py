"""Reads what decides whether somebody who is not the chair may make a change."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, case, not_, select

from annotator.store.clauses import first_id_in
from annotator.store.declaring.blinding import Visibility, is_open
from annotator.store.declaring.sharing import Writer
from annotator.store.expressions import CrossJoin, Rows, among, one_of
from annotator.store.kinds import names_where
from annotator.store.kinds.conflict_of_interest import CONFLICT_OF_INTEREST
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import head, member, membership
from annotator.store.tables.lasting import change, fact
from annotator.store.tables.scratch import intent
from annotator.store.viewpoint import BLIND_ROUNDS, Viewpoint


class RoundEdit(NamedTuple):
    """`setting` is empty for a change to the round's papers."""

    round: str
    setting: str
    deletes: bool


def intended_round_edits(connection: Connection) -> list[RoundEdit]:
    """What the change that is being made would do to rounds."""
    is_setting = ROUND.is_kind_of(intent)
    edit = case((is_setting, intent.c.subject), else_=intent.c.key), case((is_setting, intent.c.key), else_="")
    edits = select(*edit, intent.c.value.is_(None)).distinct().where(is_setting | MEMBERSHIP.is_kind_of(intent))
    return [RoundEdit(*row) for row in connection.execute(edits).all()]


def started_by(connection: Connection, reviewer_ids: Collection[str]) -> set[str]:
    """The ids of the rounds that this person started."""
    ranks = _heads_with_authors().where(ROUND.is_kind_of(head), head.c.key == "rank")
    return {subject for _, subject in connection.execute(ranks.where(among(change.c.reviewer, reviewer_ids))).all()}


def noted_by_others(connection: Connection, reviewer_ids: Collection[str]) -> set[tuple[str, str]]:
    """The kind and record of each standing fact that names this person and that somebody else wrote."""
    names_a_reviewer = one_of(head.c.kind, names_where(lambda kind: kind.writer is Writer.NAMED_REVIEWER))
    noted = _heads_with_authors().where(
        names_a_reviewer, among(head.c.key, reviewer_ids), not_(among(change.c.reviewer, reviewer_ids))
    )
    return {(kind, subject) for kind, subject in connection.execute(noted).all()}


def records_of_own_conflicts(connection: Connection, reviewer_ids: Collection[str]) -> set[str]:
    """The ids of all records of the papers on which this person was the last to declare or withdraw a conflict."""
    own, joined = member.alias(), CrossJoin(head, fact, fact.c.n == head.c.fact)
    joined = joined.cross_join(change, change.c.n == fact.c.change).cross_join(own, own.c.id == head.c.subject)
    is_theirs = among(head.c.key, reviewer_ids), among(change.c.reviewer, reviewer_ids)
    papers = select(own.c.paper).select_from(joined).where(CONFLICT_OF_INTEREST.is_kind_of(head), *is_theirs)
    return set(connection.scalars(select(member.c.id).where(member.c.paper.in_(papers))).all())


def records_in_blind_rounds(connection: Connection, view: Viewpoint) -> Sequence[int]:
    """Of those blind rounds that do not have every paper."""
    papers = select(membership.c.paper).where(among(membership.c.round, BLIND_ROUNDS))
    return connection.scalars(select(member.c.record).where(member.c.paper.in_(papers)), view.parameters).all()


def shows_others_work(connection: Connection, view: Viewpoint, records: Collection[int]) -> bool:
    """Whether any of these records has work that blinding would hide from the reader, and that now shows."""
    blinded = one_of(head.c.kind, names_where(lambda kind: kind.visibility is Visibility.UNLESS_BLIND))
    shown = (
        select(head.c.fact)
        .select_from(CrossJoin(member, head, blinded & (head.c.subject == member.c.id)))
        .where(among(member.c.record, records), is_open(member.c.paper, first_id_in(head.c.key)))
        .where(head.c.value.is_not(None), not_(among(head.c.owner, view.you.ids)))
    )
    return connection.scalar(shown.limit(1), view.parameters) is not None


def _heads_with_authors() -> Rows:
    written = CrossJoin(head, fact, fact.c.n == head.c.fact).cross_join(change, change.c.n == fact.c.change)
    return select(head.c.kind, head.c.subject).select_from(written).where(head.c.value.is_not(None))
