"""Turns a word or phrase into SQL over the full-text indexes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from annotator.core.query import Text
from annotator.core.words import is_unspaced, searchable
from annotator.store.reads import visible
from annotator.store.reads.selection import Select, like

# SQLite's tokenizer follows Unicode 6.1, in which these few letters were marks.
TOKEN = re.compile(r"[^\W_\u19b0-\u19c9\u1cf2\u1cf3]+")
# Any other sign is part of what is looked for, as in C++, E(2) or 50%. The indexes do not hold
# signs, so their hits are filtered.
_SIGN = re.compile(r"[^\w\s\-–—'’‘\"“”.,:;/!?，。、\u0300-\u036f\u0900-\u0eff]")
_BARELY_BEGUN = 2


@dataclass(frozen=True, slots=True)
class Scope:
    """Where to look: a pair of indexes, how their rows lead to papers, and how to read a row's text."""

    index: str
    papers: str
    contains: str
    column: str = ""


def _paper_scope(*columns: str, indexed_as: str = "") -> Scope:
    tests = " OR ".join(f"t.{column} LIKE :pattern ESCAPE '\\'" for column in columns)
    return Scope("paper", "{}", f"EXISTS (SELECT 1 FROM paper_text t WHERE t.n = hit AND ({tests}))", indexed_as)


def _own_scope(index: str, papers: str) -> Scope:
    return Scope(index, papers, f"(SELECT text FROM {index}_words WHERE rowid = hit) LIKE :pattern ESCAPE '\\'")


PAPERS = _paper_scope("text", "heading", "authors")
WITHOUT_AUTHORS = _paper_scope("text", "heading", indexed_as="{title abstract}")
TITLES = _paper_scope("title", indexed_as="title")
AUTHORS = _paper_scope("authors", indexed_as="authors")
NOTES = _own_scope("note", f"SELECT paper FROM {visible.NOTE} WHERE n IN ({{}})")
TAGS = _own_scope(
    "tag", f"SELECT paper FROM {visible.TAGGING} WHERE tag IN (SELECT tag FROM tag_words WHERE rowid IN ({{}}))"
)


def has_signs(text: str) -> bool:
    return _SIGN.search(text) is not None


def phrase(text: str) -> str:
    """The text as one FTS5 string, in which no character is an operator."""
    return '"' + searchable(text).replace('"', '""') + '"'


def selects(text: Text, *scopes: Scope) -> list[Select]:
    """Together these select the papers that have the text in any of the scopes."""
    return [
        Select(scope.papers.format(statement), parameters, is_steady=scope.index == "paper")
        for scope in scopes
        for statement, parameters in _hits(text, scope)
    ]


def _hits(text: Text, scope: Scope) -> Iterator[tuple[str, dict[str, str]]]:
    stems, words = f"{scope.index}_stems", f"{scope.index}_words"
    tokens = TOKEN.findall(searchable(text.text))
    literal = f"%{like(text.text)}%"
    if not tokens:
        everything = "SELECT n AS hit FROM paper" if scope.index == "paper" else f"SELECT rowid AS hit FROM {words}"
        yield f"SELECT hit FROM ({everything}) WHERE {scope.contains}", {"pattern": literal}
        return
    within = f"{scope.column} : " if scope.column else ""
    signs = has_signs(text.text)
    # After a sign or a stop, as in "C++", the last word is complete.
    prefix = text.prefix and text.text[-1].isalnum() and not is_unspaced(tokens[-1])
    if text.stem and prefix and not signs and len(tokens) > 1 and len(tokens[-1]) <= _BARELY_BEGUN:
        # Checking a phrase's last letters would take longer than typing the next, so they do not narrow it yet.
        yield _matching(stems), {"match": within + phrase(" ".join(tokens[:-1]))}
        return
    if text.stem or not prefix:
        yield (
            _matching(stems, scope.contains if signs else ""),
            {"match": within + phrase(text.text), "pattern": literal},
        )
    if not prefix:
        return
    last = f'{within}"{tokens[-1]}" *'
    if len(tokens) == 1:
        yield _matching(words, scope.contains if signs else ""), {"match": last, "pattern": literal}
        return
    leading = " ".join(tokens[:-1])
    begun = f"+hit IN (SELECT rowid FROM {words} WHERE {words} MATCH :last)"
    # The index of words has no positions, so the text itself must show that the words are neighbours.
    pattern = literal if signs else "%" + re.sub(r"[^A-Za-z0-9]", "_", text.text) + "%"
    condition = f"CASE WHEN {begun} THEN {scope.contains} END"
    # A stem keeps the first two letters. For a short start of a word, reading the texts is quicker.
    match = within + (f"{phrase(f'{leading} {tokens[-1][:2]}')} *" if len(tokens[-1]) > 3 else phrase(leading))
    found_already = f" NOT {within}{phrase(text.text)}" if text.stem else ""
    yield _matching(stems, condition), {"match": match + found_already, "last": last, "pattern": pattern}


def _matching(index: str, condition: str = "") -> str:
    hits = f"SELECT rowid AS hit FROM {index} WHERE {index} MATCH :match"
    return f"SELECT hit FROM ({hits}) WHERE {condition}" if condition else hits
