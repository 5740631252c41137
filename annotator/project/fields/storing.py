"""Checks the definition of one of your own fields or of a question, and writes what is new in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Option, ValueType
from annotator.core.ids import name_id, tidy
from annotator.core.verdicts import Scale
from annotator.core.wording import quoted
from annotator.project.gestures import Gesture
from annotator.project.references import checked_name
from annotator.store.kinds.field import FIELD
from annotator.store.kinds.option import OPTION, StoredOption
from annotator.store.reads import fields


def store_all(gesture: Gesture, wanted: Sequence[FieldDefinition]) -> set[str]:
    """`wanted` are all your own fields, or all the questions of one form, in their order. Returns their ids."""
    checked = [_checked(field) for field in wanted]
    _require_distinct((field.name for field in checked), "There is already a field called {}; choose another name.")
    stored = fields.ever_defined(gesture.connection)
    in_use = {field.id for field in checked}
    for place, field in enumerate(checked):
        if not field.id:
            field = replace(field, id=_id_for(field, stored, in_use))
            in_use.add(field.id)
        before = stored.get(field.id, field)
        field = replace(field, former=tuple(former_names(before.former, before.name, field.name)))
        gesture.set_each(FIELD, [(field.id, key, value) for key, value in _settings(field, place).items()])
        if field.type.has_options:
            _store_options(gesture, field)
    return in_use


def former_names(former: Iterable[str], before: str, now: str) -> list[str]:
    return [name for name in dict.fromkeys([*former, before]) if folded(name) != folded(now)]


def remove(gesture: Gesture, field: FieldDefinition) -> None:
    gesture.set(FIELD, field.id, "removed", True)


def _checked(field: FieldDefinition) -> FieldDefinition:
    name = checked_name(FIELD, field.name.strip().removeprefix("@"))
    options = tuple(replace(own, label=checked_name(OPTION, own.label)) for own in field.options if own.label.strip())
    if field.type.has_options:
        labels = [option.label for option in options if option.offered]
        if not labels:
            raise AnnotatorError(f"{quoted(name)} has nothing to choose from; give it at least one option.")
        new_ones = [option.label for option in options if not option.id]
        stored = {folded(option.label): option.label for option in options if option.id and option.offered}
        _require_distinct([*stored.values(), *new_ones], "The option {} is there twice; remove one.")
        if field.type is ValueType.CHOICES and (dividing := next((own for own in labels if ";" in own), "")):
            raise AnnotatorError(f"A semicolon divides choices, so {quoted(dividing)} cannot have one; use a comma.")
    if field.type is ValueType.SCALE and Scale.parse_new(str(field.scale)).three_way:
        raise AnnotatorError(f"The scale of {quoted(name)} needs numbers; give one such as 1-5, or make it a choice.")
    return replace(field, name=name, options=options)


def _require_distinct(names: Iterable[str], refusal: str) -> None:
    met = set()
    for name in names:
        if folded(name) in met:
            raise AnnotatorError(refusal.format(quoted(name)))
        met.add(folded(name))


def _id_for(field: FieldDefinition, stored: Mapping[str, FieldDefinition], in_use: set[str]) -> str:
    """A field that was removed comes back under its name, with its values. Two copies give a new one the same id."""
    for id_, earlier in stored.items():
        if id_ not in in_use and (folded(earlier.name), earlier.round) == (folded(field.name), field.round):
            return id_
    ids = (name_id(FIELD.name, f"{field.round} {folded(field.name)}", generation) for generation in count())
    return next(id_ for id_ in ids if id_ not in stored and id_ not in in_use)


def _settings(field: FieldDefinition, place: int) -> dict[str, object]:
    is_scale = field.type is ValueType.SCALE
    labels = {str(point): tidy(text) for point, text in field.labels.items() if point in field.scale.points}
    settings = {
        "name": field.name,
        "former": list(field.former),
        "round": field.round,
        "type": field.type.value,
        "scale": is_scale and str(field.scale),
        "labels": is_scale and {point: text for point, text in labels.items() if text},
        "help": field.help.replace("\0", "").strip(),
        "section": tidy(field.section),
        "long": field.is_long and field.type is ValueType.TEXT,
        "shown": field.shown,
        "required": field.required and bool(field.round),
        "confidential": field.confidential and bool(field.round),
        "removed": False,
    }
    return {key: value or None for key, value in settings.items()} | {"place": place}


def _store_options(gesture: Gesture, field: FieldDefinition) -> None:
    """Giving an option the label of another merges the two."""
    stored = fields.stored_options(gesture.connection, field.id)
    offered = [option for option in field.options if option.offered]
    in_use, first_with_label = {option.id for option in offered}, dict[str, str]()
    for place, option in enumerate(offered):
        id_ = option.id or _id_of_option(option, stored, in_use)
        in_use.add(id_)
        value: StoredOption = {"label": option.label, "place": place}
        if id_ in stored and (
            former := former_names(stored[id_].get("former", ()), stored[id_]["label"], option.label)
        ):
            value["former"] = former
        if (first := first_with_label.setdefault(folded(option.label), id_)) != id_:
            value["into"] = first
            gesture.set_each(
                OPTION,
                [(field.id, own, was | {"into": first}) for own, was in stored.items() if was.get("into") == id_],
            )
        gesture.set(OPTION, field.id, id_, value)
    for id_ in stored.keys() - in_use:
        if "into" not in stored[id_]:
            gesture.set(OPTION, field.id, id_, stored[id_] | {"removed": True})


def _id_of_option(option: Option, stored: Mapping[str, StoredOption], in_use: set[str]) -> str:
    for id_, earlier in stored.items():
        if id_ not in in_use and "into" not in earlier and folded(earlier["label"]) == folded(option.label):
            return id_
    ids = (name_id(OPTION.name, folded(option.label), generation) for generation in count())
    return next(id_ for id_ in ids if id_ not in stored and id_ not in in_use)
