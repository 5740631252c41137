"""Takes back that a paper's full text could not be had, which attaching a PDF does as well as a person."""

from collections.abc import Iterable

from annotator.project.gestures import Gesture
from annotator.store import local
from annotator.store.kinds.unavailable import UNAVAILABLE
from annotator.store.reads import full_texts, library, names


def lift_unavailable(gesture: Gesture, papers: Iterable[int]) -> list[str]:
    """Takes the marks off these papers, in every stage. Returns the names of those whose marks must stay.

    A reviewer's copy can only take back the reviewer's own, since anything else would be held back.
    """
    connection, view, numbers = gesture.connection, gesture.view, list(papers)
    marks = full_texts.marks(connection, view, library.papers_of(connection, numbers))
    if not (stages := sorted({mark.round for mark in marks})):
        return []
    if not local.get(connection, "for"):
        gesture.delete_for_everyone(UNAVAILABLE, numbers, keys=stages)
        return []
    gesture.set_on_papers(UNAVAILABLE, numbers, None, keys=stages)
    spellings = names.spellings(connection)
    return sorted({spellings.get(mark.reviewer, "Somebody") for mark in marks if mark.reviewer not in view.you.ids})
