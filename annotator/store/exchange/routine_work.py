"""Tells the work that leaves every offer as it is, which is most of what arrives while people are reviewing.

Working out the offers takes a second for a thousand reviewers. A kind that is not named here always has that done.
"""

from sqlalchemy import Connection, and_, not_, or_, select

from annotator.store.clauses import looked_up_in_library, present_id
from annotator.store.exchange import offers
from annotator.store.exchange.offers import Opening
from annotator.store.expressions import CrossJoin, one_of
from annotator.store.kinds import assignment
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.bid import BID
from annotator.store.kinds.comment import COMMENT
from annotator.store.kinds.early_comment import EARLY_COMMENT
from annotator.store.kinds.highlight import HIGHLIGHT
from annotator.store.kinds.note import NOTE
from annotator.store.kinds.queue import QUEUE
from annotator.store.kinds.rating import RATING
from annotator.store.kinds.skip import SKIP
from annotator.store.kinds.summary import SUMMARY
from annotator.store.kinds.turn import TURN
from annotator.store.tables.derived import member
from annotator.store.tables.lasting import fact
from annotator.store.viewpoint import Viewpoint

_NO_WORK = [kind.name for kind in (BID, SKIP, TURN, QUEUE)]
# Work gives its owner the paper, which changes nothing where that is assigned to them.
_WORK = [kind.name for kind in (RATING, EARLY_COMMENT, ANSWER, COMMENT, SUMMARY, NOTE, HIGHLIGHT)]


def is_all_since(connection: Connection, view: Viewpoint, opening: Opening, last_fact: int) -> bool:
    """A review may also give its owner a discussion, in a round that has no assignments."""
    if any(round_.in_discussion and id_ != opening.round for id_, round_ in view.rounds.items()):
        return False
    given = assignment.of_this_round()
    on_its_paper = select(given.c.paper).select_from(CrossJoin(member, given, given.c.paper == member.c.paper))
    is_assigned = on_its_paper.where(
        member.c.id == fact.c.subject,
        member.c.sourced,
        given.c.reviewer == present_id(fact.c.owner),
        looked_up_in_library(given.c.paper),
    )
    is_routine = or_(one_of(fact.c.kind, _NO_WORK), and_(one_of(fact.c.kind, _WORK), is_assigned.exists()))
    other = select(fact.c.n).where(fact.c.n > last_fact, not_(is_routine)).limit(1)
    return connection.scalar(other, offers.as_a_reviewer(connection, view, opening.round).parameters) is None
