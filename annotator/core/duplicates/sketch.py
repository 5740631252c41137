"""Finds the few pairs that are worth comparing, from a short sketch of each record."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from annotator.core.words import words

# A sketch is the 16 smallest hashes of an abstract's word triples, then hashes of the title,
# the DOI and the whole abstract. Zero stands for none.
_TRIPLES = 16
_WIDTH = _TRIPLES + 3
# Abstracts with a tenth of their words changed share about nine triples; unrelated ones share
# one or two ("in this paper").
_SHARED_NEEDED = 3
# Among records that share a key, each meets only this many others, so time stays linear.
_NEIGHBOURS = 12


def sketch(title: str, text: str, doi: str) -> bytes:
    """Takes the title and the abstract as rendered."""
    abstract = " ".join(words(text)).encode().split()
    hashes = np.fromiter(map(crc32, abstract), np.uint32, len(abstract))
    triples = hashes[:-2] * np.uint32(0x9E3779B1) + hashes[1:-1] * np.uint32(0x85EBCA77) + hashes[2:]
    triples.sort()
    smallest = list(dict.fromkeys(triples[: 2 * _TRIPLES].tolist()))[:_TRIPLES]
    whole = ("".join(words(title)).encode(), doi.lower().encode(), b"".join(abstract))
    keys = [*smallest, *[0] * (_TRIPLES - len(smallest)), *map(crc32, whole)]
    return np.array(keys, "<u4").tobytes()


def candidates(sketches: Sequence[bytes], is_new: Sequence[bool]) -> list[tuple[int, int]]:
    """The pairs of indexes, at least one of them new, whose sketches have enough in common."""
    table = np.frombuffer(b"".join(sketches), "<u4").reshape(-1, _WIDTH)
    new = np.array(is_new, bool)
    # Ordered by the whole abstract, identical texts are neighbours however crowded their keys are.
    order = np.lexsort((table[:, _TRIPLES], table[:, -1]))
    pairs, shared = np.unique(_sharing(table[order, :_TRIPLES], order, new), return_counts=True)
    exact = [_sharing(table[order, column : column + 1], order, new) for column in range(_TRIPLES, _WIDTH)]
    found = np.unique(np.concatenate([pairs[shared >= _SHARED_NEEDED], *exact]))
    return list(zip((found >> 32).tolist(), (found & 0xFFFFFFFF).tolist(), strict=True))


def _sharing(keys: NDArray[np.uint32], order: NDArray[np.intp], new: NDArray[np.bool_]) -> NDArray[np.int64]:
    """One `smaller << 32 | larger` for each key that two records share. Row i of `keys` is record order[i]."""
    owners = np.repeat(order, keys.shape[1]).astype(np.int64)
    flat = keys.ravel()
    keep = (flat != 0) & np.isin(flat, flat[new[owners]])
    by_key = np.argsort(flat[keep], kind="stable")
    flat, owners = flat[keep][by_key], owners[keep][by_key]
    found = [np.empty(0, np.int64)]
    for distance in range(1, _NEIGHBOURS + 1):
        at = np.flatnonzero(flat[distance:] == flat[:-distance])
        a, b = owners[at], owners[at + distance]
        found.append((np.minimum(a, b) << 32 | np.maximum(a, b))[new[a] | new[b]])
    return np.concatenate(found)
