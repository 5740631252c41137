"""Notes, and the drafts that keep typing safe until it becomes one."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.wording import BETWEEN_VERSIONS
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, resolve_one
from annotator.store import drafts
from annotator.store.connections import Connection
from annotator.store.facts import facts_of
from annotator.store.kinds.note import NOTE, PRIVATE
from annotator.store.reads import library, names, slots

LONGEST_NOTE = 5_000_000


@dataclass(slots=True)
class NoteEdit:
    """One opening of the editor. Saving replaces only the facts in `seen`: what its author was shown."""

    record: str
    reviewer: str
    text: str
    seen: list[int]
    versions: Sequence[str] = ()
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def in_conflict(self) -> bool:
        return len(self.versions) > 1

    @property
    def key(self) -> str:
        """The key of its slot. It is read from the id, because a stored draft has nothing else that tells."""
        return PRIVATE if self.id.startswith(PRIVATE) else ""


class Notes(Subject):
    def set(self, paper: PaperRef, text: str, *, private: bool = False) -> Changed:
        """Sets your note, or the private one that never leaves this copy. Empty text deletes it."""
        _require_bearable_length(text)
        with self._context.gesture() as gesture:
            return gesture.commit(_write(gesture, gesture.numbers(paper), text, PRIVATE if private else "", seen=None))

    def edit(self, paper: PaperRef, *, private: bool = False) -> NoteEdit:
        """Opens your note. If it is in conflict, the text has every version."""
        key = PRIVATE if private else ""
        with self._context.reading() as (connection, view):
            number = resolve_one(connection, paper)
            facts = [fact for fact in slots.yours_on_paper(connection, view, NOTE, number) if fact.key == key]
            record = library.record_id(connection, number)
        versions = sorted({fact.value for fact in facts if fact.stored is not None})
        seen = [fact.fact for fact in facts]
        return NoteEdit(record, view.you.id, BETWEEN_VERSIONS.join(versions), seen, versions, key + uuid.uuid4().hex)

    def keep_draft(self, edit: NoteEdit, text: str) -> None:
        """Stores what has been typed so far, without making it a step in the history."""
        with self._context.gesture() as gesture:  # its author must exist when the draft is recovered
            draft = drafts.Draft(edit.id, edit.record, edit.reviewer, text)
            drafts.keep(gesture.connection, draft, _seen(gesture.connection, edit))

    def save(self, edit: NoteEdit, text: str) -> Changed:
        """Makes the text one fact and drops its draft. The same edit can go on and be saved again."""
        _require_bearable_length(text)
        with self._context.gesture() as gesture:
            changed, seen = _save(gesture, edit, text)
            drafts.drop(gesture.connection, edit.id)
        edit.seen = seen
        return changed

    def recover_drafts(self) -> int:
        """Saves the drafts that a crash left, or that another window holds, and counts those that differed."""
        database = self._context.database
        with database.single() as connection:
            if database.read_only or not drafts.unsaved(connection):
                return 0
        recovered = 0
        with database.write() as connection:
            for draft in drafts.unsaved(connection):
                edit = NoteEdit(draft.record, draft.reviewer, draft.text, [], id=draft.id)
                gesture = Gesture(connection, self._context.view(connection))
                changed, seen = _save(gesture, edit, draft.text, keeps_redo=True)
                if changed:
                    recovered += 1
                drafts.mark_saved(connection, draft.id, seen)
            drafts.drop_old(connection)
        return recovered


def _seen(connection: Connection, edit: NoteEdit) -> list[int]:
    """The facts that the editor was opened on, and those that its draft has become since."""
    return sorted({*edit.seen, *drafts.seen_by(connection, edit.id)})


def _save(gesture: Gesture, edit: NoteEdit, text: str, *, keeps_redo: bool = False) -> tuple[Changed, list[int]]:
    """Writes as the edit's author, whoever is acting now. Also returns the facts that the edit has now seen."""
    connection = gesture.connection
    author = names.by_id(connection, edit.reviewer) or gesture.view.you
    papers = list(library.papers_by_record_id(connection, [edit.record], live_only=False).values())
    seen = _seen(connection, edit)
    theirs = Gesture(connection, replace(gesture.view, you=author))
    changed = theirs.commit(_write(theirs, papers, text, edit.key, seen), keeps_redo=keeps_redo)
    return changed, [*seen, *facts_of(connection, changed.change)]


def _write(gesture: Gesture, papers: list[int], text: str, key: str, seen: list[int] | None) -> str:
    """Returns the label for the change."""
    value = text.replace("\0", "") if text.strip() else None
    gesture.set_on_papers(NOTE, papers, value, keys=[key], seen=seen)
    return "Saved the note" if value else "Deleted the note"


def _require_bearable_length(text: str) -> None:
    """A draft or a received note of any length is kept."""
    if len(text) > LONGEST_NOTE:
        raise AnnotatorError(f"A note has at most {LONGEST_NOTE:,} characters, and this has {len(text):,}; shorten it.")
