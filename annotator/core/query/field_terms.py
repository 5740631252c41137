"""Reads what follows the name of one of a project's fields in a query, and writes such terms."""

import math
import re
from collections.abc import Callable
from functools import partial

from annotator.core.fields import values
from annotator.core.fields.catalogue import Catalogue, folded
from annotator.core.fields.definitions import FieldDefinition, Origin, ValueType
from annotator.core.fields.literals import day_number, read_date, read_number
from annotator.core.query.fields import FIELD_TYPES, FieldType
from annotator.core.query.tree import Field, Interval, Text

HAS = "has"
PDF = "pdf"
_COMPARISON = re.compile(r"(>=|<=|>|<|=)?(.+)")
_PERIOD = re.compile(r"(\d{4})(?:-(0?[1-9]|1[0-2]))?")
_Span = Callable[[str], Interval | None]


def field_meant(written: str, catalogue: Catalogue) -> FieldDefinition | None:
    """A word of the query language keeps its meaning, unless an @ is put before it."""
    return None if written.lower() in (*FIELD_TYPES, HAS) else catalogue.named(written)


def word_for(field: FieldDefinition) -> str:
    """What stands before the colon."""
    is_taken = field.key in (*FIELD_TYPES, HAS) and field.origin is not Origin.BUILT_IN
    return f"@{field.key}" if is_taken else field.key


def word_meant(written: str, catalogue: Catalogue) -> str:
    """The one spelling of what stands before a colon."""
    return word_for(field) if (field := field_meant(written, catalogue)) else written.lower()


def filters_of(catalogue: Catalogue) -> dict[str, FieldType]:
    """All that can stand before a colon: the words of the query language, and then a project's fields."""
    own = {
        word_for(field): FieldType(field.title, expectation(field), partial(read, field), {}, _examples(field))
        for field in catalogue
    }
    names = {PDF: "A PDF"} | {word_for(field) if field.key == PDF else field.key: field.title for field in catalogue}

    def read_name(name: Text) -> Text | None:
        return name if name.text.lower() == PDF or catalogue.named(name.text) else None

    meaning = "Has a PDF, or a value in this field" if catalogue else "Has a PDF"
    return FIELD_TYPES | own | {HAS: FieldType(meaning, "pdf or a field", read_name, names)}


def leaf_for(field: FieldDefinition, value: Text | Interval) -> Field:
    return Field(f"@{field.id}", value)


def id_in(leaf: Field) -> str:
    """The id of the field that a leaf asks about. It is empty for a word of the query language."""
    if leaf.name == HAS and isinstance(leaf.value, Text):
        return leaf.value.text
    return leaf.name[1:] if leaf.name.startswith("@") else ""


def expectation(field: FieldDefinition) -> str:
    if field.type is ValueType.DATE:
        return "a date or a range, such as 2024-03 or >=2024-03-31"
    if field.type is ValueType.YES_NO:
        return "yes or no"
    return "a number or a range, such as 4, >=4 or 2..5" if field.type.is_numeric else "some text"


def read(field: FieldDefinition, value: Text) -> Text | Interval | None:
    """None for what is not as `expectation` says."""
    if field.type is ValueType.DATE:
        return _interval(value.text, _days)
    if field.type.is_numeric:
        labelled = (point for point, label in field.labels.items() if folded(label) == folded(value.text))
        text = re.sub(r"^(\d+)-(\d+)$", r"\1..\2", str(next(labelled, value.text)))
        return _interval(text, _number)
    if field.type is ValueType.YES_NO:
        truth = values.truth(value.text)
        return None if truth is None else Text(values.spell(truth))
    return value if value.text else None


def _examples(field: FieldDefinition) -> dict[str, str]:
    if field.type is ValueType.DATE:
        return {"2024": "That year", "2024-03": "That month", ">=2024-03-31": "That day or later"}
    return {"4": "Exactly 4", ">=4": "4 or more", "2..5": "From 2 to 5"} if field.type.is_numeric else {}


def _number(text: str) -> Interval | None:
    return None if (number := read_number(text)) is None else Interval(number, number)


def _days(text: str) -> Interval | None:
    """A year or a month is all its days."""
    if period := _PERIOD.fullmatch(text):
        year, first, last = int(period[1]) * 10_000, int(period[2] or 1), int(period[2] or 12)
        return Interval(year + first * 100 + 1, year + last * 100 + 31)
    return None if (day := read_date(text)) is None else Interval(day_number(day), day_number(day))


def _interval(text: str, span: _Span) -> Interval | None:
    start, dots, end = text.partition("..")
    if dots:
        low, high = (span(bound) if bound else Interval() for bound in (start, end))
        return Interval(low.low, high.high) if low and high and (start or end) else None
    found = _COMPARISON.fullmatch(text)
    if not (found and (own := span(found[2]))):
        return None
    return {
        ">=": Interval(low=own.low),
        ">": Interval(low=math.nextafter(own.high, math.inf)),
        "<=": Interval(high=own.high),
        "<": Interval(high=math.nextafter(own.low, -math.inf)),
    }.get(found[1], own)
