"""Reads which papers a reviewer is asked for. That is progress, which blinding leaves visible."""

from collections.abc import Sequence

from sqlalchemy import Connection

from annotator.core.bids import asks_for_bids
from annotator.store.reads import queue, ratings
from annotator.store.reads.purpose import purpose_of
from annotator.store.viewpoint import Viewpoint


def papers_of(connection: Connection, view: Viewpoint, *, left_only: bool) -> Sequence[int]:
    """Those of `view.you`, or only the ones whose review is not done."""
    by_assignment = queue.has_assignments(connection, view)
    theirs = queue.waiting(by_assignment) if left_only else queue.asked(by_assignment)
    return sorted(set(connection.scalars(theirs, view.parameters).all()))


def collects_bids(connection: Connection, view: Viewpoint) -> bool:
    is_under_way = queue.has_assignments(connection, view) or ratings.has_any(connection, view.round.id)
    return asks_for_bids(purpose_of(connection, view), view.settings, is_under_way=is_under_way)
