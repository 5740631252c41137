"""A few hashes for each record, such that copies of one paper have some in common."""

from collections.abc import Sequence
from itertools import zip_longest
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annotator.core.duplicates.abstracts import abstract_words
from annotator.core.duplicates.authors import surname
from annotator.core.duplicates.places import Pages, identifiers, number
from annotator.core.duplicates.titles import Title
from annotator.core.records import Record
from annotator.core.words import spaced_words, words

# The columns of a sketch. Zero stands for none.
PHRASES = slice(0, 16)  # the smallest hashes among the abstract's phrases
STRONG = slice(16, 24)  # one of these in common is reason to compare
ENDS = slice(24, 26)  # the abstract's start and its end
WEAK = slice(26, 31)  # one of these in common is reason to compare, if the titles and the authors share words
TITLE_WORDS = slice(31, 35)  # 128 bits, one for each word
NAMES = slice(35, 37)  # 64 bits, for the words of the authors' names
WIDTH = 37
# The keys that put the likeliest copies side by side.
TEXT, TITLE_AND_AUTHOR = STRONG.start, WEAK.start

_PHRASE_BYTES = 24
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def sketches(records: Sequence[Record], rendered: Sequence[str] = ()) -> NDArray[np.uint32]:
    """A row for each record. Give some hundreds at a time, and their abstracts as plain text if those are at hand."""
    abstracts = [b" ".join(abstract_words(record.abstract, text)) for record, text in zip_longest(records, rendered)]
    table = np.zeros((len(records), WIDTH), "<u4")
    if records:
        table[:, PHRASES] = _phrases(abstracts)
        table[:, PHRASES.stop :] = list(map(_keys, records, abstracts))
    return table


def _phrases(abstracts: list[bytes]) -> NDArray[np.uint32]:
    """A phrase is the 24 bytes from the start of a word: some four words, in any script."""
    data = b" " + b" ".join(abstracts) + bytes(_PHRASE_BYTES)
    ends = np.cumsum([len(abstract) + 1 for abstract in abstracts])
    starts = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" ")) + 1
    owners = np.repeat(np.arange(len(ends)), np.diff(np.searchsorted(starts, ends, "right"), prepend=0))
    whole = starts + _PHRASE_BYTES <= ends[owners]
    starts, owners = starts[whole], owners[whole]
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes = np.zeros(len(starts), np.uint64)
    for at, mixer in enumerate(_MIXERS):
        hashes = (hashes ^ (hashes >> np.uint64(29)) ^ eights[starts + 8 * at]) * mixer
    keyed = np.sort(owners.astype(np.uint64) << np.uint64(32) | hashes >> np.uint64(32))
    keyed = keyed[np.diff(keyed, prepend=np.uint64(0)) != 0]
    owners = (keyed >> np.uint64(32)).astype(np.intp)
    ranks = np.arange(len(keyed)) - np.searchsorted(owners, np.arange(len(abstracts)))[owners]
    kept = ranks < PHRASES.stop
    table = np.zeros((len(abstracts), PHRASES.stop), np.uint32)
    table[owners[kept], ranks[kept]] = keyed[kept].astype(np.uint32)
    return table


def _keys(record: Record, abstract: bytes) -> list[int]:
    terms, ids = Title.of(record.title).terms, identifiers(record)
    letters = "".join(terms)
    author = _hash("".join(surname(record.authors[0])[-1:])) if record.authors else 0
    title = _hash(letters)
    page = min(Pages.of(record.pages).firsts, default=0) if record.pages else 0
    volume = number(record.volume) if record.volume else None
    title_bits = name_bits = 0
    for term in terms:
        title_bits |= 1 << (crc32(term[:5].encode()) & 127)
    for name in spaced_words(" ".join(record.authors[:12])[:600]).replace(b"e", b"").split() if author else ():
        name_bits |= (len(name) > 1) << (crc32(name) & 63)
    return [
        crc32(abstract) if abstract or title else _hash("".join(words(record.abstract))),
        title and page and _hash("page", title ^ page),
        _hash(ids.get("DOI")),
        _hash(ids.get("PubMed id") or ids.get("arXiv id")),
        page and _hash(f"{page} {volume or record.year}", author),
        _hash(f"page {page}", author) if page > 1 and author else 0,
        _hash(f"{page} {volume} {record.year}") if page and volume else 0,
        _hash(f"{record.year} {volume} {number(record.issue)}", title) if title and volume else 0,
        crc32(abstract[:100]),
        crc32(abstract[-100:]),
        title and _hash("author", title ^ author),
        title,
        _hash(letters[:14], 1),
        _hash(letters[-14:], 2),
        title and author and _hash(str(record.year), author),
        *(title_bits >> shift & 0xFFFFFFFF for shift in (0, 32, 64, 96)),
        name_bits & 0xFFFFFFFF,
        name_bits >> 32,
    ]


def _hash(text: str | None, seed: int = 0) -> int:
    return crc32(text.encode(), seed) if text else 0
