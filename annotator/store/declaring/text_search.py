"""Turns a word or phrase into statements over the full-text indexes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from sqlalchemy import Table, bindparam, case, or_, select

from annotator.core.query import Text
from annotator.core.words import is_unspaced, searchable
from annotator.store.declaring.searching import Selection, fits_pattern, pattern_containing
from annotator.store.expressions import Condition, Query, Rows, Value, without_index
from annotator.store.tables.derived import paper, paper_text
from annotator.store.tables.text_indexes import TextIndexes, paper_indexes

# SQLite's tokenizer follows Unicode 6.1, in which these few letters were marks.
TOKEN = re.compile(r"[^\W_\u19b0-\u19c9\u1cf2\u1cf3]+")
# Any other sign is part of what is looked for, as in C++, E(2) or 50%. The indexes do not hold
# signs, so their hits are filtered.
_SIGN = re.compile(r"[^\w\s\-–—'’‘\"“”.,:;/!?，。、\u0300-\u036f\u0900-\u0eff]")
_BARELY_BEGUN = 2


@dataclass(frozen=True, eq=False)
class Scope:
    """Where to look for words.

    `numbers` is the column that numbers everything in the indexes. `contains` says whether the text of such a number
    fits the pattern, and `papers` turns a selection of numbers into one of papers. `within` starts an FTS5 query
    that is limited to some columns.
    """

    indexes: TextIndexes
    numbers: Value
    contains: Callable[[Value], Condition]
    papers: Callable[[Rows], Query]
    within: str = ""


class _Lookup(Enum):
    """The ways to find a text. One that is `checked` reads each hit's text as well."""

    SCAN = auto()
    STEMS = auto()
    CHECKED_STEMS = auto()
    WORDS = auto()
    CHECKED_WORDS = auto()
    BEGUN_PHRASE = auto()


def own_scope(indexes: TextIndexes, papers: Callable[[Rows], Query]) -> Scope:
    """The scope of indexes that keep their own copy of the text."""

    def contains(number: Value) -> Condition:
        kept = indexes.words.alias()
        return fits_pattern(select(kept.c.text).where(kept.c.rowid == number).correlate_except(kept).scalar_subquery())

    return Scope(indexes, indexes.words.c.rowid, contains, papers)


def _paper_scope(*columns: str, within: str = "") -> Scope:
    def contains(number: Value) -> Condition:
        fits = or_(*(fits_pattern(paper_text.c[column]) for column in columns))
        return select(paper_text.c.n).where(paper_text.c.n == number, fits).correlate_except(paper_text).exists()

    return Scope(paper_indexes, paper.c.n, contains, lambda hits: hits, within)


PAPERS = _paper_scope("text", "heading", "authors")
WITHOUT_AUTHORS = _paper_scope("text", "heading", within="{title abstract} : ")
TITLES = _paper_scope("title", within="title : ")
AUTHORS = _paper_scope("authors", within="authors : ")


def has_signs(text: str) -> bool:
    return _SIGN.search(text) is not None


def phrase(text: str) -> str:
    """The text as one FTS5 string, in which no character is an operator."""
    return '"' + searchable(text).replace('"', '""') + '"'


def matching(index: Table, parameter: str = "match") -> Rows:
    """Selects the numbers that the FTS5 query in a parameter finds."""
    return select(index.c.rowid).where(index.c.whole.match(bindparam(parameter)))


def search(scope: Scope, text: Text) -> list[Selection]:
    """Together these select the papers that have the text in the scope."""
    return [
        Selection(_statement(scope, lookup), parameters, is_steady=scope.indexes is paper_indexes)
        for lookup, parameters in _lookups(text, scope.within)
    ]


def _lookups(text: Text, within: str) -> Iterator[tuple[_Lookup, dict[str, str]]]:
    tokens = TOKEN.findall(searchable(text.text))
    literal = pattern_containing(text.text)
    if not tokens:
        yield _Lookup.SCAN, {"pattern": literal}
        return
    *earlier_tokens, last_token = tokens
    leading, signs = " ".join(earlier_tokens), has_signs(text.text)
    # After a sign or a stop, as in "C++", the last word is complete.
    prefix = text.prefix and text.text[-1].isalnum() and not is_unspaced(last_token)
    if text.stem and prefix and not signs and leading and len(last_token) <= _BARELY_BEGUN:
        # Checking a phrase's last letters would take longer than typing the next, so they do not narrow it yet.
        yield _Lookup.STEMS, {"match": within + phrase(leading)}
        return
    if text.stem or not prefix:
        lookup = _Lookup.CHECKED_STEMS if signs else _Lookup.STEMS
        yield lookup, {"match": within + phrase(text.text), "pattern": literal}
    if not prefix:
        return
    last = f'{within}"{last_token}" *'
    if not leading:
        yield _Lookup.CHECKED_WORDS if signs else _Lookup.WORDS, {"match": last, "pattern": literal}
        return
    # The index of words has no positions, so the text itself must show that the words are neighbours.
    pattern = literal if signs else "%" + re.sub(r"[^A-Za-z0-9]", "_", text.text) + "%"
    # A stem keeps the first two letters. For a short start of a word, reading the texts is quicker.
    start = phrase(f"{leading} {last_token[:2]}") + " *" if len(last_token) > 3 else phrase(leading)
    found_already = f" NOT {within}{phrase(text.text)}" if text.stem else ""
    yield _Lookup.BEGUN_PHRASE, {"match": within + start + found_already, "last": last, "pattern": pattern}


@cache
def _statement(scope: Scope, lookup: _Lookup) -> Query:
    if lookup is _Lookup.SCAN:
        return scope.papers(select(scope.numbers).where(scope.contains(scope.numbers)))
    index = scope.indexes.words if lookup in (_Lookup.WORDS, _Lookup.CHECKED_WORDS) else scope.indexes.stems
    hits, number = matching(index), index.c.rowid
    if lookup in (_Lookup.CHECKED_STEMS, _Lookup.CHECKED_WORDS):
        hits = hits.where(scope.contains(number))
    elif lookup is _Lookup.BEGUN_PHRASE:
        has_last_word = without_index(number).in_(matching(scope.indexes.words, "last"))
        # CASE makes SQLite ask the index before it reads the text.
        hits = hits.where(case((has_last_word, scope.contains(number))))
    return scope.papers(hits)
