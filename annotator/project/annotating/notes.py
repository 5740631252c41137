"""Notes, and the drafts that keep typing safe until it becomes one."""

import json
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from annotator.core.changes import Changed
from annotator.project.context import Gesture, PaperRef, Subject, resolve
from annotator.store.kinds import PRIVATE, Kind
from annotator.store.reads import names
from annotator.store.sql import Sql, array

# An editor whose draft another program saved learns of it from the draft's row, which is kept this long.
_SETTLED_DRAFT_SECONDS = 30 * 24 * 3600
_BETWEEN_VERSIONS = "\n\n— — —\n\n"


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
        """A draft has only the id to tell it by."""
        return PRIVATE if self.id.startswith(PRIVATE) else ""


class Notes(Subject):
    def set(self, paper: PaperRef, text: str, *, private: bool = False) -> Changed:
        """Sets your note, or the private one that never leaves this copy. Empty text deletes it."""
        with self._context.gesture() as gesture:
            return _write(gesture, resolve(gesture.sql, paper), text, PRIVATE if private else "", seen=None)

    def edit(self, paper: PaperRef, *, private: bool = False) -> NoteEdit:
        """Opens your note. If it is in conflict, the text has every version."""
        key = PRIVATE if private else ""
        with self._context.reading() as (sql, view):
            number = resolve(sql, paper)[0]
            rows = sql.rows(
                """SELECT h.fact, h.value FROM member m CROSS JOIN head h ON h.kind = 'note' AND h.subject = m.id
                WHERE m.paper = (SELECT paper FROM member WHERE record = :number) AND h.key = :key
                AND +h.owner IN (SELECT value FROM json_each(:you))""",
                number=number,
                key=key,
                you=array(view.you.ids),
            )
            record = sql.value("SELECT id FROM member WHERE record = :number", number=number)
        versions = sorted({json.loads(row.value) for row in rows if row.value is not None})
        return NoteEdit(
            record,
            view.you.id,
            _BETWEEN_VERSIONS.join(versions),
            [r.fact for r in rows],
            versions,
            key + uuid.uuid4().hex,
        )

    def keep_draft(self, edit: NoteEdit, text: str) -> None:
        """Stores what has been typed so far, without making it a step in the history."""
        with self._context.gesture() as gesture:  # its author must exist when the draft is recovered
            gesture.sql.run(
                "INSERT OR REPLACE INTO draft VALUES (:id, :record, :reviewer, :seen, :text, :now)",
                id=edit.id,
                record=edit.record,
                reviewer=edit.reviewer,
                seen=array(_seen(gesture.sql, edit)),
                text=text,
                now=time.time(),
            )

    def save(self, edit: NoteEdit, text: str) -> Changed:
        """Makes the text one fact and drops its draft. The same edit can go on and be saved again."""
        with self._context.gesture() as gesture:
            changed, seen = _save(gesture, edit, text)
            gesture.sql.run("DELETE FROM draft WHERE id = :id", id=edit.id)
        edit.seen = seen
        return changed

    def recover_drafts(self) -> int:
        """Saves the drafts that a crash left, or that another window holds, and counts those that differed."""
        waiting = "SELECT * FROM draft WHERE text IS NOT NULL ORDER BY touched"
        database = self._context.database
        if database.read_only or not database.sql.rows(waiting):
            return 0
        recovered = 0
        with database.write() as sql:
            for draft in sql.rows(waiting):
                edit = NoteEdit(draft.record, draft.reviewer, draft.text, [], id=draft.id)
                changed, seen = _save(Gesture(sql, self._context.view(sql)), edit, draft.text)
                recovered += bool(changed)
                sql.run("UPDATE draft SET text = NULL, seen = :seen WHERE id = :id", seen=array(seen), id=draft.id)
            sql.run("DELETE FROM draft WHERE touched < :limit", limit=time.time() - _SETTLED_DRAFT_SECONDS)
        return recovered


def _seen(sql: Sql, edit: NoteEdit) -> list[int]:
    stored = sql.value("SELECT seen FROM draft WHERE id = :id", id=edit.id)
    return sorted({*edit.seen, *json.loads(stored or "[]")})


def _save(gesture: Gesture, edit: NoteEdit, text: str) -> tuple[Changed, list[int]]:
    """Writes as the edit's author, whoever is acting now. Also returns the facts that the edit has now seen."""
    sql = gesture.sql
    author = Gesture(sql, replace(gesture.view, you=names.by_id(sql, edit.reviewer) or gesture.view.you))
    seen = _seen(sql, edit)
    changed = _write(
        author, sql.column("SELECT record FROM member WHERE id = :id", id=edit.record), text, edit.key, seen
    )
    return changed, seen + sql.column("SELECT n FROM fact WHERE change = :change", change=changed.change)


def _write(gesture: Gesture, papers: list[int], text: str, key: str, seen: list[int] | None) -> Changed:
    value = text.replace("\0", "") if text.strip() else None
    gesture.set_on_papers(Kind.NOTE, papers, value, keys=[key], owners=gesture.view.you.ids, seen=seen)
    return gesture.commit("Saved the note" if value else "Deleted the note")
