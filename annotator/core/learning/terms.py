"""Turns texts into counts of hashed terms: words, their stems, pairs of stems, and the letter 4-grams of titles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annotator.core.words import words

Hashes = NDArray[np.uint32]

# The terms of a title have this bit set, and no others have.
TITLE = 2**31
# Cutting words is a stemmer for every language. Five letters beat four and six on the screening sets.
_STEM = 5
_GRAM = 4


class Document(NamedTuple):
    title: str
    text: str

    @property
    def whole(self) -> str:
        return f"{self.title} {self.text}"


@dataclass(frozen=True, slots=True)
class Counts:
    """The distinct terms of some documents, in the order of their `rows`."""

    documents: int
    rows: NDArray[np.int32]
    terms: Hashes
    counts: NDArray[np.float32]


def counted(documents: Sequence[Document]) -> Counts:
    texts = [words(document.whole) for document in documents]
    found = list(chain.from_iterable(texts))
    stems = stem_hashes(found)
    rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    adjacent = rows[1:] == rows[:-1]
    grams = [list(chain.from_iterable(map(_grams, words(document.title)))) for document in documents]
    parts = (
        (rows, stems),
        (rows, word_hashes(found)),
        (rows[1:][adjacent], pair_hashes(stems)[adjacent]),
        (np.repeat(np.arange(len(texts)), [len(own) for own in grams]), np.fromiter(chain(*grams), np.uint32)),
    )
    keys, counts = np.unique(np.concatenate([at << 32 | terms for at, terms in parts]), return_counts=True)
    return Counts(len(texts), (keys >> 32).astype(np.int32), keys.astype(np.uint32), counts.astype(np.float32))


def stem_hashes(found: Sequence[str]) -> Hashes:
    return np.fromiter(map(_stem_hash, found), np.uint32, len(found))


def word_hashes(found: Sequence[str]) -> Hashes:
    return np.fromiter(map(_word_hash, found), np.uint32, len(found))


def pair_hashes(stems: Hashes) -> Hashes:
    """One for each stem with the next."""
    return (stems[:-1] * np.uint32(0x9E3779B1) + stems[1:] + np.uint32(1)) % np.uint32(TITLE)


@lru_cache(maxsize=100_000)
def _stem_hash(word: str) -> int:
    return crc32(word[:_STEM].encode()) % TITLE


@lru_cache(maxsize=100_000)
def _word_hash(word: str) -> int:
    return crc32(f"{word} ".encode()) % TITLE


@lru_cache(maxsize=50_000)
def _grams(word: str) -> tuple[int, ...]:
    padded = f" {word} "
    return tuple(crc32(padded[at : at + _GRAM].encode()) | TITLE for at in range(max(len(padded) - _GRAM + 1, 1)))
