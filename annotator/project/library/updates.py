"""Notes whether a search that has just been imported updates a finished review."""

from collections.abc import Collection

from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.store.connections import Connection
from annotator.store.facts import Change
from annotator.store.kinds.description import DESCRIPTION
from annotator.store.reads import decisions, descriptions, totals
from annotator.store.reads.purpose import purpose_of
from annotator.store.viewpoint import Viewpoint


def is_finished(connection: Connection, view: Viewpoint) -> bool:
    """Whether a review has included some papers and has none left to decide.

    Records that nobody has read were left on purpose, as a stopping rule allows, if the review went on without them
    to the end of its full texts.
    """
    has_a_stage = any(round_.is_stage for round_ in view.rounds.values())
    if not has_a_stage and purpose_of(connection, view) is not Purpose.REVIEW:
        return False
    settled = dict.fromkeys(Decision, 0)
    for _, word, _, number in decisions.count_final(connection):
        settled[Decision(word)] += number
    missing = sum(decisions.count_awaiting(connection, not_retrieved=True).values())
    left = totals.papers(connection) - settled[Decision.INCLUDE] - settled[Decision.EXCLUDE] - missing
    went_on = has_a_stage and decisions.any_since_last_import(connection)
    return bool(settled[Decision.INCLUDE]) and left == (totals.unread(connection, view) if went_on else 0)


def note_arrival(connection: Connection, names: Collection[str], *, starts_an_update: bool) -> None:
    """The sources of these names join the latest update, or start the next. That is no step to undo."""
    sources = {id_: own for id_, own in descriptions.by_source(connection).items() if own.is_in_library}
    update = max((own.description.update for own in sources.values() if own.name not in names), default=0)
    arrived = (update + 1 if starts_an_update else update) or None
    noting = Change(connection, [""])
    noting.set_each(DESCRIPTION, [(id_, "arrived", arrived) for id_, own in sources.items() if own.name in names])
    noting.drop_idle_writes()
    noting.record("Noted an update of the review")
