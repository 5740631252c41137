"""The fields of the query language, and the values that each takes."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from annotator.core.query.tree import Interval, Text
from annotator.core.verdicts import THREE_WAY, Decision, Scale

STATES = (
    "unrated",
    "rated",
    "disputed",
    "shared",
    "split",
    "declined",
    "undecided",
    "awaiting",
    "unread",
    "discussed",
    "untagged",
    "noted",
    "untitled",
    "merged",
    "duplicate",
    "conflict",
    "trashed",
)
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"
_COMPARISON = re.compile(rf"(>=|<=|>|<|=)?({_NUMBER})")
_RANGE = re.compile(rf"({_NUMBER})?\.\.({_NUMBER})?|(\d{{1,9}})-(\d{{1,9}})")


@dataclass(frozen=True, slots=True)
class FieldType:
    """`read` gives None for a value that is not one of those that `expects` describes."""

    expects: str
    read: Callable[[Text], Text | Interval | None]


def _interval(value: Text) -> Interval | None:
    if found := _COMPARISON.fullmatch(value.text):
        number = float(found[2])
        return {
            ">=": Interval(low=number),
            ">": Interval(low=math.nextafter(number, math.inf)),
            "<=": Interval(high=number),
            "<": Interval(high=math.nextafter(number, -math.inf)),
        }.get(found[1], Interval(number, number))
    if (found := _RANGE.fullmatch(value.text)) and any(found.groups()):
        return Interval(float(found[1] or found[3] or "-inf"), float(found[2] or found[4] or "inf"))
    return None


def _rating(value: Text) -> Interval | None:
    if value.text.lower() in tuple(Decision):
        point = Scale.parse(THREE_WAY).read(value.text)
        return Interval(point, point)
    return _interval(value)


def _one_of(*choices: str) -> FieldType:
    def read(value: Text) -> Text | None:
        word = value.text.lower()
        fitting = (choice for choice in choices if choice == word or (value.prefix and choice.startswith(word)))
        return next(map(Text, fitting), None)

    return FieldType("one of " + ", ".join(choices), read)


_TEXT = FieldType("some text", lambda value: value)
FIELD_TYPES = {
    "id": _TEXT,
    "tag": _TEXT,
    "note": _TEXT,
    "title": _TEXT,
    "author": _TEXT,
    "venue": _TEXT,
    "source": _TEXT,
    "assigned": _TEXT,
    "by": _TEXT,
    "round": _TEXT,
    "reason": _TEXT,
    "year": FieldType("a year or a range such as 2020..2024", _interval),
    "rating": FieldType("a number such as 4 or >=4", _rating),
    "rated": FieldType("a number such as 4 or >=4", _rating),
    "bid": FieldType("a number such as >0", _interval),
    "mean": FieldType("a number such as >=3.5", _interval),
    "decision": _one_of(*Decision, "none"),
    "is": _one_of(*STATES),
}
