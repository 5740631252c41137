"""The fields of the query language, and the values that each takes."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from annotator.core.query.tree import Interval, Text
from annotator.core.verdicts import THREE_WAY, Decision, Scale

STATES = {
    "unrated": "You have not rated it",
    "rated": "You have rated it",
    "disputed": "Its ratings are far apart",
    "shared": "Two or more have rated it",
    "split": "Its ratings differ",
    "declined": "You have declined it",
    "undecided": "It has no decision",
    "awaiting": "A stage has yet to decide it",
    "unavailable": "Its full text could not be had",
    "unread": "Nobody has rated or decided it",
    "discussed": "The group has discussed it",
    "commented": "Its thread has a comment",
    "leading": "You are its lead reviewer",
    "untagged": "It has no tag",
    "noted": "It has a note",
    "untitled": "It has no title",
    "merged": "It was seen more than once",
    "grouped": "Its study has other reports",
    "duplicate": "It may be a duplicate",
    "conflict": "Two versions of an edit clash",
    "trashed": "It is in the trash",
}
_DECISIONS = {
    Decision.INCLUDE.value: "It was included",
    Decision.MAYBE.value: "It was marked maybe",
    Decision.EXCLUDE.value: "It was excluded",
    "none": "It has no decision",
}
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"
_COMPARISON = re.compile(rf"(>=|<=|>|<|=)?({_NUMBER})")
_RANGE = re.compile(rf"({_NUMBER})?\.\.({_NUMBER})?|(\d{{1,9}})-(\d{{1,9}})")


@dataclass(frozen=True, slots=True)
class FieldType:
    """`read` gives None for a value that is not one of those that `expects` describes.

    `meaning` explains the field in a few words. `choices` are all its values, if they are fixed, and `examples` are
    some, each with what it means.
    """

    meaning: str
    expects: str = "some text"
    read: Callable[[Text], Text | Interval | None] = lambda value: value
    choices: Mapping[str, str] = field(default_factory=dict)
    examples: Mapping[str, str] = field(default_factory=dict)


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


def _one_of(meaning: str, choices: Mapping[str, str]) -> FieldType:
    def read(value: Text) -> Text | None:
        word = value.text.lower()
        fitting = (choice for choice in choices if choice == word or (value.prefix and choice.startswith(word)))
        return next(map(Text, fitting), None)

    return FieldType(meaning, "one of " + ", ".join(choices), read, choices)


_YEARS = {"2024": "That year", "2020..2024": "Those years", ">=2020": "That year or later"}
_RATINGS = {"5": "Exactly 5", ">=4": "4 or more", "<3": "Less than 3"}
# In the order in which they are suggested.
FIELD_TYPES = {
    "tag": FieldType("Has this tag"),
    "is": _one_of("Unrated, disputed, noted…", STATES),
    "decision": _one_of("Included, excluded…", _DECISIONS),
    "outcome": FieldType("Has this outcome"),
    "title": FieldType("Words in the title"),
    "author": FieldType("An author’s name"),
    "note": FieldType("Words in a note"),
    "pdf": FieldType("Words in its PDF"),
    "year": FieldType("A year, or a range", "a year or a range such as 2020..2024", _interval, examples=_YEARS),
    "venue": FieldType("The journal or conference"),
    "source": FieldType("Imported from this file"),
    "rating": FieldType("Your rating", "a number such as 4 or >=4", _rating, examples=_RATINGS),
    "rated": FieldType("Anyone’s rating", "a number such as 4 or >=4", _rating, examples=_RATINGS),
    "mean": FieldType("The mean rating", "a number such as >=3.5", _interval, examples={">=3.5": "3.5 or more"}),
    "reason": FieldType("The reason for the decision"),
    "round": FieldType("In this round"),
    "assigned": FieldType("Given to this reviewer"),
    "by": FieldType("Rated by this reviewer"),
    "bid": FieldType("Your bid", "a number such as >0", _interval, examples={">0": "You want it"}),
    "id": FieldType("A short number, or the start of an id"),
}
