"""Finds a query's words in a displayed text, matching as the indexes do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from sqlalchemy import Connection, StaticPool, create_engine, text

from annotator.core.query import Text
from annotator.core.query.spellings import Spelling, spellings
from annotator.core.words import HYPHENS, TOKEN, has_signs, is_unspaced, words
from annotator.store.expressions import ddl
from annotator.store.tables.text_indexes import STEMS

# The characters that fold to nothing but their own lower case.
_UNFOLDED = "".join(map(chr, range(0xC0)))
_ADD_WORD = text("INSERT INTO sample VALUES (:word)")
_STEMS = text("SELECT term FROM stems")


def find(shown: str, wanted: Sequence[Text], most: int | None = None) -> list[tuple[int, int]]:
    """The (start, end) of each hit, in order; perhaps only the first `most`. Call it from one thread only."""
    found: set[tuple[int, int]] = set()
    for term in wanted:
        before = len(found)
        if not (readings := _readings(term)):
            found |= {match.span() for match in re.finditer(re.escape(term.text), shown, re.IGNORECASE)}
            continue
        for start in _starts(readings[0].first_letters).finditer(shown):
            ends = (end for reading in readings for end in _ends(shown, start.start(), reading))
            if end := next(ends, None):
                found.add((start.start(), end))
                if len(found) - before == most:
                    break
    return sorted(found)


class _Reading:
    """A text's spellings, with its last word taken as a prefix if it is `begun`, and else as a stem."""

    def __init__(self, steps: Sequence[Spelling], begun: bool) -> None:
        self.begun, self.length, self.first_letters = begun, steps[-1].end, _folded(steps[0].words[0])[:2]
        # By their place, and by their first part if they have several.
        self._steps: dict[tuple[int, str], list[Spelling]] = {}
        for step in steps:
            folded = replace(step, words=tuple(map(_folded, step.words)))
            self._steps.setdefault((step.start, folded.words[0] if step.words[1:] else ""), []).append(folded)

    def steps_at(self, place: int, word: str) -> list[Spelling]:
        """Those that may start with this word."""
        return self._steps.get((place, ""), []) + self._steps.get((place, word), [])


@lru_cache(maxsize=1024)
def _readings(term: Text) -> list[_Reading]:
    """There are none of a text that is matched letter for letter."""
    if has_signs(term.text) or is_unspaced(term.text):
        return []
    ways = [begun for begun, applies in ((True, term.prefix), (False, term.stem)) if applies]
    return [_Reading(steps, begun) for begun in ways if (steps := spellings(term, begun=begun))]


@lru_cache(maxsize=512)
def _starts(letters: str) -> re.Pattern[str]:
    """The words worth stemming: those that start with these letters, or with ones that may fold to them."""
    # Each class names what it leaves out, because a range up to the last character takes 10 ms to compile.
    each = [f"[^{re.escape(_UNFOLDED.replace(letter, '').replace(letter.upper(), ''))}]" for letter in letters or "."]
    rest = rf"(?=[{HYPHENS}\s]{{0,2}}{each[1]})" if len(each) > 1 else ""
    return re.compile(rf"{each[0]}(?<![^\W_].)(?<=\w){rest}")


def _ends(shown: str, at: int, reading: _Reading, done: int = 0) -> Iterator[int]:
    """Where the text may end, if all but its first `done` words follow this place."""
    if done == reading.length:
        yield at
    elif token := TOKEN.search(shown, at):
        for step in reading.steps_at(done, _folded(token[0])):
            if end := _end_of(step, token, is_prefix=reading.begun and step.end == reading.length):
                yield from _ends(shown, end, reading, step.end)


def _end_of(step: Spelling, token: re.Match[str], *, is_prefix: bool) -> int | None:
    """Where the spelling ends, if it starts with this word."""
    for part in step.words[:-1]:
        following = TOKEN.search(token.string, token.end())
        if following is None or _folded(token[0]) != part:
            return None
        if not step.allows(token.string[token.end() : following.start()]):
            return None
        token = following
    word, last = _folded(token[0]), step.words[-1]
    return token.end() if (word.startswith(last) if is_prefix else _stem(word) == _stem(last)) else None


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
