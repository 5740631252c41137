"""Suggests filters, and then their values, for the term that is being typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.ids import fold_name
from annotator.core.query.field_terms import filters_of, word_meant
from annotator.core.query.fields import FIELD_TYPES
from annotator.core.query.parser import field_query
from annotator.core.query.scanning import WrittenTerm, written_terms

# For each field whose values are a project's own, those values, each with a few words about it.
ProjectValues = Mapping[str, Mapping[str, str]]

_MOST_OFFERED = 100
_FEWEST_LETTERS = 2
# The ordinary words that start the name of a filter, besides the names themselves.
_ORDINARY_WORDS = ("ass", "assign", "not", "rat", "rate", "sour", "tit")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Picking it gives the `query`, with the cursor at `cursor`."""

    label: str
    meaning: str
    query: str
    cursor: int

    @classmethod
    def in_place_of(cls, query: str, start: int, end: int, text: str, label: str, meaning: str = "") -> "Suggestion":
        return cls(label, meaning, query[:start] + text + query[end:], start + len(text))


@dataclass(frozen=True, slots=True)
class Offer:
    """It `is_aside` if what was typed is an ordinary word, such as "decision", which is more likely meant as one."""

    suggestions: tuple[Suggestion, ...] = ()
    is_aside: bool = False


def offer(query: str, cursor: int, own_values: ProjectValues, fields: Catalogue = NO_FIELDS) -> Offer:
    """What fits the term that ends at the cursor. A colon on its own is offered every filter."""
    term = next((term for term in written_terms(query, fields) if term.end == cursor), None)
    if term is None or term.is_closed or term.has_star:
        return Offer()
    if term.field:
        return Offer(_values(query, term, own_values, fields))
    typed = term.text.lower()
    if term.is_phrase or (len(typed) < _FEWEST_LETTERS and typed not in (":", "@")):
        return Offer()
    names = tuple(
        Suggestion.in_place_of(query, term.start, term.end, f"{name}:", f"{name}:", field_type.meaning)
        for name, field_type in filters_of(fields).items()
        if typed == ":" or name.removeprefix("@").startswith(typed.removeprefix("@"))
        if not (typed.startswith("@") and name in FIELD_TYPES)
    )
    # Almost any word may start the name of one of a project's own fields.
    starts_a_filter = typed == ":" or typed.startswith("@") or any(name.startswith(typed) for name in FIELD_TYPES)
    return Offer(
        names, is_aside=typed in FIELD_TYPES or typed in _ORDINARY_WORDS or bool(names and not starts_a_filter)
    )


def with_value(
    query: str, term: WrittenTerm, value: str, meaning: str = "", fields: Catalogue = NO_FIELDS
) -> Suggestion:
    """At the end of the query a space follows, so that the value is complete and the next word can be typed."""
    name = word_meant(term.field, fields)
    text = f"{name}:{value}" if filters_of(fields)[name].examples else field_query(name, value)
    return Suggestion.in_place_of(
        query, term.start, term.end, text + ("" if query[term.end :] else " "), value, meaning
    )


def _values(query: str, term: WrittenTerm, own_values: ProjectValues, fields: Catalogue) -> tuple[Suggestion, ...]:
    """Those that start with what was typed come first, then those in which a later word does."""
    name, typed = word_meant(term.field, fields), fold_name(term.text)
    if (field_type := filters_of(fields).get(name)) is None:
        return ()
    values = own_values.get(name) or field_type.choices or ({} if typed else field_type.examples)
    folded = {value: fold_name(value) for value in values}
    if typed in folded.values():
        return ()
    starts_a_word = re.compile(rf"(?<![^\W_]){re.escape(typed)}")
    fitting = [value for value in values if starts_a_word.search(folded[value])]
    fitting.sort(key=lambda value: not folded[value].startswith(typed))
    return tuple(with_value(query, term, value, values[value], fields) for value in fitting[:_MOST_OFFERED])
