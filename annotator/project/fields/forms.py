"""The form of the current round: the questions that each reviewer answers beside the rating."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from annotator.bundled import bundled
from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.definitions import FieldDefinition, Option, Origin, ValueType
from annotator.core.verdicts import Scale
from annotator.core.wording import count, quoted
from annotator.project.authority import why_round_is_fixed
from annotator.project.context import Subject
from annotator.project.fields import storing
from annotator.project.gestures import Gesture
from annotator.store import local
from annotator.store.kinds.round import ROUND
from annotator.store.reads import fields, names
from annotator.store.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True)
class Form:
    """Unless it `asks_rating`, the answers alone make a review."""

    questions: tuple[FieldDefinition, ...] = ()
    asks_rating: bool = True


class Forms(Subject):
    def current(self) -> Form:
        with self._context.reading() as (_, view):
            return Form(tuple(view.fields.form), view.settings.asks_rating)

    def save(self, form: Form, removed: Collection[str] | None = None) -> Changed:
        """Gives the current round these questions, in this order. One that has no id is new.

        `removed` are the ids of the questions to take away, and by default all that the form lacks. With it, a
        question that somebody else has added meanwhile stays.
        """
        with self._context.gesture() as gesture:
            view = gesture.view
            wanted = [replace(own, origin=Origin.FORM, round=view.round.id) for own in form.questions]
            require_open_to_you(gesture, FieldDefinition("", round=view.round.id))
            ids = {question.id for question in wanted}
            if strays := [own for own in view.fields if own.id in ids and own.round != view.round.id]:
                raise AnnotatorError(f"{quoted(strays[0].title)} is not of this round; add a copy of it.")
            lacking = [question for question in view.fields.form if question.id not in ids]
            kept = [question for question in lacking if removed is not None and question.id not in removed]
            local.forget(gesture.connection, _draft_key(view))
            stored = storing.store_all(gesture, [*wanted, *kept])
            for question in lacking:
                if question.id not in stored:
                    storing.remove(gesture, question)
            gesture.set_property(ROUND, view.round, "unrated", (bool(wanted) and not form.asks_rating) or None)
            return with_remarks(gesture, f"Changed the form of {quoted(view.round.name)}")

    def answers_given(self) -> dict[str, int]:
        """How many answers each question has, by its id."""
        with self._context.reading() as (connection, _):
            return fields.answers_given(connection)

    def draft(self) -> Form | None:
        """The form that was being edited for the current round, and was neither saved nor discarded."""
        with self._context.reading() as (connection, view):
            kept = local.get(connection, _draft_key(view))
        return kept and msgspec.json.decode(kept, type=Form)

    def keep_draft(self, form: Form | None) -> None:
        """It stays in this copy. None discards it."""
        with self._context.database.write() as connection:
            local.put(
                connection, _draft_key(self._context.view(connection)), form and msgspec.json.encode(form).decode()
            )

    def templates(self) -> dict[str, Form]:
        """The forms to start from, by title: those that come with the program, and those of the other rounds."""
        import tomllib

        built_in = tomllib.loads(bundled("resources", "forms.toml").read_text(encoding="utf-8"))
        forms = {
            title: Form(tuple(map(_question, own["questions"])), own["asks_rating"]) for title, own in built_in.items()
        }
        with self._context.reading() as (_, view):
            for round_id, round_ in view.rounds.items():
                if round_id != view.round.id and (questions := view.fields.form_of(round_id)):
                    forms[f"The form of {round_.name}"] = Form(tuple(map(_copy, questions)), round_.asks_rating)
        return forms


def require_open_to_you(gesture: Gesture, field: FieldDefinition) -> None:
    """Anyone may change your own fields. A question is part of its round."""
    if not field.is_editable:
        raise AnnotatorError(f"{quoted(field.name)} is part of every paper, and cannot be changed.")
    round_ = names.by_id(gesture.connection, field.round) if field.round else None
    if round_ and (refusal := why_round_is_fixed(gesture.connection, replace(gesture.view, round=round_))):
        raise AnnotatorError(refusal)


def with_remarks(gesture: Gesture, label: str) -> Changed:
    """Commits a change to fields, and says which values it has left without a place or no longer confidential."""
    connection, before = gesture.connection, fields.misfits(gesture.connection)
    changed, remarks = gesture.commit(label), []
    if misfits := len(fields.misfits(connection) - before):
        aside = f"That sets aside {count(misfits, 'value')}, under “To check”."
        remarks.append(f"{aside} Undo it, or change it back, to have them count.")
    if confidential := [question.id for question in gesture.view.fields.questions if question.confidential]:
        now, given = fields.ever_defined(connection), fields.answers_given(connection)
        remarks += [
            f"Letters to the authors will now have {count(given[id_], 'answer')} to {quoted(now[id_].name)} given in "
            "confidence. Undo it, unless the reviewers agree."
            for id_ in confidential
            if given.get(id_) and not now[id_].confidential
        ]
    return replace(changed, remarks=tuple(remarks))


def _draft_key(view: Viewpoint) -> str:
    return f"form draft {view.round.id}"


def _copy(question: FieldDefinition) -> FieldDefinition:
    return replace(question, id="", former=(), options=tuple(map(Option, question.choices)))


def _question(written: Mapping[str, Any]) -> FieldDefinition:
    """The labels of a scale are those of its points from 1."""
    labels: Sequence[str] = written.get("labels", ())
    return FieldDefinition(
        name=written["name"],
        type=ValueType(written.get("type", ValueType.TEXT)),
        origin=Origin.FORM,
        scale=Scale(1, len(labels)) if labels else Scale(),
        labels=dict(enumerate(labels, 1)),
        options=tuple(map(Option, written.get("options", ()))),
        help=written.get("help", ""),
        is_long=written.get("long", False),
        section=written.get("section", ""),
        required=written.get("required", False),
        confidential=written.get("confidential", False),
    )
