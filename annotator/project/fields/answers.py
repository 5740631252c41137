"""Giving values: to one of your own fields, as your answer to a question, or as its final value."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields import stored, values
from annotator.core.fields.definitions import FieldDefinition, Origin, Value, ValueType
from annotator.core.wording import quoted
from annotator.project import left_drafts
from annotator.project.authority import require_chair
from annotator.project.context import Subject
from annotator.project.gestures import Gesture
from annotator.project.references import PaperRef, PaperRefs
from annotator.store import local
from annotator.store.declaring.kind import Kind
from annotator.store.kinds.answer import ANSWER
from annotator.store.kinds.final_value import FINAL_VALUE
from annotator.store.kinds.own_value import OWN_VALUE
from annotator.store.reads import fields
from annotator.store.viewpoint import Viewpoint

Given = Value | Sequence[str] | None
_DRAFT = "answer draft"


class Answers(Subject):
    """A field is given by its name or its id."""

    def set(self, papers: PaperRefs, field: str, value: Given, *, final: bool = False) -> Changed:
        """None, or an empty text, clears it. With `final` it settles the answers to a question."""
        with self._context.gesture() as gesture:
            definition = _editable(gesture.view, field)
            numbers, kind = gesture.numbers(papers), _kind_of(definition, final=final)
            if kind is FINAL_VALUE and fields.any_is_hidden(gesture.connection, gesture.view, definition, numbers):
                require_chair(gesture.connection, gesture.view, "settle answers that are hidden from you")
            typed = None if value is None else values.read(definition, value)
            write(gesture, kind, definition, numbers, typed)
            return gesture.commit(lambda some: _label(kind, definition, typed, some))

    def set_each(self, cells: Sequence[tuple[PaperRef, str, Given]]) -> Changed:
        """Gives each paper and field its value, all of them or none. Of a cell that is named twice the last counts."""
        with self._context.gesture() as gesture:
            alike: dict[tuple[str, Value | None], list[int]] = {}
            for (paper, field), value in {(paper, field): value for paper, field, value in cells}.items():
                definition = _editable(gesture.view, field)
                typed = None if value is None else values.read(definition, value)
                alike.setdefault((definition.id, typed), []).extend(gesture.numbers(paper))
            for (field, typed), numbers in alike.items():
                definition = gesture.view.fields.existing(field)
                write(gesture, _kind_of(definition), definition, numbers, typed)
            return gesture.commit(lambda some: f"Changed the fields of {some}")

    def write_text(self, paper: PaperRef, field: str, text: str, seen: Collection[str]) -> Changed:
        """Saves what was typed in place of the texts that were `seen`. One that has arrived since is kept beside it."""
        with self._context.gesture() as gesture:
            if local.get(gesture.connection, _DRAFT, {}).get("field") == field:
                local.forget(gesture.connection, _DRAFT)
            return gesture.commit(_write_text(gesture, gesture.numbers(paper), field, text, seen))

    def keep_draft(self, paper_id: str, field_id: str, text: str, seen: Collection[str]) -> None:
        """Keeps what is being typed safe in this copy, so that half-written answers never enter the history."""
        with self._context.database.write() as connection:
            by = self._context.view(connection).you.id
            draft = {"paper": paper_id, "field": field_id, "by": by, "text": text, "seen": list(seen)}
            local.put(connection, _DRAFT, draft)

    def recover_draft(self) -> bool:
        """Saves the draft that a crash left, in its author's name, and says whether it differed."""

        def save(gesture: Gesture, papers: Sequence[int], draft: Mapping[str, Any]) -> str:
            return _write_text(gesture, papers, draft["field"], draft["text"], draft["seen"])

        return left_drafts.recover(self._context, _DRAFT, save)


def write(
    gesture: Gesture,
    kind: Kind,
    field: FieldDefinition,
    papers: Sequence[int],
    value: Value | None,
    owners: Sequence[str] | None = None,
) -> None:
    given = None if value is None else stored.to_stored(field, value)
    gesture.set_on_papers(kind, papers, given, keys=[_key(field)], owners=owners)


def _key(field: FieldDefinition) -> str:
    return f"{field.round} {field.id}".strip()


def _kind_of(field: FieldDefinition, *, final: bool = False) -> Kind:
    if field.origin is Origin.OWN:
        return OWN_VALUE
    return FINAL_VALUE if final else ANSWER


def _editable(view: Viewpoint, name: str) -> FieldDefinition:
    field = view.fields.existing(name)
    if not field.is_editable:
        raise AnnotatorError(f"{quoted(field.title)} came with the paper, and stays so; add a field of your own.")
    if field.round not in ("", view.round.id):
        raise AnnotatorError(
            f"{quoted(field.name)} is asked in {quoted(view.rounds[field.round].name)}; go to that round."
        )
    return field


def _write_text(gesture: Gesture, papers: Sequence[int], id_: str, text: str, seen: Collection[str]) -> str:
    """Returns the label for the change. Typing is stored even if its field has been removed or changed meanwhile."""
    field = fields.ever_defined(gesture.connection).get(id_) or _editable(gesture.view, id_)
    kind, typed = _kind_of(field), values.read(replace(field, type=ValueType.TEXT), text)
    owners = gesture.view.you.ids if kind.owned else [""]
    for paper in papers:
        standing = fields.standing_values(gesture.connection, kind, field, _key(field), paper, owners)
        replaced = [fact for fact, value in standing.items() if values.spell(value) in seen]
        given = None if typed is None else stored.Stored(value=str(typed))
        gesture.set_on_papers(kind, [paper], given, keys=[_key(field)], seen=replaced)
    return _label(kind, field, typed, "1 paper")


def _label(kind: Kind, field: FieldDefinition, value: Value | None, papers: str) -> str:
    name = quoted(field.name) + ("" if papers == "1 paper" else f" of {papers}")
    if value is None:
        return f"Cleared the final value of {name}" if kind is FINAL_VALUE else f"Cleared {name}"
    spelled = quoted(values.spell(value), 30)
    if kind is FINAL_VALUE:
        return f"Settled {name} as {spelled}"
    return f"Answered {name} with {spelled}" if kind is ANSWER else f"Set {name} to {spelled}"
