"""Notes whether a search that has just been imported updates a finished review."""

from collections.abc import Collection

from annotator.core.purposes import Purpose
from annotator.core.verdicts import Decision
from annotator.store.connections import Connection
from annotator.store.facts import Change
from annotator.store.kinds.description import DESCRIPTION
from annotator.store.reads import decisions, descriptions, library, reporting, totals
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
    """The sources of these names join the latest update, or start the next. That is no step to undo.

    A new update notes what the review included until then. It also fixes the place of the earlier sources, since one
    that was described as another method after it had arrived would otherwise slip into this update.
    """
    sources = {id_: own for id_, own in descriptions.by_source(connection).items() if own.is_in_library}
    update = max((own.description.update for own in sources.values() if own.name not in names), default=0)
    included = _included_records(connection) if starts_an_update else None
    noting = Change(connection, [""])
    for id_, own in sources.items():
        if own.name in names:
            noting.set(DESCRIPTION, id_, "arrived", (update + 1 if starts_an_update else update) or None)
            noting.set(DESCRIPTION, id_, "included_before", included)
        elif starts_an_update and own.description.is_inferred:
            noting.set(DESCRIPTION, id_, "arrived", own.description.update or None)
    noting.drop_idle_writes()
    noting.record("Noted an update of the review")


def _included_records(connection: Connection) -> list[str]:
    """One id for each paper of the library that is included."""
    decided = reporting.final_decisions(connection)
    papers = [n for n in library.numbers(connection) if n in decided and decided[n].word == Decision.INCLUDE]
    return sorted(ids[0] for ids in library.record_ids_by_paper(connection, papers).values())
