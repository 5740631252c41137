"""An abstract as it is compared: its words, without a publisher's additions."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from annotator.core.markup import plain
from annotator.core.words import spaced_words

# Shares of words in common, in order. Sister papers by one team reach SAME, but hardly SURELY_SAME.
SURELY_SAME = 0.97
SAME = 0.9
WORTH_ASKING = 0.6
UNRELATED = 0.35
# A text of fewer words may be a publisher's notice, or one of a series that differ in a number.
SHORT = 50

_FEWEST_WORDS = 8
_MOST_CHARACTERS = 12_000
_TAIL = 300
_COPYRIGHT = re.compile(
    r"(?:©|\([cC]\) ?(?:19|20)\d\d|Copyright\W{1,5}(?:\(?[cC]\)|©|19|20)|All rights reserved|\(PsycI\w+ Database"
    r"|\[ABSTRACT FROM|\(ABSTRACT TRUNCATED|This article is protected by copyright).*",
    re.DOTALL,
)
_PLACEHOLDER = re.compile(
    rb"\b(?:no abstract|without (?:an )?abstract|not (?:have|contain|include) an abstract|in lieu of an abstract"
    rb"|abstract (?:is |was )?(?:not |un)(?:available|provided|required)|lorem ipsum)\b"
)


def abstract_words(source: str, rendered: str | None = None) -> list[bytes]:
    """A placeholder has no words. `rendered` is the source as plain text, if that is at hand."""
    text = source[:_MOST_CHARACTERS]
    # Other markup is only punctuation, and rendering is slow.
    if "\\" in text or "<" in text or "&" in text or "$" in text or "Ã" in text or "â" in text or "**" in text:
        text = plain(text) if rendered is None or text != source else rendered
    start = max(len(text) - _TAIL, len(text) // 3)
    if found := _COPYRIGHT.search(text, start):
        text = text[: found.start()]
    found_words = spaced_words(text).split()
    if len(found_words) < _FEWEST_WORDS or (len(found_words) < 40 and _PLACEHOLDER.search(b" ".join(found_words))):
        return []
    return found_words


@dataclass(frozen=True, slots=True)
class Overlap:
    """Words in common and in order: as a share of both abstracts, and of the shorter, which has `size` words."""

    alike: float
    contained: float
    size: int

    @classmethod
    def of(cls, a: list[bytes], b: list[bytes]) -> "Overlap":
        size = min(len(a), len(b))
        if b"".join(a) == b"".join(b):
            return cls(1, 1, size)
        common = LCSseq.similarity(a, b)
        return cls(2 * common / (len(a) + len(b)), common / size, size)
