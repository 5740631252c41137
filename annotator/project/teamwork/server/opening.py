"""Decides which round a server offers after a chair's exchange."""

from annotator.core.serving import Opens
from annotator.store.connections import Connection
from annotator.store.exchange import offers
from annotator.store.exchange.offers import Opening
from annotator.store.reads import queue
from annotator.store.viewpoint import Viewpoint


def wanted(connection: Connection, view: Viewpoint, opened: Opening, opens: Opens) -> Opening:
    """As in a file that is sent, a round that is opened without assignments offers all its papers to everyone."""
    if opens is Opens.ALWAYS or (opens is Opens.UNLESS_EARLIER and not _is_behind(view, opened)):
        opened = Opening(view.round.id, to_everyone=True)
    return offers.still_open(connection, view, opened)


def is_awaited(connection: Connection, view: Viewpoint, opened: Opening) -> bool:
    """Whether reviewers would expect the papers of the current round, and get none."""
    if opened.round != view.round.id:
        return not _is_behind(view, opened)
    return not (opened.to_everyone or queue.has_assignments(connection, view))


def _is_behind(view: Viewpoint, opened: Opening) -> bool:
    order = list(view.rounds)
    return opened.round in order and order.index(view.round.id) < order.index(opened.round)
