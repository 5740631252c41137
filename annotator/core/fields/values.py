"""Reads a field's value from what somebody typed, and spells it for people and for spreadsheets."""

import re
from collections.abc import Iterable, Sequence

from annotator.core.errors import AnnotatorError
from annotator.core.fields.catalogue import folded
from annotator.core.fields.definitions import FieldDefinition, Value, ValueType
from annotator.core.fields.literals import read_number, read_period
from annotator.core.markup.latex import WEB_ADDRESS
from annotator.core.wording import first_few, quoted

YES, NO = "yes", "no"
_TRUTHS = {**dict.fromkeys((YES, "y", "true", "1", "x"), True), **dict.fromkeys((NO, "n", "false", "0"), False)}
_MOST_NAMED = 12


def read(field: FieldDefinition, given: Value | Sequence[str], *, decimal_comma: bool = False) -> Value | None:
    """The value of the field's type that is meant, or None for an empty one. Anything else is refused."""
    if not isinstance(given, str | int | float):
        if field.type is ValueType.CHOICES:
            return _in_order_of_options(field, [_choice(field, label) for label in given]) or None
        given = tuple(given)
    text = spell(given).replace("\0", "").replace("\r\n", "\n").strip()
    if not text:
        return None
    match field.type:
        case ValueType.TEXT:
            return text
        case ValueType.CHOICE:
            return _choice(field, text)
        case ValueType.CHOICES:
            return _in_order_of_options(field, _choices(field, text)) or None
        case ValueType.SCALE:
            return _point(field, text)
        case ValueType.NUMBER:
            return _required(read_number(text, decimal_comma=decimal_comma), field, text, "a number")
        case ValueType.YES_NO:
            return _required(truth(text), field, text, "yes or no")
        case ValueType.DATE:
            return _required(
                read_period(text), field, text, "a date such as 2026-03-31, or a month or year such as 2026-03"
            )
        case ValueType.LINK:
            return _required(web_address(text), field, text, "an address that starts with https://")


def truth(text: str) -> bool | None:
    return _TRUTHS.get(text.strip().lower())


def web_address(text: str) -> str | None:
    address = f"https://{text}" if text.startswith("www.") else text
    return address if WEB_ADDRESS.match(address) else None


def spell(value: Value | None) -> str:
    """As `read` takes it back."""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, tuple):
        return "; ".join(value)
    return "" if value is None else str(value)


def spell_with_label(field: FieldDefinition, value: Value | None) -> str:
    """A point of a scale is followed by its label, as in "4 Expert"."""
    label = field.labels.get(value, "") if field.type is ValueType.SCALE and isinstance(value, int) else ""
    return f"{spell(value)} {label}".strip()


def allowed(field: FieldDefinition) -> str:
    """What may be given, for somebody who sees no controls."""
    if field.type is ValueType.SCALE:
        return "; ".join(spell_with_label(field, point) for point in field.scale.points)
    if field.type.has_options:
        return ("One of: " if field.type is ValueType.CHOICE else "Any of: ") + "; ".join(field.choices)
    return {ValueType.DATE: "A date, as YYYY-MM-DD", ValueType.YES_NO: "yes; no"}.get(field.type, f"Any {field.type}")


def as_cell(value: Value | None) -> str | int | float:
    """A number stays one, so that a spreadsheet can reckon with it."""
    return value if isinstance(value, int | float) and not isinstance(value, bool) else spell(value)


def comparable(value: Value) -> Value:
    """What two values that say the same have in common."""
    return " ".join(value.casefold().split()) if isinstance(value, str) else value


def agreed(values: Sequence[Value]) -> Value | None:
    """The value, if all of them say the same."""
    return values[0] if len(set(map(comparable, values))) == 1 else None


def _required(value: Value | None, field: FieldDefinition, text: str, expected: str) -> Value:
    if value is None:
        raise AnnotatorError(f"{quoted(text)} does not fit {quoted(field.name)}; give {expected}.")
    return value


def _point(field: FieldDefinition, text: str) -> int:
    """By its number, its label, or both."""
    scale = field.scale
    for point in scale.points:
        spellings = (str(point), field.labels.get(point, ""), spell_with_label(field, point))
        if read_number(text) == point or folded(text) in map(folded, filter(None, spellings)):
            return point
    allowed = f"a whole number from {scale.low} to {scale.high}"
    raise AnnotatorError(f"{quoted(text)} is not on the scale of {quoted(field.name)}; give {allowed}.")


def _label_of(field: FieldDefinition, text: str) -> str | None:
    spellings = [(option.label, option.label) for option in field.options]
    spellings += [(former, option.label) for option in field.options for former in option.former]
    return next((label for spelling, label in spellings if folded(spelling) == folded(text)), None)


def _choice(field: FieldDefinition, text: str) -> str:
    if (label := _label_of(field, text)) is None:
        remedy = f"choose from {first_few(field.choices, _MOST_NAMED)}" if field.choices else "give it some first"
        raise AnnotatorError(f"{quoted(text)} is not an option of {quoted(field.name)}; {remedy}.")
    return label


def _choices(field: FieldDefinition, text: str) -> list[str]:
    """Commas divide only what is no option as it stands."""
    if whole := _label_of(field, text):
        return [whole]
    labels = []
    for part in filter(str.strip, re.split(r"[;\n]", text)):
        pieces = [part] if _label_of(field, part) else filter(str.strip, re.split(r"[,|]", part))
        labels += [_choice(field, piece.strip()) for piece in pieces]
    return labels


def _in_order_of_options(field: FieldDefinition, labels: Iterable[str]) -> tuple[str, ...]:
    chosen = set(labels)
    return tuple(dict.fromkeys(option.label for option in field.options if option.label in chosen))
