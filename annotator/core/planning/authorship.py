"""Tells whether a reviewer is among a paper's authors, by name."""

import re
from collections.abc import Iterable, Mapping

from annotator.core.markup import plain
from annotator.core.words import words


class Authorship:
    """Leans toward a conflict: "A. Lee" may be Ann Lee, and is kept from her."""

    def __init__(self, reviewers: Mapping[str, str]) -> None:
        """Takes each reviewer's name by id."""
        self._by_word: dict[str, list[tuple[str, list[str]]]] = {}
        for id_, name in reviewers.items():
            for word in set(parts := _parts(name)):
                self._by_word.setdefault(word, []).append((id_, parts))

    def among(self, authors: Iterable[str]) -> set[str]:
        found = set()
        for author in map(_parts, authors):
            known = (reviewer for word in author for reviewer in self._by_word.get(word, ()))
            found |= {id_ for id_, parts in known if _is_same(parts, author)}
        return found


def _parts(name: str) -> list[str]:
    """Given names first, also for "Lee, Ann" and "Lee AB". An affiliation in brackets is left out."""
    name = re.sub(r"\(.*|<.*", "", plain(name[:200])).strip()
    if initials := re.fullmatch(r"([^,]*[a-z][^,]*),? ([A-Z]{1,3})", name):
        return words(f"{' '.join(initials[2])} {initials[1]}")
    family, _, given = name.partition(",")
    return words(f"{given} {family}")


def _is_same(a: list[str], b: list[str]) -> bool:
    if sorted(a) == sorted(b):
        return True
    first, other = sorted((a[0], b[0]), key=len)
    is_initial = len(first) == 1 and first.isascii() and other.startswith(first)
    return min(len(a), len(b)) > 1 and a[-1] == b[-1] and (first == other or is_initial)
