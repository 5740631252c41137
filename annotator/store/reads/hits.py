"""Finds a query's words in a displayed text, matching as the indexes do."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache, lru_cache

from annotator.core.query import Text
from annotator.core.words import is_unspaced, words
from annotator.store.derived.tables import STEMS
from annotator.store.reads.text_search import TOKEN, has_signs


def hits(text: str, wanted: Sequence[Text]) -> list[tuple[int, int]]:
    """The (start, end) of each hit, in order. Call it from one thread only."""
    if not wanted:
        return []
    tokens = list(TOKEN.finditer(text))
    folded = [_folded(token[0]) for token in tokens]
    found = set()
    for term in wanted:
        parts = [_folded(part) for part in TOKEN.findall(term.text)]
        if not parts or has_signs(term.text) or is_unspaced(term.text):
            found |= {match.span() for match in re.finditer(re.escape(term.text), text, re.IGNORECASE)}
            continue
        for at in range(len(tokens) - len(parts) + 1):
            if folded[at][:1] == parts[0][:1] and _fits(folded[at : at + len(parts)], parts, term):
                found.add((tokens[at].start(), tokens[at + len(parts) - 1].end()))
    return sorted(found)


def _fits(candidate: list[str], parts: list[str], term: Text) -> bool:
    if any(_stem(word) != _stem(part) for word, part in zip(candidate[:-1], parts, strict=False)):
        return False
    if term.prefix and candidate[-1].startswith(parts[-1]):
        return True
    return term.stem and _stem(candidate[-1]) == _stem(parts[-1])


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else "".join(words(word))


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    """SQLite's own stemmer is asked, so that what is marked is what was found."""
    with closing(_stemmer().cursor()) as cursor:
        cursor.execute("INSERT INTO sample VALUES (?)", (word,))
        stems = cursor.execute("SELECT term FROM stems").fetchall()
    _stemmer().rollback()
    return str(stems[0][0]) if stems else word


@cache
def _stemmer() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.execute(f"CREATE VIRTUAL TABLE sample USING fts5(word, {STEMS})")
    connection.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(sample, row)")
    return connection
