"""Selects what a reviewer is asked to rate."""

from functools import cache

from sqlalchemy import Connection, func, or_, select, union, union_all

from annotator.core.order import QueueChoice, QueueOrder
from annotator.store.clauses import LIBRARY, in_round, looked_up_in_library
from annotator.store.declaring import bids_and_bars
from annotator.store.expressions import CrossJoin, Query, Rows, constant
from annotator.store.kinds import assignment, decision, rating, trash, unavailable
from annotator.store.kinds.queue import QUEUE
from annotator.store.kinds.skip import SKIP
from annotator.store.reads import slots
from annotator.store.tables.derived import bid_or_bar, head, member, paper
from annotator.store.tables.lasting import local
from annotator.store.viewpoint import THIS_ROUND, YOU, Viewpoint


def choice(connection: Connection, view: Viewpoint) -> QueueChoice:
    """An order that only a later version knows is read as the order of importing."""
    orders = slots.values(connection, view, QUEUE, "order", view.round.id)
    interests = slots.values(connection, view, QUEUE, "interest", view.round.id)
    order = QueueOrder(orders[0]) if orders and orders[0] in tuple(QueueOrder) else QueueOrder.IMPORTED
    return QueueChoice(order, interests[0] if interests else "")


def has_assignments(connection: Connection, view: Viewpoint) -> bool:
    """Whether the round has any. A reviewer's own copy sees no one else's, so it goes by what it was told."""
    return connection.scalar(_any_assignment(), view.parameters) is not None


def last_skipped_place(connection: Connection, view: Viewpoint) -> int:
    rows = SKIP.visible_rows()
    return connection.scalar(select(func.max(rows.c.place)), view.parameters) or 0


@cache
def asked(by_assignment: bool) -> Rows:
    """Your papers, rated or not: those that are assigned to you, or in a round without assignments the undecided."""
    if by_assignment:
        rows = assignment.of_this_round()
        return select(rows.c.paper).where(looked_up_in_library(rows.c.paper), rows.c.reviewer == YOU)
    is_yours = or_(paper.c.n.not_in(union(*_spared())), paper.c.n.in_(rating.reviewed()))
    return select(paper.c.n.label("paper")).where(paper.c.state == LIBRARY, in_round(paper.c.n), is_yours)


@cache
def waiting(by_assignment: bool) -> Rows:
    """Those of your papers whose review you have not done."""
    yours = asked(by_assignment).subquery()
    return select(yours.c.paper).where(yours.c.paper.not_in(rating.reviewed()))


@cache
def not_waiting() -> Query:
    """What is not in your queue in a round without assignments. It is short where the queue is the whole library."""
    return union(*_spared(), rating.reviewed(), trash.trashed())


@cache
def skipped() -> Rows:
    """The papers that you have skipped, in their order at the end of your queue."""
    rows = SKIP.visible_rows()
    return (
        select(rows.c.paper)
        .where(rows.c.round == THIS_ROUND, rows.c.reviewer == YOU)
        .order_by(rows.c.place, rows.c.paper)
    )


def _spared() -> list[Rows]:
    """In a round without assignments, papers that are decided, unavailable or barred from you are not yours to rate.

    A reviewer's copy has no decisions, and was told the papers; see `exchange/portions.py`.
    """
    barred = bids_and_bars.bars().with_only_columns(bid_or_bar.c.paper).where(bid_or_bar.c.reviewer == YOU)
    ids = func.json_each(local.c.value, constant("$.") + THIS_ROUND).table_valued("value")
    told = CrossJoin(local, ids, local.c.key == constant("spared")).cross_join(member, member.c.id == ids.c.value)
    return [
        decision.decided_in_this_round(),
        unavailable.in_this_round(),
        barred,
        select(member.c.paper).select_from(told),
    ]


@cache
def _any_assignment() -> Query:
    rows = assignment.of_this_round(unavailable_too=True)
    standing = select(constant(1)).where(looked_up_in_library(rows.c.paper)).select_from(rows)
    portions = local.alias()
    told = func.json_extract(portions.c.value, constant("$.") + THIS_ROUND + constant(".by_assignment"))
    # A file of version 0.1.0 does not tell. There it is enough that the reviewer once had any.
    past = select(head.c.fact).where(assignment.ASSIGNMENT.is_kind_of(head), head.c.key.like(THIS_ROUND + " %"))
    in_reviewers_copy = select(constant(1)).where(
        local.c.key == "for",
        func.coalesce(select(told).where(portions.c.key == "portions").scalar_subquery(), past.exists()),
    )
    return union_all(standing, in_reviewers_copy).limit(1)
