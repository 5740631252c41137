"""The fields of a project: listing, adding, changing and removing them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.core.changes import Changed
from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import Catalogue, folded
from annotator.core.fields.definitions import FieldDefinition, Option, Origin, Role, ValueType
from annotator.core.verdicts import THREE_WAY, Decision, Scale
from annotator.core.wording import count, quoted
from annotator.project.context import Subject
from annotator.project.fields import columns, storing
from annotator.project.fields.forms import require_open_to_you, with_remarks
from annotator.project.gestures import Gesture
from annotator.store.reads import fields

_MOST_OPTIONS_FROM_VALUES = 100


class Fields(Subject):
    def all(self) -> Catalogue:
        """Your own fields, then the questions of each round, then the imported columns."""
        with self._context.reading() as (_, view):
            return view.fields

    def columns(self) -> list[FieldDefinition]:
        """The imported columns whose settings you may see."""
        with self._context.reading() as (connection, view):
            return columns.settable(connection, view)

    def define(
        self,
        name: str,
        type: ValueType | str | None = None,
        *,
        scale: str | None = None,
        labels: Mapping[int, str] | None = None,
        options: Sequence[str] | None = None,
        form: bool = False,
        required: bool | None = None,
        confidential: bool | None = None,
        help: str | None = None,
        section: str | None = None,
        long: bool | None = None,
        shown: bool | None = None,
        hidden: bool | None = None,
        role: Role | str | None = None,
        rename: str | None = None,
    ) -> Changed:
        """Adds a field, or changes what is given of the one with this name. With `form` it is a question.

        `options` are all that it is to have. An empty `role` takes a column's role away.
        """
        with self._context.gesture() as gesture:
            field = _with_type(_to_change(gesture, name, form=form), type, scale, options)
            if labels and (stray := set(labels) - set(field.scale.points)):
                raise AnnotatorError(f"{min(stray)} is not on the scale {field.scale}; label only its points.")
            if (required or confidential or section) and field.origin is not Origin.FORM:
                raise AnnotatorError(
                    "Only a question can be required, confidential or in a section; put it on the form."
                )
            if (hidden or role) and field.origin is not Origin.IMPORTED:
                raise AnnotatorError("Only an imported column can be hidden, or stand in for a title, link or venue.")
            given = {"required": required, "confidential": confidential, "help": help, "section": section}
            given |= {"is_long": long, "shown": shown, "hidden": hidden, "name": rename}
            field = replace(field, **{key: value for key, value in given.items() if value is not None})  # type: ignore[arg-type]
            field = replace(field, labels=field.labels if labels is None else labels)
            return self._save(gesture, field if role is None else replace(field, role=_role(role)))

    def save(self, field: FieldDefinition) -> Changed:
        """Adds a field that has no id, or makes the one with its id like it. Options keep their values by their ids."""
        with self._context.gesture() as gesture:
            return self._save(gesture, field)

    def remove(self, name: str) -> Changed:
        """Its values are kept, and come back with it. An imported column is only hidden."""
        with self._context.gesture() as gesture:
            field = gesture.view.fields.existing(name)
            if field.origin is Origin.IMPORTED:
                columns.store(gesture, replace(field, hidden=True))
                return gesture.commit(f"Hid {quoted(field.title)}")
            require_open_to_you(gesture, field)
            storing.remove(gesture, field)
            return gesture.commit(f"Removed {quoted(field.title)}")

    def _save(self, gesture: Gesture, field: FieldDefinition) -> Changed:
        if field.origin is Origin.IMPORTED:
            columns.store(gesture, field)
            return gesture.commit(f"Changed {quoted(field.name)}")
        require_open_to_you(gesture, field)
        catalogue = gesture.view.fields
        if not field.round and any(folded(own.name) == folded(field.name) for own in catalogue.form):
            raise AnnotatorError(f"The form already asks {quoted(field.name)}; choose another name.")
        if field.type.has_options and not field.choices:
            field = replace(field, options=_options_from_values(gesture, field))
        siblings = catalogue.form_of(field.round) if field.round else catalogue.own
        is_new = all(own.id != field.id for own in siblings)
        storing.store_all(gesture, [*(field if own.id == field.id else own for own in siblings), *[field] * is_new])
        return with_remarks(gesture, f"{'Added' if is_new else 'Changed'} {quoted(field.name)}")


def _to_change(gesture: Gesture, name: str, *, form: bool) -> FieldDefinition:
    """One of your own fields becomes a question only while it has no values, since those are nobody's answers."""
    view = gesture.view
    at_hand = [*view.fields.form, *view.fields.own, *([] if form else columns.settable(gesture.connection, view))]
    wanted = folded(name.removeprefix("@"))
    field = next((own for own in at_hand if wanted in map(folded, (own.name, own.title, own.key))), None)
    if field is None:
        return FieldDefinition(name, origin=Origin.FORM, round=view.round.id) if form else FieldDefinition(name)
    if not form or field.origin is Origin.FORM:
        return field
    if fields.has_values(gesture.connection, field.id):
        raise AnnotatorError(f"{quoted(field.name)} has values already, so it cannot be a question; use another name.")
    storing.remove(gesture, field)
    options = tuple(Option(label) for label in field.choices)
    return replace(field, id="", origin=Origin.FORM, round=view.round.id, options=options)


def _with_type(
    field: FieldDefinition, type_: str | None, scale: str | None, options: Sequence[str] | None
) -> FieldDefinition:
    """A scale or options say by themselves what the type is."""
    if type_ is not None and type_ not in tuple(ValueType):
        raise AnnotatorError(f"{quoted(type_)} is not a type of field; choose from {', '.join(ValueType)}.")
    if scale == THREE_WAY:
        type_, scale, options = ValueType.CHOICE, None, [word.value for word in Decision]
    implied = ValueType.SCALE if scale else ValueType.CHOICE if options and not field.type.has_options else field.type
    field = replace(field, type=ValueType(type_ or implied))
    if (scale and field.type is not ValueType.SCALE) or (options and not field.type.has_options):
        unwanted = "scale" if scale and field.type is not ValueType.SCALE else "options"
        raise AnnotatorError(f"A field of the type {field.type} has no {unwanted}; choose another type.")
    if scale and Scale.parse_new(scale) != field.scale:
        field = replace(field, scale=Scale.parse_new(scale), labels={})
    return replace(field, options=tuple(map(Option, options))) if options else field


def _role(given: str) -> Role | None:
    roles = {role.name.lower(): role for role in Role} | {role.value: role for role in Role}
    if given and given not in roles:
        raise AnnotatorError(f"A column cannot stand in for {quoted(given)}; choose title, link or venue.")
    return roles.get(given)


def _options_from_values(gesture: Gesture, field: FieldDefinition) -> tuple[Option, ...]:
    """A text that becomes a choice starts with what was typed into it."""
    texts = fields.own_texts(gesture.connection, gesture.view, field.id)
    if field.type is ValueType.CHOICES:
        texts = [part.strip() for text in texts for part in text.split(";")]
    labels = {folded(text): text for text in sorted(filter(None, texts), reverse=True)}
    if len(labels) > _MOST_OPTIONS_FROM_VALUES:
        raise AnnotatorError(f"{quoted(field.name)} has {count(len(labels), 'different value')}; list its options.")
    return tuple(Option(labels[key]) for key in sorted(labels))
