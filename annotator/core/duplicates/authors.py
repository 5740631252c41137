"""Compares lists of authors, whatever their order, initials and length."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from annotator.core.markup import plain
from annotator.core.words import words

_MOST = 12
_NO_NAME = frozenset(words("et al and others anonymous anon unknown author authors no listed jr van von der de la"))
_INITIALS = re.compile(r"(?:\s+[A-Z]{1,3}|\s*(?:[A-Z]\.[- ]?)+)\Z")
_AND_OTHERS = re.compile(r"\W+(?:et al|and others)\W*\Z")
_GROUP = re.compile(r"(?i)\b(?:group|collaborat\w+|consortium|investigators|committee|network|society|team)\b")
_UMLAUT = re.compile("(?<=[aou])e")
_PLAINER = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"})


@dataclass(frozen=True, slots=True)
class Authors:
    """`surnames` has the words of each author's family name, and `every` those of all their names."""

    surnames: list[list[str]]
    every: frozenset[str]

    @classmethod
    def of(cls, names: Iterable[str]) -> "Authors":
        surnames: list[list[str]] = []
        every: set[str] = set()
        for name in names:
            if len(surnames) < _MOST and (found := surname(name)):
                surnames.append(found)
            every.update(_words(name))
        return cls(surnames, frozenset(every))


@lru_cache(maxsize=50_000)
def surname(name: str) -> list[str]:
    """Of "Lee, Ann", "Lee AB" and "Ann Lee". A group has none: another database may list its members."""
    if len(name) > 12:
        name = "" if _GROUP.search(name) else _AND_OTHERS.sub("", name[:200])
    family, comma, _ = name.partition(",")
    if comma or (family := _INITIALS.sub("", name[:100])) != name:
        return _words(family)
    return _words(name)[-1:]


@lru_cache(maxsize=50_000)
def _words(name: str) -> list[str]:
    name = plain(name[:200]).replace("'", "").replace("’", "")
    found = words(name if name.isascii() else name.lower().translate(_PLAINER))
    found = [_UMLAUT.sub("", word) if len(word) > 4 and "e" in word else word for word in found]
    return [word for word in found if (len(word) > 1 or not word.isascii()) and word not in _NO_NAME]


def shared(a: Authors, b: Authors) -> float | None:
    """The share of the shorter list that is in the other. None if one has no names, or they are in other scripts."""
    if not a.surnames or not b.surnames or (a.surnames[0][0] < "\u0370") != (b.surnames[0][0] < "\u0370"):
        return None
    fewest = min(len(a.surnames), len(b.surnames))
    return min(max(_found(a, b), _found(b, a)) / fewest, 1)


def _found(these: Authors, among: Authors) -> int:
    others = [*among.every, *map("".join, among.surnames)]
    return sum(not among.every.isdisjoint(name) or _is_misspelled("".join(name), others) for name in these.surnames)


def _is_misspelled(name: str, others: list[str]) -> bool:
    slips = 0 if len(name) < 6 else 1 if len(name) < 9 else 2
    return (
        name in others
        if not slips
        else process.extractOne(name, others, scorer=OSA.distance, score_cutoff=slips) is not None
    )
