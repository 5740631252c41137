"""Reads the state of a round's discussion: what is new to the reader, and who could lead each paper."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Integer, and_, bindparam, cast, func, select, true, union

from annotator.store.clauses import LIBRARY, first_id_in, in_round, last_id_in, looked_up_in_library, present_id
from annotator.store.declaring import bids_and_bars
from annotator.store.declaring.kind import Kind
from annotator.store.expressions import CrossJoin, Rows, among, constant
from annotator.store.kinds import assignment, rating
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.conflict_of_interest import is_free_of_conflict
from annotator.store.kinds.lead import LEAD, led_by_you
from annotator.store.kinds.summary import SUMMARY
from annotator.store.tables.derived import bid_or_bar, head, member, name, paper
from annotator.store.tables.lasting import local
from annotator.store.viewpoint import THIS_ROUND, YOU, YOUR_IDS, Viewpoint


class Unseen(NamedTuple):
    """A value of somebody else's. `fact` is its number, and `id` a comment's. A review's answers are one value."""

    paper: int
    reviewer: str
    id: str
    fact: int


def seen_key(view: Viewpoint, paper_number: int | str) -> str:
    """Under it, `local` has the number of the last fact on that paper that the reader has been shown in this round."""
    return f"seen {view.you.id} {view.round.id} {paper_number}"


def unseen(connection: Connection, view: Viewpoint, kind: Kind, paper_number: int | None = None) -> list[Unseen]:
    """Facts are numbered as they reach this copy, so what is new has a higher number than all that was seen."""
    parameters = {"seen": seen_key(view, ""), "number": paper_number, **view.parameters}
    return [Unseen(*row) for row in connection.execute(_unseen(kind, paper_number is not None), parameters).all()]


def possible_leads(connection: Connection, view: Viewpoint) -> dict[int, list[str]]:
    """For each paper of the round, the ids of those who are assigned to it or have reviewed it."""
    people: dict[int, list[str]] = {}
    for number, reviewer in connection.execute(_possible_leads(), view.parameters).all():
        people.setdefault(number, []).append(reviewer)
    return people


def leads(connection: Connection, view: Viewpoint) -> dict[int, str]:
    rows = LEAD.visible_rows()
    chosen = select(rows.c.paper, rows.c.reviewer).where(rows.c.round == THIS_ROUND)
    return dict(connection.execute(chosen, view.parameters).all())


def left_to_summarise(connection: Connection, view: Viewpoint) -> Sequence[int]:
    """The papers that the reader leads, and whose summary they have not written."""
    return connection.scalars(_left_to_summarise(), view.parameters).all()


def is_in_round(connection: Connection, view: Viewpoint, paper_number: int) -> bool:
    return bool(connection.scalar(select(in_round(bindparam("number"))), {"number": paper_number, **view.parameters}))


@cache
def _unseen(kind: Kind, on_one_paper: bool) -> Rows:
    owner = present_id(head.c.owner)
    seen = select(cast(local.c.value, Integer)).where(local.c.key == bindparam("seen").concat(member.c.paper))
    is_on_it = and_(kind.is_kind_of(head), head.c.subject == member.c.id)
    joined = CrossJoin(member, head, is_on_it) if on_one_paper else CrossJoin(head, member, is_on_it)
    said = member.c.paper, name.c.name, last_id_in(head.c.key) if kind is COMMENT else constant("")
    return (
        select(*said, func.max(head.c.fact))
        .group_by(*said)
        .select_from(joined.cross_join(name, name.c.id == head.c.owner))
        .where(member.c.paper == bindparam("number") if on_one_paper else true())
        .where(head.c.value.is_not(None), first_id_in(head.c.key) == THIS_ROUND, ~among(head.c.owner, YOUR_IDS))
        .where(head.c.fact > func.coalesce(seen.scalar_subquery(), constant(0)), kind.shows(head, member.c.paper))
        .where(is_free_of_conflict(member.c.paper, owner), looked_up_in_library(member.c.paper))
    )


@cache
def _possible_leads() -> Rows:
    assigned, reviewed = assignment.of_this_round(), rating.complete_reviews()
    pairs = union(
        select(assigned.c.paper, assigned.c.reviewer),
        select(reviewed.c.paper, reviewed.c.reviewer).where(reviewed.c.round == THIS_ROUND),
    ).subquery()
    is_barred = bids_and_bars.bars().where(
        bid_or_bar.c.paper == pairs.c.paper, bid_or_bar.c.reviewer == pairs.c.reviewer
    )
    return (
        select(pairs)
        .join_from(pairs, paper, and_(paper.c.n == pairs.c.paper, paper.c.state == LIBRARY))
        .where(in_round(pairs.c.paper), ~is_barred.exists(), is_free_of_conflict(pairs.c.paper, YOU))
        .order_by(paper.c.position, paper.c.id, pairs.c.reviewer)
    )


@cache
def _left_to_summarise() -> Rows:
    led, written = led_by_you().subquery(), SUMMARY.visible_rows()
    done = select(written.c.paper).where(written.c.round == THIS_ROUND, written.c.reviewer == YOU)
    return select(led.c.paper).where(led.c.paper.not_in(done), looked_up_in_library(led.c.paper))
