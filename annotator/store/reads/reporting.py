"""Reads what a review's report counts: where each paper came from, how far it got, and who did what when.

None of it is a rating or an answer, so it goes past blinding as progress does.
"""

import json
from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, false, func, not_, select

from annotator.store.clauses import ABSENT, first_id_in, held_by_a_stage, in_library, present_id, with_shown_sightings
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import CrossJoin
from annotator.store.kinds import decision, rating
from annotator.store.kinds.queue import QUEUE
from annotator.store.kinds.round import ROUND
from annotator.store.tables.derived import Awaits, State, head, member, membership, paper, round_state, source_state
from annotator.store.tables.lasting import change, fact, source
from annotator.store.viewpoint import Viewpoint


class Found(NamedTuple):
    """A paper, with the id of a source for each time that it was seen."""

    paper: int
    is_trashed: bool
    sources: list[str]


class Decided(NamedTuple):
    round: str
    word: str
    reason: str


class Held(NamedTuple):
    """The first stage that has yet to decide a paper."""

    stage: str
    is_unavailable: bool


class Act(NamedTuple):
    """Something that a person did. Its `moment` is by their clock, and within a second by the order of arrival."""

    moment: tuple[str, int]
    person: str
    paper: int


class Setting(NamedTuple):
    """A value that a setting was given at some `moment`. It has an `owner` if each reviewer has their own."""

    moment: tuple[str, int]
    owner: str
    value: Any


def found_papers(connection: Connection) -> list[Found]:
    """The papers of the library and the trash, in the order in which they were imported."""
    seen = with_shown_sightings(CrossJoin(paper, member, member.c.paper == paper.c.n))
    rows = (
        select(paper.c.n, paper.c.state, func.group_concat(source.c.id))
        .select_from(seen.cross_join(source, source.c.n == source_state.c.source))
        .where(paper.c.state != ABSENT)
        .group_by(paper.c.n)
        .order_by(paper.c.position, paper.c.id)
    )
    return [Found(n, state == State.TRASH, ids.split(",")) for n, state, ids in connection.execute(rows).all()]


def final_decisions(connection: Connection) -> dict[int, Decided]:
    rows = decision.final(decision.of_every_round())
    decided = connection.execute(select(rows.c.paper, rows.c.round, rows.c.value, rows.c.reason)).all()
    return {number: Decided(*rest) for number, *rest in decided}


def held_papers(connection: Connection) -> dict[int, Held]:
    latest_first = (
        held_by_a_stage()
        .add_columns(membership.c.round, membership.c.awaits)
        .join(round_state, round_state.c.id == membership.c.round)
        .order_by(round_state.c.place.desc())
    )
    return {n: Held(stage, awaits == Awaits.FULL_TEXT) for n, stage, awaits in connection.execute(latest_first).all()}


def unread_papers(connection: Connection) -> set[int]:
    """Those that nobody has rated or decided in any round."""
    return set(connection.scalars(rating.unread(rating.progress(), decision.of_every_round())).all())


def hidden_decisions(connection: Connection, view: Viewpoint) -> set[int]:
    """The papers whose decisions the reader may not see."""
    shows = decision.DECISION.visibility.shows(is_yours=false(), paper=paper.c.n, round_id=None)
    return set(connection.scalars(select(paper.c.n).where(not_(shows)), view.parameters).all())


def acts(connection: Connection, kind: Kind) -> dict[str, list[Act]]:
    """By round, the standing facts of a kind on the library's papers, without their values.

    The person is a fact's owner, or else whoever wrote it.
    """
    person = present_id(head.c.owner if kind.owned else change.c.reviewer)
    dated = (
        CrossJoin(head, member, member.c.id == head.c.subject)
        .cross_join(fact, fact.c.n == head.c.fact)
        .cross_join(change, change.c.n == fact.c.change)
    )
    rows = (
        select(first_id_in(head.c.key), change.c.time, fact.c.n, person, member.c.paper)
        .select_from(dated)
        .where(kind.is_kind_of(head), head.c.value.is_not(None), in_library(member.c.paper))
    )
    by_round = defaultdict(list)
    for round_id, time, number, who, paper_number in connection.execute(rows).all():
        by_round[round_id].append(Act((time, number), who, paper_number))
    return dict(by_round)


def papers_with(connection: Connection, kind: Kind) -> set[int]:
    """Those on which a fact of this kind stands."""
    rows = select(member.c.paper).select_from(CrossJoin(head, member, member.c.id == head.c.subject))
    return set(connection.scalars(rows.where(kind.is_kind_of(head), head.c.value.is_not(None))).all())


def past_blinding(connection: Connection, round_id: str) -> list[Setting]:
    return _past(connection, ROUND, round_id, "blind")


def past_queue_orders(connection: Connection, round_id: str) -> list[Setting]:
    return _past(connection, QUEUE, round_id, "order")


def _past(connection: Connection, kind: Kind, subject: str, key: str) -> list[Setting]:
    """Every value that the setting was ever given, the oldest first."""
    rows = (
        select(change.c.time, fact.c.n, present_id(fact.c.owner), fact.c.value)
        .select_from(CrossJoin(fact, change, change.c.n == fact.c.change))
        .where(and_(fact.c.subject == subject, kind.is_kind_of(fact), fact.c.key == key))
        .order_by(change.c.time, fact.c.n)
    )
    return [
        Setting((time, number), owner, None if value is None else json.loads(value))
        for time, number, owner, value in connection.execute(rows).all()
    ]
