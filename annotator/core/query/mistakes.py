"""Says when a query names a filter or a value that does not exist, and which one may have been meant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches

from annotator.core.fields.catalogue import NO_FIELDS, Catalogue
from annotator.core.ids import fold_name
from annotator.core.query.field_terms import filters_of, word_for, word_meant
from annotator.core.query.fields import FIELD_TYPES
from annotator.core.query.parser import field_query
from annotator.core.query.scanning import WrittenTerm, written_terms
from annotator.core.query.suggestions import ProjectValues, Suggestion, offer, with_value
from annotator.core.query.tree import Text
from annotator.core.wording import quoted

# These start an identifier, which is text to search for.
_IDENTIFIERS = (
    "arxiv",
    "doi",
    "hdl",
    "http",
    "https",
    "isbn",
    "issn",
    "mailto",
    "orcid",
    "pmc",
    "pmcid",
    "pmid",
    "urn",
)
# What other programs call our filters.
_OTHER_NAMES = {
    "status": "is",
    "state": "is",
    "label": "tag",
    "keyword": "tag",
    "journal": "venue",
    "conference": "venue",
    "reviewer": "by",
    "score": "rating",
    "stars": "rating",
    "date": "year",
    "file": "source",
}
# The fields whose values are all known to the project, and what such a value is.
_NOUNS = {"tag": "tag", "by": "reviewer", "assigned": "reviewer", "round": "round", "source": "source"}
_UNFINISHED_NUMBER = re.compile(r"[<>=.\d-]*")
_LONGEST_QUOTE = 30


@dataclass(frozen=True, slots=True)
class Mistake:
    message: str
    correction: Suggestion | None = None


def first_mistake(
    query: str, cursor: int | None, own_values: ProjectValues, fields: Catalogue = NO_FIELDS
) -> Mistake | None:
    """A term that ends at the cursor is no mistake while it could come right. Without a cursor, typing is over."""
    for term in written_terms(query, fields):
        is_at_cursor = term.end == cursor and not term.is_closed
        if not term.field or (is_at_cursor and _may_come_right(query, term, own_values, fields)):
            continue
        judge = _wrong_value if word_meant(term.field, fields) in filters_of(fields) else _wrong_name
        if mistake := judge(query, term, own_values, fields):
            return replace(mistake, correction=_in_a_field(query, term, own_values, fields) or mistake.correction)
    return None


def _may_come_right(query: str, term: WrittenTerm, own_values: ProjectValues, fields: Catalogue) -> bool:
    field_type = filters_of(fields).get(word_meant(term.field, fields))
    if field_type and field_type.examples:
        is_start_of_verdict = FIELD_TYPES["decision"].read(Text(term.text, prefix=True)) is not None
        return is_start_of_verdict or _UNFINISHED_NUMBER.fullmatch(term.text) is not None
    return not term.text or bool(offer(query, term.end, own_values, fields).suggestions)


def _in_a_field(query: str, term: WrittenTerm, own_values: ProjectValues, fields: Catalogue) -> Suggestion | None:
    """For "status:Oral" where the column is called otherwise, and "decision:Oral" where a column has that name."""
    namesake, typed = fields.named(term.field), fold_name(term.text)
    for field in [namesake] if namesake else fields:
        word = word_for(field)
        is_there = field is namesake or typed in map(fold_name, own_values.get(word, ()))
        if is_there and term.text and word != word_meant(term.field, fields):
            meant = field_query(word, term.text) if term.is_phrase else f"{word}:{term.text}"
            return Suggestion.in_place_of(query, term.start, term.end, meant, meant)
    return None


def _wrong_name(query: str, term: WrittenTerm, own_values: ProjectValues, fields: Catalogue) -> Mistake | None:
    """A colon that is followed by a space, or follows a name such as BERT, is part of a sentence."""
    name = term.field.lower()
    if not term.text or name in _IDENTIFIERS or term.text.startswith((":", "\\", "/")):
        return None
    near = _nearest(name, [*filters_of(fields), *_OTHER_NAMES])
    if near is None and not (term.field.islower() or name.startswith("@")):
        return None
    message = f"There is no filter {quoted(term.field + ':', _LONGEST_QUOTE)}, so it is searched for as text."
    if name.startswith("@"):
        message = f"There is no field {quoted(term.field[1:], _LONGEST_QUOTE)}."
    if near is None:
        return Mistake(message)
    meant = near if near in filters_of(fields) else _OTHER_NAMES[near]
    correction = Suggestion.in_place_of(query, term.start, term.start + len(name), meant, f"{meant}:")
    return Mistake(message, replace(correction, cursor=term.end + len(meant) - len(name)))


def _wrong_value(query: str, term: WrittenTerm, own_values: ProjectValues, fields: Catalogue) -> Mistake | None:
    name, value = word_meant(term.field, fields), term.value(is_being_typed=term.end == len(query))
    field_type, typed = filters_of(fields)[name], quoted(value.text, _LONGEST_QUOTE)
    if not value.text:
        is_meant_as_filter = term.field.islower() and not term.has_star
        return Mistake(f"“{name}:” needs a value straight after the colon.") if is_meant_as_filter else None
    if name in _NOUNS:
        known = own_values.get(name, {})
        if any(_is_found_by(name, value, own) for own in known):
            return None
        message = f"No {_NOUNS[name]} is called {typed}."
    elif field_type.read(value) is not None:
        return None
    elif known := field_type.choices:
        message = f"“{name}:” has no value {typed}."
    else:
        return Mistake(f"“{name}:” needs {field_type.expects}.")
    near = _nearest(value.text, known)
    if near is None:
        return Mistake(message)
    return Mistake(message, replace(with_value(query, term, near, "", fields), label=f"{name}:{near}"))


def _is_found_by(name: str, value: Text, own: str) -> bool:
    """Any part of a source's name finds it."""
    typed, folded = fold_name(value.text), fold_name(own)
    return typed in folded if name == "source" else folded == typed or (value.prefix and folded.startswith(typed))


def _nearest(typed: str, known: Iterable[str]) -> str | None:
    """The one that is spelled most like it, or else the first that has it as a part."""
    typed, by_folded = fold_name(typed), {fold_name(own): own for own in known}
    near = get_close_matches(typed, by_folded, n=1, cutoff=0.65) or [own for own in by_folded if typed in own]
    return by_folded[near[0]] if near else None
