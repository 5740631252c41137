"""Takes up the draft of a comment or an answer that a crash left in this copy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from annotator.project.context import Context
from annotator.project.gestures import Gesture
from annotator.project.required_reasons import MissingReasonError
from annotator.store import local
from annotator.store.reads import library, names

# Writes a draft on its papers, and returns the label for the change.
Write = Callable[[Gesture, Sequence[int], Mapping[str, Any]], str]


def recover(context: Context, key: str, write: Write) -> bool:
    """Saves it in its author's name, and in its round if it names one. Says whether it differed."""
    database = context.database
    with database.single() as connection:
        if database.read_only or not (draft := local.get(connection, key)):
            return False
    with database.write() as connection:
        local.forget(connection, key)
        view = context.view(connection)
        round_ = names.by_id(connection, draft.get("round", view.round.id))
        if round_ is None or round_.id not in view.rounds:
            round_ = view.round
        author = names.by_id(connection, draft["by"]) or view.you
        gesture = Gesture(connection, replace(view, you=author, round=round_))
        papers = list(library.papers_by_record_id(connection, [draft["paper"]], live_only=False).values())
        try:
            return bool(gesture.commit(write(gesture, papers, draft), keeps_redo=True))
        except MissingReasonError:  # the comment was an exclusion's reason, and had just been emptied
            return False
