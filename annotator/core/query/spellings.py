"""The other ways to write a word or phrase of a query: solid, with hyphens or with spaces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from annotator.core.query.compounds import MOST_PARTS, can_be_joined, is_far_fetched, may_be_spaced, splits
from annotator.core.query.tree import Text
from annotator.core.words import HYPHENS, TOKEN, has_signs, is_unspaced, searchable

# The last word of a phrase does not narrow it while it has no more letters than this.
BARELY_BEGUN = 2
_LONGEST_PHRASE = 120  # characters
# A space may follow a hyphen where a line once ended.
_HYPHEN = re.compile(f"[{HYPHENS}] ?")
_SPACE = re.compile(r"\s")


@dataclass(frozen=True, slots=True)
class Spelling:
    """One way to write a text's words from number `start` up to `end`. A phrase is spelled by a chain of these.

    One that `is_far_fetched` is nearly always a broken line, such as "machi-ne", where the word itself is common.
    """

    start: int
    end: int
    words: tuple[str, ...]
    needs_hyphens: bool = False
    is_far_fetched: bool = False

    @property
    def is_as_typed(self) -> bool:
        return len(self.words) == 1 == self.end - self.start

    def allows(self, gap: str) -> bool:
        """Whether this may stand between two of its words."""
        return bool(_HYPHEN.fullmatch(gap) or (not self.needs_hyphens and _SPACE.fullmatch(gap)))


@lru_cache(maxsize=1024)
def spellings(text: Text, *, begun: bool = False) -> tuple[Spelling, ...]:
    """Those of each word and of each run of words, in order. If it is only `begun`, the last word may go on."""
    typed = searchable(text.text).lower()
    words, gaps = TOKEN.findall(typed), TOKEN.split(typed)[1:-1]
    may_differ = may_be_spelled_otherwise(text)
    found = []
    for start, word in enumerate(words):
        found.append(Spelling(start, start + 1, (word,)))
        if may_differ:
            found += _in_parts(start, word, begun and start == len(words) - 1)
            found += _solid(start, words, gaps)
    return tuple(found)


def may_be_spelled_otherwise(text: Text) -> bool:
    """A long passage is spelled as its paper is, and a text with signs is looked for letter for letter."""
    is_short = len(text.text) <= _LONGEST_PHRASE
    return text.other_spellings and is_short and not (has_signs(text.text) or is_unspaced(text.text))


def _may_be_joined(words: Sequence[str], gaps: Sequence[str]) -> bool:
    """Whether words in lower case, with these gaps between them, may be written as one."""
    if all(map(_HYPHEN.fullmatch, gaps)):
        return can_be_joined(words)
    return all(gap.isspace() or _HYPHEN.fullmatch(gap) for gap in gaps) and may_be_spaced(words)


def _in_parts(start: int, word: str, begun: bool) -> Iterator[Spelling]:
    for parts in splits(word):
        # "planet" may be the start of "plane-to-plane", but is not looked for in "plane tickets".
        needs_hyphens = (begun and len(parts[-1]) <= BARELY_BEGUN) or not may_be_spaced(parts)
        if begun or parts[-1] not in ("s", "a"):  # "model’s" and "are a" are too common to read each for a hyphen
            yield Spelling(start, start + 1, parts, needs_hyphens, needs_hyphens and (begun or is_far_fetched(parts)))


def _solid(start: int, words: Sequence[str], gaps: Sequence[str]) -> Iterator[Spelling]:
    for end in range(start + 2, min(start + MOST_PARTS, len(words)) + 1):
        if _may_be_joined(words[start:end], gaps[start : end - 1]):
            yield Spelling(start, end, ("".join(words[start:end]),))
