"""Turns a word or phrase into statements over the full-text indexes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache

from sqlalchemy import Table, bindparam, case, select

from annotator.core.query import Text
from annotator.core.query.spellings import BARELY_BEGUN
from annotator.core.words import TOKEN, has_signs, is_unspaced, searchable
from annotator.store.declaring import spelling_search
from annotator.store.declaring.scopes import Scope
from annotator.store.declaring.searching import Selection, fits_pattern, pattern_containing
from annotator.store.expressions import Query, Rows, without_index


class _Lookup(Enum):
    """The ways to find a text. One that is `checked` reads each hit's text as well."""

    SCAN = auto()
    STEMS = auto()
    CHECKED_STEMS = auto()
    WORDS = auto()
    CHECKED_WORDS = auto()
    BEGUN_PHRASE = auto()


def phrase(text: str) -> str:
    """The text as one FTS5 string, in which no character is an operator."""
    return '"' + searchable(text).replace('"', '""') + '"'


def matching(index: Table, parameter: str = "match") -> Rows:
    """Selects the numbers that the FTS5 query in a parameter finds."""
    return select(index.c.rowid).where(index.c.whole.match(bindparam(parameter)))


def search(scope: Scope, text: Text) -> list[Selection]:
    """Together these select the papers that have the text in the scope."""
    is_begun = _is_begun(text)
    whole = _without_barely_begun_word(text) if is_begun else text
    found = [
        Selection(_statement(scope, lookup), parameters, scope.is_steady, scope.index_that_may_be_empty)
        for lookup, parameters in _lookups(whole, scope.within)
    ]
    if text.stem or not is_begun:
        found += spelling_search.search(scope, whole)
    if is_begun:
        found += spelling_search.search(scope, text, begun=True)
    return found


def _is_begun(text: Text) -> bool:
    """After a sign or a stop, as in "C++", the last word is complete."""
    tokens = TOKEN.findall(searchable(text.text)) if text.prefix else []
    return bool(tokens) and text.text[-1].isalnum() and not is_unspaced(tokens[-1])


def _without_barely_begun_word(text: Text) -> Text:
    """Checking a phrase's last letters would take longer than typing the next, so they do not narrow it yet."""
    typed = searchable(text.text)
    *earlier, last = TOKEN.finditer(typed)
    if text.stem and earlier and len(last[0]) <= BARELY_BEGUN and not has_signs(text.text):
        return replace(text, text=typed[: earlier[-1].end()], prefix=False)
    return text


def _lookups(text: Text, within: str) -> Iterator[tuple[_Lookup, dict[str, str]]]:
    tokens = TOKEN.findall(searchable(text.text))
    literal = pattern_containing(text.text)
    if not tokens:
        yield _Lookup.SCAN, {"pattern": literal}
        return
    *earlier_tokens, last_token = tokens
    leading, signs, prefix = " ".join(earlier_tokens), has_signs(text.text), _is_begun(text)
    if text.stem or not prefix:
        match = {"match": within + phrase(_in_one_case(text.text))}
        yield (_Lookup.CHECKED_STEMS, {**match, "pattern": literal}) if signs else (_Lookup.STEMS, match)
    if not prefix:
        return
    last = f'{within}"{_in_one_case(last_token)}" *'
    if not leading:
        match = {"match": last}
        yield (_Lookup.CHECKED_WORDS, {**match, "pattern": literal}) if signs else (_Lookup.WORDS, match)
        return
    # The index of words has no positions, so the text itself must show that the words are neighbours.
    pattern = literal if signs else "%" + re.sub(r"[^A-Za-z0-9]", "_", text.text) + "%"
    # A stem keeps the first two letters. For a shorter start of a word, reading the texts is quicker.
    start = phrase(f"{leading} {last_token[:2]}") + " *" if len(last_token) > BARELY_BEGUN else phrase(leading)
    found_already = f" NOT {within}{phrase(text.text)}" if text.stem else ""
    yield _Lookup.BEGUN_PHRASE, {"match": within + start + found_already, "last": last, "pattern": pattern}


def _in_one_case(text: str) -> str:
    """So that "S" gets the answer that is kept for "s". SQLite and Python agree on the case of ASCII letters."""
    return text.lower() if text.isascii() else text


@cache
def _statement(scope: Scope, lookup: _Lookup) -> Query:
    if lookup is _Lookup.SCAN:
        return scope.papers(select(scope.numbers).where(scope.passes(scope.numbers, fits_pattern)))
    index = scope.indexes.words if lookup in (_Lookup.WORDS, _Lookup.CHECKED_WORDS) else scope.indexes.stems
    hits, number = matching(index), index.c.rowid
    if lookup in (_Lookup.CHECKED_STEMS, _Lookup.CHECKED_WORDS):
        hits = hits.where(scope.passes(number, fits_pattern))
    elif lookup is _Lookup.BEGUN_PHRASE:
        has_last_word = without_index(number).in_(matching(scope.indexes.words, "last"))
        # CASE makes SQLite ask the index before it reads the text.
        hits = hits.where(case((has_last_word, scope.passes(number, fits_pattern))))
    return scope.papers(hits)
