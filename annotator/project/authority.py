"""What only the chair may do. Every gesture passes through here, so there is no route around it.

Names are not authenticated, so this prevents slips and is no lock.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from annotator.core.errors import AnnotatorError
from annotator.core.wording import quoted
from annotator.store.connections import Connection
from annotator.store.declaring.deriving import Feeds
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.decision import DECISION
from annotator.store.kinds.membership import MEMBERSHIP
from annotator.store.kinds.round import ROUND
from annotator.store.reads import authority, names
from annotator.store.viewpoint import Viewpoint

_HIDING_SETTINGS = ("blind", "hides_authors")


def require_chair(connection: Connection, view: Viewpoint, to: str) -> None:
    """`to` ends the sentence "Only the chair can …"."""
    if not view.is_chair:
        raise AnnotatorError(_only_the_chair(connection, view, to))


def why_round_is_fixed(connection: Connection, view: Viewpoint) -> str:
    """Why the acting person cannot set up the current round. It is empty if they can."""
    if view.is_chair or view.settings.is_shortlist or view.round.id in authority.started_by(connection, view.you.ids):
        return ""
    return _only_the_chair(connection, view, "change this round")


@contextmanager
def guarding_rounds(connection: Connection, view: Viewpoint, kinds: Collection[Kind]) -> Iterator[None]:
    """Wraps the storing of a change that writes these kinds, and raises if its author may not make it."""
    if view.is_chair:
        yield
        return
    if ROUND in kinds or MEMBERSHIP in kinds:
        _require_own_rounds(connection, view)
    may_move_papers = any(kind in (ROUND, MEMBERSHIP, DECISION) or kind.derived is Feeds.LINKS for kind in kinds)
    hidden = authority.records_in_blind_rounds(connection, view) if may_move_papers and view.is_blinded else ()
    yield
    if hidden and authority.shows_others_work(connection, view, hidden):
        require_chair(connection, view, "take a paper that others have worked on out of a blind round")


def _require_own_rounds(connection: Connection, view: Viewpoint) -> None:
    """Anyone may start a round and set it up, and a shortlist is the whole group's. But they uncover nothing."""
    own = authority.started_by(connection, view.you.ids)
    for edit in authority.intended_round_edits(connection):
        round_ = view.rounds.get(edit.round)
        if round_ is None or edit.setting == "per_paper":  # that only notes what was assigned
            continue
        uncovers = edit.deletes and (edit.setting in _HIDING_SETTINGS or (round_.blind and not edit.setting))
        if uncovers or not (round_.is_shortlist or edit.round in own):
            require_chair(connection, view, f"change {quoted(round_.name)}")


def _only_the_chair(connection: Connection, view: Viewpoint, to: str) -> str:
    chairs = sorted(chair.name for id_ in view.chairs if (chair := names.by_id(connection, id_)))
    return f"Only the chair, {' or '.join(chairs)}, can {to}; ask them."
