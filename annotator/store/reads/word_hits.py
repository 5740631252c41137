"""Finds a query's words in a displayed text, matching as the indexes do."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from sqlalchemy import Connection, StaticPool, create_engine, text

from annotator.core.query import Text
from annotator.core.words import is_unspaced, words
from annotator.store.declaring.text_search import TOKEN, has_signs
from annotator.store.expressions import ddl
from annotator.store.tables.text_indexes import STEMS

_ADD_WORD = text("INSERT INTO sample VALUES (:word)")
_STEMS = text("SELECT term FROM stems")


def find(shown: str, wanted: Sequence[Text], most: int | None = None) -> list[tuple[int, int]]:
    """The (start, end) of each hit, in order; perhaps only the first `most`. Call it from one thread only."""
    found: set[tuple[int, int]] = set()
    for term in wanted:
        before = len(found)
        if not (parts := _parts(term.text)):
            found |= {match.span() for match in re.finditer(re.escape(term.text), shown, re.IGNORECASE)}
            continue
        for start in _starts(parts[0][:2]).finditer(shown):
            tokens = list(islice(TOKEN.finditer(shown, start.start()), len(parts)))
            if len(tokens) == len(parts) and _fits([_folded(token[0]) for token in tokens], parts, term):
                found.add((tokens[0].start(), tokens[-1].end()))
                if len(found) - before == most:
                    break
    return sorted(found)


@lru_cache(maxsize=1024)
def _parts(text: str) -> list[str]:
    """Its words. There are none in a text that is matched letter for letter."""
    return [] if has_signs(text) or is_unspaced(text) else [_folded(part) for part in TOKEN.findall(text)]


@lru_cache(maxsize=512)
def _starts(letters: str) -> re.Pattern[str]:
    """The words worth stemming: those that start with these letters, or with ones that may fold to them."""
    each = [f"[{re.escape(letter + letter.upper())}\u00c0-\U0010ffff]" for letter in letters or "."]
    return re.compile(rf"{each[0]}(?<![^\W_].)(?<=\w){''.join(each[1:])}")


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
    stemmer = _stemmer()
    stemmer.execute(_ADD_WORD, {"word": word})
    stem = stemmer.scalar(_STEMS)
    stemmer.rollback()
    return str(stem or word)


@cache
def _stemmer() -> Connection:
    """A database in memory, whose one index is emptied after each word."""
    engine = create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
    connection = engine.connect()
    connection.execute(ddl("CREATE VIRTUAL TABLE sample USING fts5(word, %(stems)s)", stems=STEMS))
    connection.execute(ddl("CREATE VIRTUAL TABLE stems USING fts5vocab(sample, row)"))
    return connection
