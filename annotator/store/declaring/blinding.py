"""Blinding: the one condition under which other people's work on a paper shows."""

from enum import Enum, auto

from sqlalchemy import and_, not_, or_, select, true

from annotator.store.expressions import Condition, Value, among, constant
from annotator.store.tables.derived import bid_or_bar, membership
from annotator.store.viewpoint import ANY_PAPER_IS_BLIND, BLIND_ROUNDS, EVERY_PAPER_IS_BLIND, YOU, YOU_ARE_CHAIR


class Visibility(Enum):
    """Who, of those who have a copy with the fact in it, is shown it."""

    EVERYONE = auto()
    UNLESS_CONFLICTED = auto()  # not those with a conflict of interest, except the chair, whose reports must be whole
    WITHOUT_CONFLICT = auto()  # nobody with a conflict of interest, not even the chair
    UNLESS_BLIND = auto()  # its owner always, and others if its paper is open to them
    CHAIR_OR_OPEN = auto()  # the chair always, and others if its paper is open to them
    OWNER = auto()

    def shows(self, *, is_yours: Condition, paper: Value, round_id: Value | None) -> Condition:
        if self is Visibility.EVERYONE:
            return true()
        if self is Visibility.UNLESS_CONFLICTED:
            return or_(YOU_ARE_CHAIR, _is_free_of_conflict(paper))
        if self is Visibility.WITHOUT_CONFLICT:
            return _is_free_of_conflict(paper)
        if self is Visibility.CHAIR_OR_OPEN:
            return or_(YOU_ARE_CHAIR, is_open(paper, round_id))
        if self is Visibility.OWNER:
            return is_yours
        return or_(is_open(paper, round_id), is_yours)


def is_open(paper: Value, round_id: Value | None = None) -> Condition:
    """Whether no blind round has the paper, and the reader has no conflict of interest with it.

    Work that was done in a blind round stays hidden if its paper leaves.
    """
    listed = membership.alias()
    in_blind_round = select(listed.c.paper).where(listed.c.paper == paper, among(listed.c.round, BLIND_ROUNDS))
    was_done_openly = true() if round_id is None else not_(among(round_id, BLIND_ROUNDS))
    is_in_no_blind_round = or_(
        not_(ANY_PAPER_IS_BLIND),
        and_(not_(EVERY_PAPER_IS_BLIND), was_done_openly, not_(in_blind_round.correlate_except(listed).exists())),
    )
    return and_(is_in_no_blind_round, _is_free_of_conflict(paper))


def _is_free_of_conflict(paper: Value) -> Condition:
    """The first condition on the kind is that of the table's index."""
    bars = bid_or_bar.alias()
    is_conflict = and_(bars.c.kind != constant("bid"), bars.c.kind == constant("interest"))
    return paper.not_in(select(bars.c.paper).where(is_conflict, bars.c.reviewer == YOU))
