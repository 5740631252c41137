"""How a value is stored, and how it reads once its field has changed. This is part of the file format."""

from typing import NotRequired, TypedDict

from annotator.core.errors import AnnotatorError
from annotator.core.fields import values
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType


class Stored(TypedDict):
    """`value` is as it was given. A choice also has the ids of its `options`, and a point the `scale` it was on."""

    value: bool | int | float | str | list[str]
    options: NotRequired[list[str]]
    scale: NotRequired[str]


def to_stored(field: FieldDefinition, value: Value) -> Stored:
    stored: Stored = {"value": list(value) if isinstance(value, tuple) else value}
    if field.type.has_options:
        ids = {option.label: option.id for option in reversed(field.options)}
        stored["options"] = [ids[str(label)] for label in (value if isinstance(value, tuple) else [value])]
    if field.type is ValueType.SCALE:
        stored["scale"] = str(field.scale)
    return stored


def as_given(stored: Stored) -> Value:
    value = stored["value"]
    return tuple(value) if isinstance(value, list) else value


def as_it_reads_now(field: FieldDefinition, stored: Stored) -> Value | None:
    """None if it no longer fits. A value outlives a change of type if it can be read as one of the new type.

    A point does not outlive a change of scale, since 4 of 5 is not 4 of 10.
    """
    value = as_given(stored)
    if field.type is ValueType.SCALE and stored.get("scale", str(field.scale)) != str(field.scale):
        return None
    if field.type.has_options and "options" in stored:
        value = tuple(option.label for option in field.options if option.id in stored["options"])
        if field.type is ValueType.CHOICE and len(set(value)) > 1:
            return None
        value = value if field.type is ValueType.CHOICES else value[:1]
    try:
        return values.read(field, value)
    except AnnotatorError:
        return None
